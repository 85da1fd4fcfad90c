// What comes before the first heading is in a section of level 0, whose title is the file's name.
CYPHER 5
MATCH (:Tieout:Document {id: $id})-[:HAS_SECTION*]->(section)-[:CONTAINS*0..1]->(block)
WHERE coalesce(block.level, 1) > 0 AND NOT 'hidden' IN coalesce(block.marks, [])
WITH block ORDER BY block.position
RETURN collect(
  CASE WHEN block:Section THEN ['heading', block.title]
       WHEN block:Table THEN ['table', block.text]
       ELSE ['paragraph', block.text] END
) AS blocks
