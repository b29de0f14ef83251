"""Reading the arguments of the formulas, as floats."""

import math
from fractions import Fraction
from typing import Any

from arrangements._exact import numbers
from arrangements._text import as_typed
from arrangements.errors import InputError


def _as_float(number: Fraction, name: str) -> float:
    rounded = numbers.rounded(number)
    if math.isinf(rounded) or (number and not rounded):
        raise InputError(f"{name} is {numbers.shown(number)}, outside the range of floats")
    return rounded


def positive(value: Any, name: str) -> float:
    return _as_float(numbers.positive(value, name), name)


def exact_radius(value: Any) -> Fraction:
    """A radius within the range of floats, but not rounded to one."""
    positive(value, "radius")
    return numbers.rational(value, "radius")


def not_negative(value: Any, name: str) -> float:
    number = numbers.rational(value, name)
    if number < 0:
        raise InputError(f"{name} must not be negative, but is {value}")
    return _as_float(number, name)


def share(value: Any, name: str) -> float:
    """A part of the whole, from 0 to 1."""
    number = not_negative(value, name)
    if number > 1:
        raise InputError(f"{name} is a share and must be at most 1, not {value}")
    return number


def failure(value: Any) -> float:
    """The chance η that a guarantee is allowed to fail."""
    number = numbers.rational(value, "failure")
    if not 0 < number < 1:
        raise InputError(f"failure must lie strictly between 0 and 1, not {value}")
    return _as_float(number, "failure")


def length(value: Any, name: str, radius: float, most: float) -> float:
    """A length that must fit in the ball, as a multiple of the radius: `most` at the most."""
    ratio = not_negative(value, name) / radius
    if ratio > most * (1 + 1e-12):  # a point scaled onto the sphere may miss it by rounding
        raise InputError(
            f"{name} is {value}, but must be at most {as_typed(most * radius)} to stay in the ball "
            f"of radius {as_typed(radius)}"
        )
    return min(ratio, most)
