"""Cells of the plane as Shapely polygons, built from the exact incidences."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from arrangements import _kernels as kernels
from arrangements._arrays import Floats, Ints, Reals
from arrangements._exact import numbers
from arrangements._geometry.polytopes import ExactPolytope, batches
from arrangements._geometry.precision import as_floats, from_unit, with_enough_digits
from arrangements._geometry.system import System, Trails
from arrangements.errors import InputError, LimitError

if TYPE_CHECKING:
    from arrangements._kernels.shapes import Shapes

DEFAULT_TOLERANCE = 1e-5  # in radii
FINEST_TOLERANCE = 1e-12
_LEAST_PIECES = 4  # of an arc that is a cell's only other side


def arc_step(system: System, tolerance: Any) -> float:
    """The angle of a chord that keeps within the tolerance of its arc."""
    if system.dim != 2:
        raise InputError(f"only cells of the plane are polygons, and these have dim={system.dim}")
    share = DEFAULT_TOLERANCE
    if tolerance is not None:
        allowed = numbers.positive(tolerance, "tolerance")
        share = float(min(allowed, system.radius) / system.radius) if system.in_ball else share
    if share < FINEST_TOLERANCE:
        raise LimitError(f"tolerance must be at least {FINEST_TOLERANCE:g} times the ball's radius")
    return float(4 * np.arcsin(np.sqrt(share / 2)))


def polygons(system: System, trails: Trails, step: float) -> Reals:
    """An array of polygons, with None for an unbounded cell."""
    import shapely

    result = np.full(trails.size, None, dtype=object)
    for first, shapes in batches(system, trails) if system.rank == 2 else ():
        corners, sweeps, counts, trusted = _apply(shapes)
        corners = from_unit(corners, system.scale)
        starts = 2 * shapes.vertex_ends[: len(counts)]
        for cell in np.flatnonzero(trusted == 0).tolist():
            found, angles = _in_decimals(
                ExactPolytope(system, trails.of(first + cell), shapes, cell)
            )
            counts[cell], slots = len(found), slice(starts[cell], starts[cell] + len(found))
            corners[slots], sweeps[slots] = found, angles
        bounded = np.flatnonzero(counts)
        if len(bounded):
            owners, within = _expand(counts[bounded])
            slots_used = starts[bounded][owners] + within
            least = np.where(counts[bounded][owners] < 3, _LEAST_PIECES, 1)
            points, sources = _trace_arcs(
                system, corners[slots_used], sweeps[slots_used], step, least
            )
            rings = shapely.linearrings(points, indices=owners[sources])
            result[first + bounded] = shapely.polygons(rings)
    return result


def _expand(counts: Ints) -> tuple[Ints, Ints]:
    """For runs of these lengths laid end to end, each entry's run and its place in that run."""
    runs = np.repeat(np.arange(len(counts)), counts)
    return runs, np.arange(len(runs)) - (np.cumsum(counts) - counts)[runs]


def _trace_arcs(
    system: System, corners: Floats, sweeps: Floats, step: float, least: Ints
) -> tuple[Floats, Ints]:
    """The corners with points of the arcs between them, and the corner that each point follows."""
    pieces = np.where(sweeps > 0, np.maximum(np.ceil(sweeps / step), least), 1).astype(np.int64)
    sources, within = _expand(pieces)
    points, on_arc = corners[sources], within > 0
    turns = (sweeps / pieces)[sources[on_arc]] * within[on_arc]
    spokes = (points[on_arc] - as_floats(system.center)) @ [1, 1j]
    shifts = spokes * np.expm1(1j * turns)  # from the corner, so that a tiny arc stays accurate
    points[on_arc] += np.column_stack([shifts.real, shifts.imag])
    return points, sources


def _apply(shapes: Shapes) -> tuple[Reals, Reals, Ints, Ints]:
    count, kind = len(shapes.kinds), shapes.points.dtype
    slots = 2 * shapes.vertex_ends[count]
    corners, sweeps = np.zeros((slots, 2), kind), np.zeros(slots, kind)
    counts, trusted = np.zeros((2, count), dtype=np.int64)
    outlines = kernels.compiler.suited_to(kind, kernels.outline.outlines)
    outlines(shapes, corners, sweeps, counts, trusted)
    return corners, sweeps, counts, trusted


def _in_decimals(polytope: ExactPolytope) -> tuple[Floats, Floats]:
    def attempt(roundoff: Decimal) -> tuple[Floats, Floats] | None:
        corners, sweeps, (count,), (trusted,) = _apply(polytope.in_decimals(roundoff))
        if not trusted:
            return None
        points = [
            as_floats(polytope.unit * Fraction(x) for x in corner) for corner in corners[:count]
        ]
        return np.array(points), sweeps[:count].astype(float)

    return with_enough_digits(attempt)
