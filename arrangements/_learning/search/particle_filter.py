"""The posterior of answers that may be wrong, brought up to date one answer at a time."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.rows import Row
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import Draws, NoisePrior, rescaled
from arrangements._learning.inference.reweighting import systematic
from arrangements._learning.inference.smc import (
    LogLikelihood,
    Particles,
    differential_evolution,
    nothing_known,
)
from arrangements._learning.search.replay import Replay

COUNT = 2000
_LEAST_ESS = 0.6  # effective sample size, as a share, below which they are resampled and moved
_SWEEPS, _LAST_SWEEPS = 3, 40
_NEAREST = 32  # rows that every particle meets one by one
_NOISE_REACH = 10  # standard deviations, past which Φ is lost beside the least lapse rate
_ROUNDING = 2.0**-50


class WeightedParticles(NamedTuple):
    """Equally likely draws given the first `absorbed` rows, and their weights given the rest."""

    states: Floats
    absorbed: int
    logs: Floats


class ParticleFilter:
    """Moving the particles costs time for every answer so far, so it waits until they need it.

    Answers that tell little, as most do in a long search, only change the weights.
    """

    def __init__(self, window: LocalWindow, prior: NoisePrior, seed: int) -> None:
        self.window, self.prior = window, prior
        self.rows = np.empty((0, window.dim + 1))
        self.particles = Replay(self._next_particles, seed)
        self._likelihood = prior.log_likelihoods

    def keep(self, rows: Sequence[Row]) -> None:
        """Make these the rows. Either they or the present ones are the start of the others."""
        self.particles.forget_after(len(rows))
        self.rows = np.vstack([self.rows[: len(rows)], self.window.rows(rows[len(self.rows) :])])

    def draws(self) -> Draws:
        return self._as_draws(self._states())

    def dilated_draws(self, rng: np.random.Generator) -> Draws:
        """The same posterior, after moves towards and away from where the last cuts meet.

        A search that closed in on a wrong point leaves a cone with its apex there. The filter
        keeps too few particles near the apex, and its own steps seldom find the way back.
        """
        dim, states = self.window.dim, self._states()
        latest = self.rows[-4 * dim :]
        apex = np.linalg.lstsq(latest[:, 1:], -latest[:, 0], rcond=None)[0].astype(float)
        proposals = partial(_dilation, self.prior, apex), partial(differential_evolution, dim)
        likelihood = partial(self._likelihood, self.rows)
        particles = Particles(self.window, states, likelihood(states), proposals, rng, _LAST_SWEEPS)
        particles.absorb(likelihood, nothing_known)
        return self._as_draws(particles.states)

    def _states(self) -> Floats:
        states, _, logs = self.particles.after(len(self.rows))
        return states[systematic(np.exp(logs - logs.max()))]

    def _as_draws(self, states: Floats) -> Draws:
        dim = self.window.dim
        noise = self.prior.parameters(states[:, dim:])
        return Draws(self.window, states[:, :dim], *noise, self.prior.logistic)

    def _next_particles(
        self, weighted: WeightedParticles | None, count: int, rng: np.random.Generator
    ) -> WeightedParticles:
        if weighted is None:
            states = Particles.from_prior(self.window, self.prior.unknowns, rng, COUNT).states
            return WeightedParticles(states, 0, np.zeros(COUNT))
        logs = weighted.logs + self._likelihood(self.rows[count - 1 : count], weighted.states)
        weights = np.exp(logs - logs.max())
        if weights.sum() ** 2 > _LEAST_ESS * len(logs) * (weights @ weights):
            return weighted._replace(logs=logs)
        old, new = self.rows[: weighted.absorbed], self.rows[weighted.absorbed : count]
        center = np.median(weighted.states[:, : self.window.dim], axis=0)
        before, latest = (
            self.likelihood_about(center, old),
            self.rows[:count][-4 * self.window.dim :],
        )
        strides = np.abs(latest[:, 0] + latest[:, 1:] @ center)
        dim, states = self.window.dim, weighted.states
        proposals = partial(_random_walk, dim, strides), partial(differential_evolution, dim)
        particles = Particles(self.window, states, before(states), proposals, rng, _SWEEPS)
        particles.absorb(before, partial(self._likelihood, new))
        return WeightedParticles(particles.states, count, np.zeros(len(logs)))

    def likelihood_about(self, center: Floats, rows: Floats) -> LogLikelihood:
        """The rows' likelihood, in a time that depends on those that pass near the particles.

        A row farther from the centre than a particle and its noise is simply right or wrong there.
        """
        if len(rows) <= 2 * _NEAREST or self.prior.lapse == 0 or self.prior.logistic:
            return partial(self._likelihood, rows)
        margins = rows[:, 0] + rows[:, 1:] @ center
        order = np.argsort(np.abs(margins))
        rows, margins = rows[order], margins[order]
        ends = _NEAREST << np.arange(((len(rows) - 1) // _NEAREST).bit_length())
        clear, dim = np.abs(margins[ends]) - _ROUNDING, self.window.dim
        wrong = [np.count_nonzero(margins[end:] < 0) for end in ends]

        def likelihood(states: Floats) -> Floats:
            scales, lapses = self.prior.parameters(states[:, dim:])
            reaches = np.linalg.norm(states[:, :dim] - center, axis=1) + _NOISE_REACH * scales
            tiers, totals = np.searchsorted(clear, reaches * (1 + 1e-9)), np.empty(len(states))
            for tier in np.unique(tiers).tolist():
                some, end = tiers == tier, ends[tier] if tier < len(ends) else len(rows)
                totals[some] = self._likelihood(rows[:end], states[some])
                if end < len(rows):
                    right = len(rows) - end - wrong[tier]
                    totals[some] += right * np.log1p(-lapses[some])
                    totals[some] += wrong[tier] * np.log(lapses[some])
            return totals

        return likelihood


def filtered(
    window: LocalWindow, prior: NoisePrior, rows: Floats, seed: int
) -> tuple[Draws, float]:
    """The posterior, and the log Bayes factor against a coin, from how each answer was foreseen."""
    known, total = ParticleFilter(window, prior, seed), 0.0
    for count in range(len(rows)):
        known.rows = rows[:count]
        total += float(np.log(2 * known.draws().chances(rows[count : count + 1])[0]))
    known.rows = rows
    return known.dilated_draws(np.random.default_rng(seed)), total


def _dilation(
    prior: NoisePrior, apex: Floats, own: Floats, others: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Multiply the distance from the apex, and the scale of the noise, by one factor."""
    dim, logs = len(apex), 2 * rng.normal(size=len(own))
    moved, odds = own.copy(), dim * logs
    moved[:, :dim] = apex + np.exp(logs)[:, None] * (own[:, :dim] - apex)
    if prior.scale is None:
        moved[:, dim], log_jacobians = rescaled(own[:, dim], logs)
        odds += log_jacobians
    return moved, odds


def _random_walk(
    dim: int, strides: Floats, own: Floats, others: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """A step in any direction, as long as the distance to one of the last cuts.

    This posterior is modes within modes. No normal law fits it, and once the innermost holds
    only copies of one particle, their differences cannot part them again.
    """
    count, steps = len(own), np.zeros(own.shape)
    steps[:, :dim] = rng.normal(size=(count, dim)) / np.sqrt(dim)
    return own + steps * rng.choice(strides, (count, 1)), np.zeros(count)
