"""A (1+1) evolution strategy that learns the function's shape: one comparison a step.

The challenger is x plus a normal step. The step's size is steered so that 2 in 11 win, and its
covariance is stretched along the recent wins, until the level sets look round to it. The constants
are the usual ones of the (1+1)-CMA-ES.
"""

import math

import numpy as np

from arrangements._arrays import Floats
from arrangements._learning.inference.sequential_tests import Asking, Verdict
from arrangements._learning.minimizing.coordinate_descent import search_line
from arrangements._learning.minimizing.incumbent import Incumbent

_FIRST_RATE, _LOWEST_RATE = 2 / 11, 0.02  # the share of wins that the size is steered to
_RATE_MEMORY, _HIGH_RATE = 1 / 12, 0.44
_FINEST = 0.2  # of the tolerance; x is typically a few steps from the minimiser
_RESTART = 6  # times the tolerance


class _Steps:
    """The distribution of a step, `size * shape @ z` for a standard normal z."""

    def __init__(self, axes: Floats, lengths: Floats, target_rate: float) -> None:
        self.dim, self.size = len(lengths), 1.0
        self.shape, self.inverse = axes * lengths, (axes / lengths).T
        self._trend = np.zeros(self.dim)
        self._win_rate = self._target_rate = target_rate

    def principal_axes(self) -> tuple[Floats, Floats]:
        """As columns, and their lengths as shares of the longest."""
        axes, lengths, _ = np.linalg.svd(self.shape)
        return axes, np.maximum(lengths / lengths[0], 1e-16)

    @property
    def spreads(self) -> Floats:
        """The standard deviation of each coordinate."""
        return self.size * np.hypot.reduce(self.shape, axis=1, initial=0)

    def draw(self, rng: np.random.Generator) -> Floats:
        return self.size * (self.shape @ rng.standard_normal(self.dim))

    def resize(self, won: bool) -> None:
        self._win_rate += _RATE_MEMORY * (won - self._win_rate)
        excess = (self._win_rate - self._target_rate) / (1 - self._target_rate)
        self.size *= math.exp(excess / (1 + self.dim / 2))

    def widen(self) -> None:
        self.size *= math.exp(_FIRST_RATE / (1 + self.dim / 2))

    def follow(self, step: Floats) -> None:
        """Stretch the shape along the fading sum of the winning steps."""
        fading, weight = 2 / (self.dim + 2), 2 / (self.dim**2 + 6)
        fresh = fading * (2 - fading)
        self._trend *= 1 - fading
        if self._win_rate < _HIGH_RATE:
            step = step / self.size
            # A step that a bound has cut short may point where the shape is very thin.
            excess = np.linalg.norm(self.inverse @ step) / (math.sqrt(self.dim) + 2)
            self._trend += math.sqrt(fresh) * step / max(1.0, float(excess))
            self._reshape(1 - weight, weight, self._trend)
        else:  # the size is far too small, and the steps say little about the shape
            self._reshape(1 - weight + weight * fresh, weight, self._trend)

    def avoid(self, axis: int) -> None:
        """Thin the shape across a bound that a step has run into."""
        across = self.shape[axis] / np.hypot.reduce(self.shape[axis], initial=0)
        self._stretch(across, 1 - 0.5 / (self.dim + 2))

    def _reshape(self, kept: float, weight: float, direction: Floats) -> None:
        """The covariance C becomes kept·C + weight·direction·directionᵀ."""
        whitened = self.inverse @ direction
        if length := float(np.linalg.norm(whitened)):
            self._stretch(whitened / length, math.sqrt(1 + weight * length**2 / kept))
        self.shape *= math.sqrt(kept)
        self.inverse /= math.sqrt(kept)

    def _stretch(self, unit: Floats, factor: float) -> None:
        self.shape += (factor - 1) * np.outer(self.shape @ unit, unit)
        self.inverse += (1 / factor - 1) * np.outer(unit, unit @ self.inverse)
        if not 1e-9 < (scale := float(np.abs(self.shape).max())) < 1e9:
            # The size and the shape can drift in opposite ways until one of them overflows.
            self.size, self.shape = self.size * scale, self.shape / scale
            self.inverse, self._trend = self.inverse * scale, self._trend / scale


def descend_by_evolution(incumbent: Incumbent) -> Asking[None]:
    """Ends once the steps, widened again, shrink below the tolerance at the same place.

    On a sharp ridge few steps win however short they are, so they can shrink far from the minimum.
    A restart is therefore content with fewer wins, and forgets all or half of the shape.
    """
    free = incumbent.problem.free
    steps = _Steps(np.eye(len(free)), incumbent.problem.step[free], _FIRST_RATE)
    yield from _evolve(incumbent, steps)
    axes, lengths = steps.principal_axes()
    rate, memories = _FIRST_RATE, [0.0]
    # Restarts make many challenges that should lose, and each wrong win would call for another.
    incumbent.wary = incumbent.votes.can_err
    while memories:
        before = incumbent.x
        for axis in free:  # a shape that has gone flat against a bound cannot leave it
            yield from search_line(incumbent, axis, 0.0)
        width = max(_RESTART * incumbent.tolerance[free].max(), np.abs(incumbent.x - before).max())
        rate = max(rate / 3, _LOWEST_RATE)
        steps = _Steps(axes, width * lengths ** memories.pop(), rate)
        yield from _evolve(incumbent, steps)
        if (np.abs(incumbent.x - before) > incumbent.tolerance).any():
            axes, lengths = steps.principal_axes()
            memories = [0.0, 0.5]


def _evolve(incumbent: Incumbent, steps: _Steps) -> Asking[None]:
    problem, free = incumbent.problem, incumbent.problem.free
    gaps = (problem.upper - problem.lower)[free]
    while (steps.spreads > _FINEST * incumbent.tolerance[free]).any():
        before, step = incumbent.x[free], steps.draw(incumbent.rng)
        point = incumbent.moved(free, step)
        verdict = yield from incumbent.challenge(point)
        if verdict is not Verdict.UNSETTLED:
            steps.resize(verdict is Verdict.BETTER)
        elif (steps.spreads < gaps).all():  # shorter steps would be harder still to judge
            steps.widen()
        if verdict is Verdict.BETTER:
            steps.follow(point[free] - before)
        for axis in np.flatnonzero(point[free] != before + step):
            steps.avoid(int(axis))
