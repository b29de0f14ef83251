"""How the hyperplanes of a system stand for the caller's rows."""

from dataclasses import dataclass

import numpy as np

from arrangements._arrays import Ints, Signs
from arrangements._exact.numbers import Point
from arrangements._exact.rows import distinct, negated
from arrangements._geometry.core.feasibility import conflict_in, focused
from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.core.rows import OrderedRows
from arrangements._geometry.core.sphere import check_window_for
from arrangements._geometry.core.windows import Window
from arrangements.errors import InconsistentAnswersError


@dataclass(frozen=True, eq=False)
class RowMap:
    arrangement: OrderedRows
    system: HalfspaceSystem
    first: Ints  # for each hyperplane, the lowest row that gives it
    of_row: Ints  # for each row, its hyperplane
    facing: Signs  # for each row, -1 if it faces the other way, and 0 if it is left out

    def row_signs(self, signs: Signs) -> Signs:
        """The signs of the rows, from those of the hyperplanes along the last axis."""
        if self.system.count == len(self.facing):
            return signs * self.facing
        if self.system.count == 0:
            return np.zeros((*signs.shape[:-1], len(self.facing)), dtype=np.int8)
        return signs[..., self.of_row] * self.facing


def map_all_rows(arr: OrderedRows, window: Window | None, order: Ints | None = None) -> RowMap:
    """For all the cells."""
    check_window_for(arr, window)
    planes = arr._hyperplanes
    system = HalfspaceSystem(planes.rows, arr.dim, window, planes.pairs, order=order)
    return RowMap(arr, system, planes.first, planes.of_row, planes.facing)


def map_answered_rows(
    arr: OrderedRows, signs: Signs, window: Window | None, inner: Point | None = None
) -> RowMap:
    """For the one cell with these signs, which is on the + side of each of its hyperplanes.

    Unless a point inside it is given, the cell is checked to exist.
    """
    answered = np.flatnonzero(signs)
    picked = zip(arr._picked(answered), signs[answered].tolist())
    rows = [row if sign > 0 else negated(row) for (row, _), sign in picked]
    planes = distinct(rows, arr.dim)
    first = answered[planes.first]
    if (planes.facing < 0).any():
        second = int(planes.facing.argmin())
        _refuse_clash(arr, signs, window, [first[planes.of_row[second]], answered[second]])
    if inner is None:
        system = focused(planes.rows, arr.dim, window)
        if conflict := conflict_in(system):
            raise _inconsistent(first[conflict].tolist(), window)
    else:
        system = HalfspaceSystem(planes.rows, arr.dim, window, focus=inner)
    of_row = np.zeros(len(arr), dtype=np.int64)
    of_row[answered] = planes.of_row
    return RowMap(arr, system, first, of_row, signs)


def _refuse_clash(arr: OrderedRows, signs: Signs, window: Window | None, pair: list[int]) -> None:
    """Two rows answer for both sides of one hyperplane, and one alone may miss the window."""
    for row in pair if window else ():
        map_answered_rows(
            arr, np.where(np.arange(len(arr)) == row, signs, 0).astype(np.int8), window
        )
    raise _inconsistent(list(map(int, pair)), None)


def _inconsistent(rows: list[int], window: Window | None) -> InconsistentAnswersError:
    where = "" if window is None else f" inside {window!r}"
    trouble = f"row {rows[0]} cannot hold" if len(rows) == 1 else f"rows {rows} cannot all hold"
    return InconsistentAnswersError(f"the answers have no cell: {trouble}{where}", rows)
