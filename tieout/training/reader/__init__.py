"""Fitting the local reader. `scripts/train_reader.py` runs it; docs/reader.md is its card."""
