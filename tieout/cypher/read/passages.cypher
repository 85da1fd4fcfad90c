CYPHER 5
UNWIND $ids AS id
MATCH (chunk:Tieout:Chunk {id: id})
RETURN id, chunk.document AS document, chunk.page AS page, chunk.text AS text,
       EXISTS { (chunk)-[:COVERS]->(:Table) } AS is_table,
       [vector IN $vectors | 2 * vector.similarity.cosine(chunk.embedding, vector) - 1] AS cosines
