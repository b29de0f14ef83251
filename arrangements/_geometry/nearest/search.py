"""The cell that contradicts the least, with a proved floor, and all the cells that come close."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from arrangements._arrays import Ints, Signs, read_only
from arrangements._exact import numbers
from arrangements._geometry.cell import Cell
from arrangements._geometry.core import cell_queries
from arrangements._geometry.core.near_degeneracy import quietly
from arrangements._geometry.core.row_map import map_answered_rows
from arrangements._geometry.nearest.branch_and_bound import BranchAndBound, search_below
from arrangements._geometry.nearest.first_guess import guesses
from arrangements._geometry.nearest.problem import WeightedAnswers
from arrangements._progress import Progress, reporting
from arrangements._text import at_least, counted
from arrangements.errors import _warn

INTERRUPTED, OUT_OF_TIME = "was interrupted", "ran out of time"
_TURNS = 3  # of the full search, for each turn at raising the floor


@dataclass(frozen=True, eq=False, repr=False)
class NearestCell(Cell):
    """What `Arrangement.nearest_cell` returns: a Cell, and what is known of all the others.

    No cell contradicts fewer answers than `least`, or with weights a smaller weight. It is exact,
    except that weights in floats give a float, rounded down. `optimal` says that this cell attains
    it, which is so unless the search was cut short.

    >>> nearest = ar.Arrangement([[1]] * 4, [1, 2, 3, 4]).nearest_cell([-1, +1, +1, -1])
    >>> nearest.signs, nearest.least, nearest.optimal
    (array([ 1,  1,  1, -1], dtype=int8), 1, True)
    """

    least: int | Fraction | float = field(kw_only=True)
    optimal: bool = field(kw_only=True)
    _answers: Signs = field(kw_only=True)

    @cached_property
    def violated(self) -> Ints:
        """The rows whose answers the cell contradicts, ascending.

        >>> ar.Arrangement([[1]] * 4, [1, 2, 3, 4]).nearest_cell([-1, +1, +1, -1]).violated
        array([0])
        """
        return read_only(np.flatnonzero(self.signs * self._answers < 0))

    def __repr__(self) -> str:
        proof = "no cell does better" if self.optimal else f"the floor is {_shown(self.least)}"
        wrong = counted(len(self.violated), "answer")
        return f"{super().__repr__()[:-1]}; it contradicts {wrong}, and {proof}>"


class _Incumbent(NamedTuple):
    cost: int
    sides: Signs


def nearest_cell(problem: WeightedAnswers, time_limit: Any, progress: Progress) -> NearestCell:
    """As `Arrangement.nearest_cell`."""
    seconds = math.inf
    if time_limit is not None and time_limit != math.inf:
        seconds = numbers.rounded(numbers.positive(time_limit, "time_limit"))
    cell, stopped = best_within(problem, seconds, progress)
    if not cell.optimal:
        _warn(
            f"the search for the nearest cell {stopped}, so another may contradict less than this "
            f"one, though none less than {_shown(cell.least)}"
        )
    return cell


def best_within(
    problem: WeightedAnswers, seconds: float, progress: Progress
) -> tuple[NearestCell, str | None]:
    """The best cell that so many seconds find, and why the search stopped, if it did so early."""
    with reporting(progress, "Finding the nearest cell") as report:
        search, stopped = _Minimization(problem), None
        deadline, shown = time.monotonic() + seconds, 0.0
        try:
            for share in search.steps():
                report(shown := max(shown, share))
                if time.monotonic() >= deadline:
                    stopped = OUT_OF_TIME
                    break
        except KeyboardInterrupt:
            stopped = INTERRUPTED
    cost, sides = search.best
    signs = problem.row_map.row_signs(sides)
    with quietly():
        row_map = map_answered_rows(problem.arr, signs, problem.window)
    cell = NearestCell(
        row_map,
        row_map.system.positive_constraints(),
        signs,
        least=problem.contradicted(min(search.floor, cost)),
        optimal=search.floor >= cost,
        _answers=problem.answers,
    )
    return cell, stopped


class _Minimization:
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
        if len(sides) and cell_queries.obstacle(system, system.positive_constraints()) is not None:
            first = next(self._guesses)
            assert first is not None
            sides = first
        self.best = _Incumbent(problem.cost(sides), sides)

    def steps(self) -> Iterator[float]:
        """Work until the floor meets the best cost, with pauses that give the share done."""
        if self._is_proved:
            return
        for sides in self._guesses:
            self._offer(sides)
            yield 0.0
        full, raising = self._below(self.best.cost), self._raise_floor()
        while not self._is_proved:
            for _ in range(_TURNS):
                self._advance(full)
                if self._is_proved:
                    return
                yield full.share
            next(raising, None)
            if full.is_blunt:
                full = self._below(self.best.cost)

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
    def _is_proved(self) -> bool:
        return self.floor >= self.best.cost

    def _below(self, cutoff: int) -> BranchAndBound:
        return search_below(self._problem, cutoff, self.best.sides)

    def _advance(self, search: BranchAndBound) -> None:
        search.cutoff = min(search.cutoff, self.best.cost)
        self._offer(search.advance())
        self.floor = max(self.floor, min(search.floor, self.best.cost))

    def _offer(self, sides: Signs | None) -> None:
        if sides is not None and (cost := self._problem.cost(sides)) < self.best.cost:
            self.best = _Incumbent(cost, sides)


def cells_near(problem: WeightedAnswers, errors: int) -> Iterator[Cell]:
    """As `Arrangement.cells_near`."""
    if errors < problem.unavoidable:
        return
    cutoff = min((errors - problem.unavoidable) // problem.unit, sum(problem.weights)) + 1
    for sides in _sides_below(problem, cutoff):
        yield Cell(problem.row_map, problem.constraints(sides), problem.row_map.row_signs(sides))


def _sides_below(problem: WeightedAnswers, cutoff: int) -> Iterator[Signs]:
    if problem.system.count == 0:
        yield np.empty(0, dtype=np.int8)
        return
    guess = min((sides for sides in guesses(problem) if sides is not None), key=problem.cost)
    search = search_below(problem, cutoff, guess)
    while not search.finished:
        if (sides := search.advance()) is not None:
            yield sides


def _shown(floor: int | Fraction | float) -> str:
    return f"{floor:,}" if isinstance(floor, int) else at_least(floor)
