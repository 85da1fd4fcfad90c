// One record of lists crosses the wire much faster than a record for each.
CYPHER 5
RETURN COLLECT {
  MATCH (chunk:Tieout) WHERE chunk.id STARTS WITH $id + ':chunk:'
  RETURN [chunk.id, chunk.page, chunk.text,
          head([(chunk)-[:COVERS]->(own:Table) | coalesce(own.title, '')]),
          [(chunk)-[mentions:MENTIONS]->(entity) | [entity.id, mentions.is_topic]],
          [(chunk)-[:COVERS]->()-[:EXPLAINS]->()<-[:COVERS]-(table) | table.id]]
} AS chunks, COLLECT {
  MATCH (triple:Tieout) WHERE triple.id STARTS WITH $id + ':triple:'
  MATCH (subject)<-[:SUBJECT]-(triple)-[:OBJECT]->(object)
  RETURN [triple.id, triple.chunk, subject.id, triple.predicate, object.id]
} AS triples
