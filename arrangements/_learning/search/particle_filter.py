"""The posterior of answers that may be wrong, brought up to date one answer at a time."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.rows import Row
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import Belief, Draws
from arrangements._learning.inference.smc import LogLikelihood, Particles
from arrangements._learning.search.replay import Replay
from arrangements._progress import Report

COUNT = 2000
_WORN = 0.6  # the effective share of the particles below which they are drawn again and moved
_SWEEPS = 3
_NEAREST = 32  # rows that every particle meets one by one
_BLUR = 10  # standard deviations, past which Φ is lost beside the least lapse rate
_ROUNDING = 2.0**-50


class Swarm(NamedTuple):
    """Equally likely draws given the first `absorbed` rows, and their weights given the rest."""

    states: Floats
    absorbed: int
    logs: Floats


class Tracker:
    """Moving the particles costs time for every answer so far, so it waits until they need it.

    Answers that tell little, as most do in a long search, only change the weights.
    """

    def __init__(self, window: LocalWindow, belief: Belief, seed: int) -> None:
        self.window, self.belief = window, belief
        self.rows = np.empty((0, window.dim + 1))
        self.swarms = Replay(self._next_swarm, seed)
        self._likelihood = belief.log_likelihoods

    def keep(self, rows: Sequence[Row]) -> None:
        """Make these the rows. Either they or the present ones are the start of the others."""
        self.swarms.forget_after(len(rows))
        self.rows = np.vstack([self.rows[: len(rows)], self.window.rows(rows[len(self.rows) :])])

    def draws(self) -> Draws:
        states, _, logs = self.swarms.after(len(self.rows))
        totals, dim = np.cumsum(np.exp(logs - logs.max())), self.window.dim
        states = states[
            np.searchsorted(totals, (np.arange(len(logs)) + 0.5) / len(logs) * totals[-1])
        ]
        noise = self.belief.parameters(states[:, dim:])
        return Draws(self.window, states[:, :dim], *noise, self.belief.logistic)

    def _next_swarm(self, swarm: Swarm | None, count: int, rng: np.random.Generator) -> Swarm:
        if swarm is None:
            states = Particles(self.window, self.belief.unknowns, rng, COUNT).states
            return Swarm(states, 0, np.zeros(COUNT))
        logs = swarm.logs + self._likelihood(self.rows[count - 1 : count], swarm.states)
        weights = np.exp(logs - logs.max())
        if weights.sum() ** 2 > _WORN * len(logs) * (weights @ weights):
            return swarm._replace(logs=logs)
        old, new = self.rows[: swarm.absorbed], self.rows[swarm.absorbed : count]
        center = np.median(swarm.states[:, : self.window.dim], axis=0)
        before, latest = self._about(center, old), self.rows[:count][-4 * self.window.dim :]
        strides = np.abs(latest[:, 0] + latest[:, 1:] @ center)
        particles = _Resumed(self.window, swarm.states, before(swarm.states), strides, rng)
        particles.absorb(before, partial(self._likelihood, new))
        return Swarm(particles.states, count, np.zeros(len(logs)))

    def _about(self, center: Floats, rows: Floats) -> LogLikelihood:
        """The rows' likelihood, in a time that depends on those that pass near the particles.

        A row farther from the centre than a particle and its blur is simply right or wrong there.
        """
        if len(rows) <= 2 * _NEAREST or self.belief.lapse == 0 or self.belief.logistic:
            return partial(self._likelihood, rows)
        margins = rows[:, 0] + rows[:, 1:] @ center
        order = np.argsort(np.abs(margins))
        rows, margins = rows[order], margins[order]
        ends = _NEAREST << np.arange(((len(rows) - 1) // _NEAREST).bit_length())
        clear, dim = np.abs(margins[ends]) - _ROUNDING, self.window.dim
        wrong = [np.count_nonzero(margins[end:] < 0) for end in ends]

        def likelihood(states: Floats) -> Floats:
            scales, lapses = self.belief.parameters(states[:, dim:])
            reaches = np.linalg.norm(states[:, :dim] - center, axis=1) + _BLUR * scales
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


class _Resumed(Particles):
    """Particles that go on from given states, and move for a fixed time."""

    def __init__(
        self,
        window: LocalWindow,
        states: Floats,
        logs: Floats,
        strides: Floats,
        rng: np.random.Generator,
    ) -> None:
        self.window, self.rng, self.states, self._strides = window, rng, states.copy(), strides
        self._logs = np.array([logs, np.zeros(len(logs))])

    def move(self, report: Report | None = None) -> None:
        for _ in range(_SWEEPS):
            self._sweep()

    def _afresh(self, own: Floats, others: Floats) -> tuple[Floats, Floats]:
        """A random step instead, as long as the distance to one of the last cuts.

        This posterior is heaps within heaps. No normal law fits it, and once the innermost holds
        only copies of one particle, their differences cannot part them again.
        """
        count, dim = len(own), self.window.dim
        steps = np.zeros(own.shape)
        steps[:, :dim] = self.rng.normal(size=(count, dim)) / np.sqrt(dim)
        return own + steps * self.rng.choice(self._strides, (count, 1)), np.zeros(count)
