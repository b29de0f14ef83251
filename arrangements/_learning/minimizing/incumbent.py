"""The best point so far, and the way to it."""

from dataclasses import dataclass

import numpy as np

from arrangements._arrays import Floats, Ints, read_only
from arrangements._learning.inference.sequential_tests import Asking, Verdict, Votes

MAX_TRAVEL = 1e15  # times the first step; a search that gets so far has found no minimum


class Diverged(Exception):
    """The search has gone farther than `MAX_TRAVEL`."""


class GivenUp(Exception):
    """The judge has had time enough to prove better than a coin."""


@dataclass(frozen=True)
class Problem:
    """All that is known of the function beforehand. The arrays have shape (n,)."""

    start: Floats
    step: Floats
    lower: Floats
    upper: Floats
    tol: float

    @property
    def free(self) -> Ints:
        """The coordinates that the bounds do not fix."""
        return np.flatnonzero(self.lower < self.upper)


class Incumbent:
    """Holds `x`, which only a better point within the bounds replaces."""

    def __init__(self, problem: Problem, votes: Votes, rng: np.random.Generator) -> None:
        self.problem, self.votes, self.rng = problem, votes, rng
        self.x = problem.start
        self.wary = False  # whether a challenger must win twice
        self.path, self.path_nfev = [self.x], [0]
        self._reach = MAX_TRAVEL * np.maximum(problem.step, np.abs(problem.start))

    @property
    def tolerance(self) -> Floats:
        """For each coordinate, `tol`, or what floats can resolve at x if that is more."""
        return np.maximum(self.problem.tol, 16 * np.spacing(np.abs(self.x)))

    def moved(self, axes: int | Ints, shift: float | Floats) -> Floats:
        """x with some coordinates shifted, as far as the bounds allow."""
        point = self.x.copy()
        point[axes] += shift
        return read_only(np.clip(point, self.problem.lower, self.problem.upper))

    def challenge(self, point: Floats) -> Asking[Verdict]:
        """Compare a point with x, and move there if it is better."""
        if (point == self.x).all():
            return Verdict.TIED
        if (np.abs(point - self.problem.start) > self._reach).any():
            raise Diverged
        overdue = self.votes.look_random and self.votes.repeats >= self.votes.patience
        if overdue and not (yield from self.beats_the_start()):
            raise GivenUp
        verdict = yield from self.votes.settle(point, self.x)
        if verdict is Verdict.BETTER and self.wary:
            verdict = yield from self.votes.settle(point, self.x)
        if verdict is Verdict.BETTER:
            self.x = point
            self.path.append(point)
            self.path_nfev.append(self.votes.asked)
        return verdict

    def beats_the_start(self) -> Asking[bool]:
        """Random answers also move x, but only real progress puts it ahead time after time."""
        if len(self.path) == 1:
            return False
        for _ in range(self.votes.checks):
            verdict = yield from self.votes.settle_firmly(self.x, self.problem.start)
            if verdict is not Verdict.BETTER:
                return False
        return True
