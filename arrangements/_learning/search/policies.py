"""The policies that `ar.policies` names."""

import math
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Protocol, runtime_checkable

import numpy as np

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import as_floats
from arrangements._learning.estimation import convex_programs
from arrangements._learning.estimation.estimate import estimate
from arrangements._learning.inference.posterior import Draws
from arrangements._learning.search import checks, select_items, select_points
from arrangements._learning.search.information_gain import Noise, mutual_information
from arrangements._learning.search.newcomer import NewcomerState
from arrangements._learning.search.particle_filter import ParticleFilter
from arrangements._learning.search.query import read_query
from arrangements._learning.search.state import HasState, SearchState, state_of
from arrangements._learning.search.version_space import VersionSpace
from arrangements.errors import InputError
from arrangements.noise import Shift

_WIDTH = 0.5  # how much a wide direction counts beside an even split, in choosing among items
_REDRAWS = 100


@runtime_checkable
class Policy(Protocol):
    """Anything with a method `choose`.

    A policy that reads only the search and `rng` keeps undo and resuming exact.

    >>> class BestAgainstNext:
    ...     def choose(self, search, rng):
    ...         return search.best_items(2)
    >>> ar.Search(items=[[0], [4], [9]], policy=BestAgainstNext(), rng=0).ask().i
    1
    """

    def choose(self, search: Any, rng: np.random.Generator) -> Any:
        """Two items (i, j), two points (p, q), or None to end the search.

        >>> search = ar.Search(items=[[0], [4]])
        >>> sorted(ar.policies.Random().choose(search, np.random.default_rng()))
        [0, 1]
        """


@dataclass(frozen=True)
class Bisect:
    """Halve a sample of the cell across its widest direction: "bisect", the default.

    With noise it takes the cut of the greatest expected information, and with items the pair that
    comes closest to doing either. While an unknown noise is in doubt, up to a quarter of the
    questions are easier ones that measure it. Points stay in the window, and come in random order.

    >>> query = ar.Search(ar.Box(0, [10, 1]), policy=ar.policies.Bisect(), rng=0).ask()
    >>> round((query.p[0] + query.q[0]) / 2)
    5
    """

    def choose(self, search: HasState, rng: np.random.Generator) -> Any:
        """The most informative pair, or None when nothing is left to learn.

        >>> rng = np.random.default_rng(0)
        >>> sorted(ar.policies.Bisect().choose(ar.Search(items=[[0], [4]]), rng))
        [0, 1]
        """
        state = state_of(search)
        pair = _best_items(state) if state.catalogue else _best_points(state, rng)
        is_due = checks.is_due(len(state.history), state.local.dim)
        if pair and is_due and not isinstance(state, NewcomerState):  # whose noise is known
            pair = self._or_a_check(state, pair, rng)
        return pair and (pair if rng.random() < 0.5 else pair[::-1])

    def _or_a_check(self, state: SearchState, close_call: Any, rng: np.random.Generator) -> Any:
        known = state.knowledge
        if not isinstance(known, ParticleFilter) or not known.prior.unknowns:
            return close_call
        draws, plain = known.draws(), checks.is_plain(len(state.history))
        rows = _local_row(state, draws, close_call)
        check: Any
        if state.catalogue:
            among = state.catalogue, state.askable(), *_among_items(state, draws)
            check = checks.best_items(*among, select_items.worth_of(*_asked(state)), plain, rng)
        else:
            check = checks.best_points(draws, state.local, rows[0, 1:], plain)
        if check is None:
            return close_call
        bits = mutual_information(
            np.vstack([rows, _local_row(state, draws, check)]),
            np.column_stack([np.ones(len(draws.points)), draws.points]),
            Noise(draws.scales, draws.lapses, draws.logistic),
        )
        return check if checks.WORTH * bits[1] > bits[0] else close_call


class CloseCalls(Bisect):
    """`Bisect` with no checks, for a caller that does not report the noise."""

    def _or_a_check(self, state: SearchState, close_call: Any, rng: np.random.Generator) -> Any:
        return close_call


@dataclass(frozen=True)
class Random:
    """Ignore the answers: "random". Two items, or a Gaussian pair about the window's centre.

    The variance is 2R²/n, as in Massimino and Davenport (2018), so a point may miss the window.

    >>> ar.Search(items=np.eye(3), policy="random", rng=0).ask()
    <Query: item ... or item ...>
    """

    def choose(self, search: HasState, rng: np.random.Generator) -> Any:
        """A random pair, or None when no pair of items is ambiguous.

        >>> p, q = ar.policies.Random().choose(ar.Search(dim=3), np.random.default_rng(0))
        >>> p.shape
        (3,)
        """
        state = state_of(search)
        if state.catalogue is None:
            return _gaussian(as_floats(state.local.origin), _paper_spread(state), rng)
        if _best_items(state) is None:
            return None
        return tuple(rng.choice(state.askable(), 2, replace=False).tolist())


@dataclass(frozen=True)
class Staged:
    """The adaptive scheme of Massimino and Davenport (2018), sections 5.3 and 6.4.

    The `budget` of questions is shared among the `stages`. Each draws Gaussian pairs about the last
    stage's estimate, and divides their variance by `shrink`. The first `variance` is 2R²/n, or with
    items that of their coordinates, and then each point is replaced by the item nearest to it.

    >>> staged, x = ar.policies.Staged(stages=4, budget=100), np.array([0.3, -0.4])
    >>> search = ar.Search(dim=2, policy=staged, rng=0)
    >>> while query := search.ask():
    ...     search.tell(query, np.linalg.norm(x - query.p) < np.linalg.norm(x - query.q))
    >>> len(search.history), staged.estimate(search).round(1)
    (100, array([ 0.3, -0.4]))
    """

    stages: int
    budget: int
    _: KW_ONLY
    variance: float | None = None
    shrink: float = 4.0

    def __post_init__(self) -> None:
        stages = numbers.whole(self.stages, "stages", 1)
        vars(self).update(stages=stages, budget=numbers.whole(self.budget, "budget", stages))
        for name in ("shrink",) if self.variance is None else ("shrink", "variance"):
            vars(self)[name] = numbers.rounded(numbers.positive(getattr(self, name), name))
        if self.shrink < 1:
            raise InputError(
                f"shrink divides the variance, and must be 1 or more, not {self.shrink}"
            )

    def choose(self, search: HasState, rng: np.random.Generator) -> Any:
        """A pair of the current stage, or None once the budget is spent.

        >>> p, q = ar.policies.Staged(2, 10).choose(ar.Search(dim=3), np.random.default_rng(0))
        >>> p.shape
        (3,)
        """
        state = state_of(search)
        asked, catalogue = len(state.history), state.catalogue
        if asked >= self.budget:
            return None
        ends = [end for end in self._ends(state) if end <= asked]
        center, spread = self._center(state, ends), _paper_spread(state)
        if self.variance is not None:
            spread = math.sqrt(self.variance)
        elif catalogue:
            spread = math.sqrt(catalogue.local.var(axis=0).mean()) * numbers.rounded(
                catalogue.frame.unit
            )
        spread *= self.shrink ** (-len(ends) / 2)
        return (
            _nearest_items(state, center, spread, rng)
            if catalogue
            else _gaussian(center, spread, rng)
        )

    def estimate(self, search: HasState) -> Floats:
        """The scheme's own estimate: the point of the cell nearest that of the stage before.

        All the answers are kept, since those of one stage alone often miss its smaller ball. With
        noise it is the robust estimate. `search.estimate()` is as a rule closer to the truth.

        >>> ar.policies.Staged(2, 10).estimate(ar.Search(ar.Box(0, 4), dim=1))
        array([2.])
        """
        state = state_of(search)
        asked = len(state.history)
        ends = [end for end in self._ends(state) if end < asked]
        return read_only(self._center(state, [*ends, asked] if asked else []).copy())

    def _ends(self, state: SearchState) -> list[int]:
        """The paper gives the spare questions to early stages, but with items to late ones."""
        each, spare = divmod(self.budget, self.stages)
        sizes = [each + (stage < spare) for stage in range(self.stages)]
        return list(np.cumsum(sizes[::-1] if state.catalogue else sizes).tolist())

    def _center(self, state: SearchState, ends: list[int]) -> Floats:
        center = as_floats(state.local.origin)
        for end in ends:
            if (self, end) not in state.memo:
                state.memo[self, end] = _staged_estimate(state, end, center)
            center = state.memo[self, end]
        return center


def read_policy(policy: Any) -> Policy:
    if isinstance(policy, str) and policy in ("bisect", "random"):
        return Bisect() if policy == "bisect" else Random()
    if isinstance(policy, type) or not isinstance(policy, Policy):
        raise InputError(
            f'policy is {policy!r}, but must be "bisect", "random", or an object with a method '
            "choose(search, rng), such as ar.policies.Staged(4, 100)"
        )
    return policy


def _best_points(state: SearchState, rng: np.random.Generator) -> tuple[Floats, Floats] | None:
    known = state.knowledge
    turned = bool(state.history) and state.history[-1].answer is None
    if isinstance(known, VersionSpace):
        return select_points.best_cut(known.draws(state.local), state.local, False, turned, rng)
    return select_points.best_cut(known.draws(), state.local, True, turned, rng)


def _best_items(state: SearchState) -> select_items.Pair | None:
    if isinstance(state, NewcomerState):
        return state.best_pair()
    catalogue, items, known = state.catalogue_for("ask"), state.askable(), state.knowledge
    answered, passed = _asked(state)
    if isinstance(known, VersionSpace):
        return select_items.ambiguous_pair(catalogue, items, known, passed, _WIDTH)
    lifted, noise = _among_items(state, known.draws())
    return select_items.best_pair(
        catalogue, items, lifted, noise, select_items.worth_of(answered, passed), _WIDTH
    )


def _local_row(state: SearchState, draws: Draws, pair: Any) -> Floats:
    return draws.window.rows([read_query(pair, state.local.dim, state.catalogue)._row()[0]])


def _asked(state: SearchState) -> tuple[list[select_items.Pair], set[select_items.Pair]]:
    """The pairs of items that were answered, and those that were passed."""
    catalogue = state.catalogue_for("ask")
    answered: list[select_items.Pair] = []
    passed: set[select_items.Pair] = set()
    for query, answer in state.history:
        if query.i is not None and query.j is not None:
            (answered.append if answer else passed.add)(
                select_items.key(catalogue, query.i, query.j)
            )
    return answered, passed


def _among_items(state: SearchState, draws: Draws) -> tuple[Floats, Noise]:
    """The draws and their noise, in the catalogue's coordinates."""
    frame = state.catalogue_for("ask").frame
    scales = draws.scales * numbers.rounded(draws.window.unit / frame.unit)
    return frame.lifted(draws.points, draws.window), Noise(scales, draws.lapses, draws.logistic)


def _paper_spread(state: SearchState) -> float:
    return numbers.rounded(state.local.unit) * math.sqrt(2 / state.local.dim)


def _gaussian(center: Floats, spread: float, rng: np.random.Generator) -> Any:
    p, q = center + spread * rng.normal(size=(2, len(center)))
    return None if (p == q).all() else (p, q)


def _nearest_items(
    state: SearchState, center: Floats, spread: float, rng: np.random.Generator
) -> Any:
    """If the draws keep falling to one item, it meets the next nearest."""
    catalogue, items = state.catalogue_for("ask"), state.askable()
    if len(items) < 2:
        return None
    features, lift = catalogue.features[items], catalogue.lift(numbers.vector(center, "the centre"))
    for _ in range(_REDRAWS):
        steps = spread / numbers.rounded(catalogue.frame.unit) * rng.normal(size=(2, catalogue.dim))
        near_p, near_q = features @ lift + steps @ features[:, 1:].T
        if near_p.argmin() != near_q.argmin():
            break
    near_q[near_p.argmin()] = np.inf
    return int(items[near_p.argmin()]), int(items[near_q.argmin()])


def _staged_estimate(state: SearchState, count: int, last: Floats) -> Floats:
    arr, signs = state.answers(count)
    answers = np.where(signs, signs, np.nan)
    if state.noise is not None:
        noise = "unknown" if isinstance(state.noise, Shift) else state.noise  # already undone
        return estimate(arr, answers, state.local.window, noise=noise).point
    about = replace(state.local, origin=numbers.vector(last, "the last estimate"))
    return convex_programs.min_norm(arr.cell(answers, state.local.window), about)
