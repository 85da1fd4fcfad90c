CYPHER 5 CREATE FULLTEXT INDEX tieout_chunk_text IF NOT EXISTS
FOR (chunk:TieoutChunk) ON EACH [chunk.terms, chunk.document_key]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};

CYPHER 5 CREATE FULLTEXT INDEX tieout_table_labels IF NOT EXISTS
FOR (table:TieoutTable) ON EACH [table.terms, table.document_key]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};

CYPHER 5 CREATE FULLTEXT INDEX tieout_report_text IF NOT EXISTS
FOR (summary:TieoutReport) ON EACH [summary.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};

CYPHER 5 CALL db.awaitIndex('tieout_chunk_text', 86400);
CYPHER 5 CALL db.awaitIndex('tieout_table_labels', 86400);
CYPHER 5 CALL db.awaitIndex('tieout_report_text', 86400);
