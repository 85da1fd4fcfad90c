CYPHER 5
UNWIND $rows AS row
MATCH (parent:Tieout {id: row.parent})
CREATE (parent)-[:HAS_PIECE]->(piece:Tieout:Staged)
SET piece = row.node, piece.kind = 'Piece'
