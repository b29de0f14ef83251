"""Unfolding: a map of items and people, learnt from the answers of a panel."""
