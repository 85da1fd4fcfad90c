CYPHER 5
MATCH (document:Document:Tieout) WHERE $documents IS NULL OR document.name IN $documents
WITH document, document[$layer + '_made_by'] AS made_by ORDER BY document.name
RETURN count(made_by) AS covered,
       collect(CASE WHEN made_by IS NULL THEN document.name END) AS lacking,
       sum(document[$layer + '_failures']) AS failures
