// For servers that cannot filter inside a vector index.
CYPHER 5 CREATE VECTOR INDEX tieout_chunk_embedding IF NOT EXISTS
FOR (chunk:TieoutChunk) ON chunk.embedding
OPTIONS {indexConfig: {
  `vector.dimensions`: $dimensions,
  `vector.similarity_function`: 'cosine',
  `vector.quantization.enabled`: false
}}
