"""A cell's vertices, rays and lines, each found exactly and then rounded."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.linear import orthogonalized
from arrangements._exact.numbers import Real, RealPoint, as_floats, square_root, squared_distance
from arrangements._exact.rows import Row, distinct, unit_rows
from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.measures.vertex_enumeration import ExactPolytope


class _Crossing(NamedTuple):
    """Where an edge enters the ball: at the share (pull - √discriminant) / length of its way."""

    start: RealPoint
    end: RealPoint
    pull: Real
    discriminant: Real
    length: Real

    def point(self, root: Real) -> RealPoint:
        share = (self.pull - root) / self.length
        return tuple(a + share * (b - a) for a, b in zip(self.start, self.end))

    def exact_point(self) -> RealPoint:
        """Each coordinate takes a root of its own, which is far shorter than a shared one."""
        from arrangements._exact.algebraic.functions import root

        point = []
        for middle, a, b in zip(self.point(Fraction(0)), self.start, self.end):
            away = root(self.discriminant * ((b - a) / self.length) ** 2) if a != b else 0
            point.append(middle - away if b > a else middle + away)
        return tuple(point)


def vertices(polytope: ExactPolytope) -> Floats:
    """Without repeats: anticlockwise for a bounded cell of the plane, and otherwise sorted."""
    points = [as_floats(point) for point in _in_order(polytope)]
    return np.array(points).reshape(-1, polytope.system.dim)


def exact_vertices(polytope: ExactPolytope) -> list[RealPoint]:
    """In the same order. A point on the sphere takes a square root."""
    return [at.exact_point() if at else point for point, at in _in_order(polytope).items()]


def _in_order(polytope: ExactPolytope) -> dict[RealPoint, _Crossing | None]:
    """Each corner, or for one on the sphere a point very near it and how to find it."""
    system = polytope.system
    found = _corners_in_ball(polytope) if system.in_ball else dict.fromkeys(polytope.points)
    points = sorted(found)
    if system.dim == 2 and len(points) > 2 and len(polytope.points) == len(polytope.generators):
        (x0, y0), rest = points[0], points[1:]  # the leftmost, from which slopes give the order
        points[1:] = sorted(rest, key=lambda p: (p[0] == x0, (p[1] - y0) / (p[0] - x0 or 1)))
    return {point: found[point] for point in points}


def rays(polytope: ExactPolytope) -> Floats:
    directions = [row for row in polytope.generators if row[0] == 0]
    # Irrational rows have no least multiple, and opposite rays would make a line.
    different = distinct(directions, polytope.system.dim).rows
    return _unit_vectors(sorted(row[1:] for row in different), polytope.system.dim)


def lines(system: HalfspaceSystem) -> Floats:
    """An orthonormal basis."""
    return _unit_vectors(orthogonalized(system.lines), system.dim)


def _unit_vectors(directions: list[Row], dim: int) -> Floats:
    return unit_rows([(0, *direction) for direction in directions], dim)[:, 1:].copy()


def _corners_in_ball(polytope: ExactPolytope) -> dict[RealPoint, _Crossing | None]:
    """The vertices in the closed ball, and the points where edges cross the sphere."""
    center, points = polytope.system.center, polytope.points
    excess = [squared_distance(point, center) - polytope.system.radius**2 for point in points]
    corners: dict[RealPoint, _Crossing | None]
    corners = {point: None for point, beyond in zip(points, excess) if beyond <= 0}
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
            crossing = _Crossing(start, end, pull, discriminant, length)
            close = square_root(discriminant, _bits_for(discriminant, length))
            corners[crossing.point(close)] = crossing
    return corners


def _bits_for(*sizes: Real) -> int:
    """Enough precision for a square root, however much cancels after it."""
    parts = (part for size in sizes for part in size.as_integer_ratio())
    return 80 + sum(abs(part.bit_length()) for part in parts)
