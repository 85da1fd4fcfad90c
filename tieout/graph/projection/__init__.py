"""The graph of chunks and entities as arrays, cached on disk. It can be deleted at any time."""
