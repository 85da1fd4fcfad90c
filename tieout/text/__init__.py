"""Pure parsing of numbers, units, periods and names, for documents and questions alike."""
