"""Scores on hidden answers, and the dimension and the calibration that they choose."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._learning.unfolding import fitting
from arrangements._learning.unfolding.comparisons import (
    FOLDS,
    Orders,
    Pairs,
    Responses,
    some_people,
)
from arrangements._learning.unfolding.people import People, logistic
from arrangements._progress import Report, part
from arrangements.errors import InputError

_ENOUGH_PAIRS = 30_000  # a smaller panel is split several times
_MOST_SPLITS, _MOST_RANKED_SPLITS = 6, 12  # a split scores just a ninth of a ranking's pairs
_MOST_PAIRS = 1_000_000  # above which a sample of the people is scored
_WORTH = 0.002  # the least gain that counts, in nats an answer
_WORTH_ABOVE_PLANE = 0.005  # more, since such a map is harder to draw and has far more cells
_NEAR_TIE, _LEANING = 0.01, 0.01
_SURE = 2.0  # standard errors, at which a gain is not taken for luck
_CALIBRATION_SPREADS = np.array([0.2, 0.5])  # of the priors about 1


@dataclass(frozen=True, repr=False)
class HeldOutScores:
    """How well hidden answers are predicted, averaged over the people.

    An accuracy is a share, and a log-loss is in nats, so a coin scores 0.5 and 0.693.
    `accuracy` and `log_loss` are the whole model's. `majority_accuracy` and `majority_log_loss`
    are those of one order for everyone. `map_accuracy` and `map_log_loss` leave out each person's
    own liking of single items, and `map_share` is the share of the gain in log-loss that is left.
    `distance_accuracy` is that of the nearer item, which is all that a cell knows.

    `has_gain` and `map_has_gain` say whether the model, and its map alone, beat the majority by
    more than two standard errors.
    """

    accuracy: float
    log_loss: float
    majority_accuracy: float
    majority_log_loss: float
    map_accuracy: float
    map_log_loss: float
    map_share: float
    distance_accuracy: float
    has_gain: bool
    map_has_gain: bool

    def __repr__(self) -> str:
        verdict = f"{self.map_share:.0%} of the gain is the map's" if self.has_gain else "no gain"
        return (
            f"<Held out: {self.accuracy:.1%} right, log-loss {self.log_loss:.3f}; the majority "
            f"{self.majority_accuracy:.1%}, {self.majority_log_loss:.3f}; {verdict}>"
        )


class Calibration(NamedTuple):
    """Factors on the log-odds: on a newcomer's, and on what a person's own answers add to those."""

    common: float = 1.0
    personal: float = 1.0

    def log_odds(self, newcomers: Floats, own: Floats) -> Floats:
        return self.common * newcomers + self.personal * (own - newcomers)


class Choice(NamedTuple):
    dim: int
    scores: HeldOutScores
    calibration: Calibration
    tried: dict[int, float]  # the log-loss of each dimension


class _Predictions(NamedTuple):
    """The log-odds of each hidden answer."""

    newcomer: Floats
    whole: Floats
    on_map: Floats
    by_distance: Floats


def choose(
    responses: Responses,
    dims: range,
    features: Floats | None,
    rng: np.random.Generator,
    report: Report,
) -> Choice:
    """Dimensions are tried in turn, until one gains too little."""
    hidden = _Hidden(responses, features, rng)
    majority = hidden.predictions(0, part(report, 0, 0.1)).whole
    plain_loss = hidden.log_loss(majority)
    tried: dict[int, float] = {}
    best, kept = 0, None
    for turn, dim in enumerate(dims):
        stage = part(report, 1 - 0.9 * 0.7**turn, 1 - 0.9 * 0.7 ** (turn + 1) * (dim < dims[-1]))
        found = hidden.predictions(dim, stage)
        tried[dim] = hidden.log_loss(hidden.calibrated(found.newcomer, found.whole))
        if kept is not None:
            # A line cannot show both taste and popularity, and its intercepts hide that failure.
            # If it leans on them, the plane wins a near tie.
            is_favoured = tried[best] < plain_loss - _NEAR_TIE and hidden.leaning(kept) > _LEANING
            needed = _WORTH_ABOVE_PLANE if dim > 2 else -_NEAR_TIE if is_favoured else _WORTH
            if tried[best] - tried[dim] < needed:
                break
        best, kept = dim, found
    assert kept is not None
    calibration = hidden.calibration(kept.newcomer, kept.whole)
    return Choice(best, hidden.scores(kept, majority), calibration, tried)


class _Hidden:
    """Splits that each hide a third of every person's pairs, or of the items that they ranked."""

    def __init__(
        self, responses: Responses, features: Floats | None, rng: np.random.Generator
    ) -> None:
        self.features, self.ranked = features, isinstance(responses, Orders)
        if (size := responses.size) > _MOST_PAIRS:
            people = responses.shape[0]
            wanted = max(2, people * _MOST_PAIRS // size)
            responses = some_people(responses, rng.permutation(people) < wanted)
        self.splits: list[tuple[Pairs, Pairs]] = []
        most = _MOST_RANKED_SPLITS if self.ranked else _MOST_SPLITS
        for turn in range(4 * most):
            if not turn % FOLDS:
                folds = responses.folds(rng)
            hides = folds == turn % FOLDS
            shown, hidden = responses.only(~hides).pairs(rng), responses.only(hides).pairs(rng)
            self.splits += [(shown, hidden)] if shown.size and hidden.size else []
            if len(self.splits) >= min(most, _ENOUGH_PAIRS * (1 + self.ranked) / size):
                break
        if not self.splits:
            raise InputError("there are too few answers to hide any, so no map could be checked")
        person = np.concatenate([hidden.person for _, hidden in self.splits])
        weight = np.concatenate([hidden.weight for _, hidden in self.splits])
        self.person: Ints = np.unique(person, return_inverse=True)[1]
        self.shares = weight / np.bincount(self.person, weight)[self.person]  # of each person's
        # How many independent answers a person's hidden ones are worth.
        self.worth = weight.sum() / max(1, len(self.splits) / FOLDS) / self.shares.sum()

    def predictions(self, dim: int, report: Report) -> _Predictions:
        columns, count = [], len(self.splits)
        for turn, (shown, hidden) in enumerate(self.splits):
            stage = part(report, turn / count, (turn + 1) / count)
            tastes, shape, people = fitting.fit(
                shown, dim, self.features, self.ranked, fitting.TRIAL, stage
            )
            person, won, lost = hidden.person, hidden.winner, hidden.loser
            loadings, heights = tastes.factors[:, :-1], shape.at(tastes.factors[:, :-1])
            slopes = np.sum((loadings[won] - loadings[lost]) * people.means[person], axis=1)
            columns.append(
                [
                    People.newcomer(dim).log_odds(tastes, 0 * person, won, lost),
                    people.log_odds(tastes, person, won, lost),
                    people.without_residuals().log_odds(tastes, person, won, lost),
                    slopes + heights[won] - heights[lost],
                ]
            )
        return _Predictions(*np.hstack(columns))

    def calibration(self, newcomers: Floats, own: Floats) -> Calibration:
        """A logistic regression. Where the map is only noise, it falls back to the majority."""
        from scipy.optimize import minimize

        terms, total = np.column_stack([newcomers, own - newcomers]), self.shares.sum()
        ridge = 1 / (_CALIBRATION_SPREADS**2 * self.worth * total)

        def loss(found: Floats) -> tuple[float, Floats]:
            """Of the common factor, and of the personal one as a share of it."""
            factors = np.cumprod(found)
            odds = terms @ factors
            slope = ridge * (factors - 1) - self.shares * logistic(-odds) @ terms / total
            value = self.log_loss(odds) + ridge @ (factors - 1) ** 2 / 2
            return value, np.array([slope[0] + slope[1] * found[1], slope[1] * found[0]])

        best = minimize(loss, np.ones(2), jac=True, bounds=[(0.25, 1.25), (0, 1)])
        return Calibration(*np.cumprod(best.x).tolist())

    def calibrated(self, newcomers: Floats, own: Floats) -> Floats:
        return self.calibration(newcomers, own).log_odds(newcomers, own)

    def accuracy(self, odds: Floats) -> float:
        return float(self.shares @ (1 + np.sign(odds.round(9))) / 2 / self.shares.sum())

    def log_loss(self, odds: Floats) -> float:
        return float(self.shares @ np.logaddexp(0, -odds) / self.shares.sum())

    def leaning(self, found: _Predictions) -> float:
        """The log-loss that the intercepts save."""
        bare, whole = (self.calibrated(x, x) for x in (found.by_distance, found.on_map))
        return self.log_loss(bare) - self.log_loss(whole)

    def beats(self, odds: Floats, rival: Floats) -> bool:
        saved = np.logaddexp(0, -rival) - np.logaddexp(0, -odds)
        gains = np.bincount(self.person, self.shares * saved)
        error = gains.std(ddof=1) / math.sqrt(len(gains)) if len(gains) > 1 else math.inf
        is_useful = self.log_loss(odds) < math.log(2)  # on a few answers, a coin may beat both
        # A few people who agree have no spread, so the likelihood ratio must be as telling too.
        least = _SURE**2 / 2 / (self.worth * len(gains))
        return bool(is_useful and gains.mean() > max(_SURE * error, _WORTH, least))

    def scores(self, found: _Predictions, majority: Floats) -> HeldOutScores:
        whole, on_map = (self.calibrated(found.newcomer, x) for x in (found.whole, found.on_map))
        majority = self.calibrated(majority, majority)
        loss, plain_loss, map_loss = map(self.log_loss, (whole, majority, on_map))
        has_gain = self.beats(whole, majority)
        share = (plain_loss - map_loss) / (plain_loss - loss) if has_gain else 0.0
        return HeldOutScores(
            accuracy=self.accuracy(whole),
            log_loss=loss,
            majority_accuracy=self.accuracy(majority),
            majority_log_loss=plain_loss,
            map_accuracy=self.accuracy(on_map),
            map_log_loss=map_loss,
            map_share=min(max(share, 0.0), 1.0),
            distance_accuracy=self.accuracy(found.by_distance),
            has_gain=has_gain,
            map_has_gain=has_gain and self.beats(on_map, majority),
        )
