CYPHER 5
MATCH (node:Staged:Tieout)
RETURN node.id AS id LIMIT 1
