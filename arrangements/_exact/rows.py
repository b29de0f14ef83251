"""Hyperplanes as rows of integers.

Inside the package a row is (c0, c1, ..., cn). It stands for the function c0 + c·x, which is
positive on the row's + side: the caller's a·x = b is a positive multiple of (-b, a).
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul, neg

import numpy as np

from arrangements._arrays import Floats, Ints, Signs
from arrangements._exact.numbers import Point, over_one_denominator, quotient

Row = tuple[int, ...]


def dot(first: Iterable[int], second: Iterable[int]) -> int:
    return sum(map(mul, first, second))


def negated(row: Row) -> Row:
    return tuple(map(neg, row))


def primitive(row: Sequence[int]) -> Row:
    """The smallest positive multiple that is still whole."""
    divisor = math.gcd(*row)
    return tuple([entry // divisor for entry in row] if divisor > 1 else row)


def homogeneous(point: Point) -> Row:
    """Integers (w, w·x) with w > 0, whose dot product with a row has the row's sign at x."""
    numerators, denominator = over_one_denominator(point)
    return (denominator, *numerators)


def row_of(normal: Point, offset: Fraction) -> tuple[Row, int]:
    """The row of normal·x = offset, and the denominator that restores the caller's scale."""
    return over_one_denominator((-offset, *normal))


def bisector(p: Row, q: Row) -> tuple[Row, int]:
    """As `row_of`, for (p - q)·x = (|p|² - |q|²) / 2, from two homogeneous points."""
    common = math.lcm(p[0], q[0])
    near, far = ([entry * (common // point[0]) for entry in point[1:]] for point in (p, q))
    normal = (2 * common * (a - b) for a, b in zip(near, far))
    return (dot(far, far) - dot(near, near), *normal), 2 * common * common


def moved(rows: Iterable[Row], origin: Point, unit: Fraction) -> list[Row]:
    """The same half-spaces in the coordinates y of x = origin + unit·y, with unit > 0."""
    anchor = homogeneous(origin)
    stretch = anchor[0] * unit.numerator
    return [
        (dot(row, anchor) * unit.denominator, *(entry * stretch for entry in row[1:]))
        for row in rows
    ]


def unit_rows(rows: Sequence[Row], dim: int) -> Floats:
    """Rows with normals of length one, each entry within an ulp."""
    result = np.empty((len(rows), dim + 1))
    for index, row in enumerate(rows):
        length = math.isqrt(dot(row[1:], row[1:]) << 128)
        result[index] = [quotient(entry << 64, length) for entry in row]
    return result


@dataclass(frozen=True, eq=False)
class Hyperplanes:
    """The distinct hyperplanes among some rows, in order of first appearance."""

    dim: int
    rows: tuple[Row, ...]  # primitive, and facing as they first did
    first: Ints  # for each hyperplane, the lowest row that gives it
    of_row: Ints  # for each row, its hyperplane
    facing: Signs  # for each row, -1 if it faces the other way from its hyperplane
    pairs: Ints  # for each hyperplane, two items that it bisects, or (-1, -1)

    def __len__(self) -> int:
        return len(self.rows)


def distinct(rows: Sequence[Row], dim: int, pairs: Ints | None = None) -> Hyperplanes:
    """Merge rows that are multiples of each other."""
    seen: dict[Row, int] = {}
    first, of_row, facing = [], [], []
    for index, row in enumerate(map(primitive, rows)):
        opposite = seen.get(negated(row))
        if opposite is None and row not in seen:
            seen[row] = len(seen)
            first.append(index)
        of_row.append(seen[row] if opposite is None else opposite)
        facing.append(1 if opposite is None else -1)
    return Hyperplanes(
        dim,
        tuple(seen),
        np.array(first, dtype=np.int64),
        np.array(of_row, dtype=np.int64),
        np.array(facing, dtype=np.int8),
        np.full((len(first), 2), -1, dtype=np.int64) if pairs is None else pairs[first],
    )
