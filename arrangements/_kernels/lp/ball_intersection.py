"""Whether a piece meets the open ball, where floats can prove it either way.

Where they cannot, the answer is UNSURE, and the caller settles it in Fractions.
"""

import math
from typing import NamedTuple

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.linalg import square_of
from arrangements._kernels.arithmetic.predicates import ROUNDOFF
from arrangements._kernels.compiler import inline, step
from arrangements._kernels.lp.min_norm import FOUND, Support, inner, nearest, value_at

MISSES, MEETS, UNSURE = range(3)


class Sphere(NamedTuple):
    """The half-spaces in coordinates where the window is the unit ball; none for other windows."""

    sides: Floats  # (2·rows, n + 1): unit normals, and offsets cut off at ±2
    shift: Floats  # (n,): a table's point (x₀, x) is here shift + stretch·x / x₀
    stretch: Floats  # (n,)
    support: Support  # scratch


@inline
def surely_inside(sphere: Sphere, point: Floats, error: float) -> bool:
    """Whether a table's point, each entry of which is within `error`, lies in the open ball."""
    length = 0.0
    for k in range(len(sphere.shift)):
        shift, stretch = sphere.shift[k], sphere.stretch[k]
        doubt = (abs(shift) + stretch) * error + abs(shift * point[0]) * 1e-15
        length += square_of(abs(shift * point[0] + stretch * point[k + 1]) + doubt)
    return point[0] > error + 1e-100 and length < square_of(point[0] - error) * (1 - 1e-12)


@inline
def value_error(sphere: Sphere) -> float:
    """A bound on the error in a row's value anywhere in the ball."""
    return 8 * (sphere.sides.shape[1] + 3) * ROUNDOFF


@step
def meets_ball(sphere: Sphere, sides: Ints) -> int:
    """MEETS on finding a point inside them all, MISSES on finding a plane in between, or UNSURE.

    That point is left in the support.
    """
    rows, support = sphere.sides, sphere.support
    error = value_error(sphere)
    first = 0
    while first < len(sides) and rows[sides[first], 0] == 2:  # walls, which the ball never reaches
        first += 1
    sides = sides[first:]
    for level in (64 * error, -64 * error):  # a sliver has no room for a point but may be refuted
        status, size = nearest(rows, sides, level, error, support)
        if status == FOUND and inner(support.point, support.point) < 1 - error:
            inside = True
            for side in sides:
                inside = inside and value_at(rows, side, support.point) > error
            if inside:
                return MEETS
        elif _refutes(rows, support, size, error):
            return MISSES
    return UNSURE


@inline
def _refutes(rows: Floats, support: Support, size: int, error: float) -> bool:
    """Whether the members' weighted sum, positive on the piece, is negative all over the ball."""
    offset = slope = total = 0.0
    for slot in range(size):
        total += abs(support.weights[slot])
        offset += abs(support.weights[slot]) * rows[support.members[slot], 0]
    for k in range(1, rows.shape[1]):
        entry = 0.0
        for slot in range(size):
            entry += abs(support.weights[slot]) * rows[support.members[slot], k]
        slope += entry * entry
    return total > 1e-100 and offset + math.sqrt(slope) < -error * total
