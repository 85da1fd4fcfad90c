"""From files to documents, chunks and the store."""
