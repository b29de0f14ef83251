"""Branch and bound for the widest cell on a sphere.

A piece is a cone, which is split by the row that cuts it most deeply until its rays show it to be
narrow, or until it is a cell. Floats choose a split only where it is sure, and exact signs say that
there is none. Neighbouring pieces go through each step together, with the rows that cross any.
"""

import itertools
import time
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._exact.numbers import Point
from arrangements._exact.rows import dot, unit_rows
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.core.row_map import map_all_rows
from arrangements._geometry.core.rows import OrderedRows
from arrangements._geometry.core.windows import Window
from arrangements._geometry.spherical import chords, points
from arrangements._geometry.spherical.rays import MAX_ERROR, exact_rays, unit_rays
from arrangements._geometry.widest.normalization import check_dimension
from arrangements._progress import Report

_UNSURE = 2 * MAX_ERROR  # a row this near a ray may pass through it
_VALUES = 2**22  # of rows at rays, formed in one step
_ROUGH_RTOL = 0.05  # a first measure of a wide cell, which rules most of them out


class SphereProblem(NamedTuple):
    arr: OrderedRows
    window: Window


class _Pieces(NamedTuple):
    """Cones of equal depth."""

    constraints: Ints  # (pieces, length)
    rows: Ints  # ascending: no others cross any of them
    share: float  # of the search, if every split were even


class SphereSearch:
    """Lengths are those on the unit sphere."""

    def __init__(self, problem: SphereProblem, rtol: float) -> None:
        check_dimension(problem.arr.dim)
        self.system = system = map_all_rows(problem.arr, problem.window).system
        self.pieces, self.upper, self._rtol = 0, 2.0, 0.9 * rtol
        self._low, self._dropped = -1.0, 0.0  # of the widest cell so far, and of all ruled out
        self._cells: list[Ints] = []  # that wait to be measured
        self.is_trivial = system.rank < system.dim or system.dim == 1  # all are equally wide
        if not self.is_trivial:
            self._dive()

    def _roots(self) -> _Pieces:
        """Opposite cells are alike, so one side of the first row will do."""
        system = self.system
        sides = np.array([(0, *x) for x in itertools.product((0, 1), repeat=system.dim - 1)])
        halfspaces = 2 * np.array(system.leading) + sides
        constraints = np.column_stack([np.tile(system.fixed, (len(sides), 1)), halfspaces])
        return _Pieces(constraints, np.arange(system.count), 1.0)

    def _dive(self) -> None:
        """Find a first cell, by always splitting the widest piece."""
        pieces = self._roots()
        while len(pieces.constraints):
            found = chords.between_rays(unit_rays(self.system, _batch(pieces.constraints)))
            widest = pieces.constraints[[found.low.argmax()]]
            pieces = self._split(pieces._replace(constraints=widest), 0.0)
        if self._cells:
            self._measure(self._cells.pop(), 0.0)

    def run(self, seconds: float, report: Report) -> bool:
        """Whether it ended in time.

        Each pass shows that no cell is wider than some floor, or else finds the widest. The floor
        falls so that a pass takes about four times the last, and one cut short leaves a bracket.
        """
        deadline, floor, shown = time.monotonic() + seconds, 1.0, 0.0
        power = self.system.dim - 1
        while not self.is_trivial:
            self._dropped, waiting, done = 0.0, [self._roots()], 0.0
            while waiting or self._cells:
                if time.monotonic() > deadline:
                    return False
                done += self._advance(waiting, floor)
                shown = max(shown, min(done, 1.0) * min(self._low / floor, 1.0) ** power)
                report(shown)
            self.upper = min(self.upper, self._dropped)
            if self._threshold(0.0) >= min(floor, self.upper):
                break
            floor = min(floor, self.upper) / 4 ** (1 / power)
        return True

    def _threshold(self, floor: float) -> float:
        return max(floor, self._low / (1 - self._rtol))

    def _advance(self, waiting: list[_Pieces], floor: float) -> float:
        """One step, depth first. Gives the share of the pass that it ended."""
        if self._cells:
            self._measure(self._cells.pop(), floor)
            return 0.0
        pieces, dim = waiting.pop(), self.system.dim
        most = max(1, min(4096 >> dim, (_VALUES >> dim) // (len(pieces.rows) + 1)))
        if len(pieces.constraints) > most:
            halves = np.array_split(pieces.constraints, 2)
            waiting += [_Pieces(half, pieces.rows, pieces.share / 2) for half in halves]
            return 0.0
        children = self._split(pieces, floor)
        waiting += [children] if len(children.constraints) else []
        return pieces.share - children.share

    def _split(self, pieces: _Pieces, floor: float) -> _Pieces:
        """The halves of those pieces that are neither narrow nor cells."""
        constraints, rows, share = pieces
        rays = unit_rays(self.system, _batch(constraints))
        found = chords.between_rays(rays)
        self.pieces += len(constraints)
        is_wide = found.high > self._threshold(floor)
        self._dropped = found.high.max(where=~is_wide, initial=self._dropped)
        wide, normals = np.flatnonzero(is_wide), self.system.unit_hyperplanes[rows, 1:]
        # How far each row is from leaving a piece on one side. The last column stands for no row.
        depths = np.full((len(wide), len(rows) + 1), -1.0)
        for places, vectors in rays.grouped(wide):
            values = vectors @ normals.T
            depths[places, :-1] = np.minimum(values.max(axis=1), -values.min(axis=1))
        labels, own = np.append(rows, -1), constraints[wide] >> 1
        columns = np.searchsorted(rows, own)
        np.put_along_axis(depths, np.where(labels[columns] == own, columns, len(rows)), -1, axis=1)
        cuts = labels[depths.argmax(axis=1)]
        for place in np.flatnonzero(depths.max(axis=1) <= _UNSURE).tolist():
            piece = wide[place]
            cuts[place] = self._crossing(constraints[piece], labels[depths[place] > -_UNSURE])
            if cuts[place] >= 0:
                continue
            if found.low[piece] >= found.high[piece] * (1 - self._rtol):
                self._offer(
                    constraints[piece], found.pairs[piece], found.low[piece], found.high[piece]
                )
            else:
                self._cells.append(constraints[piece])
        is_cut = cuts >= 0
        sides = (2 * cuts[is_cut, None] + [0, 1]).ravel()
        halves = np.column_stack([np.repeat(constraints[wide[is_cut]], 2, axis=0), sides])
        left = labels[(depths[is_cut] > -_UNSURE).any(axis=0)]
        return _Pieces(halves, left, share * is_cut.sum() / len(constraints))

    def _crossing(self, constraints: Ints, doubtful: Ints) -> int:
        """Exactly, one of some rows that crosses a piece, or -1."""
        rays = exact_rays(self.system, constraints) if len(doubtful) else []
        for row in doubtful.tolist():
            values = [dot(self.system.rows[row], ray) for ray in rays]
            if any(value > 0 for value in values) and any(value < 0 for value in values):
                return int(row)
        return -1

    def _measure(self, constraints: Ints, floor: float) -> None:
        for rtol in sorted({max(_ROUGH_RTOL, self._rtol), self._rtol}, reverse=True):
            found = chords.unit_chords(self.system, CellBatch.single(constraints), rtol)
            if found.high[0] <= self._threshold(floor):
                break
        self._offer(constraints, found.pairs[0], found.low[0], found.high[0])

    def _offer(self, constraints: Ints, pair: Floats, low: float, high: float) -> None:
        self._dropped = max(self._dropped, high)
        if low > self._low:
            self._best, self._low = (constraints, pair), low

    def witness(self) -> tuple[tuple[Point, Point], Point]:
        """Two points of the widest cell's closure and one inside it, all exactly on the sphere."""
        system, dim = self.system, self.system.dim
        if self.is_trivial:
            rows = system.rows_of(self._any_cell()[1:])
            line = (0, *system.lines[0]) if system.rank < dim else rows[0]
            end = unit_rows([line], dim)[0, 1:]
            pair = np.array([end, -end if system.rank < dim else end])
        else:
            constraints, pair = self._best
            rows = system.rows_of(constraints[1:])
        cell = HalfspaceSystem(rows, dim, system.window)
        inner = points.inner_point(cell, cell.positive_constraints())
        one, other = (points.in_closure(end, rows, inner, system.sphere_radius) for end in pair)
        return (one, other), inner

    def _any_cell(self) -> Ints:
        """That of the direction (1, ε, ε², ...), where a row has its first entry's sign."""
        rows = self.system.rows[: self.system.count]
        sides = [2 * index + (next(filter(None, row)) < 0) for index, row in enumerate(rows)]
        return np.array([*self.system.fixed, *sides], dtype=np.int64)


def _batch(constraints: Ints) -> CellBatch:
    count, length = constraints.shape
    return CellBatch(length * np.arange(count + 1), np.ascontiguousarray(constraints).ravel())
