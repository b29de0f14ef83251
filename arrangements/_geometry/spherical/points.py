"""Rational points that lie exactly on a sphere, and how far a cell reaches from a point.

A reflection with a whole normal is rational, and takes an axis as near as one likes to any
direction.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._exact.numbers import Point, RealPoint, rounded_down, squared_distance
from arrangements._exact.rows import Row, dot, homogeneous, moved, primitive
from arrangements._geometry.core import cell_queries, chebyshev
from arrangements._geometry.core.feasibility import conflict_in, focused
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem, nearest_to_origin
from arrangements._geometry.measures import farthest_point
from arrangements._geometry.spherical.sectors import sector
from arrangements.errors import LimitError


class _Reflection(NamedTuple):
    """The one in the hyperplane with this normal, which takes sign·e[axis] to its `pole`."""

    normal: tuple[int, ...]
    axis: int
    sign: int

    @staticmethod
    def toward(direction: Sequence[Any], bits: int) -> "_Reflection":
        length = numbers.square_root(sum((x * x for x in direction), Fraction(0)), bits + 4)
        normal = [math.floor(x / length * 2**bits + Fraction(1, 2)) for x in direction]
        axis = max(range(len(normal)), key=lambda k: abs(normal[k]))
        sign = -1 if normal[axis] > 0 else 1
        normal[axis] -= sign * 2**bits
        return _Reflection(primitive(normal), axis, sign)

    def of(self, vector: Row) -> Row:
        """The image, times the normal's squared length."""
        square, along = dot(self.normal, self.normal), 2 * dot(self.normal, vector)
        return tuple(square * x - along * y for x, y in zip(vector, self.normal))

    def pole(self, radius: Fraction) -> Point:
        image = self.of(tuple(self.sign * (k == self.axis) for k in range(len(self.normal))))
        unit = radius / dot(self.normal, self.normal)
        return tuple(unit * x for x in image)


def _on_sphere(direction: RealPoint, rows: list[Row], radius: Fraction, bits: int) -> Point:
    """A point of the sphere at which the rows are positive, as they are in this direction."""
    while True:
        point = _Reflection.toward(direction, bits).pole(radius)
        lifted = homogeneous(point)
        if all(dot(row, lifted) > 0 for row in rows):
            return point
        bits *= 2


def inner_point(system: HalfspaceSystem, constraints: Ints) -> Point:
    """Strictly inside a cell, and exactly on the sphere."""
    if not system.count:
        return (system.sphere_radius, *[Fraction(0)] * (system.dim - 1))
    center = chebyshev.inball(*sector(system, constraints)).center
    return _on_sphere(center, system.rows_of(constraints), system.sphere_radius, 32)


def in_closure(near: Floats, rows: list[Row], inner: Point, radius: Fraction) -> Point:
    """A point of the sphere at which no row is negative, beside a unit vector that is nearly one.

    The rows are all positive at `inner`, which is on the sphere.
    """
    simple = tuple(Fraction(x).limit_denominator(10_000) for x in near.tolist())
    lifted, given = homogeneous(simple), tuple(map(Fraction, near.tolist()))
    is_simple = sum(x * x for x in simple) == 1 and squared_distance(simple, given) < 1e-28
    if is_simple and all(dot(row, lifted) >= 0 for row in rows):
        return tuple(radius * x for x in simple)
    step, _ = nearest_to_origin(moved(rows, given, Fraction(1)), len(given))
    within = tuple(x + y + z / radius / 2**60 for x, y, z in zip(given, step, inner))
    return _on_sphere(within, rows, radius, 80)


def farthest_distance(system: HalfspaceSystem, constraints: Ints, point: Point) -> float:
    """An upper bound, whatever the rounding, on the distance from a point to any of a cell."""
    radius = system.sphere_radius
    if system.dim == 1 and system.count:
        return 0.0 - rounded_down(-abs(point[0] - inner_point(system, constraints)[0]))
    bound = None
    if system.rank == system.dim:
        with suppress(LimitError):
            bound = _within_a_right_angle(system.rows_of(constraints[1:]), point, radius)
    if bound is None:  # the cell's sector reaches no farther than the cell does
        unit = tuple(x / radius for x in point)
        bound = radius * Fraction(
            farthest_point.farthest_distance(*sector(system, constraints), unit)
        )
    return -rounded_down(-bound)


def _within_a_right_angle(rows: list[Row], point: Point, radius: Fraction) -> Fraction | None:
    """The bound from the gnomonic projection about the point, if that takes the cell to a polytope.

    A distance from the middle of the projection is the tangent of an angle.
    """
    mirror, flat = _Reflection.toward(point, 56), []
    for row in rows:
        image = list(mirror.of(row[1:]))
        height = mirror.sign * image.pop(mirror.axis)
        if any(image):
            flat.append(primitive([height, *image]))
        elif height < 0:
            return None
    chart = focused(flat, len(point) - 1, None)
    constraints = chart.positive_constraints()
    chart._warned = True  # these rows are not the caller's
    if conflict_in(chart) or not cell_queries.bounded(chart, CellBatch.single(constraints))[0]:
        return None
    tangent = farthest_point.farthest_distance(chart, constraints, (Fraction(0),) * chart.dim)
    chord = 2 * math.sin(math.atan(tangent) / 2) * (1 + 1e-14)
    aside = squared_distance(point, mirror.pole(radius))
    return radius * Fraction(chord) + (numbers.square_root(aside) if aside else 0)
