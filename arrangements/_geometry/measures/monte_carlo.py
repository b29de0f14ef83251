"""Estimating the volume and centroid of a cell that has no closed form, or too costly a one.

If the boundary is ρ away from an inner point in the random direction u, the volume is the unit
ball's times the mean of ρⁿ. That varies little once the cell has been made round, however thin.
"""

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._exact.frames import placed
from arrangements._exact.numbers import as_floats
from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.measures.analytic_center import Rounded, rounded_cell
from arrangements.errors import _warn

DEFAULT_RTOL = 5e-3  # the standard error to stop at, as a share of the volume
MAX_CHORDS = 2**24
_BATCH = 4096


class VolumeEstimate(NamedTuple):
    volume: float
    volume_error: float
    centroid: Floats
    centroid_error: Floats


def integrate(system: HalfspaceSystem, constraints: Ints, rtol: float, rng: Any) -> VolumeEstimate:
    """Sample until the standard error is small enough. The default seed is the cell's own."""
    halfspaces, dim = constraints[len(system.fixed) if system.in_ball else 1 :], system.dim
    generator = np.random.default_rng([0, *halfspaces.tolist()] if rng is None else rng)
    cell = rounded_cell(system, constraints, halfspaces, system.in_ball)
    origin, stretch = (
        _improved(cell, generator) if len(halfspaces) else (np.zeros(dim), np.eye(dim))
    )
    total, products, count = np.zeros(dim + 1), np.zeros((dim + 1, dim + 1)), 0
    while count < MAX_CHORDS:
        ends, weights = _chord_ends(cell, origin, stretch, generator)
        moments = (ends * weights[..., None]).mean(axis=0) * dim / (dim + 1)
        draws = np.column_stack([weights.mean(axis=0), moments])
        total, products, count = (
            total + draws.sum(axis=0),
            products + draws.T @ draws,
            count + _BATCH,
        )
        mean = total / count
        spread = (products / count - np.outer(mean, mean)) / count / mean[0] ** 2
        if spread[0, 0] <= rtol**2:
            break
    else:
        _warn(f"a volume did not reach rtol={rtol:g} within {MAX_CHORDS:,} chords; see its error")
    unit = max(abs(entry) for row in cell.axes for entry in row)
    axes = np.array([as_floats(entry / unit for entry in row) for row in cell.axes])
    offset = mean[1:] / mean[0]
    gradient = axes @ np.column_stack([-offset, np.eye(dim)])  # of the centroid, in the means
    errors = np.sqrt(np.abs(np.diag(gradient @ spread @ gradient.T)))
    local = mean[0] * abs(np.linalg.det(stretch)) * math.pi ** (dim / 2) / math.gamma(dim / 2 + 1)
    volume = numbers.rounded(
        abs(math.prod((cell.axes[k][k] for k in range(dim)), start=Fraction(local)))
    )
    return VolumeEstimate(
        volume,
        volume * math.sqrt(abs(spread[0, 0])) if len(halfspaces) else 0.0,
        as_floats(placed(cell.center, unit, axes @ (origin + offset))),
        as_floats(unit * Fraction(error) for error in errors),
    )


def _improved(cell: Rounded, generator: np.random.Generator) -> tuple[Floats, Floats]:
    """An origin near the centroid, and a stretch that evens out the spread, from pilot samples."""
    dim = len(cell.tilt)
    origin, stretch = np.zeros(dim), np.eye(dim)
    for _ in range(2):
        ends, weights = _chord_ends(cell, origin, stretch, generator)
        ends, weights = ends.reshape(-1, dim), weights.ravel() / weights.sum()
        mean = weights @ ends * dim / (dim + 1)
        second = (ends.T * weights) @ ends * dim / (dim + 2)
        origin, stretch = origin + mean, np.linalg.cholesky(second - np.outer(mean, mean))
    return origin, stretch


def _chord_ends(
    cell: Rounded, origin: Floats, stretch: Floats, generator: np.random.Generator
) -> tuple[Floats, Floats]:
    """Both ends of random chords, from the origin, (2, k, n), and the ρⁿ of each, (2, k)."""
    dim = len(origin)
    ways = generator.normal(size=(_BATCH, dim))
    ways = (ways / np.linalg.norm(ways, axis=1, keepdims=True)) @ stretch.T
    rates = (cell.slopes / (1 + cell.slopes @ origin)[:, None]) @ ways.T
    bent, at_origin = ways @ cell.bend.T, cell.bend @ origin
    room = 1 - cell.tilt @ origin - at_origin @ at_origin
    linear = (ways @ cell.tilt + 2 * bent @ at_origin) / (2 * room)
    to_sphere = np.sqrt(linear**2 + np.einsum("ij,ij->i", bent, bent) / room)
    # Each is one over a distance, so the nearest boundary has the largest.
    forth = np.maximum(-rates.min(axis=0, initial=0), to_sphere + linear)
    back = np.maximum(rates.max(axis=0, initial=0), to_sphere - linear)
    return np.stack([ways / forth[:, None], -ways / back[:, None]]), np.stack([forth, back]) ** -dim
