CYPHER 5
MATCH (document:Document:Tieout) WHERE document.name IN $documents
MATCH (summary:Tieout) WHERE summary.id STARTS WITH document.id + ':summary:'
WITH summary, vector.similarity.cosine(summary.embedding, $vector) AS score
ORDER BY score DESC, summary.id LIMIT $k
RETURN summary.id AS id, summary.text AS text, summary.sources AS sources,
       [summary.document] AS documents, score
