CYPHER 5
MATCH (node:Staged:Tieout)
RETURN node.id AS id LIMIT 1
UNION ALL
MATCH (node:TieoutUnsettled)
RETURN node.id AS id LIMIT 1
