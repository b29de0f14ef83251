"""Orthonormal coordinates within a subspace, exactly, with as few square roots as can be had."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from arrangements._exact.algebraic.functions import root
from arrangements._exact.linear import independent, null_space, orthogonalized
from arrangements._exact.numbers import RealPoint, in_one_field, over_one_denominator, ratio
from arrangements._exact.rows import Row, dot
from arrangements.errors import LimitError


def within_span(vectors: Sequence[RealPoint]) -> list[RealPoint]:
    """The vectors, with the same lengths and angles, in as many coordinates as their rank.

    Each basis vector costs a square root: those of the span, or of its complement if that is less.
    """
    rows = [over_one_denominator(vector)[0] for vector in vectors]
    basis = [rows[index] for index in independent(rows)[0]]
    complement = null_space(basis, len(rows[0]))
    try:
        if len(complement) < len(basis):
            return _reflected(vectors, _orthonormal(complement))
        axes = _orthonormal(basis)
        return [tuple(dot(vector, axis) for axis in axes) for vector in vectors]
    except LimitError as error:
        raise LimitError(f"to keep lengths and angles {error}") from None


def _orthonormal(rows: list[Row]) -> list[RealPoint]:
    scaled = ((row, root(ratio(dot(row, row), 1))) for row in orthogonalized(rows))
    return in_one_field([tuple(entry / length for entry in row) for row, length in scaled])


def _reflected(vectors: Sequence[RealPoint], spare: list[RealPoint]) -> list[RealPoint]:
    """Householder's reflections take each spare direction to the last axis, which is dropped."""
    moved: list[Any] = [*vectors, *spare]
    for _ in spare:
        *others, last = moved.pop()
        # The mirror's normal is (others, last ± 1), and its product with v is ±v's last entry.
        factor = (1 if last >= 0 else -1) / (Fraction(1) + abs(last))
        moved = [tuple(x - factor * v[-1] * u for x, u in zip(v, others)) for v in moved]
    return moved
