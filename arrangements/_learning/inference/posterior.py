"""The posterior over the ideal point, the scale of the noise and the lapse rate.

The model is P(right answer) = λ + (1 - 2λ)·F(d / scale), for F normal or logistic. The prior is
uniform over the window. Lengths are in the coordinates of a `LocalWindow`.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from arrangements import noise as models
from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint
from arrangements._exact.rows import bisector, homogeneous
from arrangements._kernels.statistics.likelihood import log_likelihoods
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.smc import Particles
from arrangements._progress import Report, part
from arrangements.errors import InputError
from arrangements.noise import _Link

WIDEST_SCALE = 4.0  # at which answers within the window are little better than guesses
_SLOPE, _TAIL = 6, 0.3  # of the scale's prior
SHARPEST_SCALE = 1e-100  # stands for a noise scale of 0
_LEAST_LAPSE = 1e-12  # of answers said to be without error, so that a contradiction is not fatal
_BLOCK = 2**16  # distances formed at once, so that they stay in the cache
_FEW_ROWS = 64  # for which NumPy does about as well as the kernel, and a first run compiles nothing


def _depths(shares: Floats) -> Floats:
    """log(WIDEST_SCALE / scale), at quantiles of the scale's prior."""
    return shares * (_SLOPE + _TAIL / (1 - shares))


def rescaled(shares: Floats, logs: Floats) -> tuple[Floats, Floats]:
    """The quantiles of scales exp(logs) times as large, and the log Jacobians of that map."""
    depths = _depths(shares) - logs
    total = _SLOPE + _TAIL + depths
    moved = 2 * depths / (total + np.sqrt(total**2 - 4 * _SLOPE * depths))
    before, after = (_SLOPE + _TAIL / (1 - one) ** 2 for one in (shares, moved))
    return moved, np.log(before / after)


@dataclass(frozen=True)
class NoisePrior:
    """What is known of the noise beforehand. None leaves a parameter to be learnt."""

    scale: float | None = None
    lapse: float | None = None
    logistic: bool = False

    @staticmethod
    def of(noise: models.Model | None, window: LocalWindow) -> "NoisePrior":
        """What a model tells. A `Shift` tells nothing here: it is undone in the rows."""
        if isinstance(noise, models.Gaussian):
            scale, lapse = noise.sigma, noise.lapse
        elif isinstance(noise, models.Logistic):
            scale, lapse = noise.scale, 0.0
        elif isinstance(noise, models.RandomFlips | models.FarthestFlips):
            scale, lapse = 0.0, noise.rate
        else:
            return NoisePrior()
        if lapse >= 0.5:
            raise InputError(f"noise is {noise!r}, but to learn anything its rate must be below ½")
        local = numbers.rounded(numbers.rational(scale, "noise") / window.unit)
        lapse = max(lapse, _LEAST_LAPSE) if local < 1e-12 else lapse
        local = min(max(local, SHARPEST_SCALE), 1 / SHARPEST_SCALE)
        return NoisePrior(local, lapse, isinstance(noise, models.Logistic))

    @property
    def unknowns(self) -> int:
        return (self.scale is None) + (self.lapse is None)

    def parameters(self, shares: Floats) -> tuple[Floats, Floats]:
        """The scales and lapse rates at some quantiles of their priors, (count, unknowns).

        The scale is close to log-uniform from 4 down to 0.01, where a fifth of its prior is left.
        That tail has no floor, so answers without error keep narrowing the posterior, and it is
        light, so a few lucky answers do not pass for sharp ones.

        Twice the lapse rate is Beta(1, 4).
        """
        if self.scale is None:
            scales = WIDEST_SCALE * np.exp(-np.minimum(_depths(shares[:, 0]), 200))
        else:
            scales = np.full(len(shares), self.scale)
        if self.lapse is None:
            return scales, np.maximum((1 - (1 - shares[:, -1]) ** 0.25) / 2, _LEAST_LAPSE)
        return scales, np.full(len(shares), self.lapse)

    def log_likelihoods(self, rows: Floats, states: Floats) -> Floats:
        """Of local rows, for each state: a point, and then the quantiles of the unknowns."""
        dim, totals = rows.shape[1] - 1, np.zeros(len(states))
        scales, lapses = self.parameters(states[:, dim:])
        lifted = np.hstack([np.ones((len(states), 1)), states[:, :dim]])
        stride = max(1, _BLOCK // max(1, len(rows)))
        for start in range(0, len(states), stride):
            block = slice(start, start + stride)
            log_likelihoods(
                lifted[block] @ rows.T,
                scales[block],
                lapses[block],
                self.logistic,
                totals[block],
            )
        return totals

    def weighted_log_likelihoods(self, rows: Floats, weights: Floats, states: Floats) -> Floats:
        """The same, with each row counted as many times as its weight, which may be a fraction."""
        if len(rows) > _FEW_ROWS and (weights == weights[0]).all():
            return weights[0] * self.log_likelihoods(rows, states)
        dim, totals, link = rows.shape[1] - 1, np.zeros(len(states)), _Link(self.logistic)
        scales, lapses = self.parameters(states[:, dim:])
        stride = max(1, _BLOCK // max(1, len(rows)))
        for start in range(0, len(states), stride):
            block = slice(start, start + stride)
            margins = (rows[:, 0] + states[block, :dim] @ rows[:, 1:].T) / scales[block, None]
            if self.lapse == 0:
                totals[block] = link.log_cdf(margins) @ weights
            else:
                totals[block] = np.log(link.chances(margins, lapses[block, None])) @ weights
        return totals


@dataclass(frozen=True, eq=False)
class Draws:
    """Equally likely ideal points, (count, n), each with its noise."""

    window: LocalWindow
    points: Floats
    scales: Floats
    lapses: Floats
    logistic: bool = False

    def chance(self, p: RealPoint, q: RealPoint) -> float:
        """That p is preferred to q."""
        rows = self.window.rows([bisector(homogeneous(p), homogeneous(q))[0]])
        return float(self.chances(rows)[0])

    def chances(self, rows: Floats, most: int | None = None) -> Floats:
        """That each local row is answered +1, over all the draws or at `most` so many."""
        some = slice(None, None, -(-len(self.points) // most) if most else 1)
        margins = (rows[:, :1] + rows[:, 1:] @ self.points[some].T) / self.scales[some]
        return _Link(self.logistic).chances(margins, self.lapses[some]).mean(axis=1)

    def typical_noise(self) -> models.Gaussian:
        scale, lapse = float(np.median(self.scales)), float(np.median(self.lapses))
        return models.Gaussian(self.window.length(scale), lapse)


class Posterior:
    """Starts as the prior, and takes answers as they come, one at a time or many."""

    def __init__(
        self, window: LocalWindow, prior: NoisePrior, rng: np.random.Generator, count: int = 0
    ) -> None:
        self.window, self.prior = window, prior
        self.rows, self.weights = np.empty((0, window.dim + 1)), np.empty(0)
        self.particles = Particles.from_prior(window, prior.unknowns, rng, count)

    def tell(
        self, rows: Floats, report: Report | None = None, weights: Floats | None = None
    ) -> None:
        """Take in local rows, each positive where its answer is right.

        They go in shuffled, in blocks that double, so most stages see few of them. Heavy rows go in
        lightly at first, or the first block would drive the particles into a corner of its own.
        """
        weights = np.ones(len(rows)) if weights is None else weights
        if (heaviest := weights.max(initial=0)) <= 1:
            return self._tell_in_blocks(rows, report, weights)
        first = len(self.rows)
        self._tell_in_blocks(rows, part(report, 0, 0.5), weights / heaviest)
        more = np.append(np.zeros(first), self.weights[first:] * (heaviest - 1))
        old = partial(self.prior.weighted_log_likelihoods, self.rows, self.weights)
        new = partial(self.prior.weighted_log_likelihoods, self.rows, more)
        self.particles.absorb(old, new, part(report, 0.5, 1))
        self.weights = self.weights + more

    def _tell_in_blocks(self, rows: Floats, report: Report | None, weights: Floats) -> None:
        order, done = self.particles.rng.permutation(len(rows)), 0
        while done < len(rows):
            size = max(16, len(self.rows))
            block = order[done:] if len(rows) - done < 1.5 * size else order[done : done + size]
            old = partial(self.prior.weighted_log_likelihoods, self.rows, self.weights)
            new = partial(self.prior.weighted_log_likelihoods, rows[block], weights[block])
            stage = part(report, done / len(rows), (done + len(block)) / len(rows))
            self.particles.absorb(old, new, stage)
            self.rows, done = np.vstack([self.rows, rows[block]]), done + len(block)
            self.weights = np.append(self.weights, weights[block])
            if report:
                report(done / len(rows))

    @property
    def log_bayes_factor(self) -> float:
        """How much likelier the answers are under this model than as tosses of a coin."""
        return self.particles.log_marginal + float(self.weights.sum() * np.log(2))

    def draws(self, rounds: int = 4, report: Report | None = None) -> Draws:
        """That many draws for each particle. More than one round moves the particles on."""
        states, dim = self.particles.draws(rounds, report), self.window.dim
        noise = self.prior.parameters(states[:, dim:])
        return Draws(self.window, states[:, :dim], *noise, self.prior.logistic)
