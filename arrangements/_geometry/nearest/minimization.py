"""Finding the least cost of a cell, in such a way that it is bracketed at every moment."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Signs
from arrangements._geometry.core import cell_queries
from arrangements._geometry.nearest.branch_and_bound import BranchAndBound, search_below
from arrangements._geometry.nearest.first_guess import guesses
from arrangements._geometry.nearest.problem import WeightedAnswers

MOST_TIES = 32  # that are sought, since their number can be exponential
_TURNS = 3  # of the full search, for each turn at raising the floor


class _Incumbent(NamedTuple):
    """One object, so that Ctrl-C cannot part a cost from its cells."""

    cost: int
    ties: dict[bytes, Signs]  # the sides of each cell found that costs so much


class Minimization:
    """The cheapest cell so far, and a floor under the cost of every cell.

    Depth first, the full search proves little until it ends. So it takes turns with searches that
    have lower cutoffs, each of which raises the floor to its cutoff. Turns are counted and not
    timed, so that which of several nearest cells is found does not depend on the clock.
    """

    def __init__(self, problem: WeightedAnswers) -> None:
        self._problem, self.floor = problem, 0
        system = problem.system
        sides = np.ones(system.count, dtype=np.int8)
        self._guesses = guesses(problem)
        self._is_consistent = (
            not len(sides) or cell_queries.obstacle(system, system.positive_constraints()) is None
        )
        if not self._is_consistent:
            first = next(self._guesses)
            assert first is not None
            sides = first
        self.best = _Incumbent(problem.cost(sides), {sides.tobytes(): sides})

    def steps(self) -> Iterator[float]:
        """Prove the best cost and find its ties, with pauses that give the share done."""
        if self._is_consistent and all(self._problem.weights):  # a tie needs a row of no weight
            return
        for sides in self._guesses:
            self._offer(sides)
            yield 0.0
        full, raising = self._below(self._cutoff), self._raise_floor()
        for turn in itertools.count(1):
            self._advance(full)
            if full.finished or self.floor >= self._cutoff:
                return
            if turn % _TURNS == 0:
                next(raising, None)
            if full.is_blunt:
                full = self._below(self._cutoff)
            yield full.share

    def _raise_floor(self) -> Iterator[None]:
        """The rise is adjusted so that each search takes a few times as long as the last."""
        rise, last_turns = max(self.best.cost // 16, 1), 1
        while (cutoff := self.floor + min(rise, (self.best.cost - self.floor) // 2)) > self.floor:
            search, turns = self._below(cutoff), 0
            while not search.finished and search.cutoff > self.floor:
                self._advance(search)
                turns += 1
                yield
            if turns < 2 * last_turns:
                rise *= 2
            elif turns > 4 * last_turns:
                rise = max(rise // 2, 1)
            last_turns = max(turns, 1)

    @property
    def _cutoff(self) -> int:
        return self.best.cost + (len(self.best.ties) < MOST_TIES)

    def _below(self, cutoff: int) -> BranchAndBound:
        return search_below(self._problem, cutoff, next(iter(self.best.ties.values())))

    def _advance(self, search: BranchAndBound) -> None:
        search.cutoff = min(search.cutoff, self._cutoff)
        self._offer(search.advance())
        self.floor = max(self.floor, min(search.floor, self.best.cost))

    def _offer(self, sides: Signs | None) -> None:
        if sides is None or (cost := self._problem.cost(sides)) > self.best.cost:
            return
        if cost < self.best.cost:
            self.best = _Incumbent(cost, {sides.tobytes(): sides})
        self.best.ties[sides.tobytes()] = sides
