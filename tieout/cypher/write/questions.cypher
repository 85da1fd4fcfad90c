// Its edges are made anew, as those to a document that was removed and added again are gone.
CYPHER 5
UNWIND $rows AS row
MERGE (question:Tieout {id: row.node.id})
SET question:Question, question += row.node
WITH question, row
CALL (question) {
  MATCH (question)-[earlier:EXPECTS]->()
  DELETE earlier
}
UNWIND row.expects AS expected
MATCH (gold:Tieout {id: expected.id})
CREATE (question)-[expects:EXPECTS]->(gold)
SET expects = expected.edge
