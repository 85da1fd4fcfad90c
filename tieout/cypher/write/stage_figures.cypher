CYPHER 5
UNWIND $rows AS row
MATCH (paragraph:Tieout {id: row.parent})
UNWIND row.nodes AS node
CREATE (paragraph)-[:HAS_FIGURE]->(figure:Tieout:Staged)
SET figure = node, figure.kind = 'Figure'
