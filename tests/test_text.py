"""Printed bounds stay bounds."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

from arrangements._text import at_least, at_most, between, exactly


def values():
    rng = random.Random(0)
    for _ in range(300):
        yield rng.uniform(-1, 1) * 10.0 ** rng.randint(-12, 12)
        ratio = Fraction(rng.randint(-999, 999), rng.randint(1, 999))
        yield ratio * Fraction(10) ** rng.randint(-500, 500)
    yield from (0.0, 5e-324, 1.7976931348623157e308, 999999.5, 0.99999999, 9.9999999e-5)


@pytest.mark.parametrize("digits", [1, 3, 6, 20])
def test_bounds_are_rounded_outward_and_by_less_than_the_last_digit(digits):
    for value in values():
        low, high = Fraction(at_least(value, digits)), Fraction(at_most(value, digits))
        assert low <= Fraction(value) <= high
        assert high - low <= abs(Fraction(value)) / 10 ** (digits - 1)


def test_one_of_the_two_bounds_reads_as_python_prints_the_float():
    floats = [value for value in values() if isinstance(value, float)]
    for value in [*floats, math.inf, -math.inf, np.float32(0.1), np.int64(1200), 10**6]:
        assert f"{value:.6g}" in (at_least(value), at_most(value))


def test_exact_text_reads_back_as_the_same_number():
    for value in map(Fraction, values()):
        assert Fraction(exactly(value)) == value
    assert [exactly(Fraction(text)) for text in ("1200", "-0.070", "1e40")] == [
        "1200",
        "-0.07",
        "1e+40",
    ]
    assert exactly(Fraction(10**5000 + 1, 3)).endswith("01/3")


@pytest.mark.parametrize("gap", [0, Fraction(1, 10**8), -Fraction(1, 10**8), Fraction(1, 10**50)])
def test_a_bracket_stays_on_its_side_of_a_close_number(gap):
    third = Fraction(1, 3)
    low, high = map(Fraction, between(third, third, third + gap))
    assert low <= third <= high
    assert (low > third + gap, high <= third + gap) == (gap < 0, gap >= 0)
