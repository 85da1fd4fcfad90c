CYPHER 5
MATCH (document:Tieout:Document {id: $id})
RETURN document.id AS id
