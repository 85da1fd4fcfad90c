MATCH (answer:Answer:Tieout) WHERE EXISTS { (answer)-[:HAS_CLAIM]->()-[:CITES]->() }
WITH answer ORDER BY answer.asked_at DESC LIMIT 1
MATCH path = (answer)-[:HAS_CLAIM]->()-[:CITES]->()<-[:HAS_CELL|CONTAINS|HAS_SECTION*]-(:Document)
RETURN path
