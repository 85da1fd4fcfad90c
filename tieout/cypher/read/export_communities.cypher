CYPHER 5
MATCH (community:Community:Tieout)
OPTIONAL MATCH (community)-[:PARENT]->(parent)
OPTIONAL MATCH (community)<-[:SUMMARIZES]-(report)
RETURN community.id AS id, parent.id AS parent,
       community {.name, .level, .size, summary: report.text, rating: report.rating} AS properties
ORDER BY id
