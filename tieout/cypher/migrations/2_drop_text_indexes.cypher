CYPHER 5 DROP INDEX tieout_chunk_text IF EXISTS;
CYPHER 5 DROP INDEX tieout_table_labels IF EXISTS;
CYPHER 5 DROP INDEX tieout_report_text IF EXISTS;
