"""`estimate`: the ideal point from answers to paired comparisons."""

from typing import Any

import numpy as np

from arrangements import noise as models
from arrangements._arrays import read_only
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.answers import parse_answers
from arrangements._geometry.core.sphere import check_window_for
from arrangements._geometry.core.windows import Window, on_sphere
from arrangements._learning.estimation import directions
from arrangements._learning.estimation.evidence import Answers, seed_from
from arrangements._learning.estimation.methods import (
    LINKS,
    check_options,
    fit_by,
    is_certain,
    trusts_answers,
)
from arrangements._learning.estimation.result import Estimate
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import NoisePrior
from arrangements._progress import Progress, Report, part, reporting
from arrangements.errors import InputError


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
    - "fewest_errors": the Chebyshev centre of `arr.nearest_cell`, so no cell contradicts fewer.
      If that cell is too thin for floats, the rounded centre can miss it, with a warning.

    Intervals and predictions allow for wrong answers, even if these have a cell. They are those of
    the cell itself if `noise` is "none", which says that every answer is right, or if `method`
    names a point of the cell. `noise` may also be a model of `ar.noise`, whose parameters are then
    not fitted, or "unknown", which gives "robust" whether or not there is a cell.

    On a `Sphere` the estimate is a direction: a point of that sphere. "min_norm" and "nu_svm" have
    no meaning there.

    Without `rng` the sampler's seed is fixed, so that the same answers give the same estimate.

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
    check_options(method, noise, nu)
    signs = parse_answers(answers, len(arr))
    check_window_for(arr, window)
    if window and on_sphere(window):
        local = directions.local_sphere(window, arr.dim, method, noise)
    else:
        local = LocalWindow.of(window or arr.default_window, arr.dim)
    model = noise if isinstance(noise, models.Model) else None
    prior = NoisePrior.of(model, local)
    if isinstance(model, models.Shift):
        arr = model._undone(arr)
    if method in LINKS and not isinstance(model, LINKS[method]):
        prior = NoisePrior(lapse=0.0, logistic=method == "logistic")

    given = (directions.DirectionAnswers if on_sphere(window) else Answers)(
        arr, signs, local, None if trusts_answers(method, noise) else prior, seed_from(rng)
    )
    left_the_cell = method == "auto" and noise is None and given.cell is None
    if method == "auto":
        in_the_cell = is_certain(noise) or (noise is None and not left_the_cell)
        method = "chebyshev" if in_the_cell else "robust"
    with reporting(progress, "estimating") as report:
        given.report = report
        fit = directions.fit(given, method) if on_sphere(window) else fit_by(given, method, nu)
        given.report = None
    fitted = model or fit.noise
    point = read_only(np.array(fit.point))
    return Estimate(point, method, local.window, fit.pressed, fitted, fit.rho, given, left_the_cell)


def sampled_estimate(
    arr: Arrangement, answers: Any, window: Window, method: str, nu: Any, rng: Any, report: Report
) -> Estimate:
    """`estimate`, with the draws for its intervals made now, so that they report progress too."""
    done = 0.0

    def fitting(share: float) -> None:
        nonlocal done
        if share < 1:  # a method that draws nothing reports just its end
            report(done := share)

    found = estimate(arr, answers, window, method=method, nu=nu, rng=rng, progress=fitting)
    given = found._evidence
    assert isinstance(given, Answers)
    given.report = part(report, done, 1)
    _ = given.sample
    given.report = None
    return found
