"""Cells on a sphere. The engine lists their cones in all of space, and these measure them."""
