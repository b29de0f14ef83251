"""Convex pieces that carry their vertices, and cutting one by a half-space.

A vertex that lies on a cut counts as outside it, as if the cut were moved inward by less than
anything else. So every piece is simple: a vertex lies on just n half-spaces, its basis, and has n
neighbours. A true vertex may appear several times, but each half-space in a basis is a true facet.
"""

from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.predicates import (
    PredicateData,
    cross,
    determinant_error,
    dot,
    settle,
)
from arrangements._kernels.compiler import inline, step


class Vertices(NamedTuple):
    """A pool of vertices, in which a piece is a range."""

    bases: Ints  # (capacity, n): the half-spaces that meet there
    neighbors: Ints  # (capacity, n): the vertex reached by leaving each of them
    points: Floats  # (capacity, n + 1): the cofactors of the basis, times the turn
    turns: Ints  # (capacity,): the sign that makes the cofactors point into the piece
    marks: Ints  # scratch, (capacity,)
    minors: Floats  # scratch, (2^(n+1),)


def pool(capacity: int, dim: int) -> Vertices:
    return Vertices(
        np.empty((capacity, dim), dtype=np.int64),
        np.empty((capacity, dim), dtype=np.int64),
        np.empty((capacity, dim + 1)),
        np.empty(capacity, dtype=np.int64),
        np.empty(capacity, dtype=np.int64),
        np.empty(2 << dim),
    )


@inline
def side_of(table: PredicateData, vertices: Vertices, vertex: int, halfspace: int) -> int:
    """+1 if a vertex is inside a half-space, -1 if outside, 0 if on its hyperplane: exactly."""
    value = dot(table.halfspaces, halfspace, vertices.points, vertex)
    if abs(value) > determinant_error(table.halfspaces.shape[1]):
        return 1 if value > 0 else -1
    turn = vertices.turns[vertex]
    return turn * settle(table, vertices.bases[vertex], halfspace, turn * value, vertices.minors)


@inline
def position(entries: Ints, vertex: int, wanted: int) -> int:
    """Where a value stands in one vertex's row of `bases` or `neighbors`."""
    found = 0
    for k in range(1, entries.shape[1]):
        found = k if entries[vertex, k] == wanted else found
    return found


@inline
def cut(
    bases: Ints, neighbors: Ints, marks: Ints, first: int, end: int, halfspace: int, target: int
) -> tuple[int, int]:
    """Write from `target` on what is left of a piece when only its marked vertices are kept.

    A kept vertex has a mark of 0 or more, which becomes its new index. The kept come first; the
    result is the range of the vertices that the cut made. There is room for n + 1 times the piece.
    """
    dim = bases.shape[1]
    made = target
    for vertex in range(first, end):
        if marks[vertex] >= 0:
            marks[vertex] = made
            made += 1
    first_made = made
    for vertex in range(first, end):
        copy = marks[vertex]
        if copy < 0:
            continue
        for edge in range(dim):
            bases[copy, edge] = bases[vertex, edge]
            neighbors[copy, edge] = marks[neighbors[vertex, edge]]
            if neighbors[copy, edge] < 0:
                for k in range(dim):
                    bases[made, k] = bases[vertex, k]
                    neighbors[made, k] = -1
                bases[made, edge] = halfspace
                neighbors[made, edge], neighbors[copy, edge] = copy, made
                made += 1
    for vertex in range(first_made, made):
        for edge in range(dim):
            if neighbors[vertex, edge] < 0:
                _link(bases, neighbors, vertex, edge, halfspace, first_made)
    return first_made, made


@inline
def _link(
    bases: Ints, neighbors: Ints, vertex: int, edge: int, halfspace: int, first_made: int
) -> None:
    """Join a new vertex to its neighbour on the cut, by walking round the polygon they share."""
    at, leave, other = vertex, halfspace, bases[vertex, edge]
    while True:
        ahead = neighbors[at, position(bases, at, leave)]
        if ahead >= first_made:
            neighbors[vertex, edge] = ahead
            neighbors[ahead, position(bases, ahead, other)] = vertex
            return
        at, leave, other = ahead, other, bases[ahead, position(neighbors, ahead, at)]


@step
def clip(
    table: PredicateData, vertices: Vertices, first: int, end: int, halfspace: int, target: int
) -> int:
    """Write from `target` on the part of a piece inside a half-space that crosses it.

    Returns the end of the new piece.
    """
    bases, neighbors, points, turns, marks, minors = vertices
    for vertex in range(first, end):
        marks[vertex] = side_of(table, vertices, vertex, halfspace) - 1
    first_made, new_end = cut(bases, neighbors, marks, first, end, halfspace, target)
    for vertex in range(first, end):
        if marks[vertex] >= 0:
            turns[marks[vertex]] = turns[vertex]
            for k in range(points.shape[1]):
                points[marks[vertex], k] = points[vertex, k]
    for vertex in range(first_made, new_end):
        # Its basis is a kept neighbour's with one exchange, which reverses the determinant.
        turns[vertex] = -turns[neighbors[vertex, position(bases, vertex, halfspace)]]
        cross(table.halfspaces, bases[vertex], turns[vertex], minors, points[vertex])
    return new_end


@inline
def place(table: PredicateData, vertices: Vertices, first: int, end: int, halfspace: int) -> int:
    """+1 if a piece is inside a half-space, -1 if it is outside, 0 if the hyperplane crosses it."""
    lowest, highest = 1.0, -1.0
    for vertex in range(first, end):
        value = dot(table.halfspaces, halfspace, vertices.points, vertex)
        lowest = value if value < lowest else lowest
        highest = value if value > highest else highest
    error = determinant_error(table.halfspaces.shape[1])
    if abs(lowest) > error and abs(highest) > error:
        return int(lowest > 0) - int(highest < 0)
    return _place_exactly(table, vertices, first, end, halfspace)


@step
def _place_exactly(
    table: PredicateData, vertices: Vertices, first: int, end: int, halfspace: int
) -> int:
    seen = 0
    for vertex in range(first, end):
        sign = side_of(table, vertices, vertex, halfspace)
        if sign * seen < 0:
            return 0
        seen = sign or seen
    return seen


@step
def build(
    table: PredicateData, vertices: Vertices, start: Ints, halfspaces: Ints
) -> tuple[int, int]:
    """The range of the piece inside some half-spaces, which must have an interior.

    `start` holds n + 1 independent rows, each of which has a side among `halfspaces`. The range is
    empty if the pool is too small.
    """
    first, end, half = 0, len(start), len(vertices.turns) // 2
    for k in range(len(start)):
        facing = 2 * start[k]
        for halfspace in halfspaces:
            facing = halfspace if halfspace >> 1 == start[k] else facing
        vertices.marks[k] = facing
    _simplex(table, vertices, vertices.marks[:end])
    for halfspace in halfspaces:
        if place(table, vertices, first, end, halfspace) == 0:
            if (end - first) * len(start) > half:
                return 0, 0
            target = half - first
            first, end = target, clip(table, vertices, first, end, halfspace, target)
    return first, end


@inline
def _simplex(table: PredicateData, vertices: Vertices, facets: Ints) -> None:
    """Start the pool with the piece that n + 1 independent half-spaces bound."""
    for vertex in range(len(facets)):
        for edge in range(len(facets) - 1):
            other = edge + (edge >= vertex)
            vertices.bases[vertex, edge], vertices.neighbors[vertex, edge] = facets[other], other
        vertices.turns[vertex] = 1
        cross(table.halfspaces, vertices.bases[vertex], 1, vertices.minors, vertices.points[vertex])
        vertices.turns[vertex] = side_of(table, vertices, vertex, facets[vertex])
        for k in range(len(facets)):
            vertices.points[vertex, k] *= vertices.turns[vertex]
