CYPHER 5
UNWIND $rows AS row
MERGE (question:Tieout {id: row.question.id})
ON CREATE SET question:Question, question.text = row.question.text
CREATE (answer:Tieout:Answer)-[:ANSWERS]->(question)
SET answer = row.node, answer.asked_at = datetime()
WITH answer, row
CALL (answer) {
  MATCH (run:Tieout:Run {id: $run})
  CREATE (run)-[:PRODUCED]->(answer)
}
UNWIND row.claims AS stated
CREATE (answer)-[:HAS_CLAIM]->(claim:Tieout:Claim)
SET claim = stated.node
WITH claim, stated
CALL (claim, stated) {
  UNWIND stated.cites AS cited
  MATCH (source:Tieout {id: cited.id}) WHERE source:Cell OR source:Paragraph OR source:Document
  CREATE (claim)-[cites:CITES]->(source)
  SET cites = cited.edge
  RETURN count(source) AS linked
}
// Its document may have been replaced since it was verified.
SET claim.stale = linked < size(stated.cites)
WITH claim WHERE claim.stale
RETURN claim.citations AS stale
