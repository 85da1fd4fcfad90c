// Each entity's finest community at $level or above, by how many of the entities it holds.
CYPHER 5
UNWIND $ids AS id
MATCH (:Tieout {id: id})-[:IN_COMMUNITY]->(leaf:Community)-[:PARENT*0..]->(community:Community)
WHERE community.level = CASE WHEN leaf.level < $level THEN leaf.level ELSE $level END
WITH community, count(*) AS held
MATCH (community)<-[:SUMMARIZES]-(report:TieoutReport)
WHERE ($documents IS NULL OR all(name IN report.documents WHERE name IN $documents))
  AND ($focus IS NULL OR any(name IN report.documents WHERE name IN $focus))
RETURN report {.id, .name, .statements, .documents} AS report
ORDER BY held DESC, report.rating DESC, report.id LIMIT $k
