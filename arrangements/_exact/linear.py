"""Linear algebra over the integers, rational or algebraic, without fractions."""

from collections.abc import Sequence

import numpy as np

from arrangements._arrays import Ints
from arrangements._exact.numbers import Integer, is_rational
from arrangements._exact.rows import Row, dot, primitive


def independent(rows: Sequence[Sequence[Integer]]) -> tuple[list[int], list[int]]:
    """The earliest rows that span them all, and as many columns on which those are independent."""
    chosen, columns, _ = _echelon(rows)
    return chosen, sorted(columns)


def null_space(rows: Sequence[Sequence[Integer]], width: int) -> list[Row]:
    """A basis of the vectors with `width` entries that are orthogonal to every row."""
    _, columns, reduced = _echelon(rows)
    last_pivot = reduced[-1][columns[-1]] if reduced else 1
    basis = []
    for free in sorted(set(range(width)) - set(columns)):
        # By Cramer's rule, this scale makes every division below exact.
        solution = [last_pivot * (column == free) for column in range(width)]
        for row, column in zip(reversed(reduced), reversed(columns)):
            solution[column] = -dot(row, solution) // row[column]
        basis.append(primitive(solution))
    return basis


def _echelon(
    rows: Sequence[Sequence[Integer]],
) -> tuple[list[int], list[int], list[Sequence[Integer]]]:
    """Bareiss's elimination, a row at a time: the pivot rows, by index, column and value."""
    chosen: list[int] = []
    columns: list[int] = []
    reduced: list[Sequence[Integer]] = []
    for index, row in enumerate(rows):
        previous: Integer = 1
        for pivot_row, column in zip(reduced, columns):
            pivot, factor = pivot_row[column], row[column]
            row = [(pivot * a - factor * b) // previous for a, b in zip(row, pivot_row)]
            previous = pivot
        if any(row):
            chosen.append(index)
            columns.append(next(column for column, entry in enumerate(row) if entry))
            reduced.append(row)
            if len(chosen) == len(row):
                break
    return chosen, columns, reduced


def spanning(rows: Sequence[Sequence[Integer]], width: int) -> tuple[list[int], list[int]]:
    """As `independent`, but quick when the rows span everything, and not always the earliest."""
    prime = 2**31 - 1
    chosen: list[int] = []
    reduced: list[tuple[int, Ints]] = []
    for index, entries in enumerate(rows):
        if not is_rational([entries]):
            break
        row = np.array([entry % prime for entry in entries], dtype=np.int64)
        for column, pivot_row in reduced:
            row = (row * pivot_row[column] - pivot_row * row[column]) % prime
        if row.any():  # rows that are independent modulo a prime are independent
            chosen.append(index)
            reduced.append((int(row.argmax()), row))
            if len(chosen) == width:
                return chosen, list(range(width))
    return independent(rows)


def orthogonalized(rows: Sequence[Row]) -> list[Row]:
    """Independent rows after Gram and Schmidt's process, still whole."""
    basis: list[Row] = []
    for row in rows:
        for earlier in basis:
            square, overlap = dot(earlier, earlier), dot(row, earlier)
            row = primitive([square * a - overlap * b for a, b in zip(row, earlier)])
        basis.append(row)
    return basis


def absolute_determinant(rows: Sequence[Row]) -> Integer:
    """Of independent rows that make a square."""
    _, columns, reduced = _echelon(rows)
    return abs(reduced[-1][columns[-1]])
