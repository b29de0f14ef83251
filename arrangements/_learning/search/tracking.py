"""The posterior of answers that may be wrong, brought up to date one answer at a time."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.rows import Row
from arrangements._learning.local import LocalWindow
from arrangements._learning.particles import Particles
from arrangements._learning.posterior import Belief, Draws, Posterior
from arrangements._learning.search.replay import Replay, stream

COUNT = 2000
_WORN = 0.6  # the effective share of the particles below which they are drawn again and moved
_SWEEPS = 4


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
        self._likelihood = Posterior(window, belief, stream(seed), 2)._logs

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
        particles = _Resumed(self.window, swarm.states, self._likelihood(old, swarm.states), rng)
        particles.absorb(partial(self._likelihood, old), partial(self._likelihood, new))
        return Swarm(particles.states, count, np.zeros(len(logs)))


class _Resumed(Particles):
    """Particles that go on from given states, and move for a fixed time."""

    def __init__(
        self, window: LocalWindow, states: Floats, logs: Floats, rng: np.random.Generator
    ) -> None:
        self.window, self.rng, self.states = window, rng, states.copy()
        self._logs = np.array([logs, np.zeros(len(logs))])

    def move(self) -> None:
        for _ in range(_SWEEPS):
            self._sweep()
