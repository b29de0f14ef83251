"""How answers go wrong: the models of Massimino and Davenport (2018), and the logistic one.

Each simulates answers, gives their likelihood, and as `noise=` tells an estimator what to expect.
Below, d is the signed distance from the ideal point x to a row's hyperplane.

>>> arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(1000, 2, rng=0))
>>> answers = ar.noise.FarthestFlips(0.1).answers(arr, [0.3, 0.4])
>>> int(np.sum(answers != arr.signs([0.3, 0.4])))
100
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._arrays import Floats, Signs, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import Point, RealPoint
from arrangements._exact.rows import moved, unit_rows
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.answers import parse_answers
from arrangements._random import generator
from arrangements.errors import InputError

__all__ = ["FarthestFlips", "Gaussian", "Logistic", "Model", "RandomFlips", "Shift"]


class Model:
    """What the noise models share. Where x lies on a hyperplane, either answer is as likely.

    >>> isinstance(ar.noise.Gaussian(0.1), ar.noise.Model)
    True
    """

    def answers(self, arr: Arrangement, x: Any, *, rng: Any = None) -> Signs:
        """The answers, +1 or -1 for each row, of someone whose ideal point is x.

        >>> ar.noise.Gaussian(0.01).answers(ar.Arrangement([[1], [1]], [0, 2]), [1], rng=0)
        array([ 1, -1], dtype=int8)
        """
        chances = self.probabilities(arr, x)
        drawn = generator(rng).random(len(chances))
        return read_only(np.where(drawn < chances, 1, -1).astype(np.int8))

    def probabilities(self, arr: Arrangement, x: Any) -> Floats:
        """The chance that each row is answered +1, (m,).

        >>> ar.noise.Gaussian(1).probabilities(ar.Arrangement([[1], [1]], [0, 1]), [1]).round(3)
        array([0.841, 0.5  ])
        """
        point = _ideal_point(arr, x)
        return read_only(np.exp(self._log_chances(arr, point, np.ones(len(arr), dtype=np.int8))))

    def log_likelihood(self, arr: Arrangement, answers: Any, x: Any) -> float:
        """The natural logarithm of the chance of these answers at x; -inf if they are impossible.

        >>> arr = ar.Arrangement([[1], [1]], [0, 2])
        >>> round(float(np.exp(ar.noise.RandomFlips(0.1).log_likelihood(arr, [1, 1], [1]))), 9)
        0.09
        """
        point, signs = _ideal_point(arr, x), parse_answers(answers, len(arr))
        return float(self._log_chances(arr, point, signs)[signs != 0].sum())

    def _log_chances(self, arr: Arrangement, x: RealPoint, signs: Signs) -> Floats:
        """For each row, the logarithm of the chance of that sign."""
        raise NotImplementedError


@dataclass(frozen=True)
class Gaussian(Model):
    """P(+1) = Φ(d / sigma): x is perturbed afresh for each answer, so near ties go wrong.

    With a `lapse` rate, that share of the answers is then reversed at random.

    >>> ar.noise.Gaussian(1, lapse=0.1).probabilities(ar.Arrangement([[1]]), [50]).round(9)
    array([0.9])
    """

    sigma: float
    lapse: float = 0.0

    def __post_init__(self) -> None:
        vars(self).update(sigma=_length(self.sigma, "sigma"), lapse=_share(self.lapse, "lapse"))

    def _log_chances(self, arr: Arrangement, x: RealPoint, signs: Signs) -> Floats:
        return _Link().log_chances(_margins(arr, x, signs, self.sigma), self.lapse)


@dataclass(frozen=True)
class Logistic(Model):
    """P(+1) = 1 / (1 + exp(-d / scale)). Its tails are heavier than those of `Gaussian`.

    >>> ar.noise.Logistic(1).probabilities(ar.Arrangement([[1]]), [np.log(3)]).round(9)
    array([0.75])
    """

    scale: float

    def __post_init__(self) -> None:
        vars(self).update(scale=_length(self.scale, "scale"))

    def _log_chances(self, arr: Arrangement, x: RealPoint, signs: Signs) -> Floats:
        return _Link(logistic=True).log_chances(_margins(arr, x, signs, self.scale), 0.0)


@dataclass(frozen=True)
class RandomFlips(Model):
    """Each answer is reversed with this chance, independently, however clear the question.

    >>> ar.noise.RandomFlips(0.1).probabilities(ar.Arrangement([[1], [1]], [0, 2]), [1]).round(9)
    array([0.9, 0.1])
    """

    rate: float

    def __post_init__(self) -> None:
        vars(self).update(rate=_share(self.rate, "rate"))

    def _log_chances(self, arr: Arrangement, x: RealPoint, signs: Signs) -> Floats:
        return _stepped(signs * arr.signs(x), self.rate)


@dataclass(frozen=True)
class FarthestFlips(Model):
    """The paper's adversary: the ⌊rate·m⌋ rows farthest from x are reversed.

    Of rows equally far, the lowest go first. An estimator that is told of this model trusts only
    its rate, as for `RandomFlips`.

    >>> ar.noise.FarthestFlips("1/3").answers(ar.Arrangement([[1]] * 3, [1, 9, 2]), [0])
    array([-1,  1, -1], dtype=int8)
    """

    rate: float

    def __post_init__(self) -> None:
        vars(self).update(rate=_share(self.rate, "rate"))

    def _log_chances(self, arr: Arrangement, x: RealPoint, signs: Signs) -> Floats:
        count = math.floor(self.rate * len(arr) + 1e-9)  # the float 0.29 falls just short
        farthest = np.argsort(-np.abs(_distances(arr, x, 1.0)), kind="stable")[:count]
        agreement = signs * arr.signs(x)
        agreement[farthest] *= -1
        return _stepped(agreement, 0.0)


@dataclass(frozen=True, repr=False)
class Shift(Model):
    """The paper's third model: the answers are without error, but are those of x + vector.

    The vector is kept exactly.

    >>> ar.noise.Shift([2]).answers(ar.Arrangement([[1], [1]], [1, 3]), [0])
    array([ 1, -1], dtype=int8)
    """

    vector: Point

    def __post_init__(self) -> None:
        vars(self).update(vector=numbers.vector(self.vector, "vector"))

    def _undone(self, arr: Arrangement) -> Arrangement:
        """The rows moved back, so that at x they give these answers."""
        vector = numbers.point(self.vector, arr.dim, "the shift's vector")
        return Arrangement._of(arr.dim, ((row, 1) for row in moved(arr._rows, vector, Fraction(1))))

    def _log_chances(self, arr: Arrangement, x: RealPoint, signs: Signs) -> Floats:
        return _stepped(signs * self._undone(arr).signs(x), 0.0)

    def __repr__(self) -> str:
        return f"Shift(vector=[{', '.join(map(numbers.shown, self.vector))}])"


def _ideal_point(arr: Arrangement, x: Any) -> RealPoint:
    if not isinstance(arr, Arrangement):
        raise InputError(f"arr must be an Arrangement, not {type(arr).__name__}")
    return numbers.real_point(x, arr.dim, "x")


def _distances(arr: Arrangement, x: RealPoint, unit: float) -> Floats:
    """Formed exactly and then rounded, so that a distant origin costs no digits."""
    return unit_rows(moved(arr._rows, x, Fraction(unit)), arr.dim)[:, 0]


def _margins(arr: Arrangement, x: RealPoint, signs: Signs, scale: float) -> Floats:
    """How far x is on the side of each sign, in units of a scale that may be 0."""
    if scale == 0:
        return np.array([0, np.inf, -np.inf])[signs * arr.signs(x)]
    distances = _distances(arr, x, scale)
    return np.where(signs < 0, -distances, distances)


@dataclass(frozen=True)
class _Link:
    """P(right answer) = λ + (1 - 2λ)·F(margin), for a lapse rate λ and F normal or logistic.

    A margin is d / scale. The likelihood kernel has the only other statement of this.
    """

    logistic: bool = False

    def chances(self, margins: Floats, lapses: Floats) -> Floats:
        from scipy.special import expit, ndtr

        return lapses + (1 - 2 * lapses) * (expit if self.logistic else ndtr)(margins)

    def log_chances(self, margins: Floats, lapse: float) -> Floats:
        """As (1 - λ)·F(margin) + λ·F(-margin), which keeps its digits for any λ up to 1."""
        with np.errstate(divide="ignore"):
            return np.logaddexp(
                np.log1p(-lapse) + self.log_cdf(margins), np.log(lapse) + self.log_cdf(-margins)
            )

    def logs_and_slopes(self, margins: Floats, lapse: float) -> tuple[Floats, Floats]:
        """For λ below ½: the logarithm of each chance, and its derivative in the margin."""
        from scipy.special import erfcx, expit

        logs = self.log_cdf(margins)
        if self.logistic:
            slopes = expit(-margins)
        else:
            slopes = math.sqrt(2 / math.pi) / erfcx(-margins / math.sqrt(2))
        if not lapse:
            return logs, slopes
        attentive = (1 - 2 * lapse) * np.exp(logs)
        return np.log(lapse + attentive), slopes * attentive / (lapse + attentive)

    def log_cdf(self, margins: Floats) -> Any:
        from scipy.special import log_expit, log_ndtr

        return (log_expit if self.logistic else log_ndtr)(margins)


def _stepped(agreement: Signs, rate: float) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log([0.5, 1 - rate, rate])[agreement]


def _length(value: Any, name: str) -> float:
    number = numbers.rounded(numbers.rational(value, name))
    if not 0 <= number < math.inf:
        raise InputError(f"{name} is a length and must be finite and not negative, not {value}")
    return number


def _share(value: Any, name: str) -> float:
    number = numbers.rational(value, name)
    if not 0 <= number <= 1:
        raise InputError(f"{name} is a share and must be from 0 to 1, not {value}")
    return float(number)
