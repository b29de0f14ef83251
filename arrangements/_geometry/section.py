"""The exact restriction of rows and windows to a plane."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._exact import numbers
from arrangements._exact.numbers import Point, Real, RealPoint, squared_distance
from arrangements._exact.rows import Row
from arrangements._geometry.arrangement import window_as_cell
from arrangements._geometry.core.polytope import Polytope
from arrangements._geometry.core.windows import Ball, Window
from arrangements.errors import InputError

_MISSES = "the plane misses the window; pass through= a point inside it"


class Plane:
    """The points origin + s·axes[0] + t·axes[1]. All three vectors are exactly orthogonal."""

    def __init__(self, point: RealPoint, directions: Any) -> None:
        dim = len(point)
        given, width = numbers.real_matrix(
            np.eye(2, dim) if directions is None else directions, "directions"
        )
        if (len(given), width) != (2, dim):
            raise InputError(f"directions must have shape (2, {dim}), not {len(given), width}")
        first, second = given
        if not any(first) or not any(second := _across(second, first)):
            raise InputError("directions must span a plane, but they are parallel or zero")
        self.origin = _across(_across(point, first), second)
        self.axes = [_unit(first), _unit(second)]

    def restrict(self, row: Row) -> RealPoint:
        """The function c0 + c·x in terms of s and t."""
        return row[0] + _dot(row[1:], self.origin), *(_dot(row[1:], axis) for axis in self.axes)

    def window(self, window: Window | None) -> Window | None:
        dim = len(self.origin)
        if ball := window._curved_wall(dim) if window else None:
            center = ball.center
            foot = _across(_across(center, self.axes[0]), self.axes[1])
            square = ball.radius**2 - squared_distance(foot, self.origin)
            if square <= 0:
                raise InputError(_MISSES)
            middle = (_dot(center, x) / _dot(x, x) for x in self.axes)
            return Ball(_root(square), [numbers.approximation(x, 160) for x in middle])
        walls = [self.restrict(wall) for wall in window._walls(dim)] if window else []
        if any(wall[0] <= 0 for wall in walls if not any(wall[1:])):
            raise InputError(_MISSES)
        if not (walls := [_rational_wall(wall) for wall in walls if any(wall[1:])]):
            return None
        try:
            return Polytope([(-s, -t) for _, s, t in walls], [wall[0] for wall in walls])
        except InputError:
            raise InputError(_MISSES) from None


def middle_of(window: Window | None, dim: int) -> Point:
    """The centre of the window if it has one, else a point inside it."""
    if window is None:
        return (Fraction(0),) * dim
    box = window._bounding_box(dim)
    return box.middle if box else window_as_cell(window, dim).exact_point


def _rational_wall(wall: RealPoint) -> RealPoint:
    """An irrational one moves a little inward, lest a row along it cut off a sliver outside."""
    if numbers.is_rational([wall]):
        return wall
    constant, s, t = (numbers.approximation(x, 160) for x in wall)
    return constant - (abs(constant) + abs(s) + abs(t)) / 2**80, s, t


def _dot(first: Sequence[int | Real], second: RealPoint) -> Real:
    return sum((a * b for a, b in zip(first, second) if b), Fraction(0))


def _across(vector: RealPoint, way: RealPoint) -> RealPoint:
    """The part of a vector at right angles to a direction."""
    share = _dot(vector, way) / _dot(way, way)
    return tuple(a - share * b for a, b in zip(vector, way))


def _unit(vector: RealPoint) -> RealPoint:
    length = _root(_dot(vector, vector))
    return tuple(x / length for x in vector)


def _root(square: Real) -> Fraction:
    """Exact whenever the root is rational."""
    if not isinstance(square, Fraction):
        return numbers.square_root(square)
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root * root == square else numbers.square_root(square)
