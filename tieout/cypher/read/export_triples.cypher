CYPHER 5
MATCH (subject)<-[:SUBJECT]-(triple:Triple:Tieout)-[:OBJECT]->(object)
MATCH (chunk:Tieout {id: triple.chunk})
RETURN triple.id AS id, subject.id AS subject, object.id AS object,
       triple {.predicate, .quote, .document, .made_by, page: chunk.page} AS properties
ORDER BY id
