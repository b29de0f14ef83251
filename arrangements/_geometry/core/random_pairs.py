"""The random model of comparisons."""

import math
from typing import Any

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._random import generator
from arrangements.errors import LimitError

_MAX_NUMBERS = 10**9  # 8 GB


def gaussian_pairs(
    m: int, dim: int, *, radius: Any = 1, variance: Any = None, rng: Any = None
) -> tuple[Floats, Floats]:
    """Points p and q, (m, dim) each, with independent normal coordinates.

    The variance defaults to 2·radius²/dim, which Massimino and Davenport (2018) choose for
    locating a point in a ball of that radius about the origin.

    >>> p, q = ar.gaussian_pairs(50, 2, rng=0)
    >>> ar.Arrangement.from_pairs(p, q).count_cells() == ar.theory.buck(50, 2)
    True
    """
    shape = (2, numbers.whole(m, "m"), numbers.whole(dim, "dim", 1))
    if math.prod(shape) > _MAX_NUMBERS:
        raise LimitError(f"2·m·dim is past the limit of {_MAX_NUMBERS:,} numbers")
    spread = numbers.rounded(numbers.positive(radius, "radius")) * math.sqrt(2 / dim)
    if variance is not None:
        spread = math.sqrt(numbers.rounded(numbers.positive(variance, "variance")))
    p, q = generator(rng).normal(scale=spread, size=shape)
    return read_only(p), read_only(q)
