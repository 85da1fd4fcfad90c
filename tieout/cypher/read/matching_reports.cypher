// The index yields its matches best first, so the filters apply before the limit.
CYPHER 5
CALL db.index.fulltext.queryNodes('tieout_report_text', $lucene) YIELD node AS report
WHERE ($documents IS NULL OR all(name IN report.documents WHERE name IN $documents))
  AND ($focus IS NULL OR any(name IN report.documents WHERE name IN $focus))
MATCH (report)-[:SUMMARIZES]->(community)
WHERE community.level = $level OR community.level < $level AND NOT (community)<-[:PARENT]-()
RETURN report {.id, .name, .statements, .documents} AS report LIMIT $k
