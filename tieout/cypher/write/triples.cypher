CYPHER 5
UNWIND $rows AS row
MATCH (subject:Tieout {id: row.subject})
MATCH (object:Tieout {id: row.object})
CREATE (subject)<-[:SUBJECT]-(triple:Tieout:Triple)-[:OBJECT]->(object)
SET triple = row.node
WITH triple, row
UNWIND row.evidence AS place
MATCH (source:Tieout {id: place.node})
CREATE (triple)-[:EVIDENCE {start: place.start, end: place.end}]->(source)
