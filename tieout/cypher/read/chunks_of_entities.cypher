// For each entity in turn, the chunks that hold most of its triples.
CYPHER 5
UNWIND range(0, size($ids) - 1) AS position
MATCH (entity:Tieout {id: $ids[position]})
CALL (entity) {
  MATCH (entity)<-[mentions:MENTIONS]-(chunk:Chunk)
  WHERE $documents IS NULL OR chunk.document IN $documents
  RETURN chunk, mentions.triples AS triples ORDER BY triples DESC, chunk.id LIMIT $k
}
WITH chunk, position, triples ORDER BY position, triples DESC, chunk.id
WITH DISTINCT chunk LIMIT $k
RETURN chunk.id AS id, chunk.document AS document, chunk.page AS page, chunk.text AS text
