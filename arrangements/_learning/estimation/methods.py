"""The methods of `estimate`: from the evidence to a point."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements import noise as models
from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._exact.numbers import as_floats, squared_distance
from arrangements._exact.rows import moved, unit_rows
from arrangements._geometry.cell import Cell
from arrangements._geometry.core import chebyshev
from arrangements._geometry.nearest.problem import WeightedAnswers
from arrangements._geometry.nearest.search import best_within
from arrangements._learning.estimation import convex_programs
from arrangements._learning.estimation.evidence import Answers
from arrangements._learning.inference import maximum_likelihood
from arrangements._learning.inference.posterior import NoisePrior
from arrangements._learning.inference.smc import spatial_median
from arrangements._progress import part
from arrangements.errors import InconsistentAnswersError, InputError, _warn

_CENTERS = {
    "chebyshev": "chebyshev_center",
    "centroid": "centroid",
    "minimax": "minimax_center",
    "analytic": "analytic_center",
}
_IN_THE_CELL = (*_CENTERS, "min_norm")
LINKS = {"probit": models.Gaussian, "logistic": models.Logistic}
METHODS = ("auto", *_IN_THE_CELL, "nu_svm", *LINKS, "robust", "fewest_errors")

_TOUCHING = Fraction(1_000_001, 10**6)  # a wall within so many radii of a ball's centre touches it


@dataclass(frozen=True)
class Fit:
    point: Floats
    pressed: bool = False
    noise: models.Model | None = None
    rho: float | None = None


def check_noise(noise: Any) -> None:
    if not (_is_unknown(noise) or is_certain(noise) or isinstance(noise, models.Model)):
        raise InputError(
            f'noise is {noise!r}, but must be None, "none", "unknown" or a model such as '
            "ar.noise.RandomFlips(0.1)"
        )


def is_certain(noise: Any) -> bool:
    """Whether the caller vouches for every answer."""
    return isinstance(noise, str) and noise == "none"


def _is_unknown(noise: Any) -> bool:
    return noise is None or (isinstance(noise, str) and noise == "unknown")


def check_options(method: Any, noise: Any, nu: Any) -> None:
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"method is {method!r}, but must be one of {', '.join(METHODS)}")
    check_noise(noise)
    if is_certain(noise) and method not in ("auto", *_IN_THE_CELL):
        raise InputError(f'method "{method}" expects wrong answers, but noise is "none"')
    unknown = _is_unknown(noise)
    if method in LINKS and not unknown and not isinstance(noise, LINKS[method] | models.Shift):
        raise InputError(f'method "{method}" cannot expect {noise!r}; "robust" takes any noise')
    if method == "probit" and isinstance(noise, models.Gaussian) and noise.lapse:
        raise InputError(f'method "probit" has no lapses, so use "robust" for {noise!r}')
    if nu is not None and method != "nu_svm":
        raise InputError(f'nu belongs to method "nu_svm", but method is "{method}"')
    if nu is not None and not 0 <= numbers.rational(nu, "nu") <= 1:
        raise InputError(f"nu is a share of the answers and must be from 0 to 1, not {nu}")


def trusts_answers(method: str, noise: object) -> bool:
    """Whether the posterior is uniform on the cell. To name a point of it is to vouch for it."""
    named = method in _IN_THE_CELL and (noise is None or isinstance(noise, models.Shift))
    return named or is_certain(noise)


def fit_by(given: Answers, method: str, nu: Any) -> Fit:
    if not given.signs.any() and method not in _CENTERS.keys() - {"chebyshev"}:
        return Fit(as_floats(given.window.origin))
    if method in _IN_THE_CELL:
        return _in_the_cell(given, method)
    if method == "fewest_errors":
        cell = nearest_cell(given)
        return Fit(cell.chebyshev_center, inball_meets_window(cell))
    if method == "nu_svm":
        return _nu_svm(given, nu)
    return robust(given) if method == "robust" else _most_likely(given, method)


def _in_the_cell(given: Answers, method: str) -> Fit:
    cell = given.outcome
    if not isinstance(cell, Cell):
        mend = f'"{method}" needs a cell; method="robust" allows for wrong answers'
        raise InconsistentAnswersError(f"{cell}. Method {mend}", cell.conflict)
    if method == "min_norm":
        point = convex_programs.min_norm(cell, given.window)
    else:
        point = getattr(cell, _CENTERS[method])
        if len(given.violated(point)):  # a minimax centre can lie on a facet, and round across it
            point = convex_programs.just_inside(cell, numbers.vector(point, "the centre"))
    return Fit(point, bool(given.signs.any()) and inball_meets_window(cell))


def nearest_cell(given: Answers) -> Cell:
    """Proved, since an estimate has no way to say that its search was cut short."""
    answers = np.where(given.signs, given.signs, np.nan)
    problem = WeightedAnswers(given.arr, answers, given.window.window)
    cell, stopped = best_within(problem, math.inf, part(given.report, 0, 0.5))
    if stopped:
        raise KeyboardInterrupt
    if not cell.contains(cell.chebyshev_center):
        _warn(
            "the nearest cell is too thin for floats, so its rounded centre lies outside it and "
            "need not contradict the fewest answers; `arr.nearest_cell` gives its `exact_point`"
        )
    return cell


def inball_meets_window(cell: Cell) -> bool:
    (center, radius), window = chebyshev.inball(cell._system, cell._constraints), cell.window
    assert radius is not None
    assert window is not None
    if ball := window._curved_wall(cell.dim):
        room = max(ball.radius - radius * _TOUCHING, Fraction(0))
        return squared_distance(center, ball.center) >= room**2
    walls = unit_rows(moved(window._walls(cell.dim), center, radius), cell.dim)
    return bool(walls[:, 0].min() < float(_TOUCHING))


def _nu_svm(given: Answers, nu: Any) -> Fit:
    window, rows = given.window, given.rows
    if nu is None:
        wrong = given.violated(window.placed(spatial_median(given.fitted.points)))
        nu = min(1.0, 2 * len(wrong) / len(rows))
    share = float(numbers.rational(nu, "nu"))
    point, rho = convex_programs.nu_svm(window, rows, share, np.zeros(window.dim))
    if rho <= 0:  # the paper promises nothing of such a minimum, so look for another
        other = convex_programs.nu_svm(window, rows, share, spatial_median(given.fitted.points))
        point, rho = other if other[1] > 0 else (point, rho)
    return Fit(
        window.placed(window.pulled_in(point)),
        maximum_likelihood.is_on_edge(window, point),
        rho=rho,
    )


def _most_likely(given: Answers, method: str) -> Fit:
    assert given.prior is not None
    window = given.window
    point, scale = maximum_likelihood.most_likely(window, given.rows, given.prior)
    noise = LINKS[method](window.length(scale))
    return Fit(window.placed(point), maximum_likelihood.is_on_edge(window, point), noise)


def robust(given: Answers) -> Fit:
    window, draws = given.window, given.fitted
    median = spatial_median(draws.points)
    scale, lapse = float(np.median(draws.scales)), float(np.median(draws.lapses))
    # The median is never on the edge, so ask the best fit near it, smoothed to have slopes.
    smoothed = max(scale, float(np.median(np.abs(draws.points - median))))
    best, _ = maximum_likelihood.most_likely(
        window, given.rows, NoisePrior(smoothed, lapse, draws.logistic), median
    )
    pressed = maximum_likelihood.is_on_edge(window, best)
    return Fit(window.placed(median), pressed, draws.typical_noise())
