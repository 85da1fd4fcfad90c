CYPHER 5
RETURN COUNT { (:Section:Tieout) } AS sections,
       COUNT { (:Paragraph:Tieout) } AS paragraphs,
       COUNT { (:Table:Tieout) } AS tables,
       COUNT { (:Cell:Tieout) } AS cells,
       COUNT { (:Chunk:Tieout) } AS chunks,
       COUNT { (:Entity:Tieout) } AS entities,
       COUNT { (:Triple:Tieout) } AS triples,
       COUNT { (:Metric:Tieout) } AS metrics,
       COUNT { (:Community:Tieout) } AS communities,
       COUNT { (:Summary:Tieout) } AS summaries,
       COUNT { (:Answer:Tieout) } AS answers
