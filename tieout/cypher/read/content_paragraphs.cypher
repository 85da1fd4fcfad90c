CYPHER 5
MATCH (:Tieout:Document {id: $id})-[:HAS_SECTION*]->(section)-[:CONTAINS]->(paragraph:Paragraph)
WHERE none(mark IN coalesce(paragraph.marks, []) WHERE mark IN ['hidden', 'annotation'])
RETURN paragraph.id AS id, paragraph.page AS page, paragraph.position AS position,
       section.title AS section, paragraph.text AS text
ORDER BY position
