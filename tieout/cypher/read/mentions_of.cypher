// An entity that is mentioned everywhere leads nowhere, except to the chunks that are about it.
CYPHER 5
UNWIND $ids AS id
MATCH (:Tieout {id: id})-[:SAME_AS*0..1]-(entity)
WITH id, entity, COUNT { (entity)<-[:MENTIONS]-() } AS spread
CALL (entity, spread) {
  MATCH (entity)<-[mentions:MENTIONS]-(chunk:Chunk)
  WHERE (spread <= $fan_out OR mentions.is_topic)
    AND ($documents IS NULL OR chunk.document IN $documents)
  RETURN chunk.id AS chunk, mentions.is_topic AS is_topic ORDER BY chunk LIMIT $fan_out
}
RETURN id AS entity, chunk, is_topic, spread
