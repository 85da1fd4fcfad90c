CYPHER 5
MATCH (node:Tieout) WHERE node.id STARTS WITH $id + ':'
  AND node.kind IN ['Section', 'Paragraph', 'Table', 'Cell', 'Figure']
RETURN properties(node) AS node
