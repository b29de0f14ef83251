"""The corners of regions of the plane that bisectors alone bound, straight from their walls."""

import math

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.double_double import DOUBLED_ROUNDOFF, two_sum
from arrangements._kernels.compiler import inline, kernel
from arrangements._kernels.regions.bisectors import Lifts, difference, product

_ERROR = 8 * DOUBLED_ROUNDOFF  # of a 2×2 minor, relative to its two terms
_ANGLE = 6  # the column of a side that follows its three entries, each of two floats


@kernel
def find_corners(lifts: Lifts, ends: Ints, pairs: Ints, sides: Floats, corners: Floats) -> None:
    """A corner for each wall, anticlockwise: the floats nearest to it, or NaN if that is in doubt.

    `sides` is scratch, with 7 columns and a row for each wall of a region.
    """
    for region in range(len(ends) - 1):
        first, count = ends[region], ends[region + 1] - ends[region]
        for wall in range(count):
            _insert_side(lifts, pairs[first + wall, 0], pairs[first + wall, 1], sides, wall)
        for wall in range(count):
            after = (wall + 1) % count
            weight = _minor(sides, wall, after, 1, 2)
            corners[first + wall, 0] = _quotient(_minor(sides, wall, after, 2, 0), weight)
            corners[first + wall, 1] = _quotient(_minor(sides, wall, after, 0, 1), weight)


@inline
def _insert_side(lifts: Lifts, near: int, far: int, sides: Floats, count: int) -> None:
    """Keep the sides in the order of their normals. A wrong order shows in a minor's sign."""
    x, y = difference(lifts.digits, near, far, 1), difference(lifts.digits, near, far, 2)
    total = abs(x[0]) + abs(y[0])
    angle = 1 - x[0] / total if y[0] >= 0 else 3 + x[0] / total
    power, slot = math.frexp(total)[0] / total, count
    while slot and sides[slot - 1, _ANGLE] > angle:
        for column in range(_ANGLE + 1):
            sides[slot, column] = sides[slot - 1, column]
        slot -= 1
    constant = difference(lifts.digits, near, far, 0)
    for part in range(2):
        sides[slot, part] = constant[part] * power
        sides[slot, 2 + part], sides[slot, 4 + part] = x[part] * power, y[part] * power
    sides[slot, _ANGLE] = angle


@inline
def _minor(sides: Floats, a: int, b: int, i: int, j: int) -> tuple[float, float, float]:
    """As the sum of two floats, and then a bound on its error."""
    plus = product(sides[a, 2 * i], sides[a, 2 * i + 1], sides[b, 2 * j], sides[b, 2 * j + 1])
    minus = product(sides[a, 2 * j], sides[a, 2 * j + 1], sides[b, 2 * i], sides[b, 2 * i + 1])
    high, low = two_sum(plus[0], -minus[0])
    high, low = two_sum(high, low + (plus[1] - minus[1]))
    return high, low, _ERROR * (abs(plus[0]) + abs(minus[0])) + 1e-290


@inline
def _quotient(top: tuple[float, float, float], bottom: tuple[float, float, float]) -> float:
    if not bottom[0] > 4 * bottom[2]:
        return math.nan
    rough = top[0] / bottom[0]
    high, low = product(rough, 0.0, bottom[0], bottom[1])
    rest = ((top[0] - high) + (top[1] - low)) / bottom[0]
    error = 2 * (top[2] + abs(rough) * bottom[2]) / bottom[0]
    nearest = rough + (rest - error)
    return nearest if nearest == rough + (rest + error) else math.nan
