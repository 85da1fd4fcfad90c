// Communities are current while the generation that they were built for is the graph's.
// The token tells a cached projection from that of another store with the same count.
CYPHER 5
MERGE (layer:Tieout {id: 'communities'})
SET layer:Layer, layer.generation = coalesce(layer.generation, 0) + 1,
    layer.token = randomUUID()
RETURN layer.generation AS generation
