CYPHER 5
UNWIND $metrics AS id
MATCH (:Tieout {id: id})<-[link:OF_METRIC]-(cell:Cell)<-[:HAS_CELL]-(table)
WHERE NOT 'hidden' IN coalesce(cell.marks, [])
RETURN id, properties(cell) AS cell, table.scale_in_doubt AS scale_in_doubt
ORDER BY link.position
