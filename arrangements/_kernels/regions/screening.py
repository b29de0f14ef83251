"""What floats can prove about a region from its vertices, each with a bound on its error.

An item q cuts a region only if, from some vertex (w, y), it is as near as a top item. With p a top
item, d = q - p and z = y - w·p, nearness is measured by g(q) = w|d|² - 2d·z, which serves for rays
too. Over a box, g is least at the point nearest to z / w.

The bound. In the frame, an item's coordinates are rounded once, and a vertex's are at most 1 and
within ε = `determinant_error` of the truth. With M = 1 + max|pₖ|, that puts each zₖ within 2εM, and
each dₖ within u(2|dₖ| + M). So with τ = 4(n + 2)ε, which leaves room for rounding the sums, g is
within τ(|d|² + M|d|₁) + τM(|z|₁ + τM) of the truth.
"""

import math
from typing import NamedTuple

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.predicates import ROUNDOFF, determinant_error
from arrangements._kernels.compiler import inline, step
from arrangements._kernels.enumeration.clipping import Vertices

MISSES, MEETS, UNSURE = range(3)
_STEPS = 200  # of Gilbert's method, before a facet is left to exact arithmetic
_AREA_ERROR = 1e-9


class Spheres(NamedTuple):
    """Scratch: about each vertex, the sphere through its farthest top item."""

    origin: Floats  # (n + 1,): p, and then M
    terms: Floats  # (capacity, 2n + 2): w, the most that g can be for a top item, z and z / w
    box: Floats  # (2, n): the one being tested, less p


@inline
def _tolerance(dim: int) -> float:
    return 4 * (dim + 2) * determinant_error(dim + 1)


@inline
def set_spheres(
    items: Floats, top: Ints, points: Floats, first: int, end: int, spheres: Spheres
) -> None:
    origin, terms, _ = spheres
    dim = items.shape[1]
    tolerance, size = _tolerance(dim), 1.0
    for k in range(dim):
        origin[k] = items[top[0], k]
        size = max(size, 1 + abs(origin[k]))
    origin[dim] = size
    for vertex in range(first, end):
        weight, spread, level = max(points[vertex, 0], ROUNDOFF), 0.0, 0.0
        for k in range(dim):
            pull = points[vertex, k + 1] - weight * origin[k]
            terms[vertex, 2 + k], terms[vertex, 2 + dim + k] = pull, pull / weight
            spread += abs(pull)
        for place in range(1, len(top)):
            value = 0.0
            for k in range(dim):
                away = items[top[place], k] - origin[k]
                value += away * (weight * away - 2 * terms[vertex, 2 + k])
                value += tolerance * abs(away) * (abs(away) + size)
            level = max(level, value)
        terms[vertex, 0] = weight
        terms[vertex, 1] = level + 2 * tolerance * size * (spread + tolerance * size)


@inline
def may_cut(boxes: Floats, index: int, spheres: Spheres, first: int, end: int) -> bool:
    """False only if every item in a box is surely farther than the top, all over the closure."""
    origin, terms, box = spheres
    dim, error = boxes.shape[2], 0.0
    for k in range(dim):
        box[0, k], box[1, k] = boxes[index, 0, k] - origin[k], boxes[index, 1, k] - origin[k]
        farthest = max(-box[0, k], box[1, k])
        error += farthest * (farthest + origin[dim])
    error *= _tolerance(dim)
    for vertex in range(first, end):
        value = -error
        for k in range(dim):
            away = min(max(terms[vertex, 2 + dim + k], box[0, k]), box[1, k])
            value += away * (terms[vertex, 0] * away - 2 * terms[vertex, 2 + k])
        if not value > terms[vertex, 1]:
            return True
    return False


@inline
def place_vertices(points: Floats, first: int, end: int, places: Floats) -> tuple[float, float]:
    """Write where the vertices are. Returns bounds on a coordinate's size and on its error."""
    bound, reach, error = determinant_error(points.shape[1]), 0.0, 0.0
    for vertex in range(first, end):
        weight, size = points[vertex, 0], 0.0
        if weight <= 2 * bound:
            return math.inf, math.inf
        for k in range(points.shape[1] - 1):
            places[vertex, k] = points[vertex, k + 1] / weight
            size = max(size, abs(places[vertex, k]))
        reach = max(reach, size)
        error = max(error, (1 + size) * (bound / (weight - bound) + 4 * ROUNDOFF))
    return reach + error, error


@inline
def area(places: Floats, neighbors: Ints, first: int, end: int, error: float) -> float:
    """Of a polygon, as a fan of triangles from its first vertex; NaN if floats are too rough."""
    total = doubt = 0.0
    for vertex in range(first + 1, end):
        x, y = places[vertex, 0] - places[first, 0], places[vertex, 1] - places[first, 1]
        for edge in range(2):
            other = neighbors[vertex, edge]
            if other > vertex:
                s, t = places[other, 0] - places[first, 0], places[other, 1] - places[first, 1]
                total += abs(x * t - y * s) / 2
                doubt += 2 * error * (abs(x) + abs(y) + abs(s) + abs(t) + 2 * error)
    return total if doubt < _AREA_ERROR * total else math.nan


@inline
def margin_of(ball: Floats, error: float) -> float:
    """Distances from the centre of a ball, given before its radius, are good to this much."""
    margin = len(ball) * error + 1e-12 * ball[-1]
    for k in range(len(ball) - 1):
        margin += 4 * ROUNDOFF * abs(ball[k])
    return margin


@inline
def is_within(places: Floats, first: int, end: int, ball: Floats, margin: float) -> bool:
    """Whether every vertex is surely inside a ball."""
    for vertex in range(first, end):
        square = 0.0
        for k in range(len(ball) - 1):
            square += (places[vertex, k] - ball[k]) * (places[vertex, k] - ball[k])
        if not math.sqrt(square) < ball[-1] - margin:
            return False
    return True


@inline
def lies_on(bases: Ints, vertex: int, halfspace: int) -> bool:
    found = False
    for k in range(bases.shape[1]):
        found |= bases[vertex, k] == halfspace
    return found


@step
def facet_meets_ball(
    vertices: Vertices,
    places: Floats,
    first: int,
    end: int,
    halfspace: int,
    ball: Floats,
    margin: float,
    point: Floats,
) -> int:
    """Move a point of a facet toward the centre (Gilbert, 1966).

    It ends inside the ball, or else its direction shows that all the facet's vertices are beyond.
    """
    dim, best = len(ball) - 1, first
    while not lies_on(vertices.bases, best, halfspace):
        best += 1
    for k in range(dim):
        point[k] = places[best, k] - ball[k]
    for _ in range(_STEPS if margin < ball[dim] else 0):
        square, least = 0.0, math.inf
        for k in range(dim):
            square += point[k] * point[k]
        if math.sqrt(square) < ball[dim] - margin:
            return MEETS
        for vertex in range(first, end):
            if lies_on(vertices.bases, vertex, halfspace):
                along = 0.0
                for k in range(dim):
                    along += point[k] * (places[vertex, k] - ball[k])
                if along < least:
                    best, least = vertex, along
        if least > math.sqrt(square) * (ball[dim] + margin):
            return MISSES
        length = 0.0
        for k in range(dim):
            way = places[best, k] - ball[k] - point[k]
            length += way * way
        if not (least < square and length > 0):
            break
        for k in range(dim):
            point[k] += min((square - least) / length, 1.0) * (places[best, k] - ball[k] - point[k])
    return UNSURE
