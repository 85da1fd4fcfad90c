CYPHER 5
MATCH (report:TieoutReport)
RETURN DISTINCT report.asked_of AS made_by, toInteger(report.error IS NOT NULL) AS failures
