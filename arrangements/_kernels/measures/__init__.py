"""Formulas for the measures, which run on floats and on Decimals."""
