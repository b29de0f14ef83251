"""Diameters and smallest enclosing caps of cells on a sphere, with guaranteed bounds.

The points within 90° of a given one make a convex cone. So if no two rays of a cone are more than
90° apart, two of them are its farthest pair. In a wider cone that pair may lie inside faces (Iusem
and Seeger, 2005). In three dimensions one of the two is still a ray, which gives a closed form.
Above that, the chord is longer than the radius, and so is the diameter of the cell's sector too.
"""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints, Reals
from arrangements._exact import numbers
from arrangements._exact.multiprecision import decimal_rows, with_enough_digits
from arrangements._exact.numbers import as_floats, rounded_down
from arrangements._exact.rows import Row, unit_rows
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.measures import diameter
from arrangements._geometry.measures.diameter import DEFAULT_RTOL
from arrangements._geometry.spherical.rays import (
    EPSILON,
    Rays,
    exact_rays,
    inward_normals,
    precise_unit,
    unit_rays,
)
from arrangements._geometry.spherical.sectors import normalized, scaled, sectors
from arrangements._kernels.lp import min_norm
from arrangements._text import at_least, at_most
from arrangements.errors import _ignoring, _warn

_ROUNDING = 1e-9  # bounds that are closer than this share differ by rounding alone
_PUSHES = 50
_BLOCK = 2**20  # distances formed at once


class Chords(NamedTuple):
    """For each cell of the unit sphere, two of its points, and bounds on its diameter."""

    pairs: Floats  # (cells, 2, n)
    lengths: Floats
    low: Floats
    high: Floats


def _farthest(points: Floats) -> tuple[Ints, Floats]:
    """In each of k sets of points, (k, count, n), the farthest two and their distance."""
    sets, count, _ = points.shape
    offsets = points - points[:, :1]  # so that rounding is small beside the distances
    squares = np.einsum("ijk,ijk->ij", offsets, offsets)
    longest, places = np.full(sets, -1.0), np.zeros(sets, dtype=np.int64)
    stride = max(1, _BLOCK // (sets * count))
    for first in range(0, count, stride):
        some = slice(first, first + stride)
        products = offsets[:, some] @ offsets.transpose(0, 2, 1)
        block = (squares[:, some, None] + squares[:, None] - 2 * products).reshape(sets, -1)
        best = block.max(axis=1)
        places = np.where(best > longest, first * count + block.argmax(axis=1), places)
        longest = np.maximum(longest, best)
    ends = np.column_stack(np.divmod(places, count))
    one, other = np.take_along_axis(points, ends[..., None], axis=1).transpose(1, 0, 2)
    return ends, np.linalg.norm(one - other, axis=1)


def _slack(dim: int) -> float:
    """The share of a distance by which `_farthest` may be wrong."""
    return 4 * (dim + 4) * EPSILON


def between_rays(rays: Rays) -> Chords:
    """What the rays alone tell of cones without lines. The bounds close up to 90°."""
    count, dim = len(rays.errors), rays.vectors.shape[1]
    pairs, lengths, cosines = np.empty((count, 2, dim)), np.empty(count), np.empty(count)
    for cones, points in rays.grouped(np.arange(count)):
        ends, lengths[cones] = _farthest(points)
        pairs[cones] = np.take_along_axis(points, ends[..., None], axis=1)
        middles = normalized(points.mean(axis=1))
        cosines[cones] = np.einsum("ijk,ik->ij", points, middles).min(axis=1)
    margins = 2 * rays.errors + _slack(dim) * lengths
    high = lengths + margins
    if dim > 2:
        # Let each ray have a cosine of at least c with the middle. Then a unit vector of the cone
        # mixes rays with weights that sum to at most 1/c, and lies in the cap of that cosine.
        obtuse = np.flatnonzero(high**2 > 2 - 4 * EPSILON)
        c = np.fmax(cosines[obtuse] - rays.errors[obtuse] - _slack(dim), 1e-100)
        mixed = 2 + (high[obtuse] ** 2 - 2 + 8 * EPSILON) / c**2
        high[obtuse] = np.sqrt(np.minimum(mixed, 4 * (1 - c**2))) * (1 + 4 * EPSILON)
    return Chords(pairs, lengths, np.maximum(lengths - margins, 0), np.minimum(high, 2))


def _between_exact_rays(rays: list[Row]) -> tuple[Floats, Fraction]:
    """The farthest two, and their distance to the accuracy of `_farthest`, however small it is."""
    bits = 128
    while True:
        units = [precise_unit(ray, bits) for ray in rays]
        offsets = [[x - start for x, start in zip(unit, units[0])] for unit in units]
        spread = max(abs(x) for offset in offsets for x in offset)
        if spread * 2**bits > 2**64:
            break
        bits *= 2
    local = np.array([[as_floats(x / spread for x in offset) for offset in offsets]])
    (ends,), (length,) = _farthest(local)
    return np.array([as_floats(units[end]) for end in ends]), Fraction(length) * spread


def _across_sides(found: Chords, cell: int, rays: Rays, normals: Floats) -> None:
    """In three dimensions, allow for the chord from each ray to the inside of a side.

    Such a chord ends at the projection of the opposite ray on the plane that is farthest from it.
    A projection that may lie just outside the cone counts for the upper bound alone.
    """
    vectors, doubt = rays.of(cell), 4 * rays.errors[cell] + _slack(3)
    heights = vectors @ normals.T
    starts, sides = np.nonzero(heights >= heights.max(axis=1, keepdims=True) - doubt)
    feet = heights[starts, sides, None] * normals[sides] - vectors[starts]
    rooms = feet @ normals.T
    rooms[np.arange(len(sides)), sides] = 1
    room, lengths = rooms.min(axis=1), np.sqrt(2 + 2 * np.linalg.norm(feet, axis=1))
    longest = lengths.max(where=room > -doubt, initial=found.lengths[cell])
    found.high[cell] = min(found.high[cell], longest + doubt)
    best = np.where(room > doubt, lengths, 0).argmax()
    if room[best] > doubt and lengths[best] > found.lengths[cell]:
        found.pairs[cell] = vectors[starts[best]], normalized(feet[best])
        found.lengths[cell], found.low[cell] = lengths[best], lengths[best] - doubt


def _push_apart(found: Chords, cell: int, rays: Rays) -> None:
    """Move each end of an obtuse pair in turn as far as it can go from the other."""
    from scipy.optimize import nnls

    vectors, (one, other), length = rays.of(cell), found.pairs[cell], 0.0
    weights: list[float] = []  # of the rays in each end, by which their errors are multiplied
    for _ in range(_PUSHES):
        try:
            mix = nnls(vectors.T, -one)[0]
        except RuntimeError:
            return
        if (size := np.linalg.norm(mix @ vectors)) < _ROUNDING:
            return
        one, other = mix @ vectors / size, one
        weights.append(mix.sum() / size)
        length, before = math.dist(one, other), length
        if length <= before:
            break
    if length > found.lengths[cell]:
        doubt = 2 * sum(weights[-2:]) * (rays.errors[cell] + _slack(len(one)))
        found.pairs[cell], found.lengths[cell] = (one, other), length
        found.low[cell] = max(found.low[cell], length - doubt)


def unit_chords(system: HalfspaceSystem, batch: CellBatch, rtol: float) -> Chords:
    """For cones without lines, in two dimensions or more."""
    rays, share = unit_rays(system, batch), min(_ROUNDING, rtol / 2)
    found = pairs, lengths, low, high = between_rays(rays)
    is_obtuse = (high**2 > 2) & (system.dim > 2)
    for cell in np.flatnonzero(is_obtuse & (system.dim == 3)).tolist():
        _across_sides(found, cell, rays, inward_normals(system, batch.of(cell)[1:]))
    is_open = high - low > share * low
    for cell in np.flatnonzero(is_open & ~is_obtuse).tolist():
        pairs[cell], length = _between_exact_rays(exact_rays(system, batch.of(cell)))
        margin = length * Fraction(2 * _slack(system.dim))
        lengths[cell] = numbers.rounded(length)
        low[cell], high[cell] = rounded_down(length - margin), -rounded_down(-length - margin)
    if len(wide := np.flatnonzero(is_open & is_obtuse)):
        parts = [batch.of(cell) for cell in wide.tolist()]
        some = CellBatch(np.cumsum([0, *map(len, parts)]), np.concatenate(parts))
        with _ignoring(UserWarning):  # it would give the bounds for a radius of 1
            solid = diameter.diameters(*sectors(system, some), rtol)
        ends = normalized(solid["farthest_pairs"])
        reached = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
        is_longer = reached > lengths[wide]
        pairs[wide[is_longer]], lengths[wide[is_longer]] = ends[is_longer], reached[is_longer]
        low[wide] = np.maximum(low[wide], solid["diameter_bounds"][:, 0])
        high[wide] = np.minimum(high[wide], solid["diameter_bounds"][:, 1])
        for cell in wide.tolist():
            _push_apart(found, cell, rays)
    np.clip(lengths, low, high, out=lengths)
    return found


def diameters(
    system: HalfspaceSystem, batch: CellBatch, rtol: float = DEFAULT_RTOL
) -> dict[str, Floats]:
    radius, dim = system.sphere_radius, system.dim
    if system.rank < dim or dim == 1:
        if system.rank < dim:  # a cone with a line in it holds two opposite points
            line = unit_rows([(0, *system.lines[0])], dim)[0, 1:]
            pairs, length = np.tile([line, 0.0 - line], (batch.size, 1, 1)), 2 * radius
        else:  # the cell is one point
            pairs, length = np.repeat(unit_rays(system, batch).vectors[:, None], 2, 1), Fraction(0)
        lengths = np.full(batch.size, numbers.rounded(length))
        bounds = np.tile([rounded_down(length), 0.0 - rounded_down(-length)], (batch.size, 1))
    else:
        pairs, unit_lengths, low, high = unit_chords(system, batch, rtol)
        lengths, bounds = scaled(unit_lengths, radius), _outward(low, high, radius)
        gaps = np.where(high > 1, 1 - low / np.maximum(high, 1), 0)
        if gaps.max() > 1.01 * max(rtol, 10 * _ROUNDING):
            least, most = bounds[gaps.argmax()]
            _warn(
                "a cell is too intricate for its bounds to close within the limit on work, but "
                f"they still hold: its diameter is from {at_least(least)} to {at_most(most)}"
            )
    return {
        "diameters": lengths,
        "diameter_bounds": bounds,
        "farthest_pairs": scaled(pairs, radius),
    }


def _outward(low: Floats, high: Floats, radius: Fraction) -> Floats:
    """Bounds on chords of the unit sphere, taken to a sphere of the radius."""
    least = np.nextafter(scaled(low * (1 - 2 * EPSILON), radius), 0)
    most = np.nextafter(scaled(high * (1 + 2 * EPSILON), radius), np.inf)
    return np.column_stack([least, np.minimum(most, -rounded_down(-2 * radius))])


def minimax(system: HalfspaceSystem, batch: CellBatch) -> dict[str, Floats]:
    """The smallest cap around a cell is that around its rays, since it is within a hemisphere.

    With a line in the cone every such cap is a hemisphere, and the rays choose one of them.
    """
    centers, bounds = np.full((batch.size, system.dim), np.nan), np.full((batch.size, 2), 2.0)
    if system.count:
        rays = unit_rays(system, batch)
        for cell in range(batch.size):
            found = _smallest_cap(rays.of(cell), rays.errors[cell])
            center, *ends = found or _cap_in_decimals(exact_rays(system, batch.of(cell)))
            centers[cell] = center
            bounds[cell] = ends if system.rank == system.dim else math.sqrt(2)
    # The rounded centre is an ulp or so from the true one, and its cap must still hold the cell.
    low, high = bounds[:, 0] * (1 - _slack(system.dim)), bounds[:, 1] + _slack(system.dim)
    return {
        "minimax_centers": scaled(centers, system.sphere_radius),
        "minimax_bounds": _outward(low, high, system.sphere_radius),
    }


def _smallest_cap(units: Reals, error: Any) -> tuple[Reals, Any, Any] | None:
    """Its centre and bounds on its chord, in floats or Decimals; None if rounding hides them.

    The centre lies along the shortest x with ray·x >= 1 for every ray. No direction has a greater
    cosine with them all than the length of any mean of theirs, which gives the lower bound.
    """
    if len(units) == 1:
        return units[0], 0, error
    rows = np.column_stack([0 * units[:, 0], units])
    active = min_norm.new_active_set(units.shape[1], rows)
    with np.errstate(all="ignore"):
        status, size = min_norm.nearest(rows, np.arange(len(rows)), 1, 4 * error, active)
    if status != min_norm.FOUND:
        return None
    center = active.point / np.sqrt(active.point @ active.point)
    held, weights = units[active.members[:size]], np.abs(active.weights[:size])
    weights = weights / weights.sum()
    mean = weights @ held
    cosine = np.sqrt(mean @ mean)
    high = np.sqrt(((units - center) ** 2).sum(axis=1).max())
    low = np.sqrt(2 * (weights @ ((held - mean) ** 2).sum(axis=1)) / (1 + cosine))
    if not error * 10**10 < (low * cosine) ** 2:
        return None
    return center, low - 4 * error, high + 4 * error


def _cap_in_decimals(rays: list[Row]) -> tuple[Reals, Any, Any]:
    origin = (Fraction(0),) * (len(rays[0]) - 1)

    def attempt(roundoff: Decimal) -> tuple[Reals, Any, Any] | None:
        return _smallest_cap(decimal_rows(rays, origin, Fraction(1))[:, 1:], roundoff)

    return with_enough_digits(attempt)
