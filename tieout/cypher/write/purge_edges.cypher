CYPHER 5
MATCH (:Staged:Tieout)-[edge]-()
WITH edge LIMIT $limit
DELETE edge
RETURN count(*) AS done
