"""Distance against disagreement: Theorem 4, and the recovery bounds that follow from it."""

import math
from typing import Any, TypeVar

from arrangements._exact import numbers
from arrangements.errors import InputError
from arrangements.theory import _arguments as arguments
from arrangements.theory._bound import Bound
from arrangements.theory._probabilities import LOWER_SLOPE, UPPER_SLOPE

_LOWER_SLACK = 1 + 2 * LOWER_SLOPE + UPPER_SLOPE  # c₁, of the paper's footnote 4
_UPPER_SLACK = 1 + 3 * UPPER_SLOPE  # c₂

Level = TypeVar("Level")


def hamming_bounds(
    distance: Any, m: int, dim: int, radius: Any = 1, *, failure: Any = 0.05
) -> tuple[float, float]:
    """Bounds on the share of m Gaussian pairs that separate two points that far apart.

    This is Theorem 4 of Massimino and Davenport (2018). Except with probability `failure`, it
    holds for all points of the ball at once. The bounds are held to [0, 1], so a lower bound of
    0 or an upper bound of 1 says nothing.

    >>> np.round(ar.theory.hamming_bounds(0.5, 1000, 5), 3)
    array([0.  , 0.95])
    >>> np.round(ar.theory.hamming_bounds(0.5, 10**9, 5), 4)
    array([0.0006, 0.3998])
    """
    apart = arguments.length(distance, "distance", arguments.positive(radius, "radius"), 2)
    m, dim = numbers.whole(m, "m", 1), numbers.whole(dim, "dim", 1)
    zeta = _deviation(m, dim, arguments.failure(failure))
    low, high = LOWER_SLOPE * apart - _LOWER_SLACK * zeta, UPPER_SLOPE * apart + _UPPER_SLACK * zeta
    return max(0.0, low), min(1.0, high)


def recovery_bound(
    m: int,
    dim: int,
    radius: Any = 1,
    *,
    flips: Any = None,
    sigma: Any = None,
    shift: Any = None,
    nu: Any = None,
    failure: Any = 0.05,
) -> Bound:
    """How far an estimate can be from x, after noisy answers to m Gaussian pairs.

    These are (30) to (33) of Massimino and Davenport (2018). Name one kind of noise:

    - `flips`: an adversary reverses up to this share of the answers, (30);
    - `sigma`: Gaussian noise is added to the distance from each bisector, (31) and (32);
    - `shift`: the answers are those of another point of the ball, this far from x, (33).

    Except with probability `failure`, the bound holds for every estimate in the ball that
    contradicts at most a share `nu` of the answers. By default that is the paper's bound on the
    share of wrong answers. In practice the result is vacuous, and says so.

    >>> ar.theory.recovery_bound(1000, 5, flips=0.1)
    <Bound 234: vacuous, since the ball is only 2 across>
    >>> ar.theory.recovery_bound(10**9, 5, flips=0.0001)
    <Bound 0.3063 in a ball 2 across>
    """
    m, dim = numbers.whole(m, "m", 1), numbers.whole(dim, "dim", 1)
    radius, chance = arguments.positive(radius, "radius"), arguments.failure(failure)
    kind, level = one_noise(flips, sigma, shift)
    wrong = wrong_share(kind, level, m, dim, radius, chance)
    allowed = wrong if nu is None else arguments.share(nu, "nu")
    if kind == "sigma":
        chance /= 2  # half for Theorem 4, and half for more flips than expected
        wrong += math.sqrt(-math.log(chance) * numbers.quotient(1, 2 * m))
    # The estimate and x differ on at most wrong + allowed of the rows; Theorem 4 does the rest.
    disagreement = wrong + allowed + _LOWER_SLACK * _deviation(m, dim, chance)
    return Bound(disagreement / LOWER_SLOPE * radius, 2 * radius)


def one_noise(flips: Level | None, sigma: Level | None, shift: Level | None) -> tuple[str, Level]:
    """The name and the value of the one noise argument that was given."""
    every = {"flips": flips, "sigma": sigma, "shift": shift}
    given = [(kind, level) for kind, level in every.items() if level is not None]
    if len(given) != 1:
        raise InputError("give exactly one of flips, sigma and shift; flips=0 means no noise")
    return given[0]


def wrong_share(kind: str, level: Any, m: int, dim: int, radius: float, failure: float) -> float:
    """The paper's bound on the share of wrong answers, which it also takes for ν."""
    if kind == "flips":
        return arguments.share(level, "flips")
    if kind == "sigma":
        return arguments.not_negative(level, "sigma") / radius * math.sqrt(dim / 2)
    apart = arguments.length(level, "shift", radius, 2)
    return UPPER_SLOPE * apart + _UPPER_SLACK * _deviation(m, dim, failure)


def _deviation(m: int, dim: int, failure: float) -> float:
    """A ζ for which m satisfies (23), in the closed form of (29)."""
    entropy = dim * math.log(18 * m) + math.log(2) - math.log(failure)
    return math.sqrt(entropy * numbers.quotient(1, 2 * m))
