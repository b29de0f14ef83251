"""Choosing the questions: `Search` and `rank_items`."""
