"""Exact cells of hyperplane arrangements, for the geometry of paired comparisons.

>>> import arrangements as ar
>>> ar.Arrangement.from_items([[0, 0], [7, 1], [2, 8], [-6, 3]]).count_cells()
18
"""

import lazy_loader

from arrangements import errors as errors

__version__ = "0.1.0"

# The public names are those of __init__.pyi. Each loads on first use, so that importing is quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
