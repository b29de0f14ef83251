"""`rank_items`."""
