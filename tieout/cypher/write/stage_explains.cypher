CYPHER 5
UNWIND $rows AS row
MATCH (paragraph:Tieout {id: row.paragraph})
MATCH (table:Tieout {id: row.table})
CREATE (paragraph)-[:EXPLAINS {score: row.score}]->(table)
