// Runs just before `retire`, for what a document has shaped but does not own.
CYPHER 5
UNWIND $retiring AS revision
MATCH (document:Tieout {id: revision})
CALL (document) {
  MATCH (claim:Claim:Tieout)-[:CITES]->(document)
  SET claim.stale = true
}
CALL (document) {
  MATCH (report:TieoutReport)-[:SUMMARIZES]->(community) WHERE document.name IN report.documents
  SET report:Staged, community:Staged
  REMOVE report:Summary:TieoutReport, community:Community
}
CALL (document) {
  MATCH (document)-[:NAMES]->(entity)
  SET entity:TieoutUnsettled
}
CALL (document) {
  MATCH (document)-[:REPORTS]->()-[:REPORTED_BY]->(entity)
  WITH DISTINCT entity
  SET entity:TieoutUnsettled
}
MATCH (layer:Tieout {id: 'communities'})
SET layer.generation = layer.generation + 1
