"""Sparse equations with whole coefficients, and the limit on the size of a family."""

from collections.abc import Iterable
from fractions import Fraction

from arrangements._geometry.arrangement import Arrangement
from arrangements.errors import LimitError

_MAX_ENTRIES = 20_000_000  # rows times dimensions

Equation = tuple[dict[int, int], int | Fraction]  # the nonzero coefficients by axis; the offset


def pairs(n: int) -> Iterable[tuple[int, int]]:
    return ((i, j) for i in range(n) for j in range(i + 1, n))


def axes(n: int) -> Iterable[Equation]:
    return (({axis: 1}, 0) for axis in range(n))


def signed_pairs(n: int, signs: list[int]) -> Iterable[Equation]:
    return (({i: 1, j: sign}, 0) for i, j in pairs(n) for sign in signs)


def check_size(dim: int, count: int) -> None:
    if count * dim > _MAX_ENTRIES:
        raise LimitError(
            f"families are limited to {_MAX_ENTRIES:,} entries (rows times dimensions), and this "
            f"one, in {dim:,} dimensions, has more"
        )


def build(dim: int, count: int, equations: Iterable[Equation]) -> Arrangement:
    """The arrangement of `count` equations, which are not read if they are too many."""
    check_size(dim, count)
    rows = []
    for coefficients, offset in equations:
        row = [-offset.numerator] + [0] * dim
        for axis, coefficient in coefficients.items():
            row[1 + axis] = coefficient * offset.denominator
        rows.append((tuple(row), offset.denominator))
    return Arrangement._of(dim, rows)
