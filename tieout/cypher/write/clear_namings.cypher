CYPHER 5
MATCH (:Tieout {id: $id})-[naming:NAMES]->(entity)
WITH naming, entity LIMIT $limit
DELETE naming
SET entity:TieoutUnsettled
RETURN count(*) AS done
