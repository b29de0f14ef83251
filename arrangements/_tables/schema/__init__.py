"""From a grid of cells to columns with a meaning."""
