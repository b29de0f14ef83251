"""Driving the engines: the tree of splits, a stretch at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from arrangements._arrays import Ints, Signs
from arrangements._geometry.core.halfspaces import System
from arrangements._kernels.enumeration import by_lp, clipping, traversal
from arrangements._kernels.enumeration import by_vertices as by_vertices_kernels
from arrangements._kernels.lp import ball_intersection, dual_simplex

if TYPE_CHECKING:
    from arrangements._kernels.arithmetic.predicates import Table
    from arrangements._kernels.enumeration.bsp_tree import Nodes
    from arrangements._kernels.enumeration.traversal import Walk
    from arrangements._kernels.lp.ball_intersection import Sphere

MAX_VERTEX_RANK = 4  # above this, a piece has so many vertices that an LP is quicker
_NODES = 1 << 16  # written between returns to Python
_SIGN_BYTES = 1 << 22

_Advance = Callable[[], int]


class Stretch(NamedTuple):
    """The next part of the tree."""

    nodes: Nodes
    cells: int
    signs: Signs  # (cells, hyperplanes), if they were asked for


def stretches(
    system: System, table: Table, path: list[int], with_signs: bool = False
) -> Iterator[Stretch]:
    """Walk the subtree below some splits. Memory does not grow with the number of cells."""
    order, by_vertices = system.order, 0 < system.rank <= MAX_VERTEX_RANK
    # A piece has vertices only once it lies on one side of each leading row.
    if by_vertices and len(path) < len(system.leading):
        row = int(order[len(path)])
        yield Stretch(np.array([row], dtype=np.int32), 0, np.empty((0, system.count), np.int8))
        for side in (2 * row, 2 * row + 1):
            yield from stretches(system, table, [*path, side], with_signs)
        return
    tried = int(np.flatnonzero(order == path[-1] >> 1)[0]) + 1 if path else 0
    walk = _new_walk(system, path, order[tried:], with_signs)
    engine = _splitting if by_vertices else _pivoting
    sphere = system.sphere()
    yield from _run(system, sphere, walk, engine(system, table, sphere, walk))


def _with_signs(system: System) -> Iterator[Stretch]:
    table = system.table()
    for stretch in stretches(system, table, [], with_signs=True):
        system.report_close_call(table.close_call[0])
        yield stretch


def sign_matrix(system: System) -> Iterator[tuple[slice, Signs]]:
    """The signs of the cells, a block at a time."""
    first = 0
    for stretch in _with_signs(system):
        yield slice(first, first + stretch.cells), stretch.signs
        first += stretch.cells


def each_cell(system: System) -> Iterator[tuple[Ints, Signs]]:
    """The trail and the signs of each cell."""
    trail = system.fixed.tolist()
    for stretch in _with_signs(system):
        signs = iter(stretch.signs)
        for node in stretch.nodes.tolist():
            if node != traversal.CELL:
                trail.append(2 * node)
                continue
            yield np.array(trail, dtype=np.int64), next(signs)
            while trail[-1] & 1:  # back up to the last split whose - half is still to come
                trail.pop()
            trail[-1] += 1


def _new_walk(system: System, path: list[int], order: Ints, with_signs: bool) -> Walk:
    state = traversal
    trail = np.zeros(len(system.rows) + 1, dtype=np.int64)
    length = len(system.fixed) + len(path)
    trail[:length] = [*system.fixed, *path]
    signs = np.zeros(system.count, dtype=np.int8)
    for side in path:
        signs[side >> 1] = -1 if side & 1 else 1
    counters = np.zeros(4, dtype=np.int64)
    counters[state.DEPTH], counters[state.LENGTH] = -1, length
    sign_rows = min(_NODES, 2 + _SIGN_BYTES // max(system.count, 1)) if with_signs else 0
    return state.Walk(
        np.array(order, dtype=np.int64),
        trail,
        signs,
        np.full(2, ball_intersection.UNSURE, dtype=np.int64),
        counters,
        np.empty(_NODES, dtype=np.int32),
        np.empty((sign_rows, system.count), dtype=np.int8),
    )


def _run(system: System, sphere: Sphere, walk: Walk, advance: _Advance) -> Iterator[Stretch]:
    state, counters = traversal, walk.counters
    status = state.PAUSED
    while status != state.FINISHED:
        status = advance()
        if status == state.ASKING:
            trail = walk.trail[: counters[state.LENGTH]]
            meets = system.meets_ball(trail, sphere.support.members[sphere.support.weights > 0])
            walk.rulings[trail[-1] & 1] = (
                ball_intersection.MEETS if meets else ball_intersection.MISSES
            )
        if counters[state.NODES]:
            cells = int(counters[state.CELLS])
            written, signs = walk.tree[: counters[state.NODES]], walk.cell_signs[:cells]
            counters[state.NODES] = counters[state.CELLS] = 0
            yield Stretch(written.copy(), cells, signs.copy())


def _splitting(system: System, table: Table, sphere: Sphere, walk: Walk) -> _Advance:
    engine = by_vertices_kernels
    vertices = clipping.pool(1024, system.rank)
    frames = np.empty((len(walk.order) + 2, engine.FRAME), dtype=np.int64)
    stack = engine.Stack(frames, np.empty(8 * len(walk.order) + 8, dtype=np.int64))
    budget = (1_000_000 >> system.rank) + len(walk.order)

    def advance() -> int:
        nonlocal vertices, stack
        status = engine.advance(table, sphere, system.start, walk, vertices, stack, budget)
        if status == traversal.CRAMPED:
            vertices = clipping.Vertices._make(map(_doubled, vertices))
            stack = stack._replace(crossing=_doubled(stack.crossing))
        return status

    return advance


def _doubled(array: np.ndarray) -> np.ndarray:
    return np.concatenate([array, np.empty_like(array)])


def _pivoting(system: System, table: Table, sphere: Sphere, walk: Walk) -> _Advance:
    engine = by_lp
    slots = len(walk.order) + 3
    stack = engine.Stack(
        np.empty((slots, engine.FRAME), dtype=np.int64),
        dual_simplex.new_bases(slots, system.start),
        np.zeros((slots, system.dim)),
        np.zeros(1, dtype=np.int64),
    )
    budget = 1 + 20_000_000 // (len(system.start) + 4) ** 3
    return lambda: engine.advance(table, sphere, walk, stack, budget)
