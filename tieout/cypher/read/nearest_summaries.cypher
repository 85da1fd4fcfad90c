// The index is quantised, so its candidates are scored again.
CYPHER 5
CALL db.index.vector.queryNodes('tieout_summary_embedding', $depth, $vector) YIELD node AS summary
WITH summary, vector.similarity.cosine(summary.embedding, $vector) AS score
ORDER BY score DESC, summary.id LIMIT $k
RETURN summary.id AS id, summary.text AS text, summary.sources AS sources,
       [summary.document] AS documents, score
