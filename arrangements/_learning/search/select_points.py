"""The best question when any two points of the window may be compared."""

from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._exact.frames import placed
from arrangements._exact.numbers import Point, as_floats
from arrangements._exact.rows import bisector, homogeneous
from arrangements._exact.signs import Points
from arrangements._geometry.core.windows import inside
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import Draws
from arrangements._learning.search.information_gain import Noise, core, information

_QUANTILES = (0.5, 0.45, 0.55, 0.4, 0.6)
_AS_GOOD = 0.9  # a wider direction is taken if it tells this share as much as the best
_APART = 0.5  # how far p and q lie from the cut, in radii of the window, if there is room
_LEAST_KEPT = 0.3  # rounding p and q to floats must leave this share of a question's information


def best_cut(
    draws: Draws, window: LocalWindow, noisy: bool, turned: bool, rng: np.random.Generator
) -> tuple[Floats, Floats] | None:
    """Points p and q whose bisector halves the draws, or None if floats cannot place it so finely.

    `turned` asks for a random direction, when the widest has just been met with no preference.
    """
    points, dim = draws.points, window.dim
    noise = Noise(draws.scales, draws.lapses, draws.logistic) if noisy else None
    lifted = np.column_stack([np.ones(len(points)), points])
    middle, covariance = core(points, noisy)
    normals = np.linalg.eigh(covariance)[1].T[::-1][: 3 if noisy else 1]
    quantiles: tuple[float, ...] = _QUANTILES if noisy else _QUANTILES[:1]
    if turned:
        normal = rng.normal(size=(1, dim))
        normals, quantiles = normal / np.linalg.norm(normal), (rng.uniform(0.1, 0.9),)
    levels = np.quantile(normals @ points.T, quantiles, axis=1).T
    rows = np.column_stack([-levels.ravel(), np.repeat(normals, len(quantiles), axis=0)])
    bits = information(rows, lifted, noise).reshape(levels.shape)
    if not bits.max() > 0:
        return None
    axis = int(np.argmax(bits.max(axis=1) >= _AS_GOOD * bits.max()))
    normal, level = normals[axis], levels[axis, bits[axis].argmax()]
    frame = draws.window
    for foot in _feet(points, middle, normal, level):
        if pair := mirrored(frame.exact(foot), normal, window):
            p, q = (homogeneous(tuple(map(Fraction, end.tolist()))) for end in pair)
            (kept,) = information(frame.rows([bisector(p, q)[0]]), lifted, noise)
            if kept >= _LEAST_KEPT * bits[axis].max() and not _is_last(
                points @ normal, frame, pair
            ):
                return pair
    return None


def _feet(points: Floats, middle: Floats, normal: Floats, level: float) -> list[Floats]:
    """Points of the cut. The second lies between draws, and so is surely inside the window."""
    heights = points @ normal - level
    feet = [middle + (level - middle @ normal) * normal]
    if heights.min() < 0 < heights.max():
        below, above = points[heights < 0].mean(axis=0), points[heights > 0].mean(axis=0)
        feet.append(below + (above - below) * (level - below @ normal) / ((above - below) @ normal))
    return feet


def _is_last(heights: Floats, frame: LocalWindow, pair: tuple[Floats, Floats]) -> bool:
    """Whether the middle half of the draws is no wider than the gaps between floats."""
    width = np.subtract(*np.quantile(heights, [0.75, 0.25])) * numbers.rounded(frame.unit)
    return bool(width < np.spacing(np.abs(pair).max()))


def mirrored(foot: Point, normal: Floats, window: LocalWindow) -> tuple[Floats, Floats] | None:
    """Two floats inside the window, on either side of a point along a normal."""
    y = window.local(foot)
    depths, inward = window.depths(y)
    rates = np.abs(inward @ normal)
    if window.window._curved_wall(window.dim):
        rates = (rates + np.sqrt(rates**2 + 2 * np.maximum(depths, 0))) / 2
    reach = min(_APART, 0.9 * np.min(depths / np.maximum(rates, 1e-300)))
    for _ in range(4 if reach > 0 else 0):
        p, q = (as_floats(placed(foot, window.unit, way * reach * normal)) for way in (1, -1))
        both = np.array([p, q])
        if not np.isfinite(both).all() or (p == q).all():
            return None
        if inside(window.window, Points(both, None, False)).all():
            return p, q
        reach /= 2
    return None
