"""The ways in. Each is thin, and calls what a Python user would."""
