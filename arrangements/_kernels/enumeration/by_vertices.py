"""Listing cells in low dimensions, where each piece carries its vertices and its crossing rows."""

from typing import NamedTuple

from arrangements._arrays import Ints
from arrangements._kernels.arithmetic.predicates import Table, determinant_error, dot
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.enumeration.clipping import Vertices, build, clip, place
from arrangements._kernels.enumeration.traversal import (
    ASKING,
    CRAMPED,
    DEPTH,
    FINISHED,
    LENGTH,
    PAUSED,
    Walk,
    forget_rulings,
    has_room,
    write_cell,
    write_split,
)
from arrangements._kernels.lp.ball_intersection import (
    MEETS,
    MISSES,
    UNSURE,
    Sphere,
    meets_ball,
    surely_inside,
)

# A frame is a piece: its ranges of vertices and of crossing rows, the length of its trail, whether
# it may reach outside a ball, and the halves still to be visited.
FIRST, END, FIRST_ROW, END_ROW, TRAIL, OVERHANGS, PENDING = range(7)
FRAME = 7
# PENDING has a bit for each half, and one that says that both count, so that the cut is a split.
PLUS, MINUS, SPLIT, UNDECIDED = 1, 2, 4, 8


class Stack(NamedTuple):
    frames: Ints  # (depth, FRAME)
    crossing: Ints  # each frame's crossing rows, in the walk's order


@kernel
def advance(
    table: Table,
    sphere: Sphere,
    start: Ints,
    walk: Walk,
    vertices: Vertices,
    stack: Stack,
    budget: int,
) -> int:
    """Carry a walk on, for about `budget` tests of a row. A depth of -1 starts it at its trail."""
    frames, crossing = stack
    if walk.counters[DEPTH] < 0 and not _push_root(table, sphere, start, walk, vertices, stack):
        return CRAMPED
    while walk.counters[DEPTH] > 0:
        frame = frames[walk.counters[DEPTH] - 1]
        rows = frame[END_ROW] - frame[FIRST_ROW]
        budget -= rows + 1
        if budget < 0 or not has_room(walk):
            return PAUSED
        if rows == 0:
            write_cell(walk)
            walk.counters[DEPTH] -= 1
            continue
        row = crossing[frame[FIRST_ROW]]
        if frame[PENDING] == UNDECIDED and not _decide(table, sphere, walk, vertices, frame, row):
            return ASKING
        if not frame[PENDING] & (PLUS | MINUS):
            walk.counters[DEPTH] -= 1
            continue
        needed = frame[END] + (frame[END] - frame[FIRST]) * len(start)
        if needed > len(vertices.turns) or frame[END_ROW] + rows > len(crossing):
            return CRAMPED
        half = PLUS if frame[PENDING] & PLUS else MINUS
        frame[PENDING] -= half
        walk.signs[row] = 1 if half == PLUS else -1
        if rows == 1:  # nothing crosses this half, so its vertices are not needed
            write_cell(walk)
        else:
            _push_half(table, sphere, walk, vertices, stack, 2 * row + (half == MINUS))
    return FINISHED


@step
def _push_root(
    table: Table, sphere: Sphere, start: Ints, walk: Walk, vertices: Vertices, stack: Stack
) -> bool:
    root, length = stack.frames[0], walk.counters[LENGTH]
    root[FIRST], root[END] = build(table, vertices, start, walk.trail[:length])
    if root[END] == 0:
        return False
    root[FIRST_ROW], root[TRAIL], root[OVERHANGS] = 0, length, len(sphere.sides) > 0
    _keep_crossing(table, walk, vertices, walk.order, root, stack.crossing)
    walk.counters[DEPTH] = 1
    return True


@inline
def _push_half(
    table: Table, sphere: Sphere, walk: Walk, vertices: Vertices, stack: Stack, side: int
) -> None:
    parent, child = stack.frames[walk.counters[DEPTH] - 1], stack.frames[walk.counters[DEPTH]]
    child[FIRST], child[FIRST_ROW] = parent[END], parent[END_ROW]
    child[END] = clip(table, vertices, parent[FIRST], parent[END], side, parent[END])
    # A cut that only trims what lies outside the ball is no split, and stays off the trail.
    walk.trail[parent[TRAIL]] = side
    child[TRAIL] = parent[TRAIL] + (parent[PENDING] & SPLIT > 0)
    child[OVERHANGS] = parent[OVERHANGS]
    rest = stack.crossing[parent[FIRST_ROW] + 1 : parent[END_ROW]]
    _keep_crossing(table, walk, vertices, rest, child, stack.crossing)
    walk.counters[DEPTH] += 1


@inline
def _keep_crossing(
    table: Table, walk: Walk, vertices: Vertices, rows: Ints, frame: Ints, crossing: Ints
) -> None:
    """Hand a new piece the rows that cross it, and note its side of the others."""
    first, end, kept = frame[FIRST], frame[END], frame[FIRST_ROW]
    for row in rows:
        sign = place(table, vertices, first, end, 2 * row)
        walk.signs[row] = sign
        crossing[kept] = row
        kept += sign == 0
    frame[END_ROW], frame[PENDING] = kept, UNDECIDED


@inline
def _decide(
    table: Table, sphere: Sphere, walk: Walk, vertices: Vertices, frame: Ints, row: int
) -> bool:
    """Settle which halves of a piece meet the window, unless that takes an exact ruling."""
    halves = PLUS | MINUS
    if frame[OVERHANGS]:
        halves = _halves_in_ball(table, sphere, walk, vertices, frame, row)
        if halves == UNDECIDED:
            return False
    if halves == PLUS | MINUS:
        write_split(walk, row)
        halves |= SPLIT
    frame[PENDING] = halves
    return True


@step
def _halves_in_ball(
    table: Table, sphere: Sphere, walk: Walk, vertices: Vertices, frame: Ints, row: int
) -> int:
    error = determinant_error(table.sides.shape[1])
    halves, overhangs = 0, False
    for vertex in range(frame[FIRST], frame[END]):
        if surely_inside(sphere, vertices.points[vertex], error):
            value = dot(table.sides, 2 * row, vertices.points, vertex)
            halves |= PLUS * (value > error) | MINUS * (value < -error)
        else:
            overhangs = True
    if not overhangs:
        frame[OVERHANGS] = False
        return PLUS | MINUS
    for half in (PLUS, MINUS):
        if not halves & half:
            walk.trail[frame[TRAIL]] = 2 * row + (half == MINUS)
            walk.counters[LENGTH], verdict = frame[TRAIL] + 1, walk.rulings[half - PLUS]
            if verdict == UNSURE:
                verdict = meets_ball(sphere, walk.trail[: frame[TRAIL] + 1])
            if verdict == UNSURE:
                return UNDECIDED
            halves = halves | half if verdict == MEETS else halves
            if verdict == MISSES:  # the piece meets the ball, so its other half does
                halves = PLUS + MINUS - half
                break
    forget_rulings(walk)
    return halves
