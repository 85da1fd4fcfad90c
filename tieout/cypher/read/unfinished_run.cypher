CYPHER 5
MATCH (run:Run:Tieout {key: $key}) WHERE run.finished_at IS NULL
WITH run ORDER BY run.started_at DESC LIMIT 1
RETURN run.id AS id, [(run)-[:PRODUCED]->(answer) | answer.outcome] AS outcomes
