// Communities are current while the generation that they were built for is the graph's.
CYPHER 5
MERGE (layer:Tieout {id: 'communities'})
SET layer:Layer, layer.generation = coalesce(layer.generation, 0) + 1
RETURN layer.generation AS generation
