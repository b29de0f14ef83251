"""A bound on the diameter of a piece, or of its part in the unit ball.

In the ball, the bound is the largest squared distance between vertices and the corners where edges
cross the sphere, less the discount |v|² - 1 for each end v that is outside.

For any y, the discounted squared distance from p to y is the lesser of |p - y|², which is convex,
and L(p) = 1 - 2p·y + |y|², which is linear. Take x in the piece and the ball, and cut the piece
down to L >= L(x). Then x is in the hull of points of the edges at which L >= L(x) >= |x - y|², and
by convexity one of them is as far from y as x is. Along an edge, the most is at an end or a corner.

The caller passes a squared radius above one by more than all rounding, so no discount is too large.
"""

import math
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats
from arrangements._kernels.arithmetic.linalg import square_of
from arrangements._kernels.compiler import inline, step
from arrangements._kernels.widest.outer_polytope import OuterPolytopes


class Generators(NamedTuple):
    """The points that bound a piece, a coordinate to a row so that loops over them vectorize."""

    coordinates: Floats  # (n, capacity)
    discounts: Floats  # (capacity,)
    reaches: Floats  # scratch, (capacity,)
    trials: Floats  # scratch, (capacity,)
    ends: Floats  # (4, n): a far pair, the point between them, and scratch


def new_generators(capacity: int, dim: int) -> Generators:
    discounts, reaches, trials = np.empty((3, capacity))
    return Generators(np.empty((dim, capacity)), discounts, reaches, trials, np.zeros((4, dim)))


@step
def gather(
    hulls: OuterPolytopes, first: int, end: int, squared_radius: float, generators: Generators
) -> int:
    """List a piece's vertices and corners, and return their number: n + 1 a vertex at most."""
    points, coordinates, discounts = hulls.points, generators.coordinates, generators.discounts
    dim, count = points.shape[1], end - first
    for vertex in range(first, end):
        excess = -squared_radius
        for k in range(dim):
            coordinates[k, vertex - first] = points[vertex, k]
            excess += square_of(points[vertex, k])
        discounts[vertex - first] = max(excess, 0.0)
    for vertex in range(first, end):
        excess = discounts[vertex - first]
        for edge in range(dim if excess > 0 else 0):
            other = hulls.neighbors[vertex, edge]
            speed = approach = 0.0
            for k in range(dim):
                way = points[other, k] - points[vertex, k]
                speed += way * way
                approach -= way * points[vertex, k]
            square = approach * approach - speed * excess
            if discounts[other - first] == 0 or (square > 0 and 0 < approach < speed):
                divisor = approach + math.sqrt(max(square, 0.0))
                share = excess / divisor if divisor > excess else 1.0
                for k in range(dim):
                    start = points[vertex, k]
                    coordinates[k, count] = start + share * (points[other, k] - start)
                discounts[count] = 0.0
                count += 1
    return count


@inline
def _measure(
    generators: Generators, count: int, point: Floats, rate: float, squares: Floats
) -> None:
    """Set each generator's squared distance from a point, less `rate` times its discount."""
    discounts = generators.discounts
    for index in range(count):
        squares[index] = -rate * discounts[index]
    for k in range(len(point)):
        along_axis, origin = generators.coordinates[k], point[k]
        for index in range(count):
            squares[index] += square_of(along_axis[index] - origin)


@inline
def _largest(values: Floats, count: int) -> int:
    best, highest = 0, values[0]
    for index in range(1, count):
        if values[index] > highest:
            best, highest = index, values[index]
    return best


@step
def _partner(generators: Generators, count: int, generator: int) -> tuple[int, float]:
    """The generator farthest from one, and their discounted squared distance."""
    point = generators.ends[3]
    for k in range(len(point)):
        point[k] = generators.coordinates[k, generator]
    _measure(generators, count, point, 1.0, generators.trials)
    partner = _largest(generators.trials, count)
    return partner, generators.trials[partner] - generators.discounts[generator]


@inline
def _set_ends(generators: Generators, one: int, other: int) -> None:
    for k in range(generators.ends.shape[1]):
        generators.ends[0, k], generators.ends[1, k] = (
            generators.coordinates[k, one],
            generators.coordinates[k, other],
        )
        generators.ends[2, k] = (generators.ends[0, k] + generators.ends[1, k]) / 2


@step
def far_pair(generators: Generators, count: int) -> float:
    """Set `ends` to a pair that is often the farthest, and return its squared distance."""
    one, _ = _partner(generators, count, count - 1)
    other, square = _partner(generators, count, one)
    _set_ends(generators, one, other)
    return square


@step
def farthest(generators: Generators, count: int, floor: float) -> float:
    """Move `ends` to the farthest pair if that passes a floor, and return the larger square."""
    # A pair's square is at most twice the sum of these reaches, so one must reach a quarter of it.
    reaches, best, one, other = generators.reaches, floor, -1, -1
    _measure(generators, count, generators.ends[2], 0.5, reaches)
    for generator in range(count):
        if 4 * reaches[generator] > best:
            partner, square = _partner(generators, count, generator)
            if square > best:
                one, other, best = generator, partner, square
    if one >= 0:
        _set_ends(generators, one, other)
    return best


@step
def radius_about_middle(generators: Generators, count: int) -> float:
    """Of a ball that holds the piece, about the point between the farthest pair."""
    _measure(generators, count, generators.ends[2], 1.0, generators.trials)
    return math.sqrt(max(generators.trials[_largest(generators.trials, count)], 0.0))


@step
def inner_mean(generators: Generators, count: int, mean: Floats) -> None:
    """Set the mean of the generators that are in the ball, or the origin if there are none."""
    for k in range(len(mean)):
        total, inside = 0.0, 0
        for index in range(count):
            if generators.discounts[index] == 0:
                total, inside = total + generators.coordinates[k, index], inside + 1
        mean[k] = total / max(inside, 1)
