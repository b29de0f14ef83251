"""Facets, boundedness and existence, for batches of cells in any dimension."""

import numpy as np

from arrangements._arrays import Bools, Ints, Signs
from arrangements._geometry.core.halfspaces import System, Trails
from arrangements._kernels.lp import ball_intersection, cell_queries, dual_simplex


def obstacle(system: System, trail: Ints) -> Ints | None:
    """None if the half-spaces meet inside the window, and otherwise some of them that do not."""
    answers, suspects = _ask(system, cell_queries.EXISTS, Trails.single(trail))
    if answers[0] == ball_intersection.UNSURE:
        point, holding = system.nearest_to_center(trail)
        return None if sum(x * x for x in point) < 1 else holding
    return None if answers[0] == ball_intersection.MEETS else suspects


def facet_mask(system: System, trails: Trails, first_place: int | None = None) -> Bools:
    """For each entry of `trails.sides`, whether it bounds its cell. By default, walls do not."""
    first = len(system.fixed) if first_place is None else first_place
    longest = int(np.diff(trails.ends).max(initial=0))
    stride = max(1, 100_000_000 // (longest * len(system.start) ** 2 + 1))  # keeps Ctrl-C prompt
    answers = np.zeros(len(trails.sides), dtype=np.int8)
    for place in range(first, longest, stride):
        answers |= _ask(system, cell_queries.FACETS, trails, place, place + stride)[0]
    for entry in np.flatnonzero(answers == ball_intersection.UNSURE):
        cell = int(np.searchsorted(trails.ends, entry, side="right")) - 1
        flipped = trails.of(cell).copy()
        flipped[entry - trails.ends[cell]] ^= 1
        answers[entry] = system.meets_ball(flipped)
    return answers.astype(bool)


def bounded(system: System, trails: Trails) -> Bools:
    if system.is_boxed or system.rank < system.dim:
        return np.full(trails.size, system.is_boxed)
    return _ask(system, cell_queries.UNBOUNDED, trails)[0][: trails.size] == 0


def touch_walls(system: System, trails: Trails) -> Bools:
    """Whether the closure of each cell meets a wall of a box or polytope."""
    answers, _ = _ask(system, cell_queries.TOUCHES_WALL, trails, 1, len(system.fixed))
    return np.logical_or.reduceat(answers, trails.ends[:-1])


def _ask(
    system: System, question: int, trails: Trails, first: int = 0, end: int = 0
) -> tuple[Signs, Ints]:
    """The kernel's answers, and the half-spaces behind a refusal of EXISTS."""
    table, sphere = system.table(), system.sphere()
    bases = dual_simplex.new_bases(cell_queries.SLOTS, system.start)
    scratch = np.empty(int(np.diff(trails.ends).max(initial=0)) + 1, dtype=np.int64)
    answers = np.zeros(len(trails.sides), dtype=np.int8)
    places = np.array([first, end], dtype=np.int64)
    cell_queries.ask(question, table, sphere, bases, *trails, places, scratch, answers)
    system.report_close_call(table.close_call[0])
    if bases.culprit[0] >= 0:
        return answers, np.append(bases.members[0][bases.share_signs < 0], bases.culprit)
    return answers, sphere.support.members[sphere.support.weights != 0]
