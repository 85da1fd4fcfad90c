CYPHER 5
UNWIND $rows AS row
MATCH (community:Tieout {id: row.id})
OPTIONAL MATCH (community)<-[:SUMMARIZES]-(report)
DETACH DELETE report, community
