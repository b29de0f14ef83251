"""Voronoi diagrams of any order, found region by region."""
