CYPHER 5
UNWIND $rows AS row
CREATE (chunk:Tieout:Staged)
SET chunk = row.node, chunk.kind = 'Chunk'
WITH chunk, row
CALL db.create.setNodeVectorProperty(chunk, 'embedding', row.vector)
UNWIND row.covers AS block_id
MATCH (block:Tieout {id: block_id})
CREATE (chunk)-[:COVERS]->(block)
