"""Counts, bounds and probabilities for arrangements of comparisons.

Theorem and equation numbers are those of Massimino and Davenport (2018), "As you like it:
localization via paired comparisons". R is the radius of the ball and n the dimension.

>>> ar.theory.buck(50, 2), round(ar.theory.lower_bound(50, 2), 5)
(1276, 0.02943)
"""

from arrangements.theory._resolution import lower_bound, volume_bound
from arrangements.theory.counting import buck, buck_bounded, central_cells, rankings

__all__ = [
    "buck",
    "buck_bounded",
    "central_cells",
    "lower_bound",
    "rankings",
    "volume_bound",
]
