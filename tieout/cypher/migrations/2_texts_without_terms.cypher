CYPHER 5
MATCH (node:TieoutChunk|TieoutTable|TieoutReport) WHERE node.terms IS NULL
RETURN node.id AS id,
       CASE WHEN node:TieoutTable THEN [node.title] + node.labels ELSE [node.text] END AS texts
