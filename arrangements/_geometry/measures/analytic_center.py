"""The analytic centre of a bounded cell, and coordinates about it in which the cell is round."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._arrays import Floats, Ints, Reals
from arrangements._exact import numbers
from arrangements._exact.frames import placed
from arrangements._exact.multiprecision import decimal_rows, decimals, with_enough_digits
from arrangements._exact.numbers import Point, as_floats
from arrangements._exact.rows import moved, unit_rows
from arrangements._geometry.core.chebyshev import inball
from arrangements._geometry.core.halfspaces import HalfspaceSystem


@dataclass(frozen=True)
class Rounded:
    """A cell in the coordinates y of x = center + axes·y, where it holds the unit ball.

    It is where 1 + slopes·y > 0 and 1 - tilt·y - |bend·y|² > 0; the second is the window's ball.
    """

    center: Point
    axes: tuple[Point, ...]  # upper triangular
    slopes: Floats  # (rows, n)
    tilt: Floats  # (n,)
    bend: Floats  # (n, n)


def rounded_cell(
    system: HalfspaceSystem, constraints: Ints, halfspaces: Ints, with_ball: bool
) -> Rounded:
    """Maximise the product of the distances to some half-spaces, and R² - |x - c|² if asked.

    Together they must give the cell whose constraints these are.
    """
    origin, radius = inball(system, constraints)
    assert radius is not None
    unit, rows = Fraction(2) ** numbers.exponent(radius), system.rows_of(halfspaces)
    ball = [(c - x) / unit for c, x in zip(system.center, origin)] + [system.radius / unit]
    ball = ball if with_ball else []

    def in_decimals(roundoff: Decimal) -> tuple[Reals, ...] | None:
        return _newton(decimal_rows(rows, origin, unit), decimals(ball), roundoff)

    with np.errstate(all="ignore"):
        found = _newton(unit_rows(moved(rows, origin, unit), system.dim), as_floats(ball), 2.0**-53)
    point, axes, *shape = found or with_enough_digits(in_decimals)
    exact_axes = tuple(tuple(unit * Fraction(entry) for entry in row) for row in axes)
    return Rounded(placed(origin, unit, point), exact_axes, *(part.astype(float) for part in shape))


def _newton(rows: Reals, ball: Reals, roundoff: Any) -> tuple[Reals, ...] | None:
    """The fields of `Rounded` by damped steps from the origin, or None if rounding hides them."""
    dim, zero = rows.shape[1] - 1, 0 * roundoff
    identity = np.eye(dim, dtype=int).astype(rows.dtype) + zero
    point, tilt, bend = 0 * identity[0], 0 * identity[0], 0 * identity
    for _ in range(100_000):
        slopes = rows[:, 1:] / (rows[:, 0] + rows[:, 1:] @ point)[:, None]
        if len(ball):
            offset = point - ball[:-1]
            room = ball[-1] ** 2 - offset @ offset
            if not room > 0:
                return None
            tilt, bend = 2 * offset / room, identity / np.sqrt(room)
        axes = _whitening(np.vstack([slopes, tilt, bend, bend]), identity)
        # Lengths are in inradii, so the size of the cell is how much it magnifies rounding.
        extent = np.abs(point).sum() + np.abs(axes).max() + (ball[-1] if len(ball) else 0)
        if not extent * roundoff * 10**11 < 1:
            return None
        step = (slopes.sum(axis=0) - tilt) @ axes
        decrement = np.sqrt(step @ step)
        point = point + axes @ step / (1 + decrement)
        if decrement * 10**7 < 1:  # that step squared it
            return point, axes, slopes @ axes, tilt @ axes, bend @ axes
    return None


def _whitening(matrix: Reals, identity: Reals) -> Reals:
    """The upper triangular T for which matrix·T has orthonormal columns."""
    if not matrix.dtype.hasobject:
        try:
            return np.triu(np.linalg.inv(np.linalg.qr(matrix, mode="r")))
        except np.linalg.LinAlgError:
            return identity * np.inf
    height, both = len(matrix), np.vstack([matrix, identity])
    for column in range(len(identity)):
        both[:, column] /= np.sqrt(both[:height, column] @ both[:height, column])
        overlaps = both[:height, column] @ both[:height, column + 1 :]
        both[:, column + 1 :] -= np.outer(both[:, column], overlaps)
    return both[height:]
