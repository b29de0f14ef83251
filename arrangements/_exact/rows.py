"""Hyperplanes as rows of integers.

Inside the package a row is (c0, c1, ..., cn). It stands for the function c0 + c·x, which is
positive on the row's + side: the caller's a·x = b is a positive multiple of (-b, a). If the
caller's numbers are irrational, the entries are algebraic integers.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul, neg

import numpy as np

from arrangements._arrays import Floats, Ints, Signs
from arrangements._exact.algebraic.elements import AlgebraicInteger, nearest_float
from arrangements._exact.numbers import (
    Integer,
    Real,
    RealPoint,
    field_of,
    in_one_field,
    is_rational,
    over_one_denominator,
)

Row = tuple[Integer, ...]


def dot(first: Iterable[Integer], second: Iterable[Integer]) -> Integer:
    return sum(map(mul, first, second))


def negated(row: Row) -> Row:
    return tuple(map(neg, row))


def content(entries: Sequence[Integer]) -> int:
    """The greatest common divisor, of the coefficients if the entries are irrational."""
    try:
        return math.gcd(*entries)
    except TypeError:
        return math.gcd(*(x if isinstance(x, int) else x.content for x in entries))


def primitive(row: Sequence[Integer]) -> Row:
    """The smallest positive multiple that is still whole: in ints, if some multiple is."""
    try:
        divisor = math.gcd(*row) or 1
    except TypeError:
        divisor = content(row)
        if (whole := _rational_multiple(row)) is not None:
            return primitive(whole)
    return tuple(row) if divisor == 1 else tuple(entry // divisor for entry in row)


def _rational_multiple(row: Sequence[Integer]) -> Row | None:
    """Irrational entries are in rational ratios just when their polynomials are."""
    if any(x and isinstance(x, int) for x in row):
        return None
    (row,) = in_one_field([tuple(row)])
    sizes = [x and Fraction(x.sign * x.content, x.denominator) for x in row]
    one, size = next((x, size) for x, size in zip(row, sizes) if x)
    is_multiple = all(x * size == one * other for x, other in zip(row, sizes))
    return over_one_denominator(sizes)[0] if is_multiple else None


def fixed_point(row: Row, shift: int) -> tuple[int, ...]:
    """The row times 2^shift, each entry to within 2."""
    return tuple(
        x.fixed_point(shift)
        if isinstance(x, AlgebraicInteger)
        else (x << max(shift, 0)) >> max(-shift, 0)
        for x in row
    )


def approximated(row: Row, bits: int) -> tuple[tuple[int, ...], int]:
    """Ints that are the row times 2^shift, each to within 2^-bits of itself, and that shift."""
    if AlgebraicInteger not in map(type, row):
        return row, 0
    shift = max(bits + 4 - min(x.bit_length() for x in row if x), 0)
    return fixed_point(row, shift), shift


def house_bits(row: Row) -> float:
    """A bound on log₂ of the length of every conjugate of a row."""
    return math.log2(sum(abs(x) if isinstance(x, int) else x.house for x in row))


def homogeneous(point: RealPoint) -> Row:
    """Integers (w, w·x) with w > 0, whose dot product with a row has the row's sign at x."""
    numerators, denominator = over_one_denominator(point)
    return (denominator, *numerators)


def row_of(normal: RealPoint, offset: Real) -> tuple[Row, int]:
    """The row of normal·x = offset, and the denominator that restores the caller's scale."""
    return over_one_denominator((-offset, *normal))


def bisector(p: Row, q: Row) -> tuple[Row, int]:
    """As `row_of`, for (p - q)·x = (|p|² - |q|²) / 2, from two homogeneous points."""
    common = math.lcm(p[0], q[0])
    near, far, near_scale, far_scale = p[1:], q[1:], common // p[0], common // q[0]
    normal = (2 * common * (a * near_scale - b * far_scale) for a, b in zip(near, far))
    constant = dot(far, far) * far_scale**2 - dot(near, near) * near_scale**2
    return (constant, *normal), 2 * common * common


def moved(rows: Iterable[Row], origin: RealPoint, unit: Fraction) -> list[Row]:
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
    for index, exact in enumerate(rows):
        row, _ = approximated(exact, 80)
        length = math.isqrt(sum(map(mul, row[1:], row[1:])) << 128)
        result[index] = [nearest_float(entry << 64, length) for entry in row]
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
    for index, row in enumerate(map(primitive, rows if is_rational(rows) else _in_one_scale(rows))):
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


def _in_one_scale(rows: Sequence[Row]) -> Iterator[Row]:
    """Irrational rows, each replaced by the first that it is a multiple of, or by its negative.

    To divide by an entry would make the others long. So residues suggest which rows to compare.
    """
    from arrangements._exact.algebraic.residues import residue_maps

    rows = in_one_field(rows)
    field = field_of(rows)
    assert field is not None
    for count in itertools.count(1):
        residue = residue_maps(field, count)[-1]
        images = [list(map(residue, row)) for row in rows]
        if all(map(any, images)):
            break
    seen: dict[tuple[int, ...], list[Row]] = {}
    for row, image in zip(rows, images):
        k = next(k for k, value in enumerate(image) if value)
        scale = pow(image[k], -1, residue.prime)
        alike = seen.setdefault(tuple(value * scale % residue.prime for value in image), [])
        for first in alike:
            if all(a * first[k] == b * row[k] for a, b in zip(row, first)):
                yield first if (first[k] > 0) == (row[k] > 0) else negated(first)
                break
        else:
            alike.append(row)
            yield row
