CYPHER 5
MATCH (chunk:Tieout)-[mentions:MENTIONS]->() WHERE chunk.id STARTS WITH $id + ':chunk:'
WITH mentions LIMIT $limit
DELETE mentions
RETURN count(*) AS done
