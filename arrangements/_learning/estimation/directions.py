"""Estimating a direction: a point of a sphere, from answers to rows through the origin."""

from dataclasses import asdict, replace
from fractions import Fraction

import numpy as np

from arrangements import noise as models
from arrangements._arrays import Floats
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.windows import Ball, Window, needs_solid
from arrangements._learning.estimation.evidence import Answers, Sampled
from arrangements._learning.estimation.methods import _CENTERS, LINKS, Fit, nearest_cell
from arrangements._learning.inference import maximum_likelihood
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import NoisePrior
from arrangements._learning.inference.smc import spatial_median
from arrangements._progress import Report
from arrangements.errors import InconsistentAnswersError, InputError
from arrangements.noise import _Link

METHODS = ("auto", *_CENTERS, *LINKS, "robust", "fewest_errors")


def local_sphere(window: Window, dim: int, method: str, noise: object) -> LocalWindow:
    """Coordinates in which it is the unit sphere, if the method and the noise can take one."""
    if method not in METHODS:
        raise InputError(
            f'method "{method}" cannot take {window!r}; choose from {", ".join(METHODS)}'
        )
    if isinstance(noise, models.Shift):
        raise needs_solid(window, "a Shift, which moves the rows off the origin,")
    radius = window._sphere_radius()
    assert radius is not None
    return LocalWindow((Fraction(0),) * dim, radius, window, np.empty((0, dim + 1)))


def _ball(sphere: LocalWindow) -> LocalWindow:
    return replace(sphere, window=Ball(sphere.unit))


def _unit(points: Floats) -> Floats:
    """The origin has no direction, so any will do for it."""
    lengths = np.linalg.norm(points, axis=-1, keepdims=True)
    return np.where(
        lengths > 0, points / np.where(lengths, lengths, 1), np.eye(points.shape[-1])[0]
    )


class _DirectionPrior(NoisePrior):
    """A uniform point of the ball has a uniform direction, and the answers depend on that alone."""

    def weighted_log_likelihoods(self, rows: Floats, weights: Floats, states: Floats) -> Floats:
        dim = rows.shape[1] - 1
        on_sphere = np.hstack([_unit(states[:, :dim]), states[:, dim:]])
        return super().weighted_log_likelihoods(rows, weights, on_sphere)


class DirectionAnswers(Answers):
    """Answers whose posterior lies on the sphere. The sampler itself moves within the ball."""

    def _sampled(self, weight: float, report: Report | None) -> Sampled:
        assert self.prior is not None
        prior = _DirectionPrior(**asdict(self.prior))
        within = Answers(self.arr, self.signs, _ball(self.window), prior, self.seed)
        draws, log_bayes_factor = within._sampled(weight, report)
        on_sphere = replace(draws, window=self.window, points=_unit(draws.points))
        return Sampled(on_sphere, log_bayes_factor)


def fit(given: Answers, method: str) -> Fit:
    """A sphere has no edge, so the fit is never pressed against one."""
    window = given.window
    if not given.signs.any():
        return Fit(window.placed(_unit(np.zeros(window.dim))))
    if method in _CENTERS:
        return Fit(_center(given, method))
    if method == "fewest_errors":
        return Fit(nearest_cell(given).chebyshev_center)
    if method in LINKS:
        direction, scale = _most_likely(given)
        return Fit(window.placed(direction), noise=LINKS[method](window.length(scale)))
    draws = given.fitted
    return Fit(window.placed(_unit(spatial_median(draws.points))), noise=draws.typical_noise())


def _center(given: Answers, method: str) -> Floats:
    cell = given.outcome
    if not isinstance(cell, Cell):
        mend = f'"{method}" needs a cell; method="robust" allows for wrong answers'
        raise InconsistentAnswersError(f"{cell}. Method {mend}", cell.conflict)
    center: Floats = getattr(cell, _CENTERS[method])
    if cell.contains(center):
        return center
    # A minimax centre can lie on a facet, so take a float just inside.
    start, inner = (given.window.local(tuple(map(Fraction, x))) for x in (center, cell.exact_point))
    for share in 2.0 ** np.arange(-48, 1, 4):
        if cell.contains(point := given.window.placed(_unit(start + share * (inner - start)))):
            return point
    return center  # of a sliver that holds no float


def _most_likely(given: Answers) -> tuple[Floats, float]:
    """The direction and the scale.

    The likelihood depends on point / scale. So with the scale free, the best point of the ball
    gives both. With the scale known, that point is the answer if it is on the sphere, and else a
    start from which to climb along it.
    """
    from scipy.optimize import minimize

    prior, ball, normals = given.prior, _ball(given.window), given.rows[:, 1:]
    assert prior is not None
    point, scale = maximum_likelihood.most_likely(ball, given.rows, prior)
    if prior.scale is None:
        return _unit(point), scale / (float(np.linalg.norm(point)) or 1)
    if maximum_likelihood.is_on_edge(ball, point):
        return _unit(point), scale

    def loss(y: Floats) -> tuple[float, Floats]:
        direction = _unit(y)
        logs, slopes = _Link(prior.logistic).logs_and_slopes(normals @ direction / scale, 0.0)
        pull = slopes @ normals / scale
        return -logs.sum(), (direction * (pull @ direction) - pull) / np.linalg.norm(y)

    return _unit(minimize(loss, _unit(point), jac=True).x), scale
