"""Sequential Monte Carlo (Chopin, 2002), for any likelihood over a window.

A particle is a point of the window followed by some more coordinates from 0 to 1. The prior is
uniform in all of them, and a model maps those coordinates to its own parameters.

The likelihood decides only which particles are kept and which moves are accepted, and never where
a move goes. So data that differ by rounding give the very same particles.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from arrangements._arrays import Floats
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._progress import Report, part

LogLikelihood = Callable[[Floats], Floats]
# From some particles and the others: where each might move, and the log of the Hastings ratio.
Proposal = Callable[[Floats, Floats, np.random.Generator], tuple[Floats, Floats]]

_KEPT = 0.5  # the share of the effective sample that one reweighting leaves
_TRAVEL = 0.5  # how far the particles move after it; 1 is as far as independent draws
_MOST_STAGES = 500


def nothing_known(states: Floats) -> Floats:
    return np.zeros(len(states))


class Particles:
    """Equally likely draws from the posterior, as `states` (count, n + extras)."""

    def __init__(
        self,
        window: LocalWindow,
        states: Floats,
        logs: Floats,
        proposals: Sequence[Proposal],
        rng: np.random.Generator,
        sweeps: int | None = None,
    ) -> None:
        """`logs` are the states' log-likelihoods. A move takes `sweeps`, or as many as it needs."""
        self.window, self.rng, self.states = window, rng, states.copy()
        self._proposals, self._sweeps = proposals, sweeps
        self._logs = np.array([logs, np.zeros(len(logs))])  # of the old evidence, and of the new
        self._old: LogLikelihood = nothing_known
        self._new: LogLikelihood = nothing_known
        self._exponent = 1.0  # tempering: the power to which the new evidence counts so far
        self.log_marginal = 0.0  # the likelihood of all that was absorbed, averaged over the prior

    @staticmethod
    def from_prior(
        window: LocalWindow, extras: int, rng: np.random.Generator, count: int = 0
    ) -> "Particles":
        count = count or max(500, 60 * window.dim)
        states = np.hstack([window.uniform(count, rng), rng.random((count, extras))])
        proposals = fitted_normal, partial(differential_evolution, window.dim)
        return Particles(window, states, np.zeros(count), proposals, rng)

    def absorb(self, old: LogLikelihood, new: LogLikelihood, report: Report | None = None) -> None:
        """Take in new evidence, by stages. `old` is the likelihood of all that came before."""
        self._old, self._new, self._exponent = old, new, 0.0
        self._logs = np.array([self._logs.sum(axis=0), new(self.states)])
        for stage in range(1, _MOST_STAGES + 1):
            left = 1 - self._exponent
            step = left if stage == _MOST_STAGES else _largest_step(self._logs[1], left)
            self._resample(step * self._logs[1])
            self._exponent += step
            # How many stages it takes is not known, so each counts a tenth of what is left.
            after = 1.0 if step == left else 1 - 0.9**stage
            self.move(part(report, 1 - 0.9 ** (stage - 1), after))
            if step == left:
                return

    def move(self, report: Report | None = None) -> None:
        """Take Metropolis steps until the particles have mostly forgotten where they were."""
        if self._sweeps is not None:
            for _ in range(self._sweeps):
                self._sweep()
            return
        start, width = self.states.copy(), self.states.shape[1]
        axes = _whitening(start)
        most = 4 + 2 * width
        for sweep in range(most):
            self._sweep()
            if report:
                report((sweep + 1) / most)
            travel = np.mean(((self.states - start) @ axes) ** 2, axis=0) / 2
            if travel.mean() > _TRAVEL and travel.min() > _TRAVEL / 2:
                return

    def draws(self, rounds: int = 4, report: Report | None = None) -> Floats:
        """More states than there are particles, by moving them on between copies."""
        copies = [self.states.copy()]
        for done in range(rounds - 1):
            self.move(part(report, done / (rounds - 1), (done + 1) / (rounds - 1)))
            copies.append(self.states.copy())
        return np.vstack(copies)

    def _resample(self, logs: Floats) -> None:
        """Systematically, which keeps the copies of a particle together, in one half."""
        count, totals = len(logs), np.cumsum(np.exp(logs - logs.max()))
        self.log_marginal += float(logs.max() + np.log(totals[-1] / count))
        marks = (self.rng.random() + np.arange(count)) / count * totals[-1]
        kept = np.minimum(np.searchsorted(totals, marks), count - 1)
        self.states, self._logs = self.states[kept], self._logs[:, kept]

    def _sweep(self) -> None:
        """Each half of the particles takes its proposals from the other."""
        middle = len(self.states) // 2
        for propose in self._proposals:
            first, second = self.states[:middle], self.states[middle:]
            halves = propose(first, second, self.rng), propose(second, first, self.rng)
            self._accept(*(np.concatenate(both) for both in zip(*halves)))

    def _accept(self, proposals: Floats, odds: Floats) -> None:
        dim, luck = self.window.dim, self.rng.exponential(size=len(odds))
        allowed = ((proposals[:, dim:] > 0) & (proposals[:, dim:] < 1)).all(axis=1)
        tried = np.flatnonzero(allowed & self.window.contains(proposals[:, :dim]))
        logs = np.array([self._old(proposals[tried]), self._new(proposals[tried])])
        old_gain, new_gain = logs - self._logs[:, tried]
        taken = old_gain + self._exponent * new_gain + odds[tried] + luck[tried] > 0
        self.states[tried[taken]] = proposals[tried[taken]]
        self._logs[:, tried[taken]] = logs[:, taken]


def fitted_normal(own: Floats, others: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """From a normal law fitted to the others: quick once the posterior is one round mode."""
    mean, axes = others.mean(axis=0), _whitening(others)
    normal = rng.normal(size=own.shape)
    odds = (np.sum(normal**2, axis=1) - np.sum(((own - mean) @ axes) ** 2, axis=1)) / 2
    return mean + normal @ np.linalg.inv(axes), odds


def differential_evolution(
    dim: int, own: Floats, others: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Differential evolution (ter Braak, 2006), which fits any shape and several modes."""
    count, width = own.shape
    first, second = rng.integers(len(others), size=(2, count))
    # Steps of many sizes serve a narrow mode within a wide one, and whole steps join modes.
    sizes = np.minimum(1, 2.4 / np.sqrt(width) * 8.0 ** -rng.random((count, 1)))
    steps = sizes * (others[first] - others[second])
    steps += 1e-3 * np.abs(steps) * rng.normal(size=steps.shape)  # parts the copies
    # The answers often leave one parameter nearly free, and then it can leap alone.
    if width > dim:
        leaping = np.flatnonzero(rng.random(count) < 0.2)
        which = rng.integers(dim, width, size=len(leaping))
        steps[leaping] = 0
        steps[leaping, which] = rng.random(len(leaping)) - own[leaping, which]
    return own + steps, np.zeros(count)


def spatial_median(points: Floats) -> Floats:
    """The point of least mean distance to some draws, and so of least expected error.

    Unlike their mean, it is not dragged off by a few draws far from the rest.
    """
    median = points.mean(axis=0)
    for _ in range(200):  # Weiszfeld's iteration, rounded off a little about each draw
        distances = np.linalg.norm(points - median, axis=1)
        weights = 1 / np.hypot(distances, np.median(distances) / 10 + 1e-150)
        step = weights @ (points - median) / weights.sum()
        median = median + step
        if np.linalg.norm(step) <= 1e-4 * np.median(distances):
            break
    return median


def _largest_step(logs: Floats, most: float) -> float:
    """The highest power of these likelihoods, on a fixed ladder, that keeps enough particles."""
    below, step = logs - logs.max(), most
    while True:
        weights = np.exp(step * below)
        if weights.sum() ** 2 >= _KEPT * len(logs) * (weights @ weights) or step < 1e-300:
            return step
        step *= 0.8


def _whitening(states: Floats) -> Floats:
    """The matrix that gives the states unit covariance, however unlike their spreads."""
    spreads = states.std(axis=0) + 1e-100
    scaled = (states - states.mean(axis=0)) / spreads
    correlation = scaled.T @ scaled / len(states) + 1e-12 * np.eye(len(spreads))
    return np.linalg.inv(np.linalg.cholesky(correlation)).T / spreads[:, None]
