// Indexes are on tieout's own labels, so another application's Chunk nodes stay out of them.
CYPHER 5 CREATE CONSTRAINT tieout_id IF NOT EXISTS
FOR (node:Tieout) REQUIRE node.id IS UNIQUE;

CYPHER 5 CREATE FULLTEXT INDEX tieout_chunk_text IF NOT EXISTS
FOR (chunk:TieoutChunk) ON EACH [chunk.terms, chunk.document_key]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};

CYPHER 5 CREATE FULLTEXT INDEX tieout_table_labels IF NOT EXISTS
FOR (table:TieoutTable) ON EACH [table.terms, table.document_key]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
