// One record of lists crosses the wire much faster than a record for each.
CYPHER 5
MATCH (entity:Entity:Tieout) WHERE entity.described_in IS NOT NULL
OPTIONAL MATCH (entity)-[:IN_COMMUNITY]->(community)
RETURN collect([entity.id, entity.name, entity.type, entity.owner, entity.described_in,
                entity.neighbour, community.id]) AS rows
