"""Volumes and centroids: by closed forms where there are any, and otherwise as estimates."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from arrangements._arrays import Floats, Reals
from arrangements._exact.multiprecision import as_floats, from_unit, placed, with_enough_digits
from arrangements._exact.numbers import rounded
from arrangements._geometry.core.halfspaces import System, Trails
from arrangements._geometry.measures.boundary import overhangs
from arrangements._geometry.measures.diameter import all_endless
from arrangements._geometry.measures.monte_carlo import DEFAULT_RTOL, integrate
from arrangements._geometry.measures.vertex_enumeration import (
    FLOAT_WORK,
    ExactPolytope,
    batches,
    work_at,
)
from arrangements._kernels import compiler
from arrangements._kernels.measures import vertex_enumeration
from arrangements._kernels.measures import volume as volume_kernels
from arrangements.errors import _warn

if TYPE_CHECKING:
    from arrangements._kernels.measures.vertex_enumeration import Shapes

# What the generous estimates of error must be below, for floats to be believed.
_VOLUME_DOUBT, _CENTROID_DOUBT = 1e-8, 1e-9
_PATIENCE = 4  # times the usual work, since past it a closed form gives way to an estimate


def volumes(system: System, trails: Trails) -> dict[str, Floats]:
    """Without centroids, which need Decimals more often."""
    found = _masses(system, trails, False, DEFAULT_RTOL, None)
    return {name: found[name] for name in ("volumes", "volume_errors")}


def centroids(system: System, trails: Trails) -> dict[str, Floats]:
    return {"centroids": masses(system, trails)["centroids"]}


def masses(
    system: System, trails: Trails, rtol: float = DEFAULT_RTOL, rng: Any = None
) -> dict[str, Floats]:
    return _masses(system, trails, True, rtol, rng)


def _masses(
    system: System, trails: Trails, with_centroids: bool, rtol: float, rng: Any
) -> dict[str, Floats]:
    sizes, size_errors = np.full(trails.size, np.inf), np.zeros(trails.size)
    points = np.full((trails.size, system.dim), np.nan)
    point_errors = np.zeros((trails.size, system.dim))
    for first, shapes in () if all_endless(system, trails) else batches(system, trails):
        local_sizes, local_points, doubts = _apply(shapes, FLOAT_WORK)
        trusted = doubts[:, 0] <= _VOLUME_DOUBT
        trusted &= (doubts[:, 1] <= _CENTROID_DOUBT) | (not with_centroids)
        good = np.flatnonzero(trusted)
        sizes[first + good] = from_unit(local_sizes[good], system.scale * system.dim)
        points[first + good] = from_unit(shapes.anchors[good] + local_points[good], system.scale)
        for cell in np.flatnonzero(
            (shapes.kinds != vertex_enumeration.UNBOUNDED) & ~trusted
        ).tolist():
            index, trail = first + cell, trails.of(first + cell)
            polytope = ExactPolytope(system, trail, shapes, cell)
            if system.dim <= 3 or overhangs(polytope, shapes, cell) <= 0:
                if exact := _in_decimals(polytope):
                    sizes[index], points[index] = exact
                    continue
                _warn(
                    "a cell is too intricate for the closed form of its volume and centroid within "
                    "the limit on work, so they are estimates; see volume_error"
                )
            facets = np.union1d(system.fixed, trail[polytope.bases])
            trimmed = np.concatenate([system.fixed, np.setdiff1d(facets, system.fixed)])
            estimate = integrate(system, trimmed, rtol, rng)
            sizes[index], size_errors[index], points[index], point_errors[index] = estimate
    return {
        "volumes": sizes,
        "volume_errors": size_errors,
        "centroids": points,
        "centroid_errors": point_errors,
    }


def _apply(shapes: Shapes, work: int) -> tuple[Reals, Reals, Reals]:
    count, dim, kind = len(shapes.kinds), shapes.points.shape[1], shapes.points.dtype
    results = np.zeros(count, kind), np.zeros((count, dim), kind), np.ones((count, 2), kind)
    compiler.suited_to(kind, volume_kernels.volumes)(shapes, _PATIENCE * work, *results)
    return results


def _in_decimals(polytope: ExactPolytope) -> tuple[float, Floats] | tuple[()]:
    """The volume and centroid, or nothing if they take too much work."""
    count, dim = polytope.bases.shape

    def attempt(roundoff: Decimal) -> tuple[float, Floats] | tuple[()] | None:
        work = work_at(roundoff)
        if dim > 2 and volume_kernels.cost(count, dim) > _PATIENCE * work:
            return ()
        (volume,), (centroid,), (doubts,) = _apply(polytope.in_decimals(roundoff), work)
        if not all(doubt * 10**16 <= 1 for doubt in doubts):
            return None
        size = rounded(Fraction(volume) * polytope.unit**polytope.system.dim)
        return size, as_floats(placed(polytope.anchor, polytope.unit, centroid))

    return with_enough_digits(attempt)
