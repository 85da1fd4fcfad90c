// The log is no part of the document's revision, so it finds the same file when that is read again.
CYPHER 5
MATCH (cell:Tieout:Cell {id: $id})<-[:HAS_CELL]-(table:Table)
MATCH (document:Tieout:Document {id: split($id, ':')[0]})
SET cell += $cell, table += $footing,
    document.entities_made_by = null, document.metrics_made_by = null, document.raptor_made_by = null
CREATE (entry:Tieout:Correction)
SET entry = $cell, entry.id = 'correction:' + randomUUID(), entry.cell = $id,
    entry.document = document.name, entry.sha256 = document.sha256, entry.logged_at = datetime()
MERGE (log:Tieout {id: 'corrections'})
SET log:Log
CREATE (log)-[:LOGGED]->(entry)
WITH cell, table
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
UNWIND keys($marks) AS id
MATCH (other:Tieout {id: id})
SET other.marks = $marks[id]
