"""The prior of the noise for intervals and predictions, reached by resampling.

Points, questions and saved particles rest on `NoisePrior`. It lets lapses and a sharp scale explain
too much of what is really blur, which makes intervals too narrow and predictions too timid.
"""

from dataclasses import replace

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._learning.inference.posterior import Draws

_RARE_LAPSE, _CAREFUL_SHARE = 0.01, 1 / 3
_SHARP_WEIGHT, _BLURRED_SCALE = 0.25, 0.05


def careful(draws: Draws) -> Floats:
    """Weights that set aside a third of the prior for people who hardly ever lapse."""
    below = 1 - (1 - 2 * _RARE_LAPSE) ** 4
    return 1 - _CAREFUL_SHARE + _CAREFUL_SHARE * (draws.lapses < _RARE_LAPSE) / below


def blurred(draws: Draws) -> Floats:
    """Weights that fall to a quarter for the sharpest scales."""
    return np.minimum(1, _SHARP_WEIGHT + draws.scales / _BLURRED_SCALE)


def systematic(weights: Floats) -> Ints:
    """As many indices as weights, by systematic resampling with no random offset."""
    totals = np.cumsum(weights)
    return np.searchsorted(totals, (np.arange(len(totals)) + 0.5) / len(totals) * totals[-1])


def resampled(draws: Draws, weights: Floats) -> Draws:
    kept = systematic(weights)
    return replace(
        draws, points=draws.points[kept], scales=draws.scales[kept], lapses=draws.lapses[kept]
    )
