"""Cheap cells in low dimensions: the tree of splits, pruned by what each piece already costs.

A piece carries its vertices, so it knows every row that does not cross it. The weight of those that
have it on their - side is a lower bound for all the cells within.
"""

import math
from typing import NamedTuple

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.predicates import PredicateData, determinant_error, dot
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.enumeration.clipping import Vertices, build, clip, place
from arrangements._kernels.lp.ball_intersection import (
    MEETS,
    MISSES,
    Sphere,
    meets_ball,
    surely_inside,
)
from arrangements._kernels.nearest.state import (
    FINISHED,
    FOUND,
    MAYBE_FOUND,
    OUT_OF_SPACE,
    PAUSED,
    SearchState,
)

# A frame is a piece: its ranges of vertices and of crossing rows, its cost so far, whether it may
# reach outside a ball, and how many of its halves have been begun.
FIRST, END, FIRST_ROW, END_ROW, COST, OVERHANGS, HALVES = range(7)
FRAME = 7
# The counters: frames on the stack, and roots begun. A root is a choice of sides for the leading
# rows, without which a piece of an unbounded window has no vertices.
DEPTH, ROOTS = range(2)
COUNTERS = 2
CANDIDATES = 24  # for each split. They are a random sample, since the rows are shuffled.


class Stack(NamedTuple):
    frames: Ints  # (m + 2, FRAME)
    crossing: Ints  # each frame's crossing rows, the one that splits it first
    reaches: Floats  # scratch, (CANDIDATES, 2): how far the piece extends on each side of a row
    start: Ints  # independent rows, as `build` takes them
    leading: int  # how many of those are hyperplanes. They come first in the order.


@kernel
def advance(
    table: PredicateData,
    sphere: Sphere,
    state: SearchState,
    vertices: Vertices,
    stack: Stack,
    cutoff: int,
    budget: int,
) -> int:
    """Carry a search on, for about `budget` tests of a vertex against a row."""
    frames, crossing, counters = stack.frames, stack.crossing, state.counters
    while budget > 0:
        depth = counters[DEPTH]
        piece, length = frames[depth], state.fixed + stack.leading + depth
        if depth == 0:
            if counters[ROOTS] == 1 << stack.leading:
                return FINISHED
            if not _make_root(table, sphere, state, vertices, stack):
                return OUT_OF_SPACE
            rows = state.order
        else:
            parent = frames[depth - 1]
            rows = crossing[parent[FIRST_ROW] : parent[END_ROW]]
            cost = parent[COST] + parent[HALVES] * state.weights[rows[0]]
            if parent[HALVES] == 2 or cost >= cutoff:
                counters[DEPTH] -= 1
                continue
            needed = parent[END] + (parent[END] - parent[FIRST]) * len(stack.start)
            if needed > len(vertices.turns) or parent[END_ROW] + len(rows) > len(crossing):
                return OUT_OF_SPACE
            state.constraints[length - 1] = 2 * rows[0] + parent[HALVES]
            _make_half(table, state, vertices, parent, piece, state.constraints[length - 1])
            rows = rows[1:]
        budget -= (piece[END] - piece[FIRST]) * (len(rows) + CANDIDATES)
        if not _charge(table, state, vertices, rows, piece, crossing, cutoff):
            continue
        verdict = _in_window(table, sphere, vertices, piece, state.constraints[:length])
        if verdict == MISSES:
            continue
        if piece[END_ROW] == piece[FIRST_ROW]:
            return FOUND if verdict == MEETS else MAYBE_FOUND
        _choose_split(table, state, vertices, stack, piece, cutoff)
        piece[HALVES] = 0
        counters[DEPTH] += 1
    return PAUSED


@step
def _make_root(
    table: PredicateData, sphere: Sphere, state: SearchState, vertices: Vertices, stack: Stack
) -> bool:
    """Put the next root in the first frame, unless the pool is too small."""
    root, sides = stack.frames[0], state.counters[ROOTS]
    for k in range(stack.leading):
        state.constraints[state.fixed + k] = 2 * state.order[k] + (sides >> k & 1)
    constraints = state.constraints[: state.fixed + stack.leading]
    root[FIRST], root[END] = build(table, vertices, stack.start, constraints)
    root[FIRST_ROW], root[COST], root[OVERHANGS] = 0, 0, len(sphere.halfspaces) > 0
    state.counters[ROOTS] += root[END] > 0
    return root[END] > 0


@inline
def _make_half(
    table: PredicateData,
    state: SearchState,
    vertices: Vertices,
    parent: Ints,
    half: Ints,
    halfspace: int,
) -> None:
    half[FIRST], half[FIRST_ROW], half[OVERHANGS] = parent[END], parent[END_ROW], parent[OVERHANGS]
    half[END] = clip(table, vertices, parent[FIRST], parent[END], halfspace, parent[END])
    half[COST] = parent[COST] + (halfspace & 1) * state.weights[halfspace >> 1]
    state.signs[halfspace >> 1] = -1 if halfspace & 1 else 1
    parent[HALVES] += 1


@step
def _charge(
    table: PredicateData,
    state: SearchState,
    vertices: Vertices,
    rows: Ints,
    piece: Ints,
    crossing: Ints,
    cutoff: int,
) -> bool:
    """Hand a piece the rows that cross it and charge it for the others, while it stays cheap."""
    first, end, kept, cost = piece[FIRST], piece[END], piece[FIRST_ROW], piece[COST]
    for row in rows:
        sign = place(table, vertices, first, end, 2 * row)
        state.signs[row], crossing[kept] = sign, row
        kept += sign == 0
        cost += (sign < 0) * state.weights[row]
        if cost >= cutoff:
            break
    piece[END_ROW], piece[COST] = kept, cost
    return cost < cutoff


@step
def _in_window(
    table: PredicateData, sphere: Sphere, vertices: Vertices, piece: Ints, constraints: Ints
) -> int:
    if not piece[OVERHANGS]:
        return MEETS
    error, inside = determinant_error(table.halfspaces.shape[1]), 0
    for vertex in range(piece[FIRST], piece[END]):
        inside += surely_inside(sphere, vertices.points[vertex], error)
    piece[OVERHANGS] = inside < piece[END] - piece[FIRST]
    return MEETS if inside else meets_ball(sphere, constraints)


@step
def _choose_split(
    table: PredicateData,
    state: SearchState,
    vertices: Vertices,
    stack: Stack,
    piece: Ints,
    cutoff: int,
) -> None:
    """Move to the front the candidate that cuts deepest, since few rows cross a round piece.

    One that is too heavy to contradict makes no branch, and is judged by what it cuts off. The
    choice affects only the speed.
    """
    rows, reaches, points = stack.crossing[piece[FIRST_ROW] :], stack.reaches, vertices.points
    count = min(CANDIDATES, piece[END_ROW] - piece[FIRST_ROW])
    for k in range(count):
        reaches[k, 0] = reaches[k, 1] = 0.0
    for vertex in range(piece[FIRST], piece[END]):
        scale = 1 / math.sqrt(dot(points, vertex, points, vertex) + 1e-300)
        for k in range(count):
            value = scale * dot(table.halfspaces, 2 * rows[k], points, vertex)
            reaches[k, 0] += max(value, 0.0)
            reaches[k, 1] += max(-value, 0.0)
    best, deepest = 0, 0.0
    for k in range(count):
        is_forced = piece[COST] + state.weights[rows[k]] >= cutoff
        depth = 2 * reaches[k, 1] if is_forced else min(reaches[k, 0], reaches[k, 1])
        if depth > deepest:
            best, deepest = k, depth
    rows[0], rows[best] = rows[best], rows[0]
