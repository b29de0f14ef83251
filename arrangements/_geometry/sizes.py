"""Diameters and smallest enclosing balls: in floats, and in Decimals where floats fail."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from arrangements import _kernels as kernels
from arrangements._arrays import Floats, Ints, Reals
from arrangements._geometry import queries
from arrangements._geometry.polytopes import MAX_DIM, ExactPolytope, batches, check_dimension
from arrangements._geometry.precision import as_floats, from_unit, placed, with_enough_digits
from arrangements._geometry.system import System, Trails
from arrangements.errors import _warn

if TYPE_CHECKING:
    from arrangements._kernels.shapes import Shapes

DEFAULT_RTOL = 1e-3


def diameters(system: System, trails: Trails, rtol: float = DEFAULT_RTOL) -> dict[str, Floats]:
    lengths, pairs = _sizes(system, trails, False, rtol)
    return {"diameters": lengths[:, 0], "diameter_bounds": lengths[:, 1:], "farthest_pairs": pairs}


def minimax(system: System, trails: Trails, rtol: float = DEFAULT_RTOL) -> dict[str, Floats]:
    lengths, points = _sizes(system, trails, True, rtol)
    return {"minimax_centers": points[:, 0], "minimax_bounds": lengths[:, 1:]}


def all_endless(system: System, trails: Trails) -> bool:
    """Whether every cell is known to be unbounded. Past the limit on dimension, they must be."""
    if system.rank < system.dim:
        return True
    if system.dim > MAX_DIM and not queries.bounded(system, trails).any():
        return True
    check_dimension(system.dim)
    return False


def _sizes(system: System, trails: Trails, is_minimax: bool, rtol: float) -> tuple[Floats, Floats]:
    """Each cell's (length, lower bound, upper bound), and two points."""
    lengths = np.full((trails.size, 3), np.inf)
    points = np.full((trails.size, 2, system.dim), np.nan)
    for first, shapes in () if all_endless(system, trails) else batches(system, trails):
        count = len(shapes.kinds)
        local_lengths, local_points, trusted = _apply(shapes, is_minimax, rtol)
        good = np.flatnonzero(trusted)
        lengths[first + good] = from_unit(local_lengths[good], system.scale)
        moved = shapes.anchors[good, None] + local_points[good]
        points[first + good] = from_unit(moved, system.scale)
        bounded = shapes.kinds != kernels.shapes.UNBOUNDED
        for cell in np.flatnonzero(bounded & (trusted == 0)).tolist():
            polytope = ExactPolytope(system, trails.of(first + cell), shapes, cell)
            lengths[first + cell], points[first + cell] = _in_decimals(polytope, is_minimax, rtol)
        _widen(system, lengths[first : first + count], bounded, is_minimax)
    low, high = lengths[np.isfinite(lengths[:, 2]), 1:].T
    if (low < high * (1 - 1.01 * max(rtol, 1e-8)) - 1e-300).any():
        _warn(f"a cell is too intricate for its bounds to close to {rtol:g}, but they still hold")
    return lengths, points


def _widen(system: System, lengths: Floats, bounded: Any, is_minimax: bool) -> None:
    """Allow for the last rounding, and keep to what the ball itself permits."""
    lengths[bounded, 1] = np.maximum(np.nextafter(lengths[bounded, 1], -np.inf), 0)
    lengths[bounded, 2] = np.nextafter(lengths[bounded, 2], np.inf)
    if system.in_ball:
        whole = system.radius * (1 if is_minimax else 2)
        (limit,) = as_floats([whole])
        np.minimum(lengths, limit if limit >= whole else np.nextafter(limit, np.inf), out=lengths)


def _apply(shapes: Shapes, is_minimax: bool, rtol: Any) -> tuple[Reals, Reals, Ints]:
    count, dim, kind = len(shapes.kinds), shapes.points.shape[1], shapes.points.dtype
    results = np.zeros((count, 3), kind), np.zeros((count, 2, dim), kind), np.zeros(count, np.int64)
    flat = kernels.enclosing.flat_minimax if is_minimax else kernels.diameters.flat_diameters
    kernels.compiler.suited_to(kind, flat)(shapes, *results)
    if dim > 2 and (shapes.kinds == kernels.shapes.CURVED).any():
        curved = kernels.compiler.suited_to(kind, kernels.curved.curved_sizes)
        curved(shapes, is_minimax, rtol, *results)
    return results


def _in_decimals(polytope: ExactPolytope, is_minimax: bool, rtol: float) -> tuple[Floats, Floats]:
    def attempt(roundoff: Decimal) -> tuple[Floats, Floats] | None:
        shapes = polytope.in_decimals(roundoff)
        (lengths,), (points,), (trusted,) = _apply(shapes, is_minimax, Decimal(rtol))
        if not trusted:
            return None
        pair = [as_floats(placed(polytope.anchor, polytope.unit, point)) for point in points]
        return as_floats(polytope.unit * Fraction(length) for length in lengths), np.array(pair)

    return with_enough_digits(attempt)
