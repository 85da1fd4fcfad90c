CYPHER 5
UNWIND $rows AS row
MATCH (entity:Tieout {id: row.entity})
MATCH (community:Tieout {id: row.community})
CALL (entity) {
  MATCH (entity)-[earlier:IN_COMMUNITY]->()
  DELETE earlier
}
CREATE (entity)-[:IN_COMMUNITY]->(community)
