CYPHER 5
UNWIND $rows AS row
MATCH (parent:Tieout {id: row.parent})
CREATE (parent)-[:HAS_CELL]->(cell:Tieout:Staged)
SET cell = row.node, cell.kind = 'Cell'
