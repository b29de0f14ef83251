"""How wide the widest cell is: Theorems 1 and 2 of Massimino and Davenport (2018)."""

import math
from fractions import Fraction
from typing import Any

from arrangements._exact import numbers
from arrangements.errors import InputError
from arrangements.theory import _arguments as arguments
from arrangements.theory._bound import Bound
from arrangements.theory._counting import buck
from arrangements.theory._probabilities import LOWER_SLOPE

_RATE = 2 / LOWER_SLOPE  # the 44·√π·e^(5/2) of (11)
E_FROM_ABOVE = Fraction("2.718281828459045235360288")


def lower_bound(m: int, dim: int, radius: Any = 1) -> float:
    """A width that some cell reaches, however m hyperplanes cut the ball: min(2R, 2nR/(e·m)).

    This is Theorem 2 of Massimino and Davenport (2018), held to the ball's diameter and
    rounded down.

    >>> round(ar.theory.lower_bound(50, 2), 5), ar.theory.lower_bound(1, 10)
    (0.02943, 2.0)
    """
    m, dim = numbers.whole(m, "m"), numbers.whole(dim, "dim", 1)
    share = dim / max(E_FROM_ABOVE * m, Fraction(dim))
    return numbers.rounded_down(2 * share * arguments.exact_radius(radius))


def volume_bound(m: int, dim: int, radius: Any = 1) -> float:
    """A width that some cell reaches, by volume: 2R / F^(1/n), where F is `buck(m, dim)`.

    One of at most F cells holds 1/F of the ball, and no set of that volume is narrower than a
    ball. From m = dim on this is sharper than `lower_bound`, and on a line it is attained. So it is
    rounded down.

    >>> round(ar.theory.volume_bound(50, 2), 5), ar.theory.volume_bound(3, 1)
    (0.05599, 0.5)
    """
    m, dim = numbers.whole(m, "m"), numbers.whole(dim, "dim", 1)
    across = 2 * arguments.exact_radius(radius)
    return numbers.rounded_down(across / _root_above(buck(m, dim), dim))


def _root_above(count: int, degree: int) -> Fraction:
    """The root if it is a short whole number, and otherwise more by a few roundings."""
    halvings = max(0, count.bit_length() // degree - 50)  # keep the root within floats
    power = math.log((count - 1 >> halvings * degree) + 1) / degree
    if not halvings and (whole := round(math.exp(power))) ** degree == count:
        return Fraction(whole)
    return Fraction(math.exp(power) * (1 + (1 + power) * 2.0**-50)) * 2**halvings


def upper_bound(m: int, dim: int, radius: Any = 1, *, failure: Any = 0.05) -> Bound:
    """A width that no cell of m Gaussian pairs exceeds, except with probability `failure`.

    This is Theorem 1 of Massimino and Davenport (2018), with their (11) solved for ε: the
    inverse of `comparisons_needed`. It is vacuous until m is in the thousands.

    >>> ar.theory.upper_bound(236_746, 2)
    <Bound 0.1 in a ball 2 across>
    >>> ar.theory.upper_bound(1000, 5).vacuous
    True
    """
    from scipy.special import wrightomega

    m, dim = numbers.whole(m, "m"), numbers.whole(dim, "dim", 1)
    radius = arguments.positive(radius, "radius")
    # With v = b·R/ε, (11) reads v·log v = b·m / (2n·rate), so log v is Lambert's W of that.
    log_b = _log_net(dim) - math.log(arguments.failure(failure)) / (2 * dim)
    log_v = float(wrightomega(log_b + math.log(m) - math.log(2 * dim * _RATE))) if m else 0.0
    return Bound(math.exp(log_b - log_v) * radius, 2 * radius)


def comparisons_needed(
    epsilon: Any, dim: int, *, radius: Any = 1, failure: Any = 0.05, adaptive: bool = False
) -> int:
    """How many Gaussian pairs are proven to locate a point of the ball to within epsilon.

    The guarantee fails with probability at most `failure`. It is Theorem 1 of Massimino and
    Davenport (2018) in the form (11): with that many pairs, no cell is wider than epsilon.
    With `adaptive` it is their Proposition 2: ⌈log₂(R/ε)⌉ stages each halve the radius and
    take an equal part of `failure`. Both counts are far above what is needed in practice.

    >>> ar.theory.comparisons_needed(0.1, 2)
    236746
    >>> ar.theory.comparisons_needed(1e-6, 2), ar.theory.comparisons_needed(1e-6, 2, adaptive=True)
    (67427733332, 816180)
    """
    ratio = numbers.positive(radius, "radius") / numbers.positive(epsilon, "epsilon")
    dim, surprise = numbers.whole(dim, "dim", 1), -math.log(arguments.failure(failure))
    if adaptive not in (True, False):
        raise InputError(f"adaptive must be True or False, not {adaptive!r}")
    if 2 * ratio <= 1:
        return 0  # the whole ball is narrow enough
    if not adaptive:
        return _one_stage(ratio, dim, surprise)
    stages = max(1, (math.ceil(ratio) - 1).bit_length())
    return stages * _one_stage(Fraction(2), dim, surprise + math.log(stages))


def _one_stage(ratio: Fraction, dim: int, surprise: float) -> int:
    """(11), from R/ε and log(1/η). The ratio stays rational, since it may pass any float."""
    log_ratio = math.log(ratio.numerator) - math.log(ratio.denominator)
    return math.ceil(ratio * Fraction(_RATE * (2 * dim * (_log_net(dim) + log_ratio) + surprise)))


def _log_net(dim: int) -> float:
    """The proof covers the ball with (c·R/ε)^n small balls; this is log c."""
    return math.log(3 * (4 + math.sqrt(8 * dim)))
