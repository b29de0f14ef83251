"""An upper bound, whatever the rounding, on the distance from a point to any point of a cell.

Floats only ever suggest multipliers here. Any multipliers give a true bound, and good ones a
tight bound.
"""

import math
from contextlib import suppress
from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._exact.numbers import Point, RealPoint, squared_distance
from arrangements._exact.rows import moved, unit_rows
from arrangements._geometry.core import chebyshev
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.measures import bounding_box, generators
from arrangements._geometry.measures.vertex_enumeration import ExactPolytope, batches
from arrangements._kernels.measures import vertex_enumeration
from arrangements.errors import LimitError

VERTEX_DIM = 8  # above this, listing the vertices takes too long for a number that is read often
_EXACT_VERTICES = 3000
_SLACK = 1 + Fraction(1, 10**13)  # covers a few roundings of a length


def farthest_distance(system: HalfspaceSystem, constraints: Ints, point: Point) -> float:
    """The bound for a bounded cell. Where vertices can be listed it is the distance itself."""
    try:
        bound = (
            _by_vertices(system, constraints, point)
            if system.dim <= VERTEX_DIM
            else _without(system, constraints, point)
        )
    except LimitError:
        bound = _without(system, constraints, point)
    if system.in_ball:
        bound = min(bound, _distance(point, system.center) + system.radius)
    rounded = numbers.rounded(bound)
    return rounded if rounded >= bound else math.nextafter(rounded, math.inf)


def _distance(first: RealPoint, second: RealPoint) -> Fraction:
    return numbers.square_root(squared_distance(first, second)) if first != second else Fraction(0)


def _by_vertices(system: HalfspaceSystem, constraints: Ints, point: Point) -> Fraction:
    ((_, shapes),) = batches(system, CellBatch.single(constraints))
    polytope = ExactPolytope(system, constraints, shapes, 0)
    shape = vertex_enumeration.polytope_of(shapes, 0)
    if bound := _in_floats(shapes, polytope.unit, point):
        if shapes.kinds[0] != vertex_enumeration.CURVED:
            return bound
        if len(shape.points) > _EXACT_VERTICES:
            return min(bound, _without(system, constraints, point))
    if len(shape.points) > _EXACT_VERTICES:
        with suppress(LimitError):  # with no other bound, the vertices are worth their time
            return _without(system, constraints, point)
    if polytope.overhang <= 0:
        return max(_distance(vertex, point) for vertex in polytope.points)
    return _in_ball(system, constraints, polytope, point)


def _in_floats(
    shapes: vertex_enumeration.PolytopeBatch, unit: Fraction, point: Point
) -> Fraction | None:
    """The bound from the rounded vertices, unless floats place one of them badly or not at all."""
    shape, anchor = vertex_enumeration.polytope_of(shapes, 0), shapes.anchors[0]
    if not np.isfinite(anchor).all():
        return None
    local = numbers.as_floats(x / unit - Fraction(start) for x, start in zip(point, anchor))
    longest = np.linalg.norm(shape.points - local, axis=1).max()
    error_estimate = len(point) * (shape.error + 2.0**-52 * np.abs(local).max())
    if error_estimate < 1e-10 * longest and longest > 1e-100:
        return Fraction(longest + error_estimate) * unit * _SLACK
    return None


def _in_ball(
    system: HalfspaceSystem, constraints: Ints, polytope: ExactPolytope, point: Point
) -> Fraction:
    """The farthest point is a corner, or the point of the sphere that is farthest along a line.

    The line runs from the given point through the ball's centre. If the polytope's last vertex
    along it is outside the ball, then the cell's last point is on the sphere and is the farthest.
    """
    ends = generators._corners_in_ball(polytope)
    # A corner on the sphere is rounded, by far less than 2^-70 of the radius.
    margin = system.radius / 2**70
    at_corner = max((_distance(end, point) + margin for end in ends), default=Fraction(0))
    way = [middle - x for middle, x in zip(system.center, point)]
    last = max(polytope.points, key=lambda vertex: sum(a * x for a, x in zip(way, vertex)))
    if ends and squared_distance(last, system.center) <= system.radius**2:
        return at_corner
    return min(
        _over_sphere(system, constraints, point), max(_distance(v, point) for v in polytope.points)
    )


def _over_sphere(system: HalfspaceSystem, constraints: Ints, point: Point) -> Fraction:
    """In the unit ball |x - y|² <= 1 + |y|² - 2x·y, with equality on the sphere.

    And where rows (c₀, c) are positive, -x·y <= λ·c₀ + |λ·c - y| for any multipliers λ >= 0.
    """
    y = [(x - middle) / system.radius for x, middle in zip(point, system.center)]
    rows = moved(system.rows_of(constraints[len(system.fixed) :]), system.center, system.radius)
    unit = unit_rows(rows, system.dim)
    near = np.flatnonzero(unit[:, 0] < 1)
    weights = _multipliers(unit[near], -np.array([numbers.rounded(x) for x in y]))
    total = [Fraction(0), *(-x for x in y)]
    for row, weight in zip(near[weights > 0], weights[weights > 0]):
        length = numbers.square_root(numbers.ratio(sum(entry**2 for entry in rows[row][1:]), 1))
        total = [x + Fraction(weight) * entry / length for x, entry in zip(total, rows[row])]
    along = total[0] + numbers.square_root(sum((x * x for x in total[1:]), Fraction(0)))
    return system.radius * numbers.square_root(1 + sum(x * x for x in y) + 2 * along)


def _multipliers(rows: Floats, way: Floats) -> Floats:
    """For the greatest way·x over the unit ball where the rows are positive.

    That x is the projection of t·way on the polyhedron, for the t that puts it on the sphere.
    """
    from scipy.optimize import nnls

    if not len(rows) or not way.any():
        return np.zeros(len(rows))
    target, length = np.append(np.zeros(len(way)), 1.0), np.linalg.norm(way)
    low, high, best, lowest = -30.0, 30.0, np.zeros(len(rows)), length
    for _ in range(45):
        t = math.exp((low + high) / 2) / length
        size = 1 + t * length
        # Lawson and Hanson's dual of the shortest step from t·way into the polyhedron.
        system = np.vstack([rows[:, 1:].T, -(rows[:, 0] + t * rows[:, 1:] @ way) / size])
        try:
            dual = nnls(system, target, maxiter=20 * system.size)[0]
        except RuntimeError:
            break
        weights = dual * size / (t * max(1 - system[-1] @ dual, 1e-100))
        rest = np.linalg.norm(way + weights @ rows[:, 1:])
        if weights @ rows[:, 0] + rest < lowest:
            best, lowest = weights, weights @ rows[:, 0] + rest
        low, high = ((low + high) / 2, high) if t * rest < 1 else (low, (low + high) / 2)
    return best


def _without(system: HalfspaceSystem, constraints: Ints, point: Point) -> Fraction:
    """With no vertices: the least of the bounds from the window, its sphere, and 2n LPs."""
    bounds = []
    if box := bounding_box.box_around(system, constraints, chebyshev.inball(system, constraints)):
        corner = tuple(low if x - low > high - x else high for x, low, high in zip(point, *box))
        bounds.append(_distance(point, corner))
    if system.in_ball:
        bounds.append(_over_sphere(system, constraints, point))
    if not bounds:
        raise LimitError("this cell has too many vertices to list, and is too thin for floats")
    return min(bounds)
