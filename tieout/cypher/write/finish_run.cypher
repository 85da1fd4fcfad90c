CYPHER 5
MATCH (run:Run:Tieout {id: $id})
SET run.finished_at = $at, run.systems = $systems
