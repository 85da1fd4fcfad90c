// An entity is shown as a document in scope names and describes it.
CYPHER 5
MATCH (document:Document:Tieout)-[naming:NAMES]->(entity:TieoutEntity)
WHERE document.name IN $documents
WITH entity, naming ORDER BY naming.is_topic DESC, naming.chunks DESC, document.name
WITH entity, head(collect(naming)) AS naming
WITH entity, naming, vector.similarity.cosine(entity.embedding, $vector) AS score
ORDER BY score DESC, entity.id LIMIT $k
MATCH (chunk:Tieout {id: naming.chunk})
RETURN entity.id AS id, naming.name AS name, naming.description AS description,
       chunk.document AS document, chunk.page AS page, score
ORDER BY score DESC, id
