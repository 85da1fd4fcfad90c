// One triple for each pair of entities: first those among $ids, then those whose far end touches
// most of them, then by the degrees of both ends.
CYPHER 5
UNWIND $ids AS id
MATCH (near:Tieout {id: id})
CALL (near) {
  MATCH (near)<-[:SUBJECT|OBJECT]-(triple:Triple)
  WHERE $documents IS NULL OR triple.document IN $documents
  WITH near, triple LIMIT $fan_out
  MATCH (triple)-[:SUBJECT|OBJECT]->(far) WHERE far <> near
  WITH far, triple ORDER BY triple.document DESC, triple.id
  RETURN far, head(collect(triple)) AS triple
}
WITH far, collect({triple: triple, degree: COUNT { (near)<-[:SUBJECT|OBJECT]-() }}) AS edges
UNWIND edges AS edge
WITH edge.triple AS triple, max(far.id IN $ids) AS is_inside, max(size(edges)) AS touched,
     max(edge.degree + COUNT { (far)<-[:SUBJECT|OBJECT]-() }) AS rank
ORDER BY is_inside DESC, touched DESC, rank DESC, triple.id LIMIT $k
MATCH (subject)<-[:SUBJECT]-(triple)-[:OBJECT]->(object)
MATCH (chunk:Tieout {id: triple.chunk})
RETURN triple.id AS id, triple.document AS document, chunk.page AS page,
       subject.name + ' → ' + triple.predicate + ' → ' + object.name + '\n' + triple.quote AS text
ORDER BY is_inside DESC, touched DESC, rank DESC, id
