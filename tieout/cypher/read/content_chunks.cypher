CYPHER 5
MATCH (chunk:Tieout) WHERE chunk.id STARTS WITH $id + ':chunk:'
RETURN chunk.id AS id, chunk.page AS page, chunk.text AS text,
       COLLECT { MATCH (chunk)-[:COVERS]->(block) RETURN block.id ORDER BY block.position } AS covers
ORDER BY chunk.position
