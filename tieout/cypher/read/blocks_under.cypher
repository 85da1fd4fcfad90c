// A table comes without its text.
CYPHER 5
UNWIND range(0, size($ids) - 1) AS rank
MATCH (:Tieout {id: $ids[rank]})-[:COVERS]->(block)<-[:CONTAINS]-(section:Section)
MATCH (document:Tieout {id: split(block.id, ':')[0]})
RETURN block.id AS id, block.page AS page, block.position AS position,
       section.title AS section, block.marks AS marks,
       CASE WHEN block:Paragraph THEN block.text END AS text, document.decimal_mark AS mark
ORDER BY rank, block.position
