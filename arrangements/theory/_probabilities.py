"""What one random comparison does: the exact probabilities, and the bounds on them.

The bisector of a Gaussian pair is a·x = τ, with a uniform on the sphere and τ independent of it,
normal with standard deviation s = R/√n. The integrals below measure lengths in units of s.
"""

import itertools
import math
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Any

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._exact.numbers import Point
from arrangements.errors import InputError
from arrangements.theory import _arguments as arguments

LOWER_SLOPE = 1 / (22 * math.sqrt(math.pi) * math.exp(2.5))  # C₁, of Lemma 1
UPPER_SLOPE = math.sqrt(2 / math.pi)  # C₂, of Lemma 4
_FARTHEST = 1e100  # in radii; squares of such lengths are still floats


def separation_probability(x: Any, y: Any, radius: Any = 1) -> float:
    """The probability that the bisector of one Gaussian pair passes between x and y.

    This is the expected value of `arr.hamming(x, y)` for `gaussian_pairs` of that radius. It is
    the exact integral, good to 1e-10 relative in the ball; the points may also lie outside it.

    >>> round(ar.theory.separation_probability([0.5, 0], [-0.5, 0]), 6)
    0.340359
    """
    first = numbers.vector(x, "x")
    if not first:
        raise InputError("x must have at least one coordinate")
    dim = len(first)
    second = numbers.point(y, dim, "y")
    unit = numbers.positive(radius, "radius")
    for name, point in (("x", first), ("y", second)):
        if max(map(abs, point)) / unit > _FARTHEST:
            raise InputError(f"{name} must lie within {_FARTHEST:g} radii of the origin")
    if first == second:
        return 0.0
    along, across, half = (
        numbers.rounded(size / unit) * math.sqrt(dim) for size in _in_their_plane(first, second)
    )
    if dim == 1:
        return float(_normal_mass(np.array(along), np.array(half)))

    # Only the shadow of a on the plane of x and y counts: a length and a uniform angle.
    lengths, length_weights = _shadow_lengths(2, dim)
    nodes, weights = _rule()
    square_on = (math.atan(-end / across) for end in (along - half, along + half) if across)
    total = 0.0
    for start, stop in itertools.pairwise(sorted({-math.pi / 2, *square_on, math.pi / 2})):
        angles = start + (stop - start) * nodes
        middles = np.outer(along * np.cos(angles) + across * np.sin(angles), lengths)
        masses = _normal_mass(middles, np.outer(half * np.abs(np.cos(angles)), lengths))
        total += (stop - start) * float(weights @ masses @ length_weights)
    return min(1.0, total / math.pi)


def separation_bounds(distance: Any, radius: Any = 1) -> tuple[float, float]:
    """Bounds on `separation_probability` for any two points of the ball that far apart.

    These are Lemmas 1 and 4 of Massimino and Davenport (2018) for single points (δ = 0), where
    they hold in every dimension. The upper one is held to 1.

    >>> np.round(ar.theory.separation_bounds(1), 4)
    array([0.0021, 0.7979])
    """
    apart = arguments.length(distance, "distance", arguments.positive(radius, "radius"), 2)
    return LOWER_SLOPE * apart, min(1.0, UPPER_SLOPE * apart)


def flip_probability(dim: int, norm: Any, sigma: Any, radius: Any = 1) -> float:
    """The probability that Gaussian noise reverses the answer to one Gaussian pair.

    The point is `norm` from the origin, and noise of standard deviation `sigma` is added to its
    distance from the bisector. This is the exact integral of Owen's T function, good to 1e-10
    relative in the ball. It is largest at the origin, where it is arctan(σ√n/R)/π.

    >>> round(ar.theory.flip_probability(5, 0.7, 0.1), 6)
    0.05686
    """
    from scipy.special import owens_t

    dim, radius = numbers.whole(dim, "dim", 1), arguments.positive(radius, "radius")
    reach = arguments.not_negative(norm, "norm") / radius
    if reach > _FARTHEST:
        raise InputError(f"norm must be at most {_FARTHEST:g} radii, not {norm}")
    noise = arguments.not_negative(sigma, "sigma") / radius * math.sqrt(dim)
    lengths, weights = _shadow_lengths(1, dim)
    offsets = lengths * reach * math.sqrt(dim) / math.hypot(1, noise)
    return min(0.5, 2 * float(owens_t(offsets, noise) @ weights))


def flip_bound(dim: int, norm: Any, sigma: Any, radius: Any = 1) -> float:
    """κₙ, the bound on `flip_probability` for a point of the ball, from two dimensions up.

    This is Theorem 3 and Appendix B of Massimino and Davenport (2018). From ½ up it says nothing.

    >>> round(ar.theory.flip_bound(5, 0.7, 0.1), 6)
    0.111664
    """
    dim, radius = numbers.whole(dim, "dim", 2), arguments.positive(radius, "radius")
    reach = arguments.length(norm, "norm", radius, 1)
    noise = min(arguments.not_negative(sigma, "sigma") / radius, _FARTHEST)
    if dim == 2:
        return noise / math.hypot(noise, 1) / 2
    if dim == 3:  # the paper's other term, √(π/2)·σ/‖x‖, is never the smaller in the ball
        return noise / math.hypot(noise, math.sqrt(2 / 3))
    return noise / math.hypot(noise, math.sqrt((2 + 4 * reach**2) / dim))


def _in_their_plane(x: Point, y: Point) -> tuple[Fraction, Fraction, Fraction]:
    """The midpoint's coordinates along x - y and across it, and half the distance.

    They are rational up to one square root, so close points lose no digits.
    """
    middle, half = [(a + b) / 2 for a, b in zip(x, y)], [(a - b) / 2 for a, b in zip(x, y)]
    half_squared, inner = _dot(half, half), _dot(middle, half)
    across_squared = _dot(middle, middle) - inner * inner / half_squared
    size = numbers.square_root(half_squared)
    return inner / size, numbers.square_root(across_squared) if across_squared else Fraction(), size


def _dot(first: list[Fraction], second: list[Fraction]) -> Fraction:
    return sum(map(mul, first, second), Fraction())


def _normal_mass(middle: Floats, half: Floats) -> Floats:
    """Φ(middle + half) - Φ(middle - half), without cancellation."""
    from scipy.special import ndtr

    tail = -np.abs(middle)
    density = np.exp(-(tail**2) / 2) / math.sqrt(2 * math.pi)
    small = np.minimum(half, 1e-3)  # below this, two terms of Taylor's series beat the difference
    series = 2 * small * density * (1 + small**2 * (tail**2 - 1) / 6)
    return np.where(half < 1e-3, series, ndtr(tail + half) - ndtr(tail - half))


def _shadow_lengths(flat: int, dim: int) -> tuple[Floats, Floats]:
    """Nodes and weights for the length of a random unit vector's first `flat` coordinates."""
    from scipy.special import betaincinv

    if flat == dim:
        return np.ones(1), np.ones(1)
    nodes, weights = _rule()
    return np.sqrt(betaincinv(flat / 2, (dim - flat) / 2, nodes)), weights


@cache
def _rule() -> tuple[Floats, Floats]:
    """The tanh-sinh rule on (0, 1). Its nodes crowd the ends, where the integrands turn sharply."""
    steps = np.arange(-100, 101) / 32
    stretched = math.pi / 2 * np.sinh(steps)
    weights = np.cosh(steps) / np.cosh(stretched) ** 2
    return 1 / (1 + np.exp(-2 * stretched)), weights / weights.sum()
