"""`estimate` and `estimate_from_ratings`."""
