CYPHER 25 CREATE VECTOR INDEX tieout_chunk_embedding IF NOT EXISTS
FOR (chunk:TieoutChunk) ON chunk.embedding WITH [chunk.document_key]
OPTIONS {indexConfig: {
  `vector.dimensions`: $dimensions,
  `vector.similarity_function`: 'cosine',
  `vector.quantization.type`: 'none'
}}
