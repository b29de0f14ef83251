"""Branch and bound over cells, for those that contradict little."""
