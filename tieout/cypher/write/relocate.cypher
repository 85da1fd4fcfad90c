CYPHER 5
UNWIND keys($paths) AS id
MATCH (document:Tieout:Document {id: id})
SET document.path = $paths[id]
