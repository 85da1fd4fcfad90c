"""Entities and triples: proposed by an extractor, found in the text, and resolved."""
