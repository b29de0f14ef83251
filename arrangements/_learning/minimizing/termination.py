"""Why a search ended, and whether its last point deserves to be called a minimum."""

import enum
from collections.abc import Callable

import numpy as np

from arrangements._arrays import Floats
from arrangements._learning.inference.sequential_tests import Asking, Verdict
from arrangements._learning.minimizing.incumbent import Diverged, GivenUp, Incumbent

Method = Callable[[Incumbent], Asking[None]]

_FAR = 10  # times the way travelled


class Status(enum.IntEnum):
    """The `status` of a result."""

    UNFINISHED = -1
    CONVERGED = 0
    BUDGET = 1
    NO_MINIMUM = 2
    RANDOM = 3
    FLAT = 4
    CONTRADICTED = 5


_MESSAGES = {
    Status.UNFINISHED: "the search has not ended: there are more questions to ask",
    Status.CONVERGED: "the steps have shrunk below tol, and x beats the distant points tried",
    Status.BUDGET: "the budget of {asked:,} comparisons ran out; x is the best point so far, "
    "but the search needs more, or noise hides the last digits, or there is no minimum",
    Status.NO_MINIMUM: "the function seems to have no minimum: the search ran off without bound; "
    "pass bounds=, or a larger step= if the minimum is that far away",
    Status.RANDOM: "the answers look random, or hide ties: {contradictions:,} of {repeats:,} "
    "repeated questions went against the earlier answers",
    Status.FLAT: "distant points are as good as x, so the function is flat there and has no "
    "minimum or many, or step= is too small for the judge to notice",
    Status.CONTRADICTED: "the answers about distant points contradict each other or the search, "
    "so some are wrong (pass noise=) or the function is not convex",
}


def message(status: Status, incumbent: Incumbent) -> str:
    return _MESSAGES[status].format_map(vars(incumbent.votes))


def run_to_the_end(method: Method, incumbent: Incumbent) -> Asking[Status]:
    if not len(incumbent.problem.free):
        return Status.CONVERGED
    try:
        yield from method(incumbent)
    except GivenUp:
        return Status.RANDOM
    except Diverged:
        return Status.NO_MINIMUM if (yield from incumbent.beats_the_start()) else Status.FLAT
    return (yield from _check_the_surroundings(incumbent))


def _check_the_surroundings(incumbent: Incumbent) -> Asking[Status]:
    """Steps also shrink on a plateau, or by bad luck. A minimum beats far points on every side."""
    probes = _probes(incumbent)
    if not probes:
        return Status.CONVERGED
    verdicts: dict[int, Verdict] = {}
    for turn in range(max(len(probes), incumbent.votes.checks)):
        probe = turn % len(probes)
        verdict = yield from incumbent.votes.settle_firmly(probes[probe][0], incumbent.x)
        if verdict is Verdict.BETTER or verdicts.setdefault(probe, verdict) is not verdict:
            return Status.CONTRADICTED
    level = [endless for i, (_, endless) in enumerate(probes) if verdicts[i] is not Verdict.WORSE]
    return Status.FLAT if any(level) or len(level) == len(probes) else Status.CONVERGED


def _probes(incumbent: Incumbent) -> list[tuple[Floats, bool]]:
    """A far point each way along each axis that has room, and whether that way has no bound."""
    problem, x = incumbent.problem, incumbent.x
    reach = _FAR * np.maximum(problem.step, np.abs(x - problem.start).max())
    return [
        (incumbent.moved(axis, sign * reach[axis]), bool(np.isinf(wall)))
        for axis in problem.free
        for sign, wall in ((1, problem.upper[axis]), (-1, problem.lower[axis]))
        if abs(wall - x[axis]) > 2 * incumbent.tolerance[axis]
    ]
