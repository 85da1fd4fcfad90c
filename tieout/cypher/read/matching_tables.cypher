CYPHER 5
CALL db.index.fulltext.queryNodes('tieout_table_labels', $lucene, {limit: $k}) YIELD node AS table, score
WHERE score > 0
RETURN table.id AS id, split(table.id, ':')[0] AS document_id, table.title AS title,
       table.labels AS labels, score
