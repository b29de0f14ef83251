"""`Search`: ask, be told, and ask again."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from arrangements import noise as models
from arrangements import policies
from arrangements._arrays import Floats, Ints, Signs, read_only
from arrangements._exact import numbers
from arrangements._exact.frames import placed
from arrangements._exact.numbers import as_floats
from arrangements._exact.rows import Row, negated
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.answers import parse_answer
from arrangements._geometry.core.windows import Ball, Window, ball_around, check_window
from arrangements._learning.estimation import methods
from arrangements._learning.estimation.evidence import Answers
from arrangements._learning.estimation.result import Estimate
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import Draws, NoisePrior
from arrangements._learning.inference.smc import spatial_median
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements._learning.search.particle_filter import ParticleFilter
from arrangements._learning.search.query import Answered, Query, read_query
from arrangements._learning.search.replay import CHOOSING, stream
from arrangements._learning.search.saving import load_search, save_search
from arrangements._learning.search.version_space import VersionSpace
from arrangements._random import generator
from arrangements._storage.atomic import PathLike
from arrangements._text import counted
from arrangements.errors import InconsistentAnswersError, InputError


class _Told(NamedTuple):
    """One assignment replaces it, so an interrupt leaves an answer either in or out."""

    history: tuple[Answered, ...] = ()
    rows: tuple[Row, ...] = ()  # one for each answer but the passes, positive where it is right


class Search:
    """Find a person's ideal point by choosing each question in the light of their answers.

    The questions compare two points of the `window`, or two of the `items`, (k, n). The window
    must be bounded, and is by default the unit ball, or a ball that holds the items. `policy` is
    "bisect", "random", or an object such as `ar.policies.Staged`.

    `noise=None` takes every answer as right. With a model of `ar.noise`, or "unknown" to learn how
    reliable the answers are, a posterior replaces the cell, and no wrong answer is fatal.

    >>> search, x = ar.Search(dim=2, rng=0), np.array([0.3, -0.4])
    >>> for _ in range(30):
    ...     query = search.ask()
    ...     search.tell(query, np.linalg.norm(x - query.p) < np.linalg.norm(x - query.q))
    >>> search.estimate().point.round(3)
    array([ 0.3, -0.4])
    """

    def __init__(
        self,
        window: Window | None = None,
        *,
        dim: int | None = None,
        items: Any = None,
        policy: "str | policies.Policy" = "bisect",
        noise: models.Model | str | None = None,
        rng: Any = None,
    ) -> None:
        methods.check_noise(noise)
        self._policy, self._noise = policies._named(policy), noise
        self._catalogue = (
            items if items is None or isinstance(items, ScaledCatalogue) else ScaledCatalogue(items)
        )
        dim = _dimension(window, dim, self._catalogue)
        window = window or (ball_around(self._catalogue.outermost()) if self._catalogue else Ball())
        self._local = LocalWindow.of(window, dim)
        self._available = np.ones(len(self._catalogue or ()), dtype=bool)
        self._start(int(generator(rng).integers(2**63)))

    def _start(self, seed: int) -> None:
        local, noise = self._local, self._noise
        self._seed, self._told = seed, _Told()
        self._distinct: Ints | None = None
        self._memo: dict[Any, Any] = {}  # for policies: whatever follows from the answers so far
        self._knowledge: VersionSpace | ParticleFilter
        if noise is None:
            self._knowledge = VersionSpace(local.window, local.origin, local.unit, seed)
        elif isinstance(noise, models.Shift):
            vector = numbers.point(noise.vector, local.dim, "the shift's vector")
            seen = replace(local, origin=placed(local.origin, Fraction(1), vector))
            self._knowledge = ParticleFilter(
                seen, NoisePrior.of(models.RandomFlips(0), local), seed
            )
        else:
            model = noise if isinstance(noise, models.Model) else None
            self._knowledge = ParticleFilter(local, NoisePrior.of(model, local), seed)

    @property
    def dim(self) -> int:
        """The dimension of the space.

        >>> ar.Search(ar.Box([0, 0], 1)).dim
        2
        """
        return self._local.dim

    @property
    def window(self) -> Window:
        """Where the ideal point is taken to lie.

        >>> ar.Search(items=[[0, 0], [2, 2]]).window
        Ball(radius=1.5, center=[1, 1])
        """
        return self._local.window

    @property
    def items(self) -> Floats | None:
        """The items in floats, (k, n), withdrawn ones included; None without items.

        >>> ar.Search(items=[["1/2"], [2]]).items.ravel()
        array([0.5, 2. ])
        """
        return self._catalogue.rounded if self._catalogue else None

    @property
    def excluded(self) -> Ints:
        """The items that have been withdrawn.

        >>> ar.Search(items=[[0], [1]]).excluded.tolist()
        []
        """
        return read_only(np.flatnonzero(~self._available))

    @property
    def history(self) -> tuple[Answered, ...]:
        """Each (query, answer) so far. An answer is +1, -1, or None for no preference.

        >>> search = ar.Search(items=[[0], [4], [9]])
        >>> search.tell((2, 0), False)
        >>> search.history
        (Answered(query=<Query: item 2 or item 0>, answer=-1),)
        """
        return self._told.history

    @property
    def cell(self) -> Cell | None:
        """The points of the window that agree with every answer; its rows are those of `history`.

        With noise there may be none, and then this is None.

        >>> search = ar.Search(ar.Box(0, 10), items=[[0], [4], [9]])
        >>> search.tell((0, 1), +1)
        >>> search.cell.vertices.ravel()
        array([0., 2.])
        """
        return self._evidence().cell

    @property
    def samples(self) -> Floats:
        """Equally likely ideal points, (count, n): of the cell, or with noise of the posterior.

        >>> search = ar.Search(ar.Box(0, 10), items=[[0], [4], [9]])
        >>> search.tell((0, 1), +1)
        >>> bool(search.samples.max() < 2)
        True
        """
        draws = self._draws()
        origin, unit = as_floats(draws.window.origin), numbers.rounded(draws.window.unit)
        return read_only(origin + unit * draws.points)

    def ask(self) -> Query | None:
        """The next question, which stays the same until the search changes.

        It is None when nothing is left to learn: the cell is as small as floats can cut it, no
        pair of items is ambiguous, or the policy has ended.

        >>> search = ar.Search(items=[[0], [4]])
        >>> search.tell(search.ask(), +1)
        >>> print(search.ask())
        None
        """
        rng = stream(self._seed, CHOOSING, len(self.history))
        chosen = self._policy.choose(self, rng)
        if chosen is None:
            return None
        query = read_query(chosen, self.dim, self._catalogue, "the policy's choice")
        if query.i is not None and not (self._available[query.i] and self._available[query.j]):
            raise InputError(f"the policy chose {query!r}, but one of those items is withdrawn")
        return query

    def tell(self, query: Any, answer: Any) -> None:
        """Take in an answer to a Query, to two items (i, j) or to two points (p, q), asked or not.

        It is +1 or True for the first, -1 or False for the second, and None for no preference.
        Without noise, an answer that contradicts the others changes nothing and raises
        InconsistentAnswersError. Its `conflict` indexes `history`, with the new answer as the next.

        >>> search = ar.Search(items=[[0], [4], [9]])
        >>> search.tell((0, 1), +1)
        >>> search.tell((1, 2), -1)
        Traceback (most recent call last):
        arrangements.errors.InconsistentAnswersError: answers [0, 1] cannot all hold inside ...
        """
        query, sign = read_query(query, self.dim, self._catalogue), parse_answer(answer)
        history, rows = self._told
        if sign:
            row = query._row()[0] if sign > 0 else negated(query._row()[0])
            if self._noise is None:
                self._check(row)
            rows = (*rows, row)
        self._told = _Told((*history, Answered(query, sign or None)), rows)

    def undo(self) -> Answered:
        """Take back the last answer, and return it. The search is as if it had never been given.

        >>> search = ar.Search(dim=2, rng=0)
        >>> search.tell(search.ask(), +1)
        >>> search.undo().query == search.ask()
        True
        """
        history, rows = self._told
        if not history:
            raise InputError("there is no answer to undo")
        rows = rows if history[-1].answer is None else rows[:-1]
        self._memo = {}
        self._knowledge.keep(rows)
        self._told = _Told(history[:-1], rows)
        return history[-1]

    def exclude(self, i: Any) -> None:
        """Withdraw an item from the questions and from `best_items`. Answers about it still count.

        >>> search = ar.Search(items=[[0], [4], [9]])
        >>> search.exclude(1)
        >>> sorted(search.best_items().tolist())
        [0, 2]
        """
        item = self._items("exclude").index(i, "i")
        self._distinct = None
        self._available[item] = False

    def estimate(self) -> Estimate:
        """The point of least expected error: the spatial median of `samples`.

        For another method, see `ar.estimate`, or the centres of `cell`.

        >>> search = ar.Search(ar.Box(0, 10), items=[[0], [4], [9]], rng=0)
        >>> search.tell((0, 1), +1)
        >>> search.estimate().point.round()
        array([1.])
        """
        given = self._evidence()
        given.sample = draws = self._draws()
        if self._noise is not None and given.signs.any():
            fit = methods.robust(given)
            noise = self._noise if isinstance(self._noise, models.Model) else fit.noise
            return Estimate(
                read_only(fit.point), "robust", self.window, fit.pressed, noise, None, given
            )
        point = read_only(draws.window.placed(spatial_median(draws.points)))
        cell = given.cell if given.signs.any() else None
        pressed = cell is not None and methods.inball_meets_window(cell)
        return Estimate(point, "median", self.window, pressed, None, None, given)

    def best_items(self, k: Any = None) -> Ints:
        """The k nearest items, or all of them, best first. Withdrawn ones are left out.

        Without noise their order agrees with every answer.

        >>> search = ar.Search(items=[[0], [4], [9]])
        >>> search.tell((2, 1), +1)
        >>> search.best_items(2)
        array([2, 1])
        """
        catalogue, known = self._items("best_items"), self._known()
        count = None if k is None else numbers.whole(k, "k")
        if isinstance(known, VersionSpace):
            point = known.inner_point()
        else:
            median = spatial_median(known.draws().points)
            point = placed(self._local.origin, self._local.unit, median.tolist())
        return read_only(catalogue.ranked(point, np.flatnonzero(self._available))[:count])

    def save(self, path: PathLike) -> None:
        """Write everything, exactly, to a versioned archive that appears whole or not at all.

        >>> search = ar.Search(dim=2, noise="unknown")
        >>> search.tell(search.ask(), +1)
        >>> search.save("search.npz")
        >>> ar.Search.load("search.npz").ask() == search.ask()
        True
        """
        save_search(self, path)

    @staticmethod
    def load(path: PathLike, *, policy: "str | policies.Policy | None" = None) -> "Search":
        """The search that `save` wrote. A policy of your own is not saved, so pass it again.

        >>> ar.Search(dim=2).save("search.npz")
        >>> ar.Search.load("search.npz")
        <Search: 0 answers in 2 dimensions>
        """
        return load_search(Search, path, policy)

    def __repr__(self) -> str:
        items = f", among {counted(len(self._catalogue), 'item')}" if self._catalogue else ""
        noise = "" if self._noise is None else f", noise={self._noise!r}"
        answers = counted(len(self.history), "answer")
        return f"<Search: {answers} in {counted(self.dim, 'dimension')}{items}{noise}>"

    def _known(self) -> VersionSpace | ParticleFilter:
        self._knowledge.keep(self._told.rows)
        return self._knowledge

    def _draws(self) -> Draws:
        known = self._known()
        if isinstance(known, VersionSpace):
            return known.draws(self._local)
        return replace(known.draws(), window=self._local)

    def _items(self, caller: str) -> ScaledCatalogue:
        if self._catalogue is None:
            raise InputError(f"{caller} needs items, but this search is over free points")
        return self._catalogue

    def _askable(self) -> Ints:
        """One available item for each position."""
        if self._distinct is None:
            self._distinct = self._items("ask").distinct(self._available)
        return self._distinct

    def _check(self, row: Row) -> None:
        space = self._known()
        assert isinstance(space, VersionSpace)
        if conflict := space.conflict(row):
            indices = [k for k, told in enumerate(self.history) if told.answer] + [
                len(self.history)
            ]
            which = [indices[index] for index in conflict]
            what = f"answers {which} cannot all" if which[1:] else f"answer {which[0]} cannot"
            raise InconsistentAnswersError(
                f"{what} hold inside {self.window!r}, so the new one was not taken. A search "
                'with noise="unknown" allows for wrong answers',
                which,
            )

    def _answers(self, count: int | None = None) -> tuple[Arrangement, Signs]:
        history = self.history[:count]
        arr = Arrangement._of(self.dim, (told.query._row() for told in history))
        if isinstance(self._noise, models.Shift):
            arr = self._noise._undone(arr)
        return arr, np.array([told.answer or 0 for told in history], dtype=np.int8)

    def _evidence(self) -> Answers:
        prior = self._knowledge.prior if isinstance(self._knowledge, ParticleFilter) else None
        return Answers(*self._answers(), self._local, prior, self._seed)


def _dimension(window: Window | None, dim: Any, catalogue: ScaledCatalogue | None) -> int:
    if window is not None and not isinstance(window, Window):
        hint = "; items go in items=" * hasattr(window, "__len__")
        raise InputError(f"window must be a Ball, a Box or a Polytope, not {window!r:.40}{hint}")
    dim = None if dim is None else numbers.whole(dim, "dim", 1)
    told = {
        "dim": dim,
        "items": catalogue.dim if catalogue else None,
        "window": window and window.dim,
    }
    known = {name: value for name, value in told.items() if isinstance(value, int)}
    if not known:
        raise InputError("give dim=, items=, or a window that has a dimension")
    if len(set(known.values())) > 1:
        listed = ", ".join(f"{value} by {name}" for name, value in known.items())
        raise InputError(f"the dimensions differ: {listed}")
    check_window(window, found := max(known.values()))
    return found
