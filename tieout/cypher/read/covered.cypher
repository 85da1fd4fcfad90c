CYPHER 5
UNWIND $ids AS id
MATCH (chunk:Tieout {id: id})
RETURN id, [(chunk)-[:COVERS]->(block) | block.id] AS blocks
