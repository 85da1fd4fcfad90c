CYPHER 5
MATCH (entity:Entity:Tieout) WHERE entity.described_in IS NOT NULL
RETURN collect([entity.id, entity.name, entity.aliases,
                CASE WHEN entity:TieoutEntity THEN entity.text END,
                head([(entity)<-[:SAME_AS]-(long) | long.id])]) AS rows
