"""Windows, rows and items, and exact questions about one cell."""
