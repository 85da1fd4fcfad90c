"""Fitting the GNN. Only this package uses torch."""
