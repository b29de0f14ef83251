"""Listing cells in high dimensions, where an LP tells whether a row crosses a piece.

This is the enumeration of Rada and Černý (2018), with each LP started from its parent's basis.
"""

from arrangements._arrays import Ints
from arrangements._kernels.ball import MEETS, MISSES, UNSURE, Sphere, surely_inside
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.predicates import Table, dot
from arrangements._kernels.simplex import Bases, copy, face, find_point, has_point, restart
from arrangements._kernels.walk import (
    ASKING,
    DEPTH,
    FINISHED,
    LENGTH,
    PAUSED,
    Walk,
    ball_verdict,
    forget_rulings,
    has_room,
    write_cell,
    write_split,
)

# A frame is a piece: how far along the order it is, the length of its trail, and the half-space
# that ends the trail. Its basis is in the slot of its own depth.
POSITION, TRAIL, LAST = range(3)
FRAME = 3


@kernel
def advance(
    table: Table, sphere: Sphere, walk: Walk, bases: Bases, frames: Ints, budget: int
) -> int:
    """Carry a walk on, for `budget` tests of a row. A depth of -1 starts it at its trail."""
    if walk.counters[DEPTH] < 0:
        length = walk.counters[LENGTH]
        restart(table, bases, 0, walk.trail[:length])
        frames[0, POSITION], frames[0, TRAIL], frames[0, LAST] = 0, length, walk.trail[length - 1]
        walk.counters[DEPTH] = 1
    while walk.counters[DEPTH] > 0:
        budget -= 1
        if budget < 0 or not has_room(walk):
            return PAUSED
        slot = walk.counters[DEPTH] - 1
        frame = frames[slot]
        walk.counters[LENGTH] = frame[TRAIL]
        walk.trail[frame[TRAIL] - 1] = frame[LAST]
        if frame[LAST] >> 1 < len(walk.signs):
            walk.signs[frame[LAST] >> 1] = -1 if frame[LAST] & 1 else 1
        if frame[POSITION] == len(walk.order):
            write_cell(walk)
            walk.counters[DEPTH] -= 1
        elif not _try_row(table, sphere, walk, bases, frames, slot):
            return ASKING
    return FINISHED


@inline
def _try_row(
    table: Table, sphere: Sphere, walk: Walk, bases: Bases, frames: Ints, slot: int
) -> bool:
    """Note the piece's side of its next row, or split it, unless that takes an exact ruling."""
    frame = frames[slot]
    row = walk.order[frame[POSITION]]
    find_point(bases, slot)
    far_side = 2 * row + (dot(table.sides, 2 * row, bases.point, 0) > 0)
    verdict = MEETS
    for side in (far_side, far_side ^ 1):
        verdict = _try_half(table, sphere, walk, bases, slot, frame[TRAIL], side)
        if verdict == UNSURE:
            return False
        if verdict == MISSES:
            walk.signs[row] = 1 if side & 1 else -1
            break
    forget_rulings(walk)
    frame[POSITION] += 1
    if verdict == MEETS:  # the - half takes this frame, and waits under the + half
        write_split(walk, row)
        copy(bases, slot + 2, slot)
        frame[TRAIL], frame[LAST] = frame[TRAIL] + 1, 2 * row + 1
        above = frames[slot + 1]
        above[POSITION], above[TRAIL], above[LAST] = frame[POSITION], frame[TRAIL], 2 * row
        walk.counters[DEPTH] += 1
    return True


@step
def _try_half(
    table: Table, sphere: Sphere, walk: Walk, bases: Bases, slot: int, length: int, side: int
) -> int:
    """Whether one half meets the window. Its basis is left one slot up for +, and two for -."""
    trial = slot + 1 + (side & 1)
    copy(bases, slot, trial)
    face(bases, trial, side)
    walk.trail[length] = side
    if not has_point(table, bases, trial, walk.trail[: length + 1]):
        return MISSES
    if len(sphere.sides) == 0 or surely_inside(sphere, bases.point[0], 0.0):
        return MEETS
    return ball_verdict(walk, sphere, length + 1)
