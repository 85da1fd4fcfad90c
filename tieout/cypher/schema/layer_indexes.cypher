// Made by the first build. A search within some documents compares their vectors directly.
CYPHER 5 CREATE VECTOR INDEX tieout_entity_embedding IF NOT EXISTS
FOR (entity:TieoutEntity) ON entity.embedding
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}};

CYPHER 5 CREATE VECTOR INDEX tieout_summary_embedding IF NOT EXISTS
FOR (summary:TieoutSummary) ON summary.embedding
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}};

CYPHER 5 CREATE FULLTEXT INDEX tieout_report_text IF NOT EXISTS
FOR (summary:TieoutReport) ON EACH [summary.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
