"""Tying out a memo: what each of its figures asserts, and whether the corpus bears it out."""
