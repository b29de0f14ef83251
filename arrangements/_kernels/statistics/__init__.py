"""Sampling, likelihoods and losses."""
