"""Vertices, diameters, volumes and centres."""
