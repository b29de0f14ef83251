"""Checks: questions that measure the noise.

The questions that tell most about the point are close calls. A blurred sense of distance, frequent
lapses and plain guessing all answer those alike, and only an easier question tells them apart.
"""

from collections.abc import Mapping

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import Draws
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements._learning.search.information_gain import Noise, core, mutual_information
from arrangements._learning.search.select_items import Pair, key
from arrangements._learning.search.select_points import mirrored

# What a check's information counts for, beside that of the close call it displaces. At this rate
# few are asked while the search still gains most of a bit from each answer.
WORTH = 3.5
_EVERY = 4  # at most one question in so many is a check
_UNCHECKED = 5  # answers for each dimension, at the start
_OFFSETS = 0.8 * 0.6 ** np.arange(12)  # from the middle of the draws, in radii of the window
_PAIRS = 48


def is_due(answers: int, dim: int) -> bool:
    return answers >= _UNCHECKED * dim and answers % _EVERY == _EVERY - 1


def is_plain(answers: int) -> bool:
    """Information alone would measure just the scale, so every third check is a plain choice."""
    return answers // _EVERY % 3 == 2


def best_points(
    draws: Draws, window: LocalWindow, normal: Floats, plain: bool
) -> tuple[Floats, Floats] | None:
    """Two points whose bisector has this unit normal, at the most telling distance from the draws.

    With the normal of the close call, the answer still tells of the point where it is least known.
    """
    middle = core(draws.points, True)[0]
    normal = -normal if normal @ middle > 0 else normal  # inward, where there is room
    feet = middle + _OFFSETS[: 2 if plain else None, None] * normal
    rows = np.column_stack([-feet @ normal, np.tile(normal, (len(feet), 1))])
    lifted = np.column_stack([np.ones(len(draws.points)), draws.points])
    bits = mutual_information(rows, lifted, Noise(draws.scales, draws.lapses, draws.logistic))
    # A cut nearer than the scale is one more close call.
    is_easier = _OFFSETS[: len(feet)] >= min(np.median(draws.scales), _OFFSETS[1])
    for foot in feet[is_easier][np.argsort(-bits[is_easier])]:
        if window.gauge(foot) < 0.9 and (pair := mirrored(window.exact(foot), normal, window)):
            return pair
    return None


def best_items(
    catalogue: ScaledCatalogue,
    items: Ints,
    lifted: Floats,
    noise: Noise,
    worth: Mapping[Pair, float],
    plain: bool,
    rng: np.random.Generator,
) -> Pair | None:
    """The most telling of some random pairs, from neighbours in the ranking to its two ends."""
    middle = core(lifted, True)[0]
    order = items[np.argsort(catalogue.features[items] @ middle)]
    lags = (len(order) ** np.sqrt(rng.random(_PAIRS))).astype(int)
    lags = lags.clip(len(order) // 2 if plain else 1, len(order) - 1)
    starts = rng.integers(len(order) - lags)
    first, second = order[starts], order[starts + lags]
    rows = catalogue.features[second] - catalogue.features[first]
    rows /= np.linalg.norm(rows[:, 1:], axis=1, keepdims=True) + 1e-150
    factors = [worth.get(key(catalogue, *pair), 1.0) for pair in zip(first, second)]
    is_easier = np.abs(rows @ middle) >= np.median(noise.scales)
    scores = mutual_information(rows, lifted, noise) * factors * (is_easier | plain)
    best = scores.argmax()
    return (int(first[best]), int(second[best])) if scores[best] > 0 else None
