"""The reader that asks an LLM. The model names and quotes; all else is done and checked here."""
