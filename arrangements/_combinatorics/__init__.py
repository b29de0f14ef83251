"""Polynomials, flats and faces: what depends only on how hyperplanes meet."""
