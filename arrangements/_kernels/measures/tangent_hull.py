"""A polytope around a cell that a ball cuts, which tangent planes bring ever closer to it.

Coordinates are taken from the ball's centre. `cutting_planes` says what the discounts are for.
"""

from typing import Any, NamedTuple

import numpy as np

from arrangements._arrays import Ints, Reals
from arrangements._kernels.arithmetic.linalg import (
    add_multiple,
    assign,
    inner,
    invert,
    square_of,
    value_at,
)
from arrangements._kernels.compiler import formula
from arrangements._kernels.enumeration.clipping import cut
from arrangements._kernels.measures.vertex_enumeration import (
    CellPolytope,
)
from arrangements._kernels.runtime.primitives import root


class Hull(NamedTuple):
    """A polytope around the cell."""

    bases: Ints
    neighbors: Ints
    points: Reals
    reaches: Reals  # for an outer vertex, a bound on its discounted squared distance to any point
    rows: Reals  # the cell's, then the tangent planes
    error: Any
    work: Ints  # (1,): the operations that are left to spend on the cell


@formula
def centered_hull(shape: CellPolytope, work: int) -> Hull:
    points, rows = shape.points.copy(), shape.rows.copy()
    reaches = np.zeros(len(points), points.dtype)
    for vertex in range(len(points)):
        add_multiple(points[vertex], -1, shape.center)
        reaches[vertex] = -1
    for row in range(1, len(rows)):
        rows[row, 0] = value_at(shape.rows, row, shape.center)
    error = shape.error + 8 * shape.roundoff * shape.radius
    left = np.zeros(1, np.int64)
    left[0] = work
    return Hull(shape.bases, shape.neighbors, points, reaches, rows, error, left)


@formula
def discount_of(point: Reals, radius: Any) -> Any:
    return max(inner(point, point) - radius * radius, radius - radius)


@formula
def span_in_ball(start: Reals, way: Reals, radius: Any) -> tuple[Any, Any]:
    """The range of t for which start + t·way is in the ball; the two are equal if there is none."""
    speed = inner(way, way)
    if not speed > 0:
        return speed, speed
    middle = -inner(start, way) / speed
    gap = radius * radius
    for k in range(len(start)):
        gap -= square_of(start[k] + middle * way[k])
    return middle - root(gap / speed), middle + root(gap / speed)


@formula
def corners_of(hull: Hull, radius: Any) -> Reals:
    """The vertices in the ball, and the points where edges enter it."""
    points, dim = hull.points, hull.points.shape[1]
    found, way = np.zeros((len(points) * dim, dim), points.dtype), np.zeros(dim, points.dtype)
    count = 0
    for vertex in range(len(points)):
        if discount_of(points[vertex], radius) == 0:
            assign(found[count], points[vertex])
            count += 1
            continue
        for neighbor in hull.neighbors[vertex]:
            assign(way, points[neighbor])
            add_multiple(way, -1, points[vertex])
            enter, leave = span_in_ball(points[vertex], way, radius)
            if discount_of(points[neighbor], radius) == 0 or (
                enter < leave and leave > 0 and enter < 1
            ):
                assign(found[count], points[vertex])
                add_multiple(found[count], max(0 * enter, min(enter, 1 + 0 * enter)), way)
                count += 1
    return found[:count]


@formula
def generators_of(hull: Hull, corners: Reals, radius: Any) -> tuple[Reals, Reals]:
    """The hull's vertices and then the corners, with their discounts."""
    vertices = len(hull.points)
    points = np.zeros((vertices + len(corners), corners.shape[1]), corners.dtype)
    discounts = np.zeros(len(points), corners.dtype)
    for index in range(len(points)):
        assign(points[index], hull.points[index] if index < vertices else corners[index - vertices])
        discounts[index] = discount_of(points[index], radius) if index < vertices else 0 * radius
    return points, discounts


@formula
def trimmed_hull(shape: CellPolytope, hull: Hull, aim: Reals) -> Hull:
    """The hull cut by the plane tangent to the sphere in the direction of a point.

    The plane is moved outward until it is clear of every vertex, so that rounding decides nothing.
    If the work runs out, the hull is returned as it is.
    """
    vertices, dim = hull.points.shape
    rows = np.zeros((len(hull.rows) + 1, dim + 1), aim.dtype)
    for row in range(len(hull.rows)):
        assign(rows[row], hull.rows[row])
    tangent, clearance = len(hull.rows), 2 * dim * hull.error
    add_multiple(rows[tangent, 1:], -1 / root(inner(aim, aim)), aim)
    rows[tangent, 0] = shape.radius + clearance
    marks, vertex = np.zeros(vertices, np.int64), 0
    while vertex < vertices:
        value = value_at(rows, tangent, hull.points[vertex])
        marks[vertex] = 0 if value > 0 else -1
        vertex += 1
        if abs(value) <= clearance:
            rows[tangent, 0] += 3 * clearance
            hull.work[0] -= vertex * dim
            vertex = 0
            if hull.work[0] <= 0:
                return hull
    room = vertices
    for vertex in range(vertices):
        room += 1 if marks[vertex] == 0 else dim
        hull.work[0] -= 30 * dim
        for neighbor in hull.neighbors[vertex]:
            if marks[vertex] < marks[neighbor]:  # the edge gets a vertex
                hull.work[0] -= 4 * dim * dim * (dim + 4)
    if hull.work[0] <= 0:
        return hull
    bases, neighbors = np.zeros((room, dim), np.int64), np.zeros((room, dim), np.int64)
    for vertex in range(vertices):
        assign(bases[vertex], hull.bases[vertex])
        assign(neighbors[vertex], hull.neighbors[vertex])
    first_made, end = cut(bases, neighbors, marks, 0, vertices, tangent, vertices)
    bases, neighbors = bases[vertices:end], neighbors[vertices:end]
    points, reaches = np.zeros((len(bases), dim), aim.dtype), np.zeros(len(bases), aim.dtype)
    for vertex in range(vertices):
        if marks[vertex] >= 0:
            assign(points[marks[vertex] - vertices], hull.points[vertex])
            reaches[marks[vertex] - vertices] = hull.reaches[vertex]
    error = hull.error
    for vertex in range(len(bases)):
        for k in range(dim):
            neighbors[vertex, k] -= vertices
        if vertex >= first_made - vertices:
            gain = _meet(rows, bases[vertex], points[vertex])
            error = max(error, gain * 4 * dim * shape.roundoff * shape.radius)
            reaches[vertex] = -1
    return Hull(bases, neighbors, points, reaches, rows, error, hull.work)


@formula
def _meet(rows: Reals, basis: Ints, point: Reals) -> Any:
    """Set the point where n rows meet, and return how much it magnifies their errors."""
    dim = len(basis)
    matrix, inverse = np.zeros((dim, dim), rows.dtype), np.zeros((dim, dim), rows.dtype)
    values = np.zeros(dim, rows.dtype)
    for i in range(dim):
        assign(matrix[i], rows[basis[i], 1:])
    gain = invert(matrix, inverse)[1]
    for _ in range(2):
        for i in range(dim):
            values[i] = value_at(rows, basis[i], point)
        for k in range(dim):
            point[k] -= inner(inverse[k], values)
    return gain
