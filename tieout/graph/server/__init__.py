"""A Neo4j Community server of its own for each corpus folder."""
