// A shorter name is the same thing only if no other entity could be meant by it.
CYPHER 5
CALL () {
  MATCH (:Entity:Tieout)-[same:SAME_AS]->(:Tieout)
  DELETE same
}
MATCH (entity:Entity:Tieout) WHERE entity.short_form IS NOT NULL
WITH entity.short_form AS id, collect(entity) AS claimants WHERE size(claimants) = 1
MATCH (short:Tieout {id: id}) WHERE short.described_in IS NOT NULL
WITH claimants[0] AS long, short
CREATE (long)-[:SAME_AS]->(short)
RETURN long.id AS long, short.id AS short
