"""Diameters that have a closed form: those of polytopes, and of any cell of the plane."""

from typing import Any

import numpy as np

from arrangements._arrays import Ints, Reals
from arrangements._kernels.arithmetic.linalg import assign, squared_distance
from arrangements._kernels.compiler import formula, kernel
from arrangements._kernels.measures.arc_polygon import (
    TRUSTED,
    error_bound,
    farthest_on_outline,
    outline_of,
)
from arrangements._kernels.measures.vertex_enumeration import (
    CURVED,
    WHOLE,
    PolytopeBatch,
    polytope_of,
)
from arrangements._kernels.runtime.primitives import root


@formula
def farthest_among(points: Reals, pair: Reals) -> Any:
    """Set `pair` to the two points farthest apart, and return their squared distance."""
    first, second, best = 0, 0, squared_distance(points[0], points[0])
    for i in range(len(points)):
        for j in range(i):
            distance = squared_distance(points[i], points[j])
            if distance > best:
                first, second, best = j, i, distance
    assign(pair[0], points[first])
    assign(pair[1], points[second])
    return best


@formula
def farthest_within(points: Reals, pair: Reals, work: int) -> tuple[Any, Any]:
    """As `farthest_among`, in about `work` operations. Also returns a bound on what it missed.

    Points are taken from the outside in, so those that are left lie in an ever smaller ball.
    """
    count, dim = points.shape
    if 100 * count * count * dim <= work:
        best = farthest_among(points, pair)
        return best, best
    middle, spreads = np.zeros(dim, points.dtype), np.zeros(count, points.dtype)
    for k in range(dim):
        low = high = points[0, k]
        for point in points:
            low, high = min(low, point[k]), max(high, point[k])
        middle[k] = (low + high) / 2
    for i in range(count):
        spreads[i] = 4 * squared_distance(points[i], middle)
    rest, best = points.copy(), farthest_among(points[:1], pair)
    for left in range(count, 1, -1):
        outer = 0
        for i in range(left):
            outer = i if spreads[i] > spreads[outer] else outer
        if spreads[outer] <= best or (work < 0 and left < count):
            return best, max(best, spreads[outer])
        for i in range(left):
            distance = squared_distance(rest[i], rest[outer])
            if distance > best:
                best = distance
                assign(pair[0], rest[outer])
                assign(pair[1], rest[i])
        assign(rest[outer], rest[left - 1])
        spreads[outer] = spreads[left - 1]
        work -= left * (dim + 2)
    return best, best


@kernel
def flat_diameters(
    shapes: PolytopeBatch, work: int, lengths: Reals, pairs: Reals, trusted: Ints
) -> None:
    """Set each cell's (diameter, lower bound, upper bound) and its farthest pair, local.

    Unbounded cells, and those that a ball cuts above two dimensions, are passed over. The bounds
    differ by rounding alone, unless a cell takes more than `work` operations.
    """
    dim = shapes.points.shape[1]
    for cell in range(len(shapes.kinds)):
        if not shapes.errors[cell] < np.inf:
            continue
        shape = polytope_of(shapes, cell)
        if shapes.kinds[cell] == WHOLE:
            best, bound = farthest_within(shape.points, pairs[cell], work)
            diameter, upper = root(best), root(bound)
            error_estimate = 2 * dim * shape.error
        elif shapes.kinds[cell] == CURVED and dim == 2:
            outline = outline_of(shape, True)
            diameter = upper = root(farthest_on_outline(shape, outline, pairs[cell]))
            error_estimate = diameter * error_bound(shape, outline)
        else:
            continue
        error_estimate += (dim + 4) * shape.roundoff * upper
        lengths[cell, 0] = diameter
        lengths[cell, 1], lengths[cell, 2] = diameter - error_estimate, upper + error_estimate
        # The square of a much smaller diameter may have underflowed.
        trusted[cell] = error_estimate * TRUSTED <= diameter and diameter > shape.roundoff**8
