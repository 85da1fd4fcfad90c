CYPHER 5 DROP INDEX tieout_chunk_embedding IF EXISTS;
CYPHER 5 DROP INDEX tieout_entity_embedding IF EXISTS;
CYPHER 5 DROP INDEX tieout_summary_embedding IF EXISTS;
