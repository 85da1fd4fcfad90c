CYPHER 5
CREATE (document:Tieout:Staged $node)
SET document.kind = 'Document', document.ingested_at = datetime()
