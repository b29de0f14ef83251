"""Why a search ended, and whether its last point deserves to be called a minimum."""

import enum
from collections.abc import Callable

import numpy as np

from arrangements._arrays import Floats
from arrangements._learning.inference.sequential_tests import Asking, Verdict
from arrangements._learning.minimizing.incumbent import BestPoint, GivenUp, RanAway

Method = Callable[[BestPoint], Asking[None]]

_FAR = 10  # times the way travelled


class Ending(enum.IntEnum):
    """The `status` of a result."""

    UNFINISHED = -1
    CONVERGED = 0
    BUDGET = 1
    NO_MINIMUM = 2
    RANDOM = 3
    FLAT = 4
    CONTRADICTED = 5


_MESSAGES = {
    Ending.UNFINISHED: "the search has not ended: there are more questions to ask",
    Ending.CONVERGED: "the steps have shrunk below tol, and x beats the distant points tried",
    Ending.BUDGET: "the budget of {asked:,} comparisons ran out; x is the best point so far, "
    "but the search needs more, or noise hides the last digits, or there is no minimum",
    Ending.NO_MINIMUM: "the function seems to have no minimum: the search ran off without bound; "
    "pass bounds=, or a larger step= if the minimum is that far away",
    Ending.RANDOM: "the answers look random, or hide ties: {contradictions:,} of {repeats:,} "
    "repeated questions went against the earlier answers",
    Ending.FLAT: "distant points are as good as x, so the function is flat there and has no "
    "minimum or many, or step= is too small for the judge to notice",
    Ending.CONTRADICTED: "the answers about distant points contradict each other or the search, "
    "so some are wrong (pass noise=) or the function is not convex",
}


def message(ending: Ending, descent: BestPoint) -> str:
    return _MESSAGES[ending].format_map(vars(descent.votes))


def run_to_the_end(method: Method, descent: BestPoint) -> Asking[Ending]:
    if not len(descent.problem.free):
        return Ending.CONVERGED
    try:
        yield from method(descent)
    except GivenUp:
        return Ending.RANDOM
    except RanAway:
        return Ending.NO_MINIMUM if (yield from descent.beats_the_start()) else Ending.FLAT
    return (yield from _check_the_surroundings(descent))


def _check_the_surroundings(descent: BestPoint) -> Asking[Ending]:
    """Steps also shrink on a plateau, or by bad luck. A minimum beats far points on every side."""
    probes = _probes(descent)
    if not probes:
        return Ending.CONVERGED
    verdicts: dict[int, Verdict] = {}
    for turn in range(max(len(probes), descent.votes.checks)):
        probe = turn % len(probes)
        verdict = yield from descent.votes.settle_firmly(probes[probe][0], descent.x)
        if verdict is Verdict.BETTER or verdicts.setdefault(probe, verdict) is not verdict:
            return Ending.CONTRADICTED
    level = [endless for i, (_, endless) in enumerate(probes) if verdicts[i] is not Verdict.WORSE]
    return Ending.FLAT if any(level) or len(level) == len(probes) else Ending.CONVERGED


def _probes(descent: BestPoint) -> list[tuple[Floats, bool]]:
    """A far point each way along each axis that has room, and whether that way has no bound."""
    problem, x = descent.problem, descent.x
    reach = _FAR * np.maximum(problem.step, np.abs(x - problem.start).max())
    return [
        (descent.moved(axis, sign * reach[axis]), bool(np.isinf(wall)))
        for axis in problem.free
        for sign, wall in ((1, problem.upper[axis]), (-1, problem.lower[axis]))
        if abs(wall - x[axis]) > 2 * descent.tolerance[axis]
    ]
