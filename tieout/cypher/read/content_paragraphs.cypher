CYPHER 5
MATCH (:Tieout:Document {id: $id})-[:HAS_SECTION*]->(section)-[:CONTAINS]->(paragraph:Paragraph)
RETURN paragraph.id AS id, paragraph.page AS page, paragraph.position AS position,
       section.title AS section, paragraph.text AS text
ORDER BY position
