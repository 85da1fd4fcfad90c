// A node with many edges is left until `purge_edges` has taken them.
CYPHER 5
MATCH (node:Staged:Tieout) WHERE COUNT { (node)--() } <= 100
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS done
