// For a paragraph that is already published.
CYPHER 5
UNWIND $rows AS row
MATCH (paragraph:Tieout {id: row.parent})
UNWIND row.nodes AS node
MERGE (figure:Tieout {id: node.id})
SET figure:Figure, figure += node, figure.kind = 'Figure'
MERGE (paragraph)-[:HAS_FIGURE]->(figure)
