// An entity takes its name and description from the document that has most to say of it, so
// nothing of it depends on the order of adding. A changed text needs a new vector.
CYPHER 5
MATCH (entity:TieoutUnsettled)
WITH entity LIMIT $limit
REMOVE entity:TieoutUnsettled
WITH entity, COLLECT {
  MATCH (document:Document)-[naming:NAMES]->(entity)
  RETURN naming {.*, described_in: document.name}
  ORDER BY naming.is_topic DESC, naming.chunks DESC, document.name
} AS namings
WITH entity, namings, namings[0] AS best
FOREACH (_ IN CASE WHEN entity.text = best.text THEN [] ELSE [1] END |
  REMOVE entity:TieoutEntity:TieoutUnembedded, entity.embedding
)
FOREACH (_ IN CASE WHEN best.text IS NOT NULL AND NOT entity:TieoutEntity THEN [1] ELSE [] END |
  SET entity:TieoutUnembedded
)
SET entity.name = coalesce(best.name, entity.name), entity.type = coalesce(best.type, entity.type),
    entity.owner = best.owner, entity.text = best.text, entity.description = best.description,
    entity.described_in = best.described_in, entity.chunk = best.chunk, entity.places = best.places,
    entity.neighbour = best.neighbour, entity.short_form = best.short_form,
    entity.aliases = reduce(
      seen = [], naming IN namings | seen + [alias IN naming.aliases WHERE NOT alias IN seen]
    )
WITH entity, best IS NULL AND NOT EXISTS { (entity)<-[:REPORTED_BY]-() } AS is_unknown
FOREACH (_ IN CASE WHEN is_unknown THEN [1] ELSE [] END | DETACH DELETE entity)
RETURN count(*) AS done
