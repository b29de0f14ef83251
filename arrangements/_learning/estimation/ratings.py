"""`estimate_from_ratings`: the ideal point from one person's scores of items.

A score is a - b·distance^power, with b > 0, plus a normal error of its own. An item scored too high
by chance beats many others at once, and this model counts that as the one accident that it is.
For a given point and power it is a regression, whose a, b and error integrate out under Zellner's
(1986) g-prior. That leaves particles of the point, the power, and g, the signal over the noise.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from arrangements._arrays import Floats, Ints, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.answers import is_missing
from arrangements._geometry.core.catalogue import Catalogue
from arrangements._geometry.core.windows import Window, ball_around, check_window
from arrangements._geometry.measures.farthest_point import farthest_distance
from arrangements._learning.estimation.evidence import seed_from
from arrangements._learning.estimation.rated_items import RatedItems
from arrangements._learning.estimation.result import Estimate
from arrangements._learning.inference import maximum_likelihood
from arrangements._learning.inference.guessing import chance_of_signal
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.smc import Particles, nothing_known, spatial_median
from arrangements._progress import Report, part
from arrangements.errors import InputError

_POWERS = (0.5, 2.5)
_MOST_LOG_SIGNAL = 25.0  # past this, what is left of a perfect fit is rounding
_BLOCK = 2**18  # distances formed at once


def estimate_from_ratings(
    items: Any, ratings: Any, window: Window | None = None, *, rng: Any = None
) -> Estimate:
    """The ideal point behind one person's scores of items (k, n): the nearer, the higher.

    The scale of the scores does not matter, ties are ordinary, and None or NaN is no score. The
    point is the posterior median, and the window defaults to a ball that holds the items. Rows in
    the result are those of `Arrangement.from_items(items)`. Without `rng` the seed is fixed.

    `items` may also be what `read_items` gives. A pandas series of scores whose labels are the
    items' names, in any order, is matched by name.

    Do not turn scores into pairs for `estimate`: pairs that share an item share its error, so the
    intervals would be far too narrow.

    >>> found = ar.estimate_from_ratings([[0], [1], [2], [3], [4], [5]], [1, 6, 9, 9, 6, 1])
    >>> found.method, found.point.round(1)
    ('ratings', array([2.5]))
    """
    if isinstance(items, Arrangement):
        raise InputError("items must be points, not an Arrangement; pass arr.items")
    points, dim = numbers.real_matrix(getattr(items, "exact_points", items), "items")
    scores = _read_scores(_in_order_of(items, ratings), len(points))
    check_window(window, dim, "estimate_from_ratings")
    if window is None and not points:
        raise InputError("items is empty, so there is no default window; pass one")
    local = LocalWindow.of(window or ball_around(points), dim)
    return fit_ratings(Catalogue(tuple(points), None), scores, local, seed_from(rng))


def fit_ratings(
    catalogue: Catalogue,
    scores: Sequence[Fraction | None],
    window: LocalWindow,
    seed: int,
    report: Report | None = None,
) -> Estimate:
    """For arguments that are already checked. The people of a panel share one catalogue."""
    given = _Ratings(RatedItems.of(catalogue, scores), window, seed, report)
    median, pressed = np.zeros(window.dim), False
    if len(given.regression.scores):
        median = spatial_median(given.sample.points)
        pressed = _is_pressed(given, median)
    given.report, point = None, read_only(window.placed(median))
    return _FromRatings(point, "ratings", window.window, pressed, None, None, given)


def _in_order_of(items: Any, ratings: Any) -> Any:
    """A pandas series that is labelled with the items' names is matched by those, not by place."""
    is_frame = hasattr(items, "columns") and hasattr(items, "index")
    names = items.index if is_frame else getattr(items, "names", None)
    if names is None or not hasattr(ratings, "reindex") or np.ndim(ratings) != 1:
        return ratings
    is_reordering = len(set(names)) == len(names) == len(ratings)
    if is_reordering and set(names) == set(ratings.index):
        return ratings.reindex(list(names))
    return ratings


def _read_scores(ratings: Any, count: int) -> list[Fraction | None]:
    entries = numbers.as_objects(ratings, "ratings")
    if entries.shape != (count,):
        raise InputError(
            f"ratings must have one person's score for each of the {count} items, but has shape "
            f"{entries.shape}"
        )
    return [
        None if is_missing(entry) else numbers.rational(entry, f"ratings[{index}]")
        for index, entry in enumerate(entries)
    ]


@dataclass(frozen=True, eq=False)
class _Regression:
    items: Floats  # (k, n), local
    scores: Floats  # (k,), of mean 0 and length 1; none at all if they do not differ

    def fit(self, points: Floats, powers: Floats) -> tuple[Floats, Floats]:
        """For each particle, the correlation of nearness with the scores, and nearness's length."""
        correlations, lengths = np.empty((2, len(points)))
        stride = max(1, _BLOCK // self.items.size)
        for start in range(0, len(points), stride):
            block = slice(start, start + stride)
            near = _nearness(self.items, points[block], powers[block])
            near -= near.mean(axis=1, keepdims=True)
            lengths[block] = np.linalg.norm(near, axis=1) + 1e-150
            correlations[block] = near @ self.scores / lengths[block]
        return np.clip(correlations, -1, 1), lengths

    def logs(self, states: Floats) -> Floats:
        """The likelihood of each particle, up to a constant."""
        from scipy.special import stdtr

        points, powers, signals = _unpacked(states)
        freedom, correlations = len(self.scores) - 1, self.fit(points, powers)[0]
        left, sureness = self.slopes(correlations, signals)
        rising = np.log(np.maximum(stdtr(freedom, sureness), 1e-300))  # the chance that b > 0
        return rising - np.log1p(signals) / 2 - freedom / 2 * np.log(left)

    def slopes(self, correlations: Floats, signals: Floats) -> tuple[Floats, Floats]:
        """The squared error that is left, and how many standard errors b is above 0."""
        left = (1 + signals * (1 - correlations**2)) / (1 + signals)
        trust = signals / (1 + signals)
        return left, correlations * np.sqrt(trust * (len(self.scores) - 1) / left)


def _nearness(items: Floats, points: Floats, powers: Floats) -> Floats:
    from scipy.spatial.distance import cdist

    return -(cdist(points, items) ** powers[:, None])


def _unpacked(states: Floats) -> tuple[Floats, Floats, Floats]:
    """The points, powers and g. Half the prior of g is above 20, and its tail is long."""
    powers = _POWERS[0] + (_POWERS[1] - _POWERS[0]) * states[:, -2]
    log_signals = np.minimum(3 * states[:, -1] / (1 - states[:, -1]), _MOST_LOG_SIGNAL)
    return states[:, :-2], powers, np.exp(log_signals)


@dataclass(frozen=True, eq=False)
class _RatingDraws:
    window: LocalWindow
    points: Floats
    powers: Floats
    sharpness: Floats  # b over the standard deviation of a score's error
    log_bayes_factor: float = 0.0  # against scores that have nothing to do with position
    signal: float = 1.0  # the chance that they do have to do with it

    def chance(self, p: RealPoint, q: RealPoint) -> float:
        """That p would be given a higher score than q, before rounding."""
        from scipy.special import ndtr

        pair = np.clip([self.window.local(p), self.window.local(q)], -1e50, 1e50)
        near = _nearness(pair, self.points, self.powers)
        chance = float(ndtr(self.sharpness * (near[:, 0] - near[:, 1]) / np.sqrt(2)).mean())
        return 0.5 + (chance - 0.5) * self.signal


@dataclass(eq=False)
class _Ratings:
    """One person's scores, as the evidence behind an estimate."""

    rated: RatedItems
    window: LocalWindow
    seed: int
    report: Report | None = None  # only while the caller waits

    @cached_property
    def regression(self) -> _Regression:
        values = self.rated.scores
        if len(set(values)) < 2:
            return _Regression(np.empty((0, self.window.dim)), np.empty(0))
        low, span = min(values), max(values) - min(values)
        scores = np.array([float((value - low) / span) for value in values])
        scores -= scores.mean()
        items = np.clip([self.window.local(point) for point in self.rated.points], -1e50, 1e50)
        return _Regression(items, scores / np.linalg.norm(scores))

    @cached_property
    def sample(self) -> _RatingDraws:
        from scipy.special import erfcx

        model, rng = self.regression, np.random.default_rng(self.seed)
        particles = Particles.from_prior(self.window, 2, rng)
        if len(model.scores):
            particles.absorb(nothing_known, model.logs, part(self.report, 0, 0.8))
        points, powers, signals = _unpacked(particles.draws(report=part(self.report, 0.8, 1)))
        if not len(model.scores):
            return _RatingDraws(self.window, points, powers, np.zeros(len(points)))
        correlations, lengths = model.fit(points, powers)
        sureness = model.slopes(correlations, signals)[1]
        above_zero = sureness + np.sqrt(2 / np.pi) / erfcx(-sureness / np.sqrt(2))  # its mean
        sharpness = above_zero * np.sqrt(signals / (1 + signals)) / lengths
        log_factor = particles.log_marginal + float(np.log(2))  # b > 0 has half of the g-prior
        signal = chance_of_signal(log_factor)
        if signal > 0.999 or isinstance(self.outcome, Cell):
            signal = 1.0
        return _RatingDraws(self.window, points, powers, sharpness, log_factor, signal)

    def is_at_chance(self, point: Floats) -> bool:
        return self.sample.log_bayes_factor < 0 and not isinstance(self.outcome, Cell)

    def violated(self, point: Floats) -> Ints:
        return self.rated.violated(point)

    @cached_property
    def outcome(self) -> Cell | tuple[int, ...]:
        return self.rated.outcome(self.window.window, self.window.dim)

    @cached_property
    def cell(self) -> Cell | None:
        return self.rated.among_all_rows(self.outcome) if isinstance(self.outcome, Cell) else None

    @property
    def conflict(self) -> tuple[int, ...]:
        return () if isinstance(self.outcome, Cell) else self.outcome

    @property
    def items(self) -> list[RealPoint]:
        return self.rated.points


class _FromRatings(Estimate):
    """Its bound comes from the rows of the rated items, where `cell` has a sign for every pair."""

    _evidence: _Ratings

    @cached_property
    def error_bound(self) -> float | None:
        cell = self._evidence.outcome
        point = numbers.vector(self.point, "point")
        return (
            farthest_distance(cell._system, cell._constraints, point)
            if isinstance(cell, Cell)
            else None
        )


def _is_pressed(given: _Ratings, start: Floats) -> bool:
    """Whether the best fit uphill of a point is on the window's edge."""
    draws, dim = given.sample, given.window.dim
    powers, steps = np.full(2 * dim + 1, np.median(draws.powers)), 1e-6 * np.eye(dim)

    def loss(y: Floats) -> tuple[float, Floats]:
        fit = given.regression.fit(np.vstack([y, y + steps, y - steps]), powers)[0]
        return -fit[0], (fit[1 + dim :] - fit[1 : 1 + dim]) / 2e-6

    return maximum_likelihood.is_on_edge(
        given.window, maximum_likelihood.minimum_in(given.window, loss, start, [])
    )
