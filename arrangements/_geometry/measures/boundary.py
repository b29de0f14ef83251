"""Whether a cell's closure meets the boundary of its window."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from arrangements._arrays import Bools, Floats, Ints
from arrangements._exact.numbers import Point, square_root, squared_distance
from arrangements._exact.rows import Row, moved, row_of, unit_rows
from arrangements._geometry.core import cell_queries
from arrangements._geometry.core.chebyshev import inball
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.core.windows import Box
from arrangements._geometry.measures.vertex_enumeration import MAX_DIM, ExactPolytope, batches
from arrangements._kernels.measures import vertex_enumeration
from arrangements._kernels.measures.vertex_enumeration import PolytopeBatch
from arrangements.errors import LimitError


def touch_window(system: HalfspaceSystem, batch: CellBatch) -> Bools:
    return (
        reach_sphere(system, batch) >= 0
        if system.in_ball
        else cell_queries.touch_walls(system, batch)
    )


def reach_sphere(system: HalfspaceSystem, batch: CellBatch) -> Ints:
    """+1 where the ball cuts a cell, 0 where a vertex just reaches the sphere, and else -1."""
    if system.dim > MAX_DIM:
        return np.array([_without_vertices(system, batch.of(i)) for i in range(batch.size)])
    reaches = np.full(batch.size, -1)
    for first, shapes in batches(system, batch):
        for cell in np.flatnonzero(shapes.kinds == vertex_enumeration.CURVED).tolist():
            polytope = ExactPolytope(system, batch.of(first + cell), shapes, cell)
            reaches[first + cell] = overhangs(polytope, shapes, cell)
    return reaches


def overhangs(polytope: ExactPolytope, shapes: PolytopeBatch, cell: int) -> int:
    """`polytope.overhang`, exactly, but placing only the vertices that floats leave in doubt."""
    if shapes.kinds[cell] == vertex_enumeration.WHOLE:
        return -1
    shape = vertex_enumeration.polytope_of(shapes, cell)
    with np.errstate(all="ignore"):
        excess = np.linalg.norm(shape.points - shape.center, axis=1) - shape.radius
    margin = 1e-9 * shape.radius + 1000 * shape.error
    if (excess > margin).any():
        return 1
    farthest_first = np.argsort(-excess, kind="stable")
    return polytope.overhang_among(farthest_first[~(excess[farthest_first] < -margin)].tolist())


def _without_vertices(system: HalfspaceSystem, constraints: Ints) -> int:
    """Finding the farthest vertex is NP-hard, but most cells are clearly inside or clearly cut.

    Floats suggest a box that holds the cell, or a plane that it crosses outside the ball, and an
    exact LP confirms it.
    """
    if cell_queries.touch_walls(system, CellBatch.single(constraints))[0]:
        return 1
    rows, inner = (
        system.rows_of(constraints[len(system.fixed) :]),
        inball(system, constraints).center,
    )
    room = system.radius - square_root(squared_distance(inner, system.center))
    half = room / square_root(Fraction(system.dim))
    if half > 0 and _within(rows, inner, [half] * system.dim, inner):
        return -1
    extents = np.zeros(system.dim)
    for vertex in _far_vertices(system, rows, inner):
        if np.linalg.norm(vertex) > 1 and _passes_tangent(system, rows, inner, vertex):
            return 1
        extents = np.maximum(extents, np.abs(vertex))
    halves = [Fraction(extent + 1e-6) * system.radius for extent in extents]
    if sum(x * x for x in halves) < system.radius**2 and _within(
        rows, system.center, halves, inner
    ):
        return -1
    raise LimitError(
        "this cell comes near the sphere, and to tell whether it touches takes its vertices, which "
        f"are limited to {MAX_DIM} dimensions"
    )


def _far_vertices(system: HalfspaceSystem, rows: list[Row], inner: Point) -> Iterator[Floats]:
    """In radii from the centre: the extreme vertices outward and along each axis, and beyond."""
    from scipy.optimize import linprog

    unit = unit_rows(moved(rows, system.center, system.radius), system.dim)
    offsets = np.minimum(unit[:, 0], 4 * system.dim)
    outward = [float((x - c) / system.radius) for x, c in zip(inner, system.center)]
    for direction in np.vstack([outward, np.eye(system.dim), -np.eye(system.dim)]):
        for _ in range(2):
            direction = linprog(-direction, -unit[:, 1:], offsets, bounds=(-2, 2)).x
            if direction is None:
                break
            yield direction


def _within(rows: list[Row], middle: Point, halves: list[Fraction], inner: Point) -> bool:
    """Whether a cell, which holds the point `inner`, lies with its closure in an open box."""
    if any(abs(x - y) >= half for x, y, half in zip(inner, middle, halves)):
        return False
    box = Box(*([x + sign * half for x, half in zip(middle, halves)] for sign in (-1, 1)))
    boxed = HalfspaceSystem(rows, len(middle), box, focus=inner)
    return not cell_queries.touch_walls(boxed, CellBatch.single(boxed.positive_constraints()))[0]


def _passes_tangent(
    system: HalfspaceSystem, rows: list[Row], inner: Point, direction: Floats
) -> bool:
    normal = tuple(map(Fraction, direction))
    level = system.radius * square_root(sum((x * x for x in normal), Fraction(0)))
    beyond, _ = row_of(normal, level + sum(a * x for a, x in zip(normal, system.center)))
    outside = HalfspaceSystem([*rows, beyond], system.dim, None, focus=inner)
    return cell_queries.obstacle(outside, outside.positive_constraints()) is None
