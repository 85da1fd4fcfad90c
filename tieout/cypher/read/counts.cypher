CYPHER 5
RETURN COUNT { (:Section:Tieout) } AS sections,
       COUNT { (:Paragraph:Tieout) } AS paragraphs,
       COUNT { (:Table:Tieout) } AS tables,
       COUNT { (:Cell:Tieout) } AS cells,
       COUNT { (:Chunk:Tieout) } AS chunks,
       COUNT { (:Answer:Tieout) } AS answers
