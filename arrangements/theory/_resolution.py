"""How wide the widest cell is: Theorems 1 and 2 of Massimino and Davenport (2018)."""

import math
from typing import Any

from arrangements._exact import numbers
from arrangements.theory import _arguments as arguments
from arrangements.theory.counting import buck


def lower_bound(m: int, dim: int, radius: Any = 1) -> float:
    """A width that some cell reaches, however m hyperplanes cut the ball: min(2R, 2nR/(e·m)).

    This is Theorem 2 of Massimino and Davenport (2018), held to the ball's diameter.

    >>> round(ar.theory.lower_bound(50, 2), 5), ar.theory.lower_bound(1, 10)
    (0.02943, 2.0)
    """
    m, dim = numbers.whole(m, "m"), numbers.whole(dim, "dim", 1)
    share = min(1.0, numbers.quotient(dim, m) / math.e) if m else 1.0
    return 2 * share * arguments.positive(radius, "radius")


def volume_bound(m: int, dim: int, radius: Any = 1) -> float:
    """A width that some cell reaches, by volume: 2R / F^(1/n), where F is `buck(m, dim)`.

    One of at most F cells holds 1/F of the ball, and no set of that volume is narrower than a
    ball. From m = dim on this is sharper than `lower_bound`, and on a line it is attained.

    >>> round(ar.theory.volume_bound(50, 2), 5), ar.theory.volume_bound(3, 1)
    (0.05599, 0.5)
    """
    m, dim = numbers.whole(m, "m"), numbers.whole(dim, "dim", 1)
    radius = arguments.positive(radius, "radius")
    cells = buck(m, dim)
    if cells.bit_length() < 1000:
        return 2 * (radius / cells ** (1 / dim))
    return 2 * math.exp(-math.log(cells) / dim) * radius
