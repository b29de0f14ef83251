"""Driving the engines: the tree of splits, a stretch at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from arrangements import _kernels as kernels
from arrangements._arrays import Ints, Signs
from arrangements._geometry.size_check import too_many
from arrangements._geometry.system import System
from arrangements._progress import Progress, reporting

if TYPE_CHECKING:
    from arrangements._kernels.predicates import Table
    from arrangements._kernels.tree import Nodes
    from arrangements._kernels.walk import Walk

MAX_VERTEX_RANK = 4  # above this, a piece has so many vertices that an LP is quicker
_NODES = 1 << 17  # written between returns to Python
_SIGN_BYTES = 1 << 22

_Advance = Callable[[], int]


class Stretch(NamedTuple):
    """The next part of the tree."""

    nodes: Nodes
    cells: int
    signs: Signs  # (cells, hyperplanes), if they were asked for
    share: float  # of the whole walk that is done, roughly


def stretches(system: System, with_signs: bool = False) -> Iterator[Stretch]:
    """Walk the whole tree. Memory does not grow with the number of cells."""
    order, table = system.order, system.table()
    by_vertices = 0 < system.rank <= MAX_VERTEX_RANK
    # A piece has vertices only once it lies on one side of each leading row.
    roots = len(system.leading) if by_vertices else 0

    def below(prefix: list[int]) -> Iterator[Stretch]:
        if len(prefix) < roots:
            row = int(order[len(prefix)])
            no_signs = np.empty((0, system.count), dtype=np.int8)
            yield Stretch(np.array([row], dtype=np.int32), 0, no_signs, _share(prefix))
            yield from below([*prefix, 2 * row])
            yield from below([*prefix, 2 * row + 1])
        else:
            walk = _new_walk(system, prefix, order[roots:], with_signs)
            engine = _splitting if by_vertices else _pivoting
            yield from _run(system, walk, engine(system, table, walk))

    yield from below([])
    system.report_close_calls(table)


def count(system: System, progress: Progress) -> int:
    total = 0
    with reporting(progress, "Counting cells") as report:
        for stretch in stretches(system):
            total += stretch.cells
            report(stretch.share)
    return total


def nodes(system: System, limit: int, progress: Progress) -> Nodes:
    """The whole tree, unless it has more than `limit` cells."""
    parts, total = [], 0
    with reporting(progress, "Listing cells") as report:
        for stretch in stretches(system):
            parts.append(stretch.nodes)
            total += stretch.cells
            if total > limit:
                raise too_many(limit)
            report(stretch.share)
    return np.concatenate(parts)


def sign_matrix(system: System) -> Iterator[tuple[slice, Signs]]:
    """The signs of the cells, a block at a time."""
    first = 0
    for stretch in stretches(system, with_signs=True):
        yield slice(first, first + stretch.cells), stretch.signs
        first += stretch.cells


def each_cell(system: System) -> Iterator[tuple[Ints, Signs]]:
    """The trail and the signs of each cell."""
    trail = system.fixed.tolist()
    for stretch in stretches(system, with_signs=True):
        signs = iter(stretch.signs)
        for node in stretch.nodes.tolist():
            if node != kernels.walk.CELL:
                trail.append(2 * node)
                continue
            yield np.array(trail, dtype=np.int64), next(signs)
            while trail[-1] & 1:  # back up to the last split whose - half is still to come
                trail.pop()
            trail[-1] += 1


def _share(sides: list[int]) -> float:
    """The share of the tree that comes before a piece, if every split were even."""
    return sum((side & 1) / 2 ** (depth + 1) for depth, side in enumerate(sides[:50]))


def _new_walk(system: System, prefix: list[int], order: Ints, with_signs: bool) -> Walk:
    state = kernels.walk
    trail = np.zeros(len(system.rows) + 1, dtype=np.int64)
    length = len(system.fixed) + len(prefix)
    trail[:length] = [*system.fixed, *prefix]
    signs = np.zeros(system.count, dtype=np.int8)
    for side in prefix:
        signs[side >> 1] = -1 if side & 1 else 1
    counters = np.zeros(4, dtype=np.int64)
    counters[state.DEPTH], counters[state.LENGTH] = -1, length
    sign_rows = min(_NODES, 2 + _SIGN_BYTES // max(system.count, 1)) if with_signs else 0
    return state.Walk(
        np.array(order, dtype=np.int64),
        trail,
        signs,
        np.full(2, kernels.ball.UNSURE, dtype=np.int64),
        counters,
        np.empty(_NODES, dtype=np.int32),
        np.empty((sign_rows, system.count), dtype=np.int8),
    )


def _run(system: System, walk: Walk, advance: _Advance) -> Iterator[Stretch]:
    state, counters = kernels.walk, walk.counters
    status, share = state.PAUSED, 0.0
    while status != state.FINISHED:
        status = advance()
        trail = walk.trail[: counters[state.LENGTH]]
        if status == state.ASKING:
            meets = system.meets_ball(trail)
            walk.rulings[trail[-1] & 1] = kernels.ball.MEETS if meets else kernels.ball.MISSES
        if counters[state.NODES]:
            cells = int(counters[state.CELLS])
            written, signs = walk.tree[: counters[state.NODES]], walk.cell_signs[:cells]
            share = max(share, _share(trail[len(system.fixed) :].tolist()))
            counters[state.NODES] = counters[state.CELLS] = 0
            yield Stretch(written.copy(), cells, signs.copy(), share)


def _splitting(system: System, table: Table, walk: Walk) -> _Advance:
    engine, sphere = kernels.splitting, system.sphere()
    vertices = kernels.polytope.pool(1024, system.rank)
    frames = np.empty((len(walk.order) + 2, engine.FRAME), dtype=np.int64)
    stack = engine.Stack(frames, np.empty(8 * len(walk.order) + 8, dtype=np.int64))
    budget = 1_000_000 + len(walk.order)

    def advance() -> int:
        nonlocal vertices, stack
        status = engine.advance(table, sphere, system.start, walk, vertices, stack, budget)
        if status == kernels.walk.CRAMPED:
            vertices = kernels.polytope.Vertices(*map(_doubled, vertices[:-1]), vertices.minors)
            stack = stack._replace(crossing=_doubled(stack.crossing))
        return status

    return advance


def _doubled(array: np.ndarray) -> np.ndarray:
    return np.concatenate([array, np.empty_like(array)])


def _pivoting(system: System, table: Table, walk: Walk) -> _Advance:
    engine, sphere = kernels.pivoting, system.sphere()
    bases = kernels.simplex.new_bases(len(walk.order) + 3, system.start)
    frames = np.empty((len(walk.order) + 2, engine.FRAME), dtype=np.int64)
    budget = 1 + 20_000_000 // (len(system.start) + 4) ** 3
    return lambda: engine.advance(table, sphere, walk, bases, frames, budget)
