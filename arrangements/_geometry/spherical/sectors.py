"""The measures that a cell of the sphere shares with its sector: its cone within the unit ball.

A sector's share of the ball is the cell's share of the sphere, and its centres lie in the direction
of the cell's. So these are as accurate as the measures in a ball, and fall back as those do.
"""

import math
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._exact.frames import from_unit
from arrangements._exact.linear import orthogonalized
from arrangements._exact.rows import Row, dot, primitive, unit_rows
from arrangements._geometry.core import chebyshev
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.core.windows import Ball
from arrangements._geometry.measures import monte_carlo, volume
from arrangements._geometry.measures.registry import MEASURES

_CLOSED_FORM_RANK = 3
_STRETCH_BITS = 100  # the move into the rows' span is linear, and keeps lengths to so many bits

_in_space: WeakKeyDictionary[HalfspaceSystem, HalfspaceSystem] = WeakKeyDictionary()
_in_span: WeakKeyDictionary[HalfspaceSystem, tuple[HalfspaceSystem, Floats]] = WeakKeyDictionary()


def sectors(system: HalfspaceSystem, batch: CellBatch) -> tuple[HalfspaceSystem, CellBatch]:
    """The same cones in the unit ball."""
    if system not in _in_space:
        _in_space[system] = _in_unit_ball(list(system.rows[: system.count]), system.dim)
    return _in_space[system], _with_walls(_in_space[system], batch)


def sector(system: HalfspaceSystem, constraints: Ints) -> tuple[HalfspaceSystem, Ints]:
    ball, batch = sectors(system, CellBatch.single(constraints))
    return ball, batch.halfspaces


def _in_unit_ball(rows: list[Row], dim: int) -> HalfspaceSystem:
    ball = HalfspaceSystem(rows, dim, Ball())
    ball._warned = True  # a near miss of its walls is no news, and the cones report their own
    return ball


def _with_walls(ball: HalfspaceSystem, batch: CellBatch) -> CellBatch:
    """A cone's constraints start with infinity alone, and a sector's with the walls as well."""
    walls = ball.fixed[1:]
    places = np.repeat(batch.ends[:-1] + 1, len(walls))
    halfspaces = np.insert(batch.halfspaces, places, np.tile(walls, batch.size))
    return CellBatch(batch.ends + len(walls) * np.arange(batch.size + 1), halfspaces)


def _fewest_dimensions(system: HalfspaceSystem, batch: CellBatch) -> tuple[Any, CellBatch, Floats]:
    """The sectors within the span of the normals, if that gives a closed form, and its axes."""
    if not system.rank <= _CLOSED_FORM_RANK < system.dim:
        return *sectors(system, batch), np.eye(system.dim)
    if system not in _in_span:
        axes = orthogonalized([system.rows[row] for row in system.leading])
        lengths = [numbers.square_root(numbers.ratio(dot(x, x), 1), _STRETCH_BITS) for x in axes]
        shrinks, _ = numbers.over_one_denominator(1 / length for length in lengths)
        rows = [
            primitive([0, *(dot(row, axis) * shrink for axis, shrink in zip(axes, shrinks))])
            for row in system.rows[: system.count]
        ]
        _in_span[system] = _in_unit_ball(rows, system.rank), unit_rows(axes, system.dim)[:, 1:]
    ball, directions = _in_span[system]
    return ball, _with_walls(ball, batch), directions


def scaled(values: Floats, factor: Fraction) -> Floats:
    """Floats times a number that may itself be past their range."""
    power = numbers.exponent(factor)
    return from_unit(values * numbers.rounded(factor / Fraction(2) ** power), power)


def normalized(points: Floats) -> Floats:
    """Unit vectors, and nan for the origin."""
    with np.errstate(invalid="ignore"):
        return points / np.linalg.norm(points, axis=-1, keepdims=True)


def _nowhere(system: HalfspaceSystem, batch: CellBatch) -> Floats:
    """The whole sphere has no centre."""
    return np.full((batch.size, system.dim), np.nan)


def largest_caps(system: HalfspaceSystem, batch: CellBatch) -> dict[str, Floats]:
    """The inradius is the chord from the centre to the nearest point outside the cell."""
    if not system.count:
        return {
            "inradii": np.full(batch.size, np.inf),
            "chebyshev_centers": _nowhere(system, batch),
        }
    balls = chebyshev.largest_balls(*sectors(system, batch))
    sines = balls["inradii"] / (1 - balls["inradii"])  # each touches the sphere from within
    chords = 2 * np.sin(np.arcsin(np.minimum(sines, 1)) / 2)
    if system.rank == 1:
        chords[:] = math.sqrt(2) if system.dim > 1 else 2
    return {
        "inradii": scaled(chords, system.sphere_radius),
        "chebyshev_centers": scaled(normalized(balls["chebyshev_centers"]), system.sphere_radius),
    }


def analytic_centers(system: HalfspaceSystem, batch: CellBatch) -> dict[str, Floats]:
    if not system.count:
        return {"analytic_centers": _nowhere(system, batch)}
    centers = MEASURES["analytic_centers"](*sectors(system, batch))["analytic_centers"]
    return {"analytic_centers": scaled(normalized(centers), system.sphere_radius)}


def _unit_area(dim: int) -> Fraction:
    """Of the unit sphere in so many dimensions, which underflows floats in a few hundred."""
    pi = Fraction(math.pi)
    steps = (2 * pi / lower for lower in range(2 - dim % 2, dim, 2))
    return math.prod(steps, start=Fraction(2) if dim % 2 else 2 * pi)


def _as_areas(system: HalfspaceSystem, volumes: Floats, dim: int) -> Floats:
    """From the volumes of sectors in `dim` dimensions."""
    whole = _unit_area(system.dim) * system.sphere_radius ** (system.dim - 1)
    return scaled(volumes, whole * dim / _unit_area(dim))


def areas(system: HalfspaceSystem, batch: CellBatch) -> dict[str, Floats]:
    if not system.count:
        whole = _as_areas(system, np.full(batch.size, 2.0), 1)
        return {"volumes": whole, "volume_errors": np.zeros(batch.size)}
    ball, cut, _ = _fewest_dimensions(system, batch)
    return {name: _as_areas(system, x, ball.dim) for name, x in volume.volumes(ball, cut).items()}


def centroids(system: HalfspaceSystem, batch: CellBatch) -> dict[str, Floats]:
    return {"centroids": areas_and_centroids(system, batch)["centroids"]}


def areas_and_centroids(
    system: HalfspaceSystem,
    batch: CellBatch,
    rtol: float = monte_carlo.DEFAULT_RTOL,
    rng: Any = None,
) -> dict[str, Floats]:
    """A centroid is the mean direction: the point of the sphere with the least mean square chord.

    Its error takes in that of the mean's length too, so it errs on the high side.
    """
    if not system.count:
        errors = np.zeros((batch.size, system.dim))
        points = {"centroids": _nowhere(system, batch), "centroid_errors": errors}
        return areas(system, batch) | points
    ball, cut, axes = _fewest_dimensions(system, batch)
    found = volume.volumes_and_centroids(ball, cut, rtol, rng)
    means, spreads = found["centroids"] @ axes, found["centroid_errors"] @ np.abs(axes)
    directions = normalized(means)
    spreads += np.abs(directions) * (np.abs(directions) * spreads).sum(axis=1, keepdims=True)
    spreads /= np.linalg.norm(means, axis=1, keepdims=True)
    return {
        "volumes": _as_areas(system, found["volumes"], ball.dim),
        "volume_errors": _as_areas(system, found["volume_errors"], ball.dim),
        "centroids": scaled(directions, system.sphere_radius),
        "centroid_errors": scaled(spreads, system.sphere_radius),
    }
