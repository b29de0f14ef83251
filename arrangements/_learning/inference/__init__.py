"""Likelihoods, sequential Monte Carlo and sequential tests. Nothing here is public."""
