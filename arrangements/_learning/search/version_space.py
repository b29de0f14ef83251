"""The cell of answers that are all right: what it settles, exactly, and a sample of it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.frames import placed
from arrangements._exact.linear import null_space
from arrangements._exact.numbers import Point, squared_distance
from arrangements._exact.rows import Row, dot, homogeneous, moved, negated, primitive, row_of
from arrangements._geometry.core import chebyshev
from arrangements._geometry.core.feasibility import focused, is_feasible, minimal_conflict
from arrangements._geometry.core.windows import Ball, Window
from arrangements._learning.inference.local_frame import LocalFrame
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import SHARPEST_SCALE, Draws
from arrangements._learning.search.cell_samples import ENOUGH, CellSamples
from arrangements._learning.search.replay import Replay


class VersionSpace:
    """The points of a bounded window at which every one of `rows` is positive. There are some."""

    def __init__(self, window: Window | None, frame: LocalFrame, seed: int) -> None:
        self.window, self.frame, self.dim = window, frame, frame.dim
        self.rows: list[Row] = []
        self._at_infinity = (1, *[0] * self.dim)
        self._walls = window._walls(self.dim) if window else []
        self._ball = window._curved_wall(self.dim) if window else None
        self._samples = Replay(self._next_samples, seed)
        self._proven: set[Row] = set()

    def keep(self, rows: Sequence[Row]) -> None:
        """Make these the rows. Either they or the present ones are the start of the others."""
        if len(rows) < len(self.rows):
            self._proven = set()
            self._samples.forget_after(len(rows))
        self.rows = list(rows)

    @property
    def samples(self) -> CellSamples:
        return self._samples.after(len(self.rows))

    def draws(self, local: LocalWindow) -> Draws:
        samples = self.samples
        frame, count = replace(local, origin=samples.origin, unit=samples.unit), len(samples.points)
        return Draws(frame, samples.points, np.full(count, SHARPEST_SCALE), np.zeros(count))

    def lifted(self, frame: LocalFrame) -> Floats:
        """The sample as rows (w, w·y) with w > 0, for y in a frame."""
        return frame.lifted(self.samples.points, self.samples)

    def inner_point(self) -> Point:
        """A point strictly inside, and as a rule near the middle."""
        samples = self.samples
        point = self._from_chart(samples.exact(samples.points.mean(axis=0)))
        return point if point and self._holds(point, self.rows) else self._center(self.rows)

    def conflict(self, row: Row) -> list[int]:
        """A minimal set of rows that cannot hold, with this one last; [] if it can be added."""
        if not self.forces(negated(row)):
            return []
        return minimal_conflict([*self.rows, row], self.dim, self.window)

    def is_cut_by(self, row: Row) -> bool:
        return not self.forces(row) and not self.forces(negated(row))

    def forces(self, row: Row) -> bool:
        """Exactly whether the row is positive all over the cell."""
        if row in self._proven:
            return True
        samples, against = self.samples, negated(row)
        (local,) = samples.rows([self._to_chart(row)])
        values = samples.values(local)
        if values.min() < 0:
            witness = self._from_chart(samples.exact(samples.points[values.argmin()]))
            if witness and self._holds(witness, [*self.rows, against]):
                return False
        if not self._has_farkas_certificate(row, local) and self._reaches(against):
            return False
        self._proven.add(row)
        return True

    def box(self) -> tuple[Point, Point] | None:
        """The centre and half-widths of a small box that is proven to hold the cell, or None."""
        sample = self.lifted(LocalFrame(center := self.inner_point(), self.samples.unit))
        if len(sample) < ENOUGH:
            return None
        halves = []
        for axis, extent in enumerate(np.abs(sample[:, 1:]).max(axis=0).tolist()):
            normal = tuple(Fraction(k == axis) for k in range(self.dim))
            for half in (Fraction(extent) * self.samples.unit * times for times in (2, 4, 16)):
                below, above = (row_of(normal, center[axis] + way * half)[0] for way in (-1, 1))
                if self.forces(below) and self.forces(negated(above)):
                    halves.append(half)
                    break
            else:
                return None
        return center, tuple(halves)

    def _reaches(self, row: Row) -> bool:
        first = len(self._walls)
        near = [self.rows[index - first] for index in self.samples.active if index >= first]
        if len(near) < len(self.rows) and not is_feasible([*near, row], self.dim, self.window):
            return False
        return is_feasible([*self.rows, row], self.dim, self.window)

    def _has_farkas_certificate(self, row: Row, local: Floats) -> bool:
        """Floats suggest half-spaces that sum to the row, and their weights are found exactly."""
        from scipy.optimize import nnls

        samples = self.samples
        if samples.axes is None:
            return False
        table = np.vstack([samples.bounds, local])
        offsets = table[:, 0] + table[:, 1:] @ samples.points.mean(axis=0)
        table = np.column_stack([offsets, table[:, 1:] @ samples.axes])
        table /= np.abs(table).max(axis=1, keepdims=True)
        try:
            columns = np.vstack([table[:-1], np.eye(1, table.shape[1])]).T
            weights, miss = nnls(columns, table[-1], maxiter=20 * len(table))
        except (RuntimeError, ValueError, np.linalg.LinAlgError):
            return False
        if miss > 1e-6:
            return False
        halfspaces, named = [*self._walls, *self.rows, self._at_infinity], (*samples.active, -1)
        heaviest = np.argsort(-weights)[: self.dim + 1]  # any more are rounding
        used = [halfspaces[named[k]] for k in heaviest if weights[k] > 0]
        relations = null_space(list(zip(*used, negated(row))), len(used) + 1)
        return any(each[-1] and all(w * each[-1] >= 0 for w in each) for each in relations)

    def _holds(self, point: Point, rows: Sequence[Row]) -> bool:
        ball = self.window._curved_wall(self.dim) if self.window else None
        if ball and squared_distance(point, ball.center) >= ball.radius**2:
            return False
        whole = homogeneous(point)
        return all(dot(row, whole) > 0 for row in (*self._walls, *rows))

    def _center(self, rows: Sequence[Row]) -> Point:
        system = focused(list(dict.fromkeys(map(primitive, rows))), self.dim, self.window)
        return chebyshev.inball(system, system.positive_constraints()).center

    def _next_samples(
        self, samples: CellSamples | None, count: int, rng: np.random.Generator
    ) -> CellSamples:
        halfspaces = [*self._walls, *self.rows[:count]]
        if samples is None:
            samples = self._no_samples()
        else:
            samples = samples.cut(len(halfspaces) - 1, self._to_chart(halfspaces[-1]))
            if len(samples.points) >= ENOUGH:
                return samples
        if len(samples.points) > 1:
            start = samples.exact(samples.points.mean(axis=0))
        else:
            start = self._into_chart(self._center(self.rows[:count]))
        active = [self._to_chart(halfspaces[index]) for index in samples.active]
        return samples.refilled(start, active, self._ball, rng)

    # The chart is the space in which the sample is drawn. Here that is the window itself.

    def _no_samples(self) -> CellSamples:
        nothing = np.empty((0, self.dim))
        return CellSamples(
            self.frame.origin, self.frame.unit, tuple(range(len(self._walls))), nothing, nothing
        )

    def _to_chart(self, row: Row) -> Row:
        return row

    def _into_chart(self, point: Point) -> Point:
        return point

    def _from_chart(self, point: Point) -> Point | None:
        return point


class UnboundedVersionSpace(VersionSpace):
    """The same in all of space, or in an unbounded window.

    The sample is of (w, w·y), for x = origin + unit·y, in half of the unit ball. That has a finite
    volume, and leaves far ideal points their share of it.
    """

    def __init__(self, window: Window | None, frame: LocalFrame, seed: int) -> None:
        super().__init__(window, frame, seed)
        self._walls, self._ball = (
            [self._at_infinity, *self._walls],
            Ball()._curved_wall(self.dim + 1),
        )

    def lifted(self, frame: LocalFrame) -> Floats:
        if frame is not self.frame:
            raise RuntimeError("the version space is in another frame")
        return self.samples.all_placed(self.samples.points)

    def box(self) -> None:
        return None

    def _no_samples(self) -> CellSamples:
        origin = (Fraction(0),) * (self.dim + 1)
        return replace(super()._no_samples(), origin=origin, unit=Fraction(1))

    def _to_chart(self, row: Row) -> Row:
        return (0, *moved([row], self.frame.origin, self.frame.unit)[0])

    def _into_chart(self, point: Point) -> Point:
        whole = homogeneous(
            tuple((x - start) / self.frame.unit for x, start in zip(point, self.frame.origin))
        )
        return tuple(Fraction(entry, 2 << sum(map(abs, whole)).bit_length()) for entry in whole)

    def _from_chart(self, point: Point) -> Point | None:
        return (
            placed(self.frame.origin, self.frame.unit / point[0], point[1:])
            if point[0] > 0
            else None
        )
