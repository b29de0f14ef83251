"""Bounds on the size of a bounded cell that need none of its vertices."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._arrays import Ints
from arrangements._exact.numbers import Point, ratio, square_root, squared_distance
from arrangements._exact.rows import Row, approximated, dot, moved, unit_rows
from arrangements._geometry.core.chebyshev import Inball
from arrangements._geometry.core.halfspaces import HalfspaceSystem

_SLACK = 1 + Fraction(1, 10**13)  # covers a few roundings of a length


def box_around(
    system: HalfspaceSystem, constraints: Ints, ball: Inball
) -> tuple[Point, Point] | None:
    """The lowest and highest corner of a box that holds the cell, if there is one to prove."""
    boxes = [box] if (box := _by_programs(system, constraints, ball)) else []
    if system.box:
        boxes.append(system.box)
    if not boxes:
        return None
    lows, highs = zip(*boxes)
    return tuple(map(max, zip(*lows))), tuple(map(min, zip(*highs)))


def _by_programs(
    system: HalfspaceSystem, constraints: Ints, ball: Inball
) -> tuple[Point, Point] | None:
    """From a point inside, u·x <= λ·c₀ + |u + λ·c|·|x| for each axis u and any λ >= 0.

    The second term is an LP's residual, and tiny.
    """
    from scipy.optimize import linprog

    dim, (inner, unit) = system.dim, ball
    assert unit is not None
    rows = unit_rows(moved(system.rows_of(constraints[1:]), inner, unit), dim)
    rows = rows[rows[:, 0] < 1e15]  # to leave a row out only enlarges the cell
    extents, residual, rounding = np.empty((2, dim)), 0.0, (len(rows) + dim + 4) * 2.0**-52
    for index, axis in enumerate(np.vstack([np.eye(dim), -np.eye(dim)])):
        solved = linprog(rows[:, 0], A_eq=rows[:, 1:].T, b_eq=-axis)
        if solved.status != 0:
            return None
        weights = np.maximum(solved.x, 0)
        extents.flat[index] = weights @ rows[:, 0] * (1 + rounding)
        left = np.linalg.norm(axis + weights @ rows[:, 1:])
        residual = max(residual, math.sqrt(dim) * (left + rounding * dim * (1 + weights.sum())))
    if residual > 0.5:
        return None
    spill = Fraction(residual * np.linalg.norm(extents.max(axis=0)) / (1 - residual))
    highest, lowest = (
        tuple(x + sign * unit * _SLACK * (Fraction(way) + spill) for x, way in zip(inner, ways))
        for sign, ways in zip((1, -1), extents)
    )
    return lowest, highest


def long_chord(system: HalfspaceSystem, constraints: Ints, inner: Point) -> tuple[Point, Point]:
    """Two points of the closure, exactly: the longest of a few chords through a point inside."""
    rows = moved(system.rows_of(constraints[1:]), inner, Fraction(1))
    # The rows that are near, each over its distance, have least to say along the cell's length.
    close = [approximated(row, 80)[0] for row in rows]
    nearest = max(Fraction(max(map(abs, row[1:])), row[0]) for row in close)
    slopes = np.array([[float(Fraction(x, row[0]) / nearest) for x in row[1:]] for row in close])
    ways = np.vstack([np.linalg.svd(slopes, full_matrices=False)[2], np.eye(system.dim)])
    chords = [
        (_exit(system, rows, inner, back), _exit(system, rows, inner, forth))
        for back, forth in zip(*(np.rint(sign * ways * 2**60).tolist() for sign in (-1, 1)))
    ]
    return max(chords, key=lambda chord: squared_distance(*chord))


def _exit(system: HalfspaceSystem, rows: list[Row], inner: Point, direction: list[float]) -> Point:
    """Where a ray leaves the cell; at the sphere, just short of it. The rows are about `inner`."""
    way = tuple(map(int, direction))
    stops: list[Any] = [ratio(-row[0], slope) for row in rows if (slope := dot(row[1:], way)) < 0]
    if system.in_ball:
        room = system.radius**2 - squared_distance(inner, system.center)
        outward = sum((x - c) * step for x, c, step in zip(inner, system.center, way))
        root = square_root(outward**2 + dot(way, way) * room)  # rounded up, so the stop is short
        stops.append(room / (outward + root))
    return tuple(x + min(stops) * step for x, step in zip(inner, way))
