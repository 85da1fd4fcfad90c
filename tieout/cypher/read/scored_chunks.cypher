CYPHER 5
UNWIND $ids AS id
MATCH (chunk:Tieout:Chunk {id: id})
RETURN id, chunk.document AS document, chunk.page AS page, chunk.text AS text,
       vector.similarity.cosine(chunk.embedding, $vector) AS score
