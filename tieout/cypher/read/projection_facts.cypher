CYPHER 5
UNWIND $ids AS id
OPTIONAL MATCH (subject)<-[:SUBJECT]-(triple:Tieout {id: id})-[:OBJECT]->(object)
RETURN collect(coalesce(subject.name + ' ' + triple.predicate + ' ' + object.name, '')) AS texts
