"""Uniform points of a shrinking cell, in coordinates that follow it down.

Nothing here is exact. The points suggest questions and witnesses, which `VersionSpace` then checks.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from arrangements._arrays import Bools, Floats
from arrangements._exact import numbers
from arrangements._exact.numbers import Point, as_floats, squared_distance
from arrangements._exact.rows import Row, row_of, unit_rows
from arrangements._geometry.core.windows import ExactBall
from arrangements._geometry.sampling.rounding import sample_rows
from arrangements._learning.inference.local_frame import LocalFrame
from arrangements.errors import InputError

SIZE = 1024
ENOUGH = 700  # points that must outlive an answer, or all are drawn again
_FLAT = Fraction(1, 10**7)  # to a cell this much smaller than a ball, the sphere is a plane


@dataclass(frozen=True, eq=False)
class CellSamples(LocalFrame):
    """Points y, (count, n), that stand for origin + unit·y. A sliver may have only one."""

    active: tuple[int, ...]  # the half-spaces that may bound the cell
    bounds: Floats  # those half-spaces, in y
    points: Floats
    axes: Floats | None = None  # of the cell's shape

    FAR = 1e100

    def values(self, row: Floats) -> Floats:
        return row[0] + self.points @ row[1:]

    def cut(self, index: int, halfspace: Row) -> "CellSamples":
        """The points on the + side of one more row, however few."""
        (row,) = self.rows([halfspace])
        samples = replace(self, points=self.points[self.values(row) > 0])
        if self._is_clear_of(row[None])[0]:
            return samples
        return replace(samples, active=(*self.active, index), bounds=np.vstack([self.bounds, row]))

    def refilled(
        self,
        start: Point,
        halfspaces: Sequence[Row],
        ball: ExactBall | None,
        rng: np.random.Generator,
    ) -> "CellSamples":
        """A full set of new points, in a frame about `start`, a point inside `halfspaces`."""
        zoom, axes, dim = 1.0, None, len(start)
        if len(self.points) > 10 * dim and self.axes is not None:
            zoom = 2.0 ** math.frexp(self.points.std(axis=0).max())[1]
            axes = self.axes / zoom
        samples = replace(self, origin=start, unit=self.unit * Fraction(zoom), axes=None)
        rows = samples.rows(halfspaces)
        samples = replace(samples, bounds=rows, points=np.zeros((1, dim)))
        try:
            with np.errstate(all="ignore"):
                found = sample_rows(*samples._within(ball), np.zeros(dim), axes, SIZE, rng)
        except (InputError, np.linalg.LinAlgError, ArithmeticError):
            return samples  # too thin for floats
        samples = replace(samples, points=found.points, axes=found.axes)
        near = np.flatnonzero(~samples._is_clear_of(rows))
        return replace(samples, active=tuple(self.active[k] for k in near), bounds=rows[near])

    def _within(self, ball: ExactBall | None) -> tuple[Floats, tuple[Floats, float] | None]:
        """The rows and the ball for the sampler."""
        if ball is None:
            return self.bounds, None
        center, radius = ball
        inward = tuple(c - x for c, x in zip(center, self.origin))
        if self.unit > _FLAT * radius:
            local = as_floats(x / self.unit for x in inward)
            return self.bounds, (local, numbers.rounded(radius / self.unit))
        if not any(inward):
            return self.bounds, None
        room = radius**2 - squared_distance(center, self.origin)
        tangent = unit_rows([row_of(inward, -room / 2 / self.unit)[0]], len(center))
        return np.vstack([self.bounds, np.clip(tangent, -self.FAR, self.FAR)]), None

    def _is_clear_of(self, rows: Floats) -> Bools:
        """A convex body lies within n + 1 standard deviations of its centroid, in any direction."""
        if len(self.points) < ENOUGH:
            return np.zeros(len(rows), dtype=bool)
        across = rows[:, 1:] @ self.points.T
        return rows[:, 0] + across.mean(axis=1) > 1.5 * (self.dim + 2) * across.std(axis=1)
