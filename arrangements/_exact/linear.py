"""Linear algebra over the integers, without fractions."""

from collections.abc import Sequence

from arrangements._exact.rows import Row, dot, primitive


def independent(rows: Sequence[Sequence[int]]) -> tuple[list[int], list[int]]:
    """The earliest rows that span them all, and as many columns on which those are independent."""
    chosen, columns, _ = _echelon(rows)
    return chosen, sorted(columns)


def null_space(rows: Sequence[Sequence[int]], width: int) -> list[Row]:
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


def _echelon(rows: Sequence[Sequence[int]]) -> tuple[list[int], list[int], list[Sequence[int]]]:
    """Bareiss's elimination, a row at a time: indices of pivot rows, their columns, their values."""
    chosen: list[int] = []
    columns: list[int] = []
    reduced: list[Sequence[int]] = []
    for index, row in enumerate(rows):
        previous = 1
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
