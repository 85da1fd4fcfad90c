// The communities of $level and the leaves above it, which together hold each entity once.
CYPHER 5
MATCH (report:TieoutReport)-[:SUMMARIZES]->(community)
WHERE (community.level = $level OR community.level < $level AND NOT (community)<-[:PARENT]-())
  AND ($documents IS NULL OR all(name IN report.documents WHERE name IN $documents))
  AND ($focus IS NULL OR any(name IN report.documents WHERE name IN $focus))
WITH report ORDER BY report.rating DESC, report.id LIMIT $k
RETURN report {.id, .name, .statements, .documents} AS report
