"""What scores say of pairs of items, at a cost that follows the items that were rated.

Rows are numbered as in `Arrangement.from_items` of the whole catalogue, but none is formed for an
item without a score.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint, squared_distance
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.catalogue import Catalogue, all_pairs, most_items
from arrangements._geometry.core.windows import Window
from arrangements.errors import InconsistentAnswersError


@dataclass(frozen=True, eq=False)
class RatedItems:
    catalogue: Catalogue
    indices: Ints  # in the catalogue, rising
    scores: list[Fraction]

    @staticmethod
    def of(catalogue: Catalogue, scores: Sequence[Fraction | None]) -> "RatedItems":
        given = {index: score for index, score in enumerate(scores) if score is not None}
        return RatedItems(catalogue, np.array(list(given), dtype=np.int64), list(given.values()))

    @property
    def points(self) -> list[RealPoint]:
        return [self.catalogue.points[index] for index in self.indices.tolist()]

    def violated(self, point: Floats) -> Ints:
        """The rows in which the item with the higher score is the farther from a point."""
        exact, ranks = numbers.vector(point, "point"), _ranks(self.scores)
        farness = _ranks([squared_distance(x, exact) for x in self.points])
        rows, numbering = [np.empty(0, dtype=np.int64)], _Numbering(self.catalogue.position_ids)
        for k, first in enumerate(self.indices.tolist()):
            wrong = (ranks[k:] - ranks[k]) * (farness[k:] - farness[k]) > 0
            rows.append(numbering.rows(first, self.indices[k:][wrong]))
        return np.concatenate(rows)

    def outcome(self, window: Window, dim: int) -> Cell | tuple[int, ...]:
        """The cell, among just the rows that it needs, or else rows that conflict.

        Scores nearly always conflict among their first few items, so those are tried first.
        """
        count = 16
        while True:
            pairs = self._steps(count)
            arr = Arrangement._of_items(dim, self.catalogue, pairs)
            try:
                cell = arr.cell(np.ones(len(pairs)), window)
            except InconsistentAnswersError as error:
                numbering, clash = (
                    _Numbering(self.catalogue.position_ids),
                    pairs[list(error.conflict)],
                )
                return tuple(sorted(int(numbering.rows(min(x), max(x))) for x in clash))
            if count >= len(self.indices):
                return cell
            count *= 2

    def _steps(self, count: int) -> Ints:
        """Among the first items, each with those at the next lower score. The rest follows."""
        ranks = _ranks(self.scores[:count])
        order = np.argsort(ranks, kind="stable")
        levels = np.split(self.indices[order], np.flatnonzero(np.diff(ranks[order])) + 1)
        steps = (itertools.product(high, low) for low, high in itertools.pairwise(levels))
        pairs = np.array(list(itertools.chain(*steps)), dtype=np.int64).reshape(-1, 2)
        return pairs[self.catalogue.are_apart(pairs)]

    def among_all_rows(self, cell: Cell) -> Cell:
        """The same cell with a sign for every pair, unless there are too many to form."""
        count = len(self.catalogue.points)
        if count > most_items(cell.dim):
            return cell
        pairs, ranks = all_pairs(count, cell.dim), np.full(count, np.nan)
        pairs, ranks[self.indices] = pairs[self.catalogue.are_apart(pairs)], _ranks(self.scores)
        signs = np.sign(ranks[pairs[:, 0]] - ranks[pairs[:, 1]])
        arr = Arrangement._of_items(cell.dim, self.catalogue, pairs)
        return arr.cell(np.where(signs == 0, np.nan, signs), cell.window)


class _Numbering:
    """The row of items i < j, among all the pairs of items that are apart."""

    def __init__(self, position_ids: Ints) -> None:
        count = len(position_ids)
        self._starts, items = position_ids * count, np.arange(count)
        self._keys = np.sort(self._starts + items)  # by place, and then by item
        rows = count - 1 - items - self._twins(items, count)
        self._first_rows = np.cumsum(rows) - rows

    def _twins(self, first: Ints | int, end: Ints | int) -> Ints:
        """How many items after `first` and before `end` are at its position."""
        start, find = self._starts[first], self._keys.searchsorted
        return find(start + end) - find(start + first, side="right")

    def rows(self, first: int, seconds: Ints) -> Ints:
        return self._first_rows[first] + seconds - first - 1 - self._twins(first, seconds)


def _ranks(values: Sequence[Fraction]) -> Ints:
    levels = {value: rank for rank, value in enumerate(sorted(set(values)))}
    return np.array([levels[value] for value in values], dtype=np.int64)
