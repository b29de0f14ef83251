"""The cell of answers that are all right: what it settles, exactly, and a sample of it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._exact.frames import placed
from arrangements._exact.linear import null_space
from arrangements._exact.numbers import Point, as_floats, squared_distance
from arrangements._exact.rows import Row, dot, homogeneous, moved, negated, primitive, row_of
from arrangements._geometry.core import chebyshev
from arrangements._geometry.core.feasibility import focused, is_feasible, minimal_conflict
from arrangements._geometry.core.windows import Ball, Window
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import SHARPEST_SCALE, Draws
from arrangements._learning.search.cell_samples import ENOUGH, Cloud
from arrangements._learning.search.replay import Replay


class Region:
    """The points of a bounded window at which every one of `rows` is positive. There are some."""

    def __init__(self, window: Window | None, origin: Point, unit: Fraction, seed: int) -> None:
        self.window, self.origin, self.unit, self.dim = window, origin, unit, len(origin)
        self.rows: list[Row] = []
        self._horizon = (1, *[0] * self.dim)
        self._walls = window._walls(self.dim) if window else []
        self._ball = window if isinstance(window, Ball) else None
        self._clouds = Replay(self._next_cloud, seed)
        self._proven: set[Row] = set()

    def keep(self, rows: Sequence[Row]) -> None:
        """Make these the rows. Either they or the present ones are the start of the others."""
        if len(rows) < len(self.rows):
            self._proven = set()
            self._clouds.forget_after(len(rows))
        self.rows = list(rows)

    @property
    def cloud(self) -> Cloud:
        return self._clouds.after(len(self.rows))

    def draws(self, local: LocalWindow) -> Draws:
        cloud = self.cloud
        frame, count = replace(local, origin=cloud.origin, unit=cloud.unit), len(cloud.points)
        return Draws(frame, cloud.points, np.full(count, SHARPEST_SCALE), np.zeros(count))

    def lifted(self, origin: Point, unit: Fraction) -> Floats:
        """The sample as rows (w, w·y) with w > 0, for x = origin + unit·y."""
        return lifted(self.cloud.points, self.cloud.origin, self.cloud.unit, origin, unit)

    def inner_point(self) -> Point:
        """A point strictly inside, and as a rule near the middle."""
        cloud = self.cloud
        point = self._from_chart(cloud.place(cloud.points.mean(axis=0)))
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
        cloud, against = self.cloud, negated(row)
        (local,) = cloud.local([self._to_chart(row)])
        values = cloud.values(local)
        if values.min() < 0:
            witness = self._from_chart(cloud.place(cloud.points[values.argmin()]))
            if witness and self._holds(witness, [*self.rows, against]):
                return False
        if not self._is_sum_of_sides(row, local) and self._reaches(against):
            return False
        self._proven.add(row)
        return True

    def box(self) -> tuple[Point, Point] | None:
        """The centre and half-widths of a small box that is proven to hold the cell, or None."""
        sample = self.lifted(center := self.inner_point(), self.cloud.unit)
        if len(sample) < ENOUGH:
            return None
        halves = []
        for axis, extent in enumerate(np.abs(sample[:, 1:]).max(axis=0).tolist()):
            normal = tuple(Fraction(k == axis) for k in range(self.dim))
            for half in (Fraction(extent) * self.cloud.unit * times for times in (2, 4, 16)):
                below, above = (row_of(normal, center[axis] + way * half)[0] for way in (-1, 1))
                if self.forces(below) and self.forces(negated(above)):
                    halves.append(half)
                    break
            else:
                return None
        return center, tuple(halves)

    def _reaches(self, row: Row) -> bool:
        first = len(self._walls)
        near = [self.rows[index - first] for index in self.cloud.live if index >= first]
        if len(near) < len(self.rows) and not is_feasible([*near, row], self.dim, self.window):
            return False
        return is_feasible([*self.rows, row], self.dim, self.window)

    def _is_sum_of_sides(self, row: Row, local: Floats) -> bool:
        """Farkas's certificate: floats suggest the sides, and their weights are found exactly."""
        from scipy.optimize import nnls

        cloud = self.cloud
        if cloud.axes is None:
            return False
        table = np.vstack([cloud.rows, local])
        offsets = table[:, 0] + table[:, 1:] @ cloud.points.mean(axis=0)
        table = np.column_stack([offsets, table[:, 1:] @ cloud.axes])
        table /= np.abs(table).max(axis=1, keepdims=True)
        try:
            columns = np.vstack([table[:-1], np.eye(1, table.shape[1])]).T
            weights, miss = nnls(columns, table[-1], maxiter=20 * len(table))
        except (RuntimeError, ValueError, np.linalg.LinAlgError):
            return False
        if miss > 1e-6:
            return False
        sides, named = [*self._walls, *self.rows, self._horizon], (*cloud.live, -1)
        heaviest = np.argsort(-weights)[: self.dim + 1]  # any more are rounding
        used = [sides[named[k]] for k in heaviest if weights[k] > 0]
        relations = null_space(list(zip(*used, negated(row))), len(used) + 1)
        return any(each[-1] and all(w * each[-1] >= 0 for w in each) for each in relations)

    def _holds(self, point: Point, rows: Sequence[Row]) -> bool:
        if isinstance(ball := self.window, Ball) and not (
            squared_distance(point, ball._exact_center(self.dim)) < ball._radius**2
        ):
            return False
        whole = homogeneous(point)
        return all(dot(row, whole) > 0 for row in (*self._walls, *rows))

    def _center(self, rows: Sequence[Row]) -> Point:
        system = focused(list(dict.fromkeys(map(primitive, rows))), self.dim, self.window)
        return chebyshev.inball(system, system.positive_constraints()).center

    def _next_cloud(self, cloud: Cloud | None, count: int, rng: np.random.Generator) -> Cloud:
        sides = [*self._walls, *self.rows[:count]]
        if cloud is None:
            cloud = self._empty_cloud()
        else:
            cloud = cloud.cut(len(sides) - 1, self._to_chart(sides[-1]))
            if len(cloud.points) >= ENOUGH:
                return cloud
        if len(cloud.points) > 1:
            start = cloud.place(cloud.points.mean(axis=0))
        else:
            start = self._into_chart(self._center(self.rows[:count]))
        live = [self._to_chart(sides[index]) for index in cloud.live]
        return cloud.refilled(start, live, self._ball, rng)

    # The chart is the space in which the sample is drawn. Here that is the window itself.

    def _empty_cloud(self) -> Cloud:
        nothing = np.empty((0, self.dim))
        return Cloud(self.origin, self.unit, tuple(range(len(self._walls))), nothing, nothing)

    def _to_chart(self, row: Row) -> Row:
        return row

    def _into_chart(self, point: Point) -> Point:
        return point

    def _from_chart(self, point: Point) -> Point | None:
        return point


class EndlessRegion(Region):
    """The same in all of space, or in an unbounded window.

    The sample is of (w, w·y), for x = origin + unit·y, in half of the unit ball. That has a finite
    volume, and leaves far ideal points their share of it.
    """

    def __init__(self, window: Window | None, origin: Point, unit: Fraction, seed: int) -> None:
        super().__init__(window, origin, unit, seed)
        self._walls, self._ball = [self._horizon, *self._walls], Ball()

    def lifted(self, origin: Point, unit: Fraction) -> Floats:
        if (origin, unit) != (self.origin, self.unit):
            raise RuntimeError("the region is in another frame")
        cloud = self.cloud
        return as_floats(cloud.origin) + numbers.rounded(cloud.unit) * cloud.points

    def box(self) -> None:
        return None

    def _empty_cloud(self) -> Cloud:
        origin = (Fraction(0),) * (self.dim + 1)
        return replace(super()._empty_cloud(), origin=origin, unit=Fraction(1))

    def _to_chart(self, row: Row) -> Row:
        return (0, *moved([row], self.origin, self.unit)[0])

    def _into_chart(self, point: Point) -> Point:
        whole = homogeneous(tuple((x - start) / self.unit for x, start in zip(point, self.origin)))
        return tuple(Fraction(entry, 2 << sum(map(abs, whole)).bit_length()) for entry in whole)

    def _from_chart(self, point: Point) -> Point | None:
        return placed(self.origin, self.unit / point[0], point[1:]) if point[0] > 0 else None


def lifted(points: Floats, start: Point, step: Fraction, origin: Point, unit: Fraction) -> Floats:
    """The points start + step·y, as rows (1, z) for x = origin + unit·z."""
    shift = as_floats((x - base) / unit for x, base in zip(start, origin))
    return np.column_stack([np.ones(len(points)), shift + numbers.rounded(step / unit) * points])
