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
SHARPEST_SCALE = 1e-100  # stands for a noise scale of 0
_LEAST_LAPSE = 1e-12  # of answers said to be without error, so that a contradiction is not fatal
_BLOCK = 2**16  # distances formed at once, so that they stay in the cache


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
            depths = shares[:, 0] * (6 + 0.3 / (1 - shares[:, 0]))
            scales = WIDEST_SCALE * np.exp(-np.minimum(depths, 200))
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
        (row,) = self.window.rows([bisector(homogeneous(p), homogeneous(q))[0]])
        margins = (row[0] + self.points @ row[1:]) / self.scales
        return float(np.mean(_Link(self.logistic).chances(margins, self.lapses)))


class Posterior:
    """Starts as the prior, and takes answers as they come, one at a time or many."""

    def __init__(
        self, window: LocalWindow, prior: NoisePrior, rng: np.random.Generator, count: int = 0
    ) -> None:
        self.window, self.prior = window, prior
        self.rows = np.empty((0, window.dim + 1))
        self.particles = Particles.from_prior(window, prior.unknowns, rng, count)

    def tell(self, rows: Floats, report: Report | None = None) -> None:
        """Take in local rows, each positive where its answer is right.

        They go in shuffled, in blocks that double, so most stages see few of them.
        """
        rows, done = self.particles.rng.permutation(rows), 0
        while done < len(rows):
            size = max(16, len(self.rows))
            block = rows[done:] if len(rows) - done < 1.5 * size else rows[done : done + size]
            likelihood = self.prior.log_likelihoods
            stage = part(report, done / len(rows), (done + len(block)) / len(rows))
            self.particles.absorb(partial(likelihood, self.rows), partial(likelihood, block), stage)
            self.rows, done = np.vstack([self.rows, block]), done + len(block)
            if report:
                report(done / len(rows))

    def draws(self, rounds: int = 4, report: Report | None = None) -> Draws:
        """That many draws for each particle. More than one round moves the particles on."""
        states, dim = self.particles.draws(rounds, report), self.window.dim
        noise = self.prior.parameters(states[:, dim:])
        return Draws(self.window, states[:, :dim], *noise, self.prior.logistic)
