CYPHER 25
MATCH (chunk:TieoutChunk)
SEARCH chunk IN (VECTOR INDEX tieout_chunk_embedding FOR $vector LIMIT $depth) SCORE AS score
WITH chunk, score ORDER BY score DESC LIMIT $k
RETURN chunk.id AS id, chunk.document AS document, chunk.page AS page, chunk.text AS text, score
