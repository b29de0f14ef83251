"""Uniform points of a cell, by hit-and-run."""
