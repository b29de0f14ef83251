"""`estimate`: the ideal point from answers to paired comparisons."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from arrangements import noise as models
from arrangements._arrays import Floats, Ints, Signs, read_only
from arrangements._exact import numbers
from arrangements._exact.rows import moved, unit_rows
from arrangements._geometry import incenters
from arrangements._geometry.answers import read_answers
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.gaussian import generator
from arrangements._geometry.precision import as_floats
from arrangements._geometry.sampling import hit_and_run
from arrangements._geometry.windows import Ball, Window, check_window, squared_distance
from arrangements._learning import fits, programs
from arrangements._learning.local import LocalWindow
from arrangements._learning.particles import spatial_median
from arrangements._learning.posterior import SHARPEST_SCALE, Belief, Draws, Posterior
from arrangements._learning.result import Estimate
from arrangements._progress import Progress, Report, reporting
from arrangements.errors import InconsistentAnswersError, InputError

_CENTERS = {
    "chebyshev": "chebyshev_center",
    "centroid": "centroid",
    "minimax": "minimax_center",
    "analytic": "analytic_center",
}
_IN_THE_CELL = (*_CENTERS, "min_norm")
_LINKS = {"probit": models.Gaussian, "logistic": models.Logistic}
METHODS = ("auto", *_IN_THE_CELL, "nu_svm", *_LINKS, "robust")

_CELL_DRAWS = 2000
_FIRST_ROWS = 100  # among which most contradictions already show
_SNUG = Fraction(1_000_001, 10**6)  # a wall within so many radii of a ball's centre touches it


def estimate(
    arr: Arrangement,
    answers: Any,
    window: Window | None = None,
    *,
    method: str = "auto",
    noise: models.Model | str | None = None,
    nu: Any = None,
    rng: Any = None,
    progress: Progress = None,
) -> Estimate:
    """The ideal point behind one person's answers, one for each row of `arr`.

    An answer is +1 or True, -1 or False, or None or NaN for no preference. The window must be
    bounded, and is `arr.default_window` unless given. The methods are:

    - "auto": "chebyshev" if the answers have a cell and no noise is given, and else "robust".
    - "chebyshev", "centroid", "minimax", "analytic": that centre of the answers' cell.
    - "min_norm": the cell's point nearest the window's centre, (25) of Massimino and Davenport
      (2018). This and the centres raise InconsistentAnswersError if there is no cell.
    - "nu_svm": their (26). `nu` bounds the share of answers that it contradicts, if ρ > 0. It
      defaults to twice the share that "robust" contradicts.
    - "probit", "logistic": the most likely point under that noise, with its scale fitted.
    - "robust": the posterior median under Gaussian noise and lapses, both of unknown size.

    `noise` is a model of `ar.noise`, whose parameters are then not fitted, or "unknown". Without
    `rng` the sampler's seed is fixed, so that the same answers give the same estimate.

    >>> arr, x = ar.Arrangement.from_pairs(*ar.gaussian_pairs(300, 2, rng=0)), [0.3, -0.4]
    >>> found = ar.estimate(arr, arr.signs(x))
    >>> found.method, bool(np.linalg.norm(found.point - x) <= found.error_bound < 0.05)
    ('chebyshev', True)
    >>> found = ar.estimate(arr, ar.noise.RandomFlips(0.1).answers(arr, x, rng=1))
    >>> found.method, found.point.round(1), round(found.noise.lapse, 1)
    ('robust', array([ 0.3, -0.4]), 0.1)
    """
    if not isinstance(arr, Arrangement):
        raise InputError(f"arr must be an Arrangement, not {type(arr).__name__}")
    _check_options(method, noise, nu)
    signs = read_answers(answers, len(arr))
    check_window(window, arr.dim)
    local = LocalWindow.of(window or arr.default_window, arr.dim)
    model = noise if isinstance(noise, models.Model) else None
    belief = Belief.of(model, local)
    if isinstance(model, models.Shift):
        arr = model._undone(arr)
    if method in _LINKS and not isinstance(model, _LINKS[method]):
        belief = Belief(lapse=0.0, logistic=method == "logistic")

    given = _Answers(arr, signs, local, belief, seed_from(rng))
    left_the_cell = method == "auto" and noise is None and given.cell is None
    if method == "auto":
        method = "chebyshev" if noise is None and not left_the_cell else "robust"
    with reporting(progress, "estimating") as report:
        given.report = report
        fit = _fit(given, method, noise, nu)
        given.report = None
    fitted = model or fit.noise
    point = read_only(np.array(fit.point))
    return Estimate(point, method, local.window, fit.pressed, fitted, fit.rho, given, left_the_cell)


def seed_from(rng: Any) -> int:
    """Taken at once, so that what is sampled later does not depend on when it is asked for."""
    return int(generator(0 if rng is None else rng).integers(2**63))


def _check_options(method: Any, noise: Any, nu: Any) -> None:
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"method is {method!r}, but must be one of {', '.join(METHODS)}")
    unknown = noise is None or (isinstance(noise, str) and noise == "unknown")
    if not unknown and not isinstance(noise, models.Model):
        raise InputError(
            f'noise is {noise!r}, but must be None, "unknown" or a model such as '
            "ar.noise.RandomFlips(0.1)"
        )
    if method in _LINKS and not unknown and not isinstance(noise, _LINKS[method] | models.Shift):
        raise InputError(f'method "{method}" cannot expect {noise!r}; "robust" takes any noise')
    if method == "probit" and isinstance(noise, models.Gaussian) and noise.lapse:
        raise InputError(f'method "probit" has no lapses, so use "robust" for {noise!r}')
    if nu is not None and method != "nu_svm":
        raise InputError(f'nu belongs to method "nu_svm", but method is "{method}"')
    if nu is not None and not 0 <= numbers.rational(nu, "nu") <= 1:
        raise InputError(f"nu is a share of the answers and must be from 0 to 1, not {nu}")


@dataclass(eq=False)
class _Answers:
    """One person's answers, as the evidence behind an estimate."""

    arr: Arrangement
    signs: Signs
    window: LocalWindow
    belief: Belief | None  # None takes every answer as right
    seed: int
    report: Report | None = None  # only while the caller waits

    @cached_property
    def rows(self) -> Floats:
        return self.window.answered(self.arr._rows, self.signs)

    @cached_property
    def outcome(self) -> Cell | InconsistentAnswersError:
        answers, window = np.where(self.signs, self.signs, np.nan), self.window.window
        try:
            if len(answers) > 4 * _FIRST_ROWS:
                self.arr[:_FIRST_ROWS].cell(answers[:_FIRST_ROWS], window)
            return self.arr.cell(answers, window)
        except InconsistentAnswersError as error:
            return error.with_traceback(None)

    @property
    def cell(self) -> Cell | None:
        return self.outcome if isinstance(self.outcome, Cell) else None

    @property
    def conflict(self) -> tuple[int, ...]:
        return () if isinstance(self.outcome, Cell) else self.outcome.conflict

    @cached_property
    def sample(self) -> Draws:
        rng = np.random.default_rng(self.seed)
        if self.belief is None:
            assert self.cell is not None
            return _uniform_draws(self.cell, self.window, rng)
        posterior = Posterior(self.window, self.belief, rng)
        posterior.tell(self.rows, self.report)
        return posterior.draws()

    def violated(self, point: Floats) -> Ints:
        return np.flatnonzero(self.arr.signs(point) * self.signs < 0)


def _uniform_draws(cell: Cell, window: LocalWindow, rng: np.random.Generator) -> Draws:
    points = hit_and_run(cell, _CELL_DRAWS, rng=rng)
    # Taken from one of the points, those of a small cell keep all their digits.
    about = replace(window, origin=numbers.vector(points[0], "a point of the cell"))
    local = (points - points[0]) / numbers.rounded(window.unit)
    return Draws(about, local, np.full(len(local), SHARPEST_SCALE), np.zeros(len(local)))


@dataclass(frozen=True)
class _Fit:
    point: Floats
    pressed: bool = False
    noise: models.Model | None = None
    rho: float | None = None


def _fit(given: _Answers, method: str, noise: object, nu: Any) -> _Fit:
    if method in _IN_THE_CELL and (noise is None or isinstance(noise, models.Shift)):
        given.belief = None
    if not given.signs.any() and method not in _CENTERS.keys() - {"chebyshev"}:
        return _Fit(as_floats(given.window.origin))
    if method in _IN_THE_CELL:
        return _in_the_cell(given, method)
    if method == "nu_svm":
        return _nu_svm(given, nu)
    return _robust(given) if method == "robust" else _most_likely(given, method)


def _in_the_cell(given: _Answers, method: str) -> _Fit:
    cell = given.outcome
    if not isinstance(cell, Cell):
        mend = f'"{method}" needs a cell; method="robust" allows for wrong answers'
        raise InconsistentAnswersError(f"{cell}. Method {mend}", cell.conflict)
    if method == "min_norm":
        point = programs.min_norm(cell, given.window)
    else:
        point = getattr(cell, _CENTERS[method])
        if len(given.violated(point)):  # a minimax centre can lie on a facet, and round across it
            point = programs.just_inside(cell, numbers.vector(point, "the centre"))
    return _Fit(point, bool(given.signs.any()) and _inball_meets_window(cell))


def _inball_meets_window(cell: Cell) -> bool:
    (center, radius), window = incenters.inball(cell._system, cell._trail), cell.window
    assert radius is not None
    assert window is not None
    if isinstance(window, Ball):
        room = max(window._radius - radius * _SNUG, Fraction(0))
        return squared_distance(center, window._exact_center(cell.dim)) >= room**2
    walls = unit_rows(moved(window._walls(cell.dim), center, radius), cell.dim)
    return bool(walls[:, 0].min() < float(_SNUG))


def _nu_svm(given: _Answers, nu: Any) -> _Fit:
    window, rows = given.window, given.rows
    if nu is None:
        wrong = given.violated(window.placed(spatial_median(given.sample.points)))
        nu = min(1.0, 2 * len(wrong) / len(rows))
    share = float(numbers.rational(nu, "nu"))
    point, rho = programs.nu_svm(window, rows, share, np.zeros(window.dim))
    if rho <= 0:  # the paper promises nothing of such a minimum, so look for another
        other = programs.nu_svm(window, rows, share, spatial_median(given.sample.points))
        point, rho = other if other[1] > 0 else (point, rho)
    return _Fit(window.placed(window.pulled_in(point)), fits.is_on_edge(window, point), rho=rho)


def _most_likely(given: _Answers, method: str) -> _Fit:
    assert given.belief is not None
    window = given.window
    point, scale = fits.most_likely(window, given.rows, given.belief)
    noise = _LINKS[method](window.length(scale))
    return _Fit(window.placed(point), fits.is_on_edge(window, point), noise)


def _robust(given: _Answers) -> _Fit:
    window, draws = given.window, given.sample
    median = spatial_median(draws.points)
    scale, lapse = float(np.median(draws.scales)), float(np.median(draws.lapses))
    # The median is never on the edge, so ask the best fit near it, blurred to have slopes.
    blur = max(scale, float(np.median(np.abs(draws.points - median))))
    best, _ = fits.most_likely(window, given.rows, Belief(blur, lapse, draws.logistic), median)
    noise = models.Gaussian(window.length(scale), lapse)
    return _Fit(window.placed(median), fits.is_on_edge(window, best), noise)
