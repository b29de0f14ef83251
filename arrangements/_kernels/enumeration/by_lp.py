"""Listing cells in high dimensions, where an LP tells whether a row crosses a piece.

This is the enumeration of Rada and Černý (2018), with each LP started from its parent's basis.
"""

from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.linalg import assign, value_at
from arrangements._kernels.arithmetic.predicates import PredicateData, dot
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.enumeration.traversal import (
    DEPTH,
    FINISHED,
    LENGTH,
    NEEDS_EXACT_TEST,
    PAUSED,
    TraversalState,
    forget_exact_results,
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

# A frame is a piece: how far along the order it is, the number of its constraints, and the
# half-space that is the last.
POSITION, CONSTRAINTS, LAST = range(3)
FRAME = 3


class Stack(NamedTuple):
    """The pieces that await their turn. Each has the slot of its depth; two more are scratch."""

    frames: Ints  # (slots, FRAME)
    bases: Bases
    witnesses: Floats  # (slots, n): in a ball, a point of the piece that floats proved, or NaN
    wariness: Ints  # (1,): for how many more halves to try the LP first, since floats were unsure


@kernel
def advance(
    table: PredicateData, sphere: Sphere, state: TraversalState, stack: Stack, budget: int
) -> int:
    """Carry a traversal on, for `budget` tests of a row. A depth of -1 starts it."""
    frames = stack.frames
    if state.counters[DEPTH] < 0:
        length = state.counters[LENGTH]
        restart(table, stack.bases, 0, state.constraints[:length])
        frames[0, POSITION], frames[0, CONSTRAINTS], frames[0, LAST] = (
            0,
            length,
            state.constraints[length - 1],
        )
        stack.witnesses[0, 0], state.counters[DEPTH] = np.nan, 1
    while state.counters[DEPTH] > 0:
        budget -= 1
        if budget < 0 or not has_room(state):
            return PAUSED
        slot = state.counters[DEPTH] - 1
        frame = frames[slot]
        state.constraints[frame[CONSTRAINTS] - 1] = frame[LAST]
        if frame[LAST] >> 1 < len(state.signs):
            state.signs[frame[LAST] >> 1] = -1 if frame[LAST] & 1 else 1
        if frame[POSITION] == len(state.order):
            write_cell(state)
            state.counters[DEPTH] -= 1
        elif not _try_row(table, sphere, state, stack, slot):
            return NEEDS_EXACT_TEST
    return FINISHED


@inline
def _try_row(
    table: PredicateData, sphere: Sphere, state: TraversalState, stack: Stack, slot: int
) -> bool:
    """Note the piece's side of its next row, or split it, unless that takes an exact test."""
    frame, in_ball = stack.frames[slot], len(sphere.halfspaces) > 0
    row = state.order[frame[POSITION]]
    if in_ball:
        is_plus = value_at(sphere.halfspaces, 2 * row, stack.witnesses[slot]) > 0
    else:
        find_point(stack.bases, slot)
        is_plus = dot(table.halfspaces, 2 * row, stack.bases.point, 0) > 0
    verdict = MEETS
    for halfspace in (2 * row + is_plus, 2 * row + 1 - is_plus):  # the half that may be empty first
        state.constraints[frame[CONSTRAINTS]], state.counters[LENGTH] = (
            halfspace,
            frame[CONSTRAINTS] + 1,
        )
        if in_ball:
            verdict = _try_in_ball(table, sphere, state, stack, slot, halfspace)
        else:
            verdict = MEETS if _try_half(table, state, stack.bases, slot, halfspace) else MISSES
        if verdict == UNSURE:
            return False
        if verdict == MISSES:
            state.signs[row] = 1 if halfspace & 1 else -1
            break
    forget_exact_results(state)
    frame[POSITION] += 1
    if verdict == MEETS:  # the - half takes this frame, and waits under the + half
        write_split(state, row)
        copy(stack.bases, slot + 2, slot)
        assign(stack.witnesses[slot], stack.witnesses[slot + 2])
        frame[CONSTRAINTS], frame[LAST] = frame[CONSTRAINTS] + 1, 2 * row + 1
        above = stack.frames[slot + 1]
        above[POSITION], above[CONSTRAINTS], above[LAST] = (
            frame[POSITION],
            frame[CONSTRAINTS],
            2 * row,
        )
        state.counters[DEPTH] += 1
    return True


@inline
def _trial_slot(slot: int, halfspace: int) -> int:
    return slot + 1 + (halfspace & 1)


@step
def _try_half(
    table: PredicateData, state: TraversalState, bases: Bases, slot: int, halfspace: int
) -> bool:
    """Whether the constraints, which end with this half-space, have a point."""
    copy(bases, slot, _trial_slot(slot, halfspace))
    face(bases, _trial_slot(slot, halfspace), halfspace)
    return has_point(
        table, bases, _trial_slot(slot, halfspace), state.constraints[: state.counters[LENGTH]]
    )


@step
def _try_in_ball(
    table: PredicateData,
    sphere: Sphere,
    state: TraversalState,
    stack: Stack,
    slot: int,
    halfspace: int,
) -> int:
    """The same inside a ball. Floats alone settle it, unless the half is flat or nearly so."""
    trial, halfspaces = _trial_slot(slot, halfspace), state.constraints[: state.counters[LENGTH]]
    if value_at(sphere.halfspaces, halfspace, stack.witnesses[slot]) > value_error(sphere):
        copy(stack.bases, slot, trial)
        assign(stack.witnesses[trial], stack.witnesses[slot])
        return MEETS
    is_wary, stack.wariness[0] = stack.wariness[0] > 0, stack.wariness[0] - 1
    if not is_wary:
        copy(stack.bases, slot, trial)
    elif not _try_half(table, state, stack.bases, slot, halfspace):
        return MISSES
    verdict = meets_ball(sphere, halfspaces)
    assign(stack.witnesses[trial], sphere.active.point)
    if verdict != UNSURE:
        return verdict
    stack.witnesses[trial, 0], stack.wariness[0] = np.nan, 200
    if not is_wary and not _try_half(table, state, stack.bases, slot, halfspace):
        return MISSES
    return (
        MEETS
        if surely_inside(sphere, stack.bases.point[0], 0.0)
        else state.exact_results[halfspace & 1]
    )
