"""A cell's vertices, rays and lines, each found exactly and then rounded."""

from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.numbers import Point, as_floats, square_root, squared_distance
from arrangements._exact.rows import Row, dot, primitive, unit_rows
from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.measures.vertex_enumeration import ExactPolytope


def vertices(polytope: ExactPolytope) -> Floats:
    """Without repeats: anticlockwise for a bounded cell of the plane, and otherwise sorted."""
    system = polytope.system
    points = sorted(set(_corners_in_ball(polytope) if system.in_ball else polytope.points))
    if system.dim == 2 and len(points) > 2 and len(polytope.points) == len(polytope.generators):
        (x0, y0), rest = points[0], points[1:]  # the leftmost, from which slopes give the order
        points[1:] = sorted(rest, key=lambda p: (p[0] == x0, (p[1] - y0) / (p[0] - x0 or 1)))
    return np.array([as_floats(point) for point in points]).reshape(-1, system.dim)


def rays(polytope: ExactPolytope) -> Floats:
    directions = sorted({row[1:] for row in polytope.generators if row[0] == 0})
    return _unit_vectors(directions, polytope.system.dim)


def lines(system: HalfspaceSystem) -> Floats:
    """An orthonormal basis, by Gram and Schmidt's process on integers."""
    basis: list[Row] = []
    for line in system.lines:
        for earlier in basis:
            square, overlap = dot(earlier, earlier), dot(line, earlier)
            line = primitive([square * a - overlap * b for a, b in zip(line, earlier)])
        basis.append(line)
    return _unit_vectors(basis, system.dim)


def _unit_vectors(directions: list[Row], dim: int) -> Floats:
    return unit_rows([(0, *direction) for direction in directions], dim)[:, 1:].copy()


def _corners_in_ball(polytope: ExactPolytope) -> list[Point]:
    """The vertices in the closed ball, and the points where edges cross the sphere."""
    center, points = polytope.system.center, polytope.points
    excess = [squared_distance(point, center) - polytope.system.radius**2 for point in points]
    corners = [point for point, beyond in zip(points, excess) if beyond <= 0]
    edges = {
        (points[vertex], points[neighbor]): (excess[vertex], excess[neighbor])
        for vertex, neighbors in enumerate(polytope.neighbors.tolist())
        for neighbor in neighbors
        if excess[vertex] > 0 and points[vertex] != points[neighbor]
    }
    for (start, end), (beyond, beyond_at_end) in edges.items():
        # Along the edge the excess is length·t² - 2·pull·t + beyond. Take where it first vanishes.
        length = squared_distance(start, end)
        pull = (length + beyond - beyond_at_end) / 2
        discriminant = pull * pull - length * beyond
        if beyond_at_end < 0 or (discriminant > 0 and 0 < pull < length):
            share = (pull - square_root(discriminant, _bits_for(discriminant, length))) / length
            corners.append(tuple(a + share * (b - a) for a, b in zip(start, end)))
    return corners


def _bits_for(*sizes: Fraction) -> int:
    """Enough precision for a square root, however much cancels after it."""
    return 80 + sum(size.numerator.bit_length() + size.denominator.bit_length() for size in sizes)
