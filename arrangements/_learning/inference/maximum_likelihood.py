"""The point of the window, and the scale, at which answers are most likely."""

import math
from collections.abc import Callable

import numpy as np

from arrangements._arrays import Floats
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import NoisePrior
from arrangements.noise import _Link

# Answers that have a cell are the likelier the smaller the scale. This much, over the scale, is
# taken from the log-likelihood so that there is a best one; it is lost among any wrong answers.
_PENALTY = 1e-3
_LOG_SCALES = (-30.0, 10.0)
_EDGE = 1e-6  # a fit this near the boundary, as a share of the way there, is on it


def most_likely(
    window: LocalWindow, rows: Floats, prior: NoisePrior, start: Floats | None = None
) -> tuple[Floats, float]:
    """The local point and the scale.

    Without lapses the problem is convex in (y / scale, 1 / scale), so it has one maximum. With
    them this is the maximum that lies uphill of `start`.
    """
    dim, free = window.dim, prior.scale is None

    def loss(state: Floats) -> tuple[float, Floats]:
        sharpness = math.exp(-state[dim])
        margins = (rows[:, 0] + rows[:, 1:] @ state[:dim]) * sharpness
        logs, slopes = _Link(prior.logistic).logs_and_slopes(margins, prior.lapse or 0.0)
        penalty = _PENALTY * sharpness * free
        gradient = np.append(-sharpness * slopes @ rows[:, 1:], slopes @ margins - penalty)
        return penalty - logs.sum(), gradient

    # A sharp scale is approached by steps, each from the last point, to keep the slopes moderate.
    state = np.append(np.zeros(dim) if start is None else start, 0.0)
    if prior.scale is None:
        state = minimum_in(window, loss, state, [_LOG_SCALES])
    else:
        last = max(math.log(prior.scale), _LOG_SCALES[0])
        for level in [*(np.arange(0, last, -2.0) if start is None else ()), last]:
            state = minimum_in(window, loss, np.append(state[:dim], level), [(level, level)])
    return window.pulled_in(state[:dim]), math.exp(state[dim])


def minimum_in(
    window: LocalWindow,
    loss: Callable[[Floats], tuple[float, Floats]],
    start: Floats,
    bounds: list[tuple[float, float]],
) -> Floats:
    """A local minimum of a smooth function of a point in the window and more bounded numbers."""
    from scipy.optimize import minimize

    dim, state = window.dim, start
    inside = {
        "type": "ineq",
        "fun": lambda state: window.depths(state[:dim])[0],
        "jac": lambda state: np.pad(window.depths(state[:dim])[1], [(0, 0), (0, len(bounds))]),
    }
    for _ in range(2):  # the second run is scaled for the neighbourhood of the minimum
        size = max(1.0, float(np.abs(loss(state)[1][:dim]).max()))

        def scaled(state: Floats, size: float = size) -> tuple[float, Floats]:
            value, gradient = loss(state)
            return value / size, gradient / size

        found = minimize(
            scaled,
            state,
            jac=True,
            method="SLSQP",
            bounds=[(-1, 1)] * dim + bounds,
            constraints=inside,
            options={"ftol": 1e-14, "maxiter": 300},
        ).x
        found[:dim] = window.pulled_in(found[:dim])
        state = found if loss(found)[0] <= loss(state)[0] else state
    return state


def is_on_edge(window: LocalWindow, y: Floats) -> bool:
    return bool(window.gauge(y) > 1 - _EDGE)
