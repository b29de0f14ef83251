"""Reading the arguments of the formulas, as floats."""

import math
from fractions import Fraction
from typing import Any

from arrangements._exact import numbers
from arrangements.errors import InputError


def _as_float(number: Fraction, name: str) -> float:
    rounded = numbers.rounded(number)
    if math.isinf(rounded) or (number and not rounded):
        raise InputError(f"{name} is {numbers.shown(number)}, outside the range of floats")
    return rounded


def positive(value: Any, name: str) -> float:
    return _as_float(numbers.positive(value, name), name)
