CYPHER 5
MATCH (community:Community:Tieout)
OPTIONAL MATCH (community)-[:PARENT]->(parent)
OPTIONAL MATCH (community)<-[:SUMMARIZES]-(report)
RETURN community.id AS id, community.level AS level, parent.id AS parent,
       report.asked_of AS made_by, toInteger(report.error IS NOT NULL) AS failures
