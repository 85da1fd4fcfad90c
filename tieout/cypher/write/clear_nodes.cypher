CYPHER 5
MATCH (node:Tieout) WHERE node.id STARTS WITH $prefix
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS done
