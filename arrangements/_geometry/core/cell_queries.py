"""Facets, boundedness and existence, for batches of cells in any dimension."""

import numpy as np

from arrangements._arrays import Bools, Ints, Signs
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._kernels.lp import ball_intersection, cell_queries, dual_simplex


def obstacle(system: HalfspaceSystem, constraints: Ints) -> Ints | None:
    """None if the half-spaces meet inside the window, and otherwise some of them that do not."""
    answers, farkas_support = _ask(system, cell_queries.EXISTS, CellBatch.single(constraints))
    if answers[0] == ball_intersection.UNSURE:
        point, holding = system.nearest_to_center(constraints)
        return None if sum(x * x for x in point) < 1 else holding
    return None if answers[0] == ball_intersection.MEETS else farkas_support


def facet_mask(system: HalfspaceSystem, batch: CellBatch, first_place: int | None = None) -> Bools:
    """Whether each of the batch's half-spaces bounds its cell. By default, walls do not."""
    first = len(system.fixed) if first_place is None else first_place
    longest = int(np.diff(batch.ends).max(initial=0))
    stride = max(1, 100_000_000 // (longest * len(system.start) ** 2 + 1))  # keeps Ctrl-C prompt
    answers = np.zeros(len(batch.halfspaces), dtype=np.int8)
    for place in range(first, longest, stride):
        answers |= _ask(system, cell_queries.FACETS, batch, place, place + stride)[0]
    for entry in np.flatnonzero(answers == ball_intersection.UNSURE):
        cell = int(np.searchsorted(batch.ends, entry, side="right")) - 1
        flipped = batch.of(cell).copy()
        flipped[entry - batch.ends[cell]] ^= 1
        answers[entry] = system.meets_ball(flipped)
    return answers.astype(bool)


def bounded(system: HalfspaceSystem, batch: CellBatch) -> Bools:
    if system.box or system.rank < system.dim:
        return np.full(batch.size, system.box is not None)
    return _ask(system, cell_queries.UNBOUNDED, batch)[0][: batch.size] == 0


def touch_walls(system: HalfspaceSystem, batch: CellBatch) -> Bools:
    """Whether the closure of each cell meets a wall of a box or polytope."""
    answers, _ = _ask(system, cell_queries.TOUCHES_WALL, batch, 1, len(system.fixed))
    return np.logical_or.reduceat(answers, batch.ends[:-1])


def _ask(
    system: HalfspaceSystem, question: int, batch: CellBatch, first: int = 0, end: int = 0
) -> tuple[Signs, Ints]:
    """The kernel's answers, and the half-spaces behind a refusal of EXISTS."""
    table, sphere = system.table(), system.sphere()
    bases = dual_simplex.new_bases(cell_queries.SLOTS, system.start)
    scratch = np.empty(int(np.diff(batch.ends).max(initial=0)) + 1, dtype=np.int64)
    answers = np.zeros(len(batch.halfspaces), dtype=np.int8)
    span = np.array([first, end], dtype=np.int64)
    cell_queries.ask(question, table, sphere, bases, *batch, span, scratch, answers)
    system.report_near_degeneracy(table.near_degenerate[0])
    if bases.violated[0] >= 0:
        return answers, np.append(bases.members[0][bases.coefficient_signs < 0], bases.violated)
    return answers, sphere.active.members[sphere.active.weights != 0]
