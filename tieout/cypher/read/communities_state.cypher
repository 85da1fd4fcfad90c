CYPHER 5
MATCH (layer:Tieout {id: 'communities'})
RETURN layer.generation AS generation, layer.built AS built, layer.failures AS failures
