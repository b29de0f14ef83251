"""Listing cells in high dimensions, where an LP tells whether a row crosses a piece.

This is the enumeration of Rada and Černý (2018), with each LP started from its parent's basis.
"""

from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.linalg import assign
from arrangements._kernels.arithmetic.predicates import Table, dot
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.enumeration.traversal import (
    ASKING,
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
    value_error,
)
from arrangements._kernels.lp.dual_simplex import Bases, copy, face, find_point, has_point, restart
from arrangements._kernels.lp.min_norm import value_at

# A frame is a piece: how far along the order it is, the length of its trail, and the half-space
# that ends the trail.
POSITION, TRAIL, LAST = range(3)
FRAME = 3


class Stack(NamedTuple):
    """The pieces that await their turn. Each has the slot of its depth; two more are scratch."""

    frames: Ints  # (slots, FRAME)
    bases: Bases
    witnesses: Floats  # (slots, n): in a ball, a point of the piece that floats proved, or NaN
    wariness: Ints  # (1,): for how many more halves to try the LP first, since floats were unsure


@kernel
def advance(table: Table, sphere: Sphere, walk: Walk, stack: Stack, budget: int) -> int:
    """Carry a walk on, for `budget` tests of a row. A depth of -1 starts it at its trail."""
    frames = stack.frames
    if walk.counters[DEPTH] < 0:
        length = walk.counters[LENGTH]
        restart(table, stack.bases, 0, walk.trail[:length])
        frames[0, POSITION], frames[0, TRAIL], frames[0, LAST] = 0, length, walk.trail[length - 1]
        stack.witnesses[0, 0], walk.counters[DEPTH] = np.nan, 1
    while walk.counters[DEPTH] > 0:
        budget -= 1
        if budget < 0 or not has_room(walk):
            return PAUSED
        slot = walk.counters[DEPTH] - 1
        frame = frames[slot]
        walk.trail[frame[TRAIL] - 1] = frame[LAST]
        if frame[LAST] >> 1 < len(walk.signs):
            walk.signs[frame[LAST] >> 1] = -1 if frame[LAST] & 1 else 1
        if frame[POSITION] == len(walk.order):
            write_cell(walk)
            walk.counters[DEPTH] -= 1
        elif not _try_row(table, sphere, walk, stack, slot):
            return ASKING
    return FINISHED


@inline
def _try_row(table: Table, sphere: Sphere, walk: Walk, stack: Stack, slot: int) -> bool:
    """Note the piece's side of its next row, or split it, unless that takes an exact ruling."""
    frame, in_ball = stack.frames[slot], len(sphere.sides) > 0
    row = walk.order[frame[POSITION]]
    if in_ball:
        is_plus = value_at(sphere.sides, 2 * row, stack.witnesses[slot]) > 0
    else:
        find_point(stack.bases, slot)
        is_plus = dot(table.sides, 2 * row, stack.bases.point, 0) > 0
    verdict = MEETS
    for side in (2 * row + is_plus, 2 * row + 1 - is_plus):  # the half that may be empty first
        walk.trail[frame[TRAIL]], walk.counters[LENGTH] = side, frame[TRAIL] + 1
        if in_ball:
            verdict = _try_in_ball(table, sphere, walk, stack, slot, side)
        else:
            verdict = MEETS if _try_half(table, walk, stack.bases, slot, side) else MISSES
        if verdict == UNSURE:
            return False
        if verdict == MISSES:
            walk.signs[row] = 1 if side & 1 else -1
            break
    forget_rulings(walk)
    frame[POSITION] += 1
    if verdict == MEETS:  # the - half takes this frame, and waits under the + half
        write_split(walk, row)
        copy(stack.bases, slot + 2, slot)
        assign(stack.witnesses[slot], stack.witnesses[slot + 2])
        frame[TRAIL], frame[LAST] = frame[TRAIL] + 1, 2 * row + 1
        above = stack.frames[slot + 1]
        above[POSITION], above[TRAIL], above[LAST] = frame[POSITION], frame[TRAIL], 2 * row
        walk.counters[DEPTH] += 1
    return True


@inline
def _trial_slot(slot: int, side: int) -> int:
    return slot + 1 + (side & 1)


@step
def _try_half(table: Table, walk: Walk, bases: Bases, slot: int, side: int) -> bool:
    """Whether the trail, which ends with this half-space, has a point."""
    copy(bases, slot, _trial_slot(slot, side))
    face(bases, _trial_slot(slot, side), side)
    return has_point(table, bases, _trial_slot(slot, side), walk.trail[: walk.counters[LENGTH]])


@step
def _try_in_ball(
    table: Table, sphere: Sphere, walk: Walk, stack: Stack, slot: int, side: int
) -> int:
    """The same inside a ball. Floats alone settle it, unless the half is flat or nearly so."""
    trial, sides = _trial_slot(slot, side), walk.trail[: walk.counters[LENGTH]]
    if value_at(sphere.sides, side, stack.witnesses[slot]) > value_error(sphere):
        copy(stack.bases, slot, trial)
        assign(stack.witnesses[trial], stack.witnesses[slot])
        return MEETS
    is_wary, stack.wariness[0] = stack.wariness[0] > 0, stack.wariness[0] - 1
    if not is_wary:
        copy(stack.bases, slot, trial)
    elif not _try_half(table, walk, stack.bases, slot, side):
        return MISSES
    verdict = meets_ball(sphere, sides)
    assign(stack.witnesses[trial], sphere.support.point)
    if verdict != UNSURE:
        return verdict
    stack.witnesses[trial, 0], stack.wariness[0] = np.nan, 200
    if not is_wary and not _try_half(table, walk, stack.bases, slot, side):
        return MISSES
    return MEETS if surely_inside(sphere, stack.bases.point[0], 0.0) else walk.rulings[side & 1]
