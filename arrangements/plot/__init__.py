"""Pictures. Each function takes `ax=`, returns the Axes, and leaves Matplotlib's settings alone.

>>> arr = ar.Arrangement.from_items([[0, 0], [7, 1], [2, 8]], names=["tea", "cola", "milk"])
>>> ax = ar.plot.cells(arr.cells(arr.default_window))
>>> ax.figure.savefig("drinks.png")
"""

from arrangements.plot._cells import cells
from arrangements.plot._curves import curves
from arrangements.plot._estimates import estimates
from arrangements.plot._look import STYLE

__all__ = ["STYLE", "cells", "curves", "estimates"]
