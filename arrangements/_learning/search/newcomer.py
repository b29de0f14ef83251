"""A search that starts from a population: the posterior, the next question and the favourites."""

from dataclasses import replace
from typing import Any

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._geometry.core.windows import Ball
from arrangements._learning.inference.posterior import Draws
from arrangements._learning.search.information_gain import entropy
from arrangements._learning.search.query import Answered
from arrangements._learning.search.state import SearchState
from arrangements._learning.unfolding.comparisons import Pairs
from arrangements._learning.unfolding.people import (
    LOGISTIC_VARIANCE,
    People,
    infer,
    logistic,
    logits,
)
from arrangements._learning.unfolding.population import Population, Respondent
from arrangements._learning.unfolding.preference_map import PreferenceMap
from arrangements._learning.unfolding.validation import Calibration
from arrangements.errors import InputError

_LEAST_BITS = 0.01  # that a question must be expected to tell
_DRAWS = 2000
# Rankings cannot tell a person's own liking of an item from the noise of one answer. A search has
# to, or it would ignore what it is told of single items. It takes the noise to be half as wide.
_SHARPENING = 2.0


def start_from(prior: Any, window: Any, items: Any, noise: Any) -> tuple[Population, Ball]:
    """The population and the window of `Search(prior=)`, which leaves nothing else to say."""
    if not isinstance(prior, PreferenceMap):
        raise InputError(f"prior must be what unfold or load_map gives, not {prior!r:.40}")
    clashes = {
        "window": window is not None and window != prior.window,
        "items": items is not None and not np.array_equal(items, prior.items),
        "noise": noise not in (None, "unknown"),
    }
    for name, clash in clashes.items():
        if clash:
            raise InputError(f"prior has its own {name}, so leave {name}= out")
    return prior._record.population, prior.window


class NewcomerState(SearchState):
    """Its posterior is a function of the answers alone, so there are no particles to keep."""

    def __init__(self, plain: SearchState, population: Population) -> None:
        """`plain` has the window, the items and the seed."""
        super().__init__(plain.local, plain.catalogue_for("prior"), "unknown", plain.seed)
        self.population = population
        self._latest: tuple[tuple[Answered, ...], Respondent] | None = None

    def restarted(self) -> "NewcomerState":
        return NewcomerState(self, self.population)

    @property
    def respondent(self) -> Respondent:
        if self._latest is None or self._latest[0] is not self.history:
            self._latest = self.history, self._inferred()
        return self._latest[1]

    def _inferred(self) -> Respondent:
        population, (pairs, others) = self.population, self._comparisons()
        person = Respondent(population, People.newcomer(population.dim), Calibration(), others)
        if not population.residual:  # which leaves a newcomer's chances as they were
            residual = (_SHARPENING**2 - 1) * LOGISTIC_VARIANCE / 2
            person = replace(person, scale=_SHARPENING, residual=residual)
        return replace(person, posterior=infer(pairs, person.tastes(others)))

    def _comparisons(self) -> tuple[Pairs, Floats]:
        """The answers, and the points in them that are no items. Those are numbered after these."""
        points, ends = self.population.positions, []
        for query, answer in self.history:
            if answer:
                for item, point in ((query.i, query.p), (query.j, query.q))[::answer]:
                    if not (points == point).all(axis=1).any():
                        points = np.vstack([points, point])
                    ends.append((points == point).all(axis=1).argmax() if item is None else item)
        won, lost = np.array(ends, dtype=np.int64).reshape(-1, 2).T
        pairs = Pairs((1, len(points)), 0 * won, won, lost, np.ones(len(won)))
        return pairs, points[len(self.available) :]

    def draws(self) -> Draws:
        return self.respondent.draws(self.local)

    def ranking(self) -> Ints:
        """By expected utility, which has the intercepts and the residuals in it."""
        items = np.flatnonzero(self.available)
        return items[np.argsort(-self.respondent.utilities(items)[0], kind="stable")]

    def favourites(self, count: int) -> tuple[Ints, Floats]:
        """The items most likely to be liked best, and that chance."""
        items, rng = self.ranking(), np.random.default_rng(0)
        means, slopes, variances = self.respondent.utilities(items)
        utilities = means + rng.normal(size=(_DRAWS, slopes.shape[1])) @ slopes.T
        utilities += np.sqrt(variances) * rng.normal(size=utilities.shape)
        votes = np.bincount(utilities.argmax(axis=1), minlength=len(items))
        best = np.argsort(-votes, kind="stable")[:count]
        return items[best], votes[best] / _DRAWS

    def best_pair(self) -> tuple[int, int] | None:
        """The pair not yet asked whose answer tells most (Houlsby and others, 2011)."""
        items = np.flatnonzero(self.available)
        means, slopes, own = self.respondent.utilities(items)
        own = own + np.sum(slopes**2, axis=1)
        margins, variances = means[:, None] - means, own[:, None] + own - 2 * slopes @ slopes.T
        # The entropy of one answer is close to a Gaussian bump of its margin.
        widths = variances + (bump := 4 * np.log(2))
        bits = entropy(logistic(logits(margins, variances)))
        bits -= np.sqrt(bump / widths) * np.exp(-(margins**2) / (2 * widths))
        places = self.catalogue_for("ask").position_ids[items]
        bits[places[:, None] >= places] = 0
        for query, _ in self.history:
            one, other = items == query.i, items == query.j
            bits[np.ix_(one, other)] = bits[np.ix_(other, one)] = 0
        if not bits.max(initial=0) > _LEAST_BITS:
            return None
        first, second = np.unravel_index(bits.argmax(), bits.shape)
        return int(items[first]), int(items[second])
