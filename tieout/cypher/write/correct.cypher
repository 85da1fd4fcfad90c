// The log is no part of the document's revision, so it finds the same file when that is read again.
CYPHER 5
MATCH (document:Tieout:Document {id: $document})
SET document.entities_made_by = null, document.metrics_made_by = null, document.raptor_made_by = null
MERGE (log:Tieout {id: 'corrections'})
SET log:Log
WITH document, log
UNWIND $rows AS row
MATCH (cell:Tieout:Cell {id: row.id})
CREATE (log)-[:LOGGED]->(entry:Tieout:Correction)
SET entry = row.cell, entry.id = 'correction:' + randomUUID(), entry.cell = row.id,
    entry.document = document.name, entry.sha256 = document.sha256, entry.logged_at = datetime()
WITH cell
CALL (cell) {
  MATCH (claim:Claim)-[:CITES]->(cell)
  SET claim.stale = true
}
CALL (cell) {
  MATCH (:Paragraph)-[states:STATES]->(cell)
  DELETE states
}
CALL (cell) {
  MATCH (report:TieoutReport)-[:EVIDENCE]->(cell)
  DETACH DELETE report
}
