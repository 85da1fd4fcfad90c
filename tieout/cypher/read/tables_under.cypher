CYPHER 5
UNWIND $ids AS chunk_id
MATCH (:Tieout {id: chunk_id})-[:COVERS]->(table:Table)
RETURN table.id AS id
