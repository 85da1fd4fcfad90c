"""One normaliser for the tables of every format."""
