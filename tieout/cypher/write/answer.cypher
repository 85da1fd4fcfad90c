CYPHER 5
MERGE (question:Tieout {id: $question.id})
ON CREATE SET question:Question, question.text = $question.text
CREATE (answer:Tieout:Answer $answer)-[:ANSWERS]->(question)
SET answer.asked_at = datetime()
WITH answer
UNWIND $claims AS row
CREATE (answer)-[:HAS_CLAIM]->(claim:Tieout:Claim)
SET claim = row.node
WITH claim, row
CALL (claim, row) {
  MATCH (cell:Tieout:Cell) WHERE cell.id IN row.cites
  CREATE (claim)-[:CITES]->(cell)
  RETURN count(cell) AS cited
}
// Its document may have been replaced since it was verified.
SET claim.stale = cited < size(row.cites)
