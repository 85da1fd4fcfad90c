// The index is quantised, so its candidates are scored again.
CYPHER 5
CALL db.index.vector.queryNodes('tieout_entity_embedding', $depth, $vector) YIELD node AS entity
WITH entity, vector.similarity.cosine(entity.embedding, $vector) AS score
ORDER BY score DESC, entity.id LIMIT $k
MATCH (chunk:Tieout:Chunk {id: entity.chunk})
RETURN entity.id AS id, entity.name AS name, entity.description AS description,
       chunk.document AS document, chunk.page AS page, score
ORDER BY score DESC, id
