"""Regular polygons: their corners, and the bisectors of those."""

from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._exact.numbers import RealPoint, in_one_field
from arrangements._exact.rows import Hyperplanes, primitive
from arrangements._geometry.arrangement import Arrangement
from arrangements.errors import LimitError


def corners(k: int, name: str) -> list[RealPoint]:
    """On the unit circle, anticlockwise from (1, 0). `name` is what needs them, for the error."""
    from arrangements._exact.algebraic.functions import cosine, sine

    try:
        (second,) = in_one_field([(cosine(Fraction(2, k)), sine(Fraction(2, k)))])
    except LimitError as error:
        raise LimitError(
            f"{name} {error}: for k sides the degree is Euler's φ(k), or half that if 4 divides k"
        ) from None
    # Chebyshev's recurrence stays in one field, and multiplies only by a short number.
    found: list[Any] = [(Fraction(1), Fraction(0)), second]
    factor = 2 * second[0]
    while len(found) < k:
        found.append(tuple(factor * last - before for before, last in zip(*found[-2:])))
    return found


def bisectors(k: int) -> Arrangement:
    """Of all pairs of corners. Their k lines are known without forming k² long rows to compare."""
    arr = Arrangement.from_items(corners(k, "this regular polygon"))
    assert arr._pairs is not None
    # Corner i less corner j > i is a positive multiple of (sin θ, -cos θ), with θ = π(i + j) / k.
    half_turns, line = np.divmod(arr._pairs.sum(axis=1) - 1, k)
    first = np.unique(line, return_index=True)[1].astype(np.int64)
    rows = tuple(primitive(row) for row, _ in arr._picked(first))
    facing = (1 - 2 * half_turns).astype(np.int8)
    arr._hyperplanes = Hyperplanes(2, rows, first, line, facing, arr._pairs[first])
    arr._is_rounded_figure = False  # to ask would form every row
    return arr
