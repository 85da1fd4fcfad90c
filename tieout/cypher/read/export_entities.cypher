CYPHER 5
MATCH (entity:Entity:Tieout)
OPTIONAL MATCH (entity)-[:IN_COMMUNITY]->(community)
RETURN entity.id AS id, entity {.name, .type, .owner, .description} AS properties,
       community.id AS community,
       COLLECT { MATCH (entity)-[:SAME_AS]->(other) RETURN other.id } AS same
ORDER BY id
