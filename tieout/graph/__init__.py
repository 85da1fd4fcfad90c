"""The only code that speaks Bolt: the store, and the local server behind it."""
