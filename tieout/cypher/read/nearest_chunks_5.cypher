// For servers that have no SEARCH clause.
CYPHER 5
CALL db.index.vector.queryNodes('tieout_chunk_embedding', $depth, $vector) YIELD node AS chunk, score
WITH chunk, score ORDER BY score DESC LIMIT $k
RETURN chunk.id AS id, chunk.document AS document, chunk.page AS page, chunk.text AS text, score
