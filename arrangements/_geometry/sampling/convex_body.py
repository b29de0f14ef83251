"""A convex body in floats, and many chains of coordinate hit-and-run inside it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from arrangements._arrays import Bools, Floats
from arrangements._kernels.statistics import hit_and_run
from arrangements._progress import Report

CHAINS = 64
WORK_PER_CALL = 2**25  # multiplications, after which a kernel returns so that Ctrl-C is seen
_DRAWS_PER_CALL = 2**15  # few enough to stay in the cache


class Body(NamedTuple):
    """Where 1 + slopes·y > 0 and 1 - tilt·y - y·curvature·y > 0, so the origin is inside.

    The second constraint is a ball. Without one, `tilt` and `curvature` are empty.
    Points are columns here: an array of them is (n, k).
    """

    slopes: Floats  # (rows, n)
    tilt: Floats  # (n,)
    curvature: Floats  # (n, n)

    @staticmethod
    def flat(slopes: Floats) -> Body:
        return Body(slopes, np.empty(0), np.empty((0, 0)))

    @property
    def dim(self) -> int:
        return self.slopes.shape[1]

    @property
    def has_ball(self) -> bool:
        return len(self.tilt) > 0

    def rooms(self, points: Floats) -> Floats:
        """The slack of the ball at each point."""
        if not self.has_ball:
            return np.ones(points.shape[1])
        return 1 - self.tilt @ points - np.einsum("ij,ij->j", points, self.curvature @ points)

    def lowest_slacks(self, points: Floats) -> Floats:
        """For each row, its least slack at any of the points."""
        lowest, stride = np.empty(len(self.slopes)), 1 + _DRAWS_PER_CALL // points.shape[1]
        for first in range(0, len(lowest), stride):
            rows = slice(first, first + stride)
            lowest[rows] = (self.slopes[rows] @ points).min(axis=1)
        return 1 + lowest

    def holds(self, points: Floats) -> Bools:
        """Which points are inside. Rows farther from the origin than every point are skipped."""
        squares = np.einsum("ij,ij->j", points, points)
        inside = np.isfinite(squares) & (self.rooms(points) > 0)
        steepness = np.einsum("ij,ij->i", self.slopes, self.slopes)
        near = self.slopes[steepness * squares.max(where=inside, initial=0) > 0.999]
        stride = 1 + _DRAWS_PER_CALL // (len(near) + 1)
        for first in range(0, len(inside) if len(near) else 0, stride):
            some = slice(first, first + stride)
            inside[some] &= (near @ points[:, some]).min(axis=0) > -1
        return inside

    def seen_from(self, center: Floats, axes: Floats) -> Body:
        """The same body in the coordinates z of y = center + axes·z, for a centre inside it."""
        slopes = self.slopes @ axes / (1 + self.slopes @ center)[:, None]
        if not self.has_ball:
            return Body.flat(slopes)
        (room,) = self.rooms(center[:, None])
        tilt = (self.tilt + 2 * self.curvature @ center) @ axes
        return Body(slopes, tilt / room, axes.T @ self.curvature @ axes / room)

    def split(self, rows: Bools, ball: bool) -> tuple[Body, Body]:
        """The body of some of the constraints, and that of the others."""
        chosen, others = self.slopes[rows], self.slopes[~rows]
        if ball:
            return self._replace(slopes=chosen), Body.flat(others)
        return Body.flat(chosen), self._replace(slopes=others)


def walk(
    body: Body,
    coordinates: Floats,
    records: int,
    thinning: int,
    generator: np.random.Generator,
    report: Report,
) -> Floats:
    """Where the chains are, (n, records, chains), after every `thinning` sweeps over the axes.

    They start from `coordinates`, (n, chains), which is left as it was.
    """
    coordinates, rates = coordinates.copy(), np.ascontiguousarray(body.slopes.T)
    dim, chains = coordinates.shape
    path, sweeps = np.empty((dim, records, chains)), records * thinning
    work = coordinates.size * (len(body.slopes) + len(body.tilt) + 1)
    stride = max(1, min(WORK_PER_CALL // work, _DRAWS_PER_CALL // coordinates.size))
    for done in range(0, sweeps, stride):
        draws = generator.random((min(stride, sweeps - done), dim, chains))
        # Slacks are worked out afresh for each call, so that rounding cannot build up.
        slacks, rooms = 1 + body.slopes @ coordinates, body.rooms(coordinates)
        falls = (
            body.tilt[:, None] + 2 * body.curvature @ coordinates
            if body.has_ball
            else coordinates[:0]
        )
        hit_and_run.sweep_axes(rates, body.curvature, slacks, rooms, falls, coordinates, draws)
        due = draws[(-done - 1) % thinning :: thinning]
        path[:, done // thinning :][:, : len(due)] = due.transpose(1, 0, 2)
        report((done + len(draws)) / sweeps)
    return path
