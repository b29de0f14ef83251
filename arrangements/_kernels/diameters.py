"""Diameters that have a closed form: those of polytopes, and of any cell of the plane."""

from typing import Any

import numpy as np

from arrangements._arrays import Ints, Reals
from arrangements._kernels.compiler import formula, kernel
from arrangements._kernels.outline import TRUSTED, blur, farthest_on_outline, outline_of
from arrangements._kernels.reals import assign, root, squared_distance
from arrangements._kernels.shapes import CURVED, WHOLE, Shapes, shape_of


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


@kernel
def flat_diameters(shapes: Shapes, lengths: Reals, pairs: Reals, trusted: Ints) -> None:
    """Set each cell's (diameter, lower bound, upper bound) and its farthest pair, local.

    Unbounded cells, and those that a ball cuts above two dimensions, are passed over.
    """
    dim = shapes.points.shape[1]
    for cell in range(len(shapes.kinds)):
        if not shapes.errors[cell] < np.inf:
            continue
        shape = shape_of(shapes, cell)
        if shapes.kinds[cell] == WHOLE:
            diameter = root(farthest_among(shape.points, pairs[cell]))
            doubt = 2 * dim * shape.error
        elif shapes.kinds[cell] == CURVED and dim == 2:
            outline = outline_of(shape, True)
            diameter = root(farthest_on_outline(shape, outline, pairs[cell]))
            doubt = diameter * blur(shape, outline)
        else:
            continue
        doubt += (dim + 4) * shape.roundoff * diameter
        lengths[cell, 0] = diameter
        lengths[cell, 1], lengths[cell, 2] = diameter - doubt, diameter + doubt
        # The square of a much smaller diameter may have underflowed.
        trusted[cell] = doubt * TRUSTED <= diameter and diameter > shape.roundoff**8
