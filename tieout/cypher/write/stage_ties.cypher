// A row holds all the ties of one result, so it replaces those that were there.
CYPHER 5
UNWIND $rows AS row
MATCH (result:Tieout {id: row.result})
CALL (result) {
  MATCH (result)<-[earlier:TIES]-()
  DELETE earlier
}
UNWIND row.terms AS term
MATCH (cell:Tieout {id: term.cell})
CREATE (cell)-[ties:TIES]->(result)
SET ties = term.edge
