"""Why a figure moved: its recomputed change, with the words in which the report explains it."""
