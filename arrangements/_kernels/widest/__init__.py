"""The search for the widest cell, in floats that are rounded outward."""
