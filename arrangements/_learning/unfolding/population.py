"""A fitted map without its people, and one person's posterior on it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from arrangements._arrays import Floats, Ints, read_only
from arrangements._exact.numbers import RealPoint, as_floats
from arrangements._geometry.core.windows import Ball, ball_around
from arrangements._learning.estimation.evidence import Answers
from arrangements._learning.estimation.result import Estimate
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import Draws
from arrangements._learning.unfolding.fitting import Fit, power
from arrangements._learning.unfolding.people import People, Tastes, logistic
from arrangements._learning.unfolding.validation import Calibration

_DRAWS = 2000


@dataclass(frozen=True, eq=False)
class Population:
    """A person at x likes item i by −½‖x − positionsᵢ‖² + interceptsᵢ + rᵢ, in logits.

    Their point is x = center + spread·z for a standard normal z, and r is their residual.
    """

    positions: Floats  # (k, n)
    intercepts: Floats  # (k,)
    center: Floats  # (n,)
    spread: Floats  # (n, n)
    uncertainty: Floats  # of the items, as in `Tastes`
    residual: float  # the variance of r; 0 for rankings, whose r is part of the logistic noise
    scatter: float  # the variance of the intercepts

    @staticmethod
    def of(fit: Fit) -> "Population":
        """The items' mean is the origin, and their principal axes are the map's."""
        tastes, shape, _ = fit
        loadings, root = tastes.factors[:, :-1], power(shape.curvature, 0.5)
        onto = root @ np.linalg.svd(loadings @ root, full_matrices=False)[2].T
        onto *= np.where(loadings[0] @ onto > 0, -1, 1)  # so that no library decides the signs
        spread, intercepts = np.linalg.inv(onto), tastes.factors[:, -1] - shape.at(loadings)
        rest = tastes.uncertainty, tastes.residual, shape.scatter
        return Population(
            read_only(loadings @ onto), read_only(intercepts), spread @ shape.slope, spread, *rest
        )

    @property
    def dim(self) -> int:
        return len(self.center)

    @cached_property
    def tastes(self) -> Tastes:
        factors = self._factors(self.positions)
        factors[:, -1] += self.intercepts
        return Tastes(factors, self.uncertainty, self.residual)

    def with_points(self, points: Floats) -> Tastes:
        """The items, and after them new ones at these points, whose intercepts are unknown."""
        unknown = np.zeros((len(points), self.dim + 1, self.dim + 1))
        unknown[:, -1, -1] = self.scatter
        factors = np.vstack([self.tastes.factors, self._factors(points)])
        return Tastes(factors, np.concatenate([self.uncertainty, unknown]), self.residual)

    def _factors(self, points: Floats) -> Floats:
        means = points @ self.center - np.sum(points**2, axis=1) / 2
        return np.column_stack([points @ self.spread, means])

    def placed(self, z: Floats) -> Floats:
        return self.center + z @ self.spread.T

    def ball(self, people: Floats) -> Ball:
        """About the origin. It holds the items, these people, and most newcomers."""
        reach = np.linalg.norm(np.vstack([self.positions, people]), axis=1).max()
        reach = max(reach, np.linalg.norm(self.center) + 2 * np.linalg.norm(self.spread, 2))
        rest = (Fraction(0),) * (self.dim - 1)
        return ball_around([(Fraction(side * 1.02 * reach), *rest) for side in (-1, 1)])


@dataclass(frozen=True, eq=False)
class Respondent:
    """One person, given their answers about the items and about any `others` points."""

    population: Population
    posterior: People
    calibration: Calibration
    others: Floats
    scale: float = 1.0  # of the utilities in `posterior`, over the population's
    residual: float | None = None  # in that scale, if it is not the population's

    def tastes(self, points: Floats) -> Tastes:
        factors, uncertainty, residual = self.population.with_points(points)
        residual = residual if self.residual is None else self.residual
        return Tastes(self.scale * factors, self.scale**2 * uncertainty, residual)

    @property
    def point(self) -> Floats:
        return self.population.placed(self.posterior.means[0])

    def utilities(self, items: Ints) -> tuple[Floats, Floats, Floats]:
        """Their means; their slopes by a standard normal that all share; their own variances."""
        factors, variances = self.posterior.utilities(self.tastes(self.others), 0 * items, items)
        means = factors @ np.append(self.posterior.means[0], 1)
        return means, factors[:, :-1] @ np.linalg.cholesky(self.posterior.covariances[0]), variances

    def chance(self, p: Floats, q: Floats) -> float:
        """A point at which an item stands is that item, with its intercept and its residual."""
        points = np.vstack([self.others, p, q])
        known = np.vstack([self.population.positions, points])
        pair = [(known == end).all(axis=1).argmax(keepdims=True) for end in (p, q)]
        question = self.tastes(points), np.zeros(1, dtype=np.int64), pair[0], pair[1]
        common = People.newcomer(len(p)).log_odds(*question)
        odds = self.calibration.log_odds(common, self.posterior.log_odds(*question))
        return float(logistic(odds)[0])

    def draws(self, window: LocalWindow) -> "RespondentDraws":
        half = np.random.default_rng(0).normal(size=(_DRAWS // 2, window.dim))
        steps = np.vstack([half, -half]) @ np.linalg.cholesky(self.posterior.covariances[0]).T
        points = self.population.placed(self.posterior.means[0] + steps)
        unit = float(window.unit)
        # Only `chance` is the model's own. These scales are those of items one radius apart.
        noise = np.full(_DRAWS, unit**-2), np.zeros(_DRAWS), True
        return RespondentDraws(window, (points - as_floats(window.origin)) / unit, *noise, self)

    def estimate(self, given: Answers) -> Estimate:
        """`given` has the same answers, for the exact cell."""
        window = given.window
        given.sample = self.draws(window)
        is_outside = not window.contains(window.local(tuple(map(Fraction, self.point.tolist()))))
        return Estimate(
            read_only(self.point), "unfold", window.window, is_outside, None, None, given
        )


@dataclass(frozen=True, eq=False)
class RespondentDraws(Draws):
    respondent: Respondent | None = None

    def chance(self, p: RealPoint, q: RealPoint) -> float:
        assert self.respondent is not None
        return self.respondent.chance(as_floats(p), as_floats(q))
