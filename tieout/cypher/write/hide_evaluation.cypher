// For a transaction that is rolled back.
CYPHER 5
CALL () {
  MATCH (node:Question:Tieout) RETURN node
  UNION ALL MATCH (node:Answer:Tieout) RETURN node
  UNION ALL MATCH (node:Claim:Tieout) RETURN node
  UNION ALL MATCH (node:Run:Tieout) RETURN node
}
DETACH DELETE node
