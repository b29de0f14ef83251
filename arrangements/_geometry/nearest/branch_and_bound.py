"""Driving the two searches for cheap cells, a bounded share of the work at a time."""

import numpy as np

from arrangements._arrays import Ints, Signs
from arrangements._geometry.core import cell_queries
from arrangements._geometry.enumeration.traversal import (
    MAX_VERTEX_RANK,
    exact_slowdown,
    twice_as_long,
)
from arrangements._geometry.nearest.problem import WeightedAnswers
from arrangements._kernels.enumeration import clipping
from arrangements._kernels.lp import dual_simplex
from arrangements._kernels.nearest import by_conflicts, by_vertices, conflicts, state

_MANY_ERRORS = 45  # each costs a node an LP, so past this vertices are quicker in one rank more
_BITS = 60  # of a cutoff in the kernels, whose sums stop growing once they pass it
_WORK = 10_000_000  # multiplications between returns to Python, roughly


class BranchAndBound:
    """A search for the cells that cost less than `cutoff`, which may be lowered as it goes.

    The kernels add in 64 bits. Weights that need more are rounded down for them, which can only let
    more cells through, and each cell's cost is then checked here.
    """

    def __init__(self, problem: WeightedAnswers, cutoff: int, order: Ints, counters: int) -> None:
        self.problem, self.cutoff, self.finished = problem, cutoff, False
        system = problem.system
        self._shift = max(cutoff.bit_length() - _BITS, 0)
        self._first_cutoff = cutoff
        weights = [min(weight, cutoff + (1 << self._shift)) for weight in problem.weights]
        self._table, self._sphere = system.table(), system.sphere()
        self._budget = _WORK // (len(system.start) * exact_slowdown(self._table))
        self._state = state.SearchState(
            order,
            np.array([weight >> self._shift for weight in weights], dtype=np.int64),
            np.concatenate([system.fixed, np.zeros(system.count + 1, dtype=np.int64)]),
            len(system.fixed),
            np.zeros(system.count, dtype=np.int8),
            np.zeros(counters, dtype=np.int64),
        )

    def advance(self) -> Signs | None:
        """Do a little more, and return the sides of a cell if that finds one."""
        problem = self.problem
        status = self._run(-(-self.cutoff >> self._shift))
        problem.system.report_near_degeneracy(self._table.near_degenerate[0])
        self.finished = status == state.FINISHED
        if status not in (state.FOUND, state.MAYBE_FOUND):
            return None
        sides = self._state.signs.copy()
        if problem.cost(sides) >= self.cutoff:
            self._prune_exactly()
            return None
        if status == state.FOUND:
            return sides
        misses_ball = cell_queries.obstacle(problem.system, problem.constraints(sides)) is not None
        return None if misses_ball else sides

    @property
    def is_blunt(self) -> bool:
        """Whether the cutoff has fallen so far that the rounded weights have too few digits."""
        return self._shift > 0 and self.cutoff << 16 < self._first_cutoff

    @property
    def floor(self) -> int:
        """No cell that is still to be found costs less."""
        return self.cutoff if self.finished else min(self._root_bound() << self._shift, self.cutoff)

    @property
    def share(self) -> float:
        """Of the tree that is done, if every branch were even."""
        raise NotImplementedError

    def _run(self, cutoff: int) -> int:
        raise NotImplementedError

    def _root_bound(self) -> int:
        return 0

    def _prune_exactly(self) -> None:
        """Leave the branches that only rounding kept, where they could hold many ties."""


def search_below(problem: WeightedAnswers, cutoff: int, guess: Signs) -> BranchAndBound:
    """The search that suits the rank. `guess` is a cheap cell, and affects only the speed."""
    system = problem.system
    affords_many = cutoff * system.count > _MANY_ERRORS * sum(problem.weights)
    # Cones share their apex with every row, which costs an exact sign each time.
    are_cones = not any(row[0] for row in system.rows[: system.count])
    if system.rank <= MAX_VERTEX_RANK + (affords_many and not are_cones):
        return _ByVertices(problem, cutoff)
    return _ByConflicts(problem, cutoff, guess)


class _ByVertices(BranchAndBound):
    def __init__(self, problem: WeightedAnswers, cutoff: int) -> None:
        system = problem.system
        super().__init__(problem, cutoff, system.order, by_vertices.COUNTERS)
        self._vertices = clipping.pool(1024, system.rank)
        self._stack = by_vertices.Stack(
            np.zeros((system.count + 2, by_vertices.FRAME), dtype=np.int64),
            np.zeros(8 * system.count + 8, dtype=np.int64),
            np.zeros((by_vertices.CANDIDATES, 2)),
            system.start,
            len(system.leading),
        )

    def _run(self, cutoff: int) -> int:
        vertices, stack = self._vertices, self._stack
        status = by_vertices.advance(
            self._table, self._sphere, self._state, vertices, stack, cutoff, self._budget
        )
        if status == state.OUT_OF_SPACE:
            self._vertices = clipping.Vertices._make(map(twice_as_long, vertices))
            self._stack = stack._replace(crossing=twice_as_long(stack.crossing))
        return status

    @property
    def share(self) -> float:
        counters = self._state.counters
        halves = self._stack.frames[: counters[by_vertices.DEPTH], by_vertices.HALVES]
        roots = max(counters[by_vertices.ROOTS] - 1 + _binary_fraction(halves == 2), 0.0)
        return float(roots / 2**self._stack.leading)


class _ByConflicts(BranchAndBound):
    def __init__(self, problem: WeightedAnswers, cutoff: int, guess: Signs) -> None:
        system = problem.system
        super().__init__(problem, cutoff, system.order.copy(), by_conflicts.COUNTERS)
        order = self._state.order
        doubts = np.where(self._state.weights == 0, 2, guess < 0)
        order[:] = order[np.argsort(doubts[order], kind="stable")]
        self._finder = conflicts.Finder(
            dual_simplex.new_bases(1, system.start.copy()),
            np.zeros(2 * len(system.rows), dtype=np.int8),
            np.zeros(system.dim + 2, dtype=np.int64),
        )
        self._stack = by_conflicts.Stack(
            np.zeros((system.count + 1, by_conflicts.FRAME), dtype=np.int64),
            np.argsort(order).astype(np.int64),
            np.zeros(system.count, dtype=np.int64),
            np.zeros(len(system.rows) + 1, dtype=np.int64),
            max(int((doubts == 0).sum()), 1),
        )

    def _run(self, cutoff: int) -> int:
        system = self.problem.system
        steps = 1 + self._budget // (2 * len(system.start) * len(system.rows))
        return by_conflicts.advance(
            self._table, self._sphere, self._state, self._finder, self._stack, cutoff, steps
        )

    def _root_bound(self) -> int:
        return int(self._stack.frames[0, by_conflicts.BOUND])

    def _prune_exactly(self) -> None:
        cost = 0
        for depth, halfspace in enumerate(self._branches().tolist(), start=1):
            cost += (halfspace & 1) * self.problem.weights[halfspace >> 1]
            if cost >= self.cutoff:
                self._stack.frames[depth, by_conflicts.BOUND] = 1 << _BITS

    def _branches(self) -> Ints:
        depth = max(self._state.counters[by_conflicts.DEPTH], 0)
        return self._state.constraints[self._state.fixed :][:depth]

    @property
    def share(self) -> float:
        return _binary_fraction(self._branches() % 2 == 0)


def _binary_fraction(digits: np.ndarray) -> float:
    return float((0.5 ** (1 + np.flatnonzero(digits[:50]))).sum())
