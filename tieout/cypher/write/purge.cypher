CYPHER 5
MATCH (node:Staged:Tieout)
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS done
