"""Whether an answer says what the gold answer does: by its figures and words, or by an LLM."""
