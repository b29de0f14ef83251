"""Finding the ideal point from answers."""
