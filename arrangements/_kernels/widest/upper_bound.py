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
from arrangements._kernels.widest.outer_polytope import Hulls


class Spots(NamedTuple):
    """The points that bound a piece, a coordinate to a row so that loops over them vectorize."""

    places: Floats  # (n, capacity)
    discounts: Floats  # (capacity,)
    reaches: Floats  # scratch, (capacity,)
    trials: Floats  # scratch, (capacity,)
    ends: Floats  # (4, n): a far pair, the point between them, and scratch


def new_spots(capacity: int, dim: int) -> Spots:
    discounts, reaches, trials = np.empty((3, capacity))
    return Spots(np.empty((dim, capacity)), discounts, reaches, trials, np.zeros((4, dim)))


@step
def gather(hulls: Hulls, first: int, end: int, squared_radius: float, spots: Spots) -> int:
    """List a piece's vertices and corners, and return their number: n + 1 a vertex at most."""
    points, places, discounts = hulls.points, spots.places, spots.discounts
    dim, count = points.shape[1], end - first
    for vertex in range(first, end):
        excess = -squared_radius
        for k in range(dim):
            places[k, vertex - first] = points[vertex, k]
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
                    places[k, count] = start + share * (points[other, k] - start)
                discounts[count] = 0.0
                count += 1
    return count


@inline
def _measure(spots: Spots, count: int, point: Floats, rate: float, squares: Floats) -> None:
    """Set each spot's squared distance from a point, less `rate` times its discount."""
    discounts = spots.discounts
    for index in range(count):
        squares[index] = -rate * discounts[index]
    for k in range(len(point)):
        coordinates, origin = spots.places[k], point[k]
        for index in range(count):
            squares[index] += square_of(coordinates[index] - origin)


@inline
def _largest(values: Floats, count: int) -> int:
    best, highest = 0, values[0]
    for index in range(1, count):
        if values[index] > highest:
            best, highest = index, values[index]
    return best


@step
def _partner(spots: Spots, count: int, spot: int) -> tuple[int, float]:
    """The spot farthest from one, and their discounted squared distance."""
    point = spots.ends[3]
    for k in range(len(point)):
        point[k] = spots.places[k, spot]
    _measure(spots, count, point, 1.0, spots.trials)
    partner = _largest(spots.trials, count)
    return partner, spots.trials[partner] - spots.discounts[spot]


@inline
def _set_ends(spots: Spots, one: int, other: int) -> None:
    for k in range(spots.ends.shape[1]):
        spots.ends[0, k], spots.ends[1, k] = spots.places[k, one], spots.places[k, other]
        spots.ends[2, k] = (spots.ends[0, k] + spots.ends[1, k]) / 2


@step
def far_pair(spots: Spots, count: int) -> float:
    """Set `ends` to a pair that is often the farthest, and return its squared distance."""
    one, _ = _partner(spots, count, count - 1)
    other, square = _partner(spots, count, one)
    _set_ends(spots, one, other)
    return square


@step
def farthest(spots: Spots, count: int, floor: float) -> float:
    """Move `ends` to the farthest pair if that passes a floor, and return the larger square."""
    # A pair's square is at most twice the sum of these reaches, so one must reach a quarter of it.
    reaches, best, one, other = spots.reaches, floor, -1, -1
    _measure(spots, count, spots.ends[2], 0.5, reaches)
    for spot in range(count):
        if 4 * reaches[spot] > best:
            partner, square = _partner(spots, count, spot)
            if square > best:
                one, other, best = spot, partner, square
    if one >= 0:
        _set_ends(spots, one, other)
    return best


@step
def radius_about_middle(spots: Spots, count: int) -> float:
    """Of a ball that holds the piece, about the point between the farthest pair."""
    _measure(spots, count, spots.ends[2], 1.0, spots.trials)
    return math.sqrt(max(spots.trials[_largest(spots.trials, count)], 0.0))


@step
def inner_mean(spots: Spots, count: int, mean: Floats) -> None:
    """Set the mean of the spots that are in the ball, or the origin if there are none."""
    for k in range(len(mean)):
        total, inside = 0.0, 0
        for index in range(count):
            if spots.discounts[index] == 0:
                total, inside = total + spots.places[k, index], inside + 1
        mean[k] = total / max(inside, 1)
