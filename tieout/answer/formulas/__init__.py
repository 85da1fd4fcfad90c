"""Ratios and other formulas over line items, across tables, periods and companies."""
