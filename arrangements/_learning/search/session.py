"""`Search`: ask, be told, and ask again."""

from typing import Any

import numpy as np

from arrangements import noise as models
from arrangements._arrays import Floats, Ints, read_only
from arrangements._exact import numbers
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.answers import parse_answer
from arrangements._geometry.core.windows import Ball, Window, ball_around, check_window
from arrangements._learning.estimation import methods
from arrangements._learning.estimation.result import Estimate
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements._learning.search.findings import estimate_of
from arrangements._learning.search.newcomer import NewcomerState, start_from
from arrangements._learning.search.policies import Policy, read_policy
from arrangements._learning.search.query import Answered, Query, read_query
from arrangements._learning.search.replay import CHOOSING, stream
from arrangements._learning.search.saving import SearchRecord, read_record, write_record
from arrangements._learning.search.state import SearchState
from arrangements._random import generator
from arrangements._storage.archive import refusing_damage
from arrangements._storage.atomic import PathLike
from arrangements._text import counted
from arrangements.errors import InputError


class Search:
    """Find a person's ideal point by choosing each question in the light of their answers.

    The questions compare two points of the `window`, or two of the `items`, (k, n). The window
    must be bounded, and is by default the unit ball, or a ball that holds the items. `policy` is
    "bisect", "random", or an object such as `ar.policies.Staged`.

    By default the questions and the point take every answer as right, while intervals and
    predictions allow for wrong ones; with `noise="none"` they do not. With a model of `ar.noise`,
    or "unknown" to learn how reliable the answers are, a posterior replaces the cell throughout,
    and no wrong answer is fatal. Use "unknown" for people.

    With `prior`, a map from `unfold`, the person is a newcomer to its panel. The search is among
    the map's items, and starts from where its people are and how surely they answer.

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
        policy: str | Policy = "bisect",
        noise: models.Model | str | None = None,
        rng: Any = None,
        prior: Any = None,
    ) -> None:
        methods.check_noise(noise)
        if prior is not None:
            population, window = start_from(prior, window, items, noise)
            items = population.positions
        self._policy = read_policy(policy)
        is_read = items is None or isinstance(items, ScaledCatalogue)
        catalogue = items if is_read else ScaledCatalogue(items)
        dim = _dimension(window, dim, catalogue)
        window = window or (ball_around(catalogue.outermost()) if catalogue else Ball())
        local = LocalWindow.of(window, dim)
        seed = int(generator(rng).integers(2**63))
        self._state = SearchState(local, catalogue, noise, seed)
        if prior is not None:
            self._state = NewcomerState(self._state, population)
        self._predictor: tuple[tuple[Answered, ...], Estimate] | None = None  # keeps its draws

    @property
    def dim(self) -> int:
        """The dimension of the space.

        >>> ar.Search(ar.Box([0, 0], 1)).dim
        2
        """
        return self._state.local.dim

    @property
    def window(self) -> Window:
        """Where the ideal point is taken to lie.

        >>> ar.Search(items=[[0, 0], [2, 2]]).window
        Ball(radius=1.5, center=[1, 1])
        """
        return self._state.local.window

    @property
    def items(self) -> Floats | None:
        """The items in floats, (k, n), withdrawn ones included; None without items.

        >>> ar.Search(items=[["1/2"], [2]]).items.ravel()
        array([0.5, 2. ])
        """
        return self._state.catalogue.rounded if self._state.catalogue else None

    @property
    def excluded(self) -> Ints:
        """The items that have been withdrawn.

        >>> ar.Search(items=[[0], [1]]).excluded.tolist()
        []
        """
        return read_only(np.flatnonzero(~self._state.available))

    @property
    def history(self) -> tuple[Answered, ...]:
        """Each (query, answer) so far. An answer is +1, -1, or None for no preference.

        >>> search = ar.Search(items=[[0], [4], [9]])
        >>> search.tell((2, 0), False)
        >>> search.history
        (Answered(query=<Query: item 2 or item 0>, answer=-1),)
        """
        return self._state.history

    @property
    def cell(self) -> Cell | None:
        """The points of the window that agree with every answer; its rows are those of `history`.

        With noise there may be none, and then this is None.

        >>> search = ar.Search(ar.Box(0, 10), items=[[0], [4], [9]])
        >>> search.tell((0, 1), +1)
        >>> search.cell.vertices.ravel()
        array([0., 2.])
        """
        return self._state.evidence().cell

    @property
    def samples(self) -> Floats:
        """Equally likely ideal points, (count, n): of the cell, or with noise of the posterior.

        >>> search = ar.Search(ar.Box(0, 10), items=[[0], [4], [9]])
        >>> search.tell((0, 1), +1)
        >>> bool(search.samples.max() < 2)
        True
        """
        return self._state.samples()

    def ask(self) -> Query | None:
        """The next question, which stays the same until the search changes.

        It is None when nothing is left to learn: the cell is as small as floats can cut it, no
        pair of items is ambiguous, or the policy has ended.

        >>> search = ar.Search(items=[[0], [4]])
        >>> search.tell(search.ask(), +1)
        >>> print(search.ask())
        None
        """
        rng = stream(self._state.seed, CHOOSING, len(self.history))
        chosen = self._policy.choose(self, rng)
        if chosen is None:
            return None
        query = read_query(chosen, self.dim, self._state.catalogue, "the policy's choice")
        available = self._state.available
        if query.i is not None and not (available[query.i] and available[query.j]):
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
        self._state.tell(read_query(query, self.dim, self._state.catalogue), parse_answer(answer))

    def undo(self) -> Answered:
        """Take back the last answer, and return it. The search is as if it had never been given.

        >>> search = ar.Search(dim=2, rng=0)
        >>> search.tell(search.ask(), +1)
        >>> search.undo().query == search.ask()
        True
        """
        return self._state.undo()

    def exclude(self, i: Any) -> None:
        """Withdraw an item from the questions and from `best_items`. Answers about it still count.

        >>> search = ar.Search(items=[[0], [4], [9]])
        >>> search.exclude(1)
        >>> sorted(search.best_items().tolist())
        [0, 2]
        """
        self._state.exclude(self._state.catalogue_for("exclude").index(i, "i"))

    def estimate(self) -> Estimate:
        """The point of least expected error: the spatial median of `samples`.

        For another method, see `ar.estimate`, or the centres of `cell`.

        >>> search = ar.Search(ar.Box(0, 10), items=[[0], [4], [9]], rng=0)
        >>> search.tell((0, 1), +1)
        >>> search.estimate().point.round()
        array([1.])
        """
        return estimate_of(self._state)

    def predict(self, p: Any, q: Any) -> float | Floats:
        """The chance that p is preferred to q: two items' indices, two points, or tables of points.

        >>> search = ar.Search(ar.Box(0, 10), items=[[0], [4], [9]], noise="none")
        >>> search.tell((0, 1), +1)
        >>> search.predict(1, 2), search.predict([9], [4])
        (1.0, 0.0)
        """
        if np.isscalar(p) and np.isscalar(q):
            catalogue = self._state.catalogue_for("predict with indices")
            p, q = (catalogue.points[catalogue.index(*end)] for end in ((p, "p"), (q, "q")))
        if self._predictor is None or self._predictor[0] is not self.history:
            self._predictor = self.history, self.estimate()
        return self._predictor[1].predict(p, q)

    def best_items(self, k: Any = None) -> Ints:
        """The k nearest items, or all of them, best first. Withdrawn ones are left out.

        Without noise their order agrees with every answer. With a `prior` it is that of their
        expected utilities, in which distance is one term.

        >>> search = ar.Search(items=[[0], [4], [9]])
        >>> search.tell((2, 1), +1)
        >>> search.best_items(2)
        array([2, 1])
        """
        ranking = self._state.ranking()
        return read_only(ranking[: None if k is None else numbers.whole(k, "k")])

    def save(self, path: PathLike) -> None:
        """Write everything, exactly, to a versioned archive that appears whole or not at all.

        >>> search = ar.Search(dim=2, noise="unknown")
        >>> search.tell(search.ask(), +1)
        >>> search.save("search.npz")
        >>> ar.Search.load("search.npz").ask() == search.ask()
        True
        """
        write_record(path, self._record())

    @staticmethod
    def load(path: PathLike, *, policy: str | Policy | None = None) -> "Search":
        """The search that `save` wrote. A policy of your own is not saved, so pass it again.

        >>> ar.Search(dim=2).save("search.npz")
        >>> ar.Search.load("search.npz")
        <Search: 0 answers in 2 dimensions>
        """
        record = read_record(path, policy)
        with refusing_damage(path):
            return Search._from_record(record)

    def __repr__(self) -> str:
        items = (
            f", among {counted(len(self._state.catalogue), 'item')}"
            if self._state.catalogue
            else ""
        )
        noise = "" if self._state.given_noise is None else f", noise={self._state.given_noise!r}"
        noise = ", from a population" if isinstance(self._state, NewcomerState) else noise
        answers = counted(len(self.history), "answer")
        return f"<Search: {answers} in {counted(self.dim, 'dimension')}{items}{noise}>"

    def _record(self) -> SearchRecord:
        """Does none of the work that the last answer calls for, so that it is safe at once."""
        state, catalogue = self._state, self._state.catalogue
        return SearchRecord(
            dim=self.dim,
            window=self.window,
            items=(catalogue.given or catalogue.rounded) if catalogue else None,
            noise=state.given_noise,
            policy=self._policy,
            seed=state.seed,
            history=[
                (query._p, query._q, answer) if query.i is None else (query.i, query.j, answer)
                for query, answer in self.history
            ],
            excluded=self.excluded.tolist(),
            checkpoint=state.checkpoint(),
            prior=state.population if isinstance(state, NewcomerState) else None,
        )

    @staticmethod
    def _from_record(record: SearchRecord) -> "Search":
        search = Search(
            record.window,
            dim=record.dim,
            items=record.items,
            policy=record.policy,
            noise=record.noise,
        )
        state = search._state
        search._state = SearchState(state.local, state.catalogue, record.noise, record.seed)
        if record.prior:
            search._state = NewcomerState(search._state, record.prior)
        for first, second, answer in record.history:
            search.tell((first, second), answer)
        for item in record.excluded:
            search.exclude(item)
        if record.checkpoint:
            search._state.resume_from(*record.checkpoint)
        return search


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
    check_window(window, found := max(known.values()), "a search")
    return found
