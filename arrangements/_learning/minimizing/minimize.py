"""`minimize`, and the same search one question at a time."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._geometry.core.answers import parse_answer
from arrangements._learning.inference.sequential_tests import votes_for
from arrangements._learning.minimizing.arguments import read_problem
from arrangements._learning.minimizing.cma_es import descend_by_evolution
from arrangements._learning.minimizing.coordinate_descent import descend_by_coordinates
from arrangements._learning.minimizing.incumbent import Incumbent
from arrangements._learning.minimizing.termination import Status, message, run_to_the_end
from arrangements._progress import Progress, reporting
from arrangements._random import generator
from arrangements._text import counted
from arrangements.errors import InputError

if TYPE_CHECKING:
    from scipy.optimize import OptimizeResult

_METHODS = {"evolution": descend_by_evolution, "coordinate": descend_by_coordinates}


def minimize(
    compare: Callable[[Floats, Floats], Any],
    x0: Any,
    *,
    step: Any = 1,
    bounds: Any = None,
    tol: Any = 1e-6,
    method: str = "evolution",
    noise: Any = None,
    max_queries: int | None = None,
    rng: Any = None,
    progress: Progress = None,
) -> "OptimizeResult":
    """The minimiser of a convex function f that is known only through comparisons.

    `compare(x, y)` is +1 or True if f(x) < f(y), -1 or False if y is better, and None for no
    preference. The search starts at `x0` with steps of about `step` (one length, or one for each
    coordinate), shows no point outside `bounds`, and ends when its steps are below `tol`, or after
    `max_queries` calls. The `method` is one of:

    - "evolution": a (1+1) evolution strategy, which learns the shape of the function.
    - "coordinate": line searches along random coordinates (Jamieson, Nowak and Recht, 2012). It
      slows in step with the condition number, and can stall at a kink.

    With `noise`, a pair is repeated until it is settled. Pass `ar.noise.RandomFlips(rate)` if no
    answer is wrong more often than that, and "unknown" if close calls may be mere guesses.

    The result is SciPy's, with `x`, `success`, `status`, `message`, `nfev` (comparisons) and `nit`
    (moves), but no `fun`. `path` lists the best points in turn, and `path_nfev` when each came.

    >>> f = lambda x: (x[0] - 3) ** 2 + 100 * (x[0] + x[1] - 1) ** 2
    >>> found = ar.minimize(lambda x, y: f(x) < f(y), [0, 0], rng=0)
    >>> found.success, found.x.round(4)
    (True, array([ 3., -2.]))
    >>> ar.minimize(lambda x, y: x[0] < y[0], [0], rng=0).message
    'the function seems to have no minimum...'
    """
    if not callable(compare):
        raise InputError(f"compare must be a function of two points, not {compare!r:.60}")
    search = Minimizer(
        x0,
        step=step,
        bounds=bounds,
        tol=tol,
        method=method,
        noise=noise,
        max_queries=max_queries,
        rng=rng,
    )
    with reporting(progress, "Comparing") as report:
        while (pair := search.ask()) is not None:
            search.tell(parse_answer(compare(*pair), "the answer of compare(x, y)") or None)
            report(search._incumbent.votes.asked / search._budget)
    return search.result()


class Minimizer:
    """`minimize` turned inside out, for a judge who is a person. The arguments are the same.

    The questions depend only on `rng` and the answers, so a new Minimizer with the same seed that
    is told the same answers resumes a search; told all but the last, it undoes one.

    >>> search = ar.Minimizer([0], tol=0.01, rng=0)
    >>> while (pair := search.ask()) is not None:
    ...     x, y = pair
    ...     search.tell(abs(x[0] - 7) < abs(y[0] - 7))
    >>> search.result().x.round(1)
    array([7.])
    """

    def __init__(
        self,
        x0: Any,
        *,
        step: Any = 1,
        bounds: Any = None,
        tol: Any = 1e-6,
        method: str = "evolution",
        noise: Any = None,
        max_queries: int | None = None,
        rng: Any = None,
    ) -> None:
        if not isinstance(method, str) or method not in _METHODS:
            raise InputError(f"method is {method!r}, but must be one of {', '.join(_METHODS)}")
        problem, random = read_problem(x0, step, bounds, tol), generator(rng)
        dim = len(problem.start)
        self._incumbent = Incumbent(problem, votes_for(noise, dim, random), random)
        self._budget = 200 * dim * (dim + 10) * (1 if noise is None else 10)
        if max_queries is not None:
            self._budget = numbers.whole(max_queries, "max_queries")
        self._questions = run_to_the_end(_METHODS[method], self._incumbent)
        self._pair: tuple[Floats, Floats] | None = None
        self._status = Status.UNFINISHED
        self._advance(None)

    def ask(self) -> tuple[Floats, Floats] | None:
        """The two points to compare, the same until `tell` is called; None once the search ends.

        >>> x, y = ar.Minimizer([0, 0], method="coordinate", rng=0).ask()
        >>> x, y
        (array([0., 1.]), array([0., 0.]))
        """
        return None if self._pair is None else (self._pair[0].copy(), self._pair[1].copy())

    def tell(self, answer: Any) -> None:
        """Answer the question: +1 or True for the first point, -1 or False, or None for neither.

        >>> search = ar.Minimizer([0], method="coordinate")
        >>> search.ask()
        (array([1.]), array([0.]))
        >>> search.tell(True)
        >>> search.ask()
        (array([3.]), array([1.]))
        """
        if self._pair is None:
            raise InputError("the search has ended, so there is no question to answer")
        self._advance(parse_answer(answer))

    def result(self) -> "OptimizeResult":
        """The search so far, as `minimize` reports it. It may be called at any time.

        >>> found = ar.Minimizer([2, 5]).result()
        >>> found.x, found.nfev, found.success
        (array([2., 5.]), 0, False)
        """
        from scipy.optimize import OptimizeResult

        incumbent = self._incumbent
        return OptimizeResult(
            x=read_only(incumbent.x.copy()),
            success=self._status is Status.CONVERGED,
            status=int(self._status),
            message=message(self._status, incumbent),
            nfev=incumbent.votes.asked,
            nit=len(incumbent.path) - 1,
            path=read_only(np.array(incumbent.path)),
            path_nfev=read_only(np.array(incumbent.path_nfev)),
        )

    def __repr__(self) -> str:
        state = "ended" if self._pair is None else "asking"
        return f"<Minimizer: {state} after {counted(self._incumbent.votes.asked, 'comparison')}>"

    def _advance(self, answer: Any) -> None:
        votes = self._incumbent.votes
        self._pair = None
        try:
            pair = self._questions.send(answer)
        except StopIteration as stop:
            self._status = stop.value
        else:
            if votes.asked < self._budget:
                self._pair = pair
                return
            self._status = Status.BUDGET
        if votes.look_random and self._status is not Status.FLAT:
            self._status = Status.RANDOM
