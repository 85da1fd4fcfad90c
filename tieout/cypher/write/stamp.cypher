CYPHER 5
MATCH (document:Tieout:Document {id: $id})
SET document += $stamp
RETURN document.id AS id
