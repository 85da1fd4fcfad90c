CYPHER 5
UNWIND $rows AS row
MATCH (paragraph:Tieout {id: row.paragraph})
MATCH (cell:Tieout {id: row.cell})
CREATE (paragraph)-[:STATES {start: row.start, end: row.end}]->(cell)
