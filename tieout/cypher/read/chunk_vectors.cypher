CYPHER 5
MATCH (chunk:Tieout) WHERE chunk.id STARTS WITH $id + ':chunk:'
RETURN chunk.id AS id, chunk.embedding AS vector
