CYPHER 5
MATCH (document:Document:Tieout)
WITH document ORDER BY coalesce(document.fiscal_year, 0), document.quarter, document.name
RETURN document.id AS id, document.name AS document, COLLECT {
  MATCH (triple:Tieout) WHERE triple.id STARTS WITH document.id + ':triple:'
  MATCH (subject)<-[:SUBJECT]-(triple)-[:OBJECT]->(object)
  RETURN [triple.id, subject.id, object.id]
} AS rows
