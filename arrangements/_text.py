"""Text for people: counts in words, bounds rounded outward, and users' text made safe to show."""

import math
import re
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction

# Control codes, line and paragraph breaks, marks that reverse the text, and what is no character.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MOST_DIGITS = 30  # of a count that is shown in full, and of the end of a bracket
_MOST_PLAIN = 16  # digits before the point of an exact number that is shown with no exponent


def printable(text: str) -> str:
    """One line, with each control code spelled out as in \\x1b."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def number(count: int) -> str:
    return f"{count:,}" if count < 10**_MOST_DIGITS else f"about {Decimal(count):.2e}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{number(count)} {noun if count == 1 else plural or f'{noun}s'}"


def at_least(value: float | Fraction, digits: int = 6) -> str:
    """A lower bound, rounded down so that it stays one.

    >>> at_least(2 / 3), at_least(-2 / 3, 2), at_least(0.5)
    ('0.666666', '-0.67', '0.5')
    """
    return _rounded(value, digits, ROUND_FLOOR)


def at_most(value: float | Fraction, digits: int = 6) -> str:
    """An upper bound, rounded up so that it stays one. A float is taken at its binary value.

    >>> at_most(1 / 3), at_most(Fraction(1, 10)), at_most(0.1)
    ('0.333334', '0.1', '0.100001')
    """
    return _rounded(value, digits, ROUND_CEILING)


def exactly(value: Fraction) -> str:
    """A number in full: as a decimal if it has one, and otherwise as a fraction.

    >>> exactly(Fraction("0.33333334")), exactly(Fraction(1, 3)), exactly(Fraction("2e-400"))
    ('0.33333334', '1/3', '2e-400')
    """
    top, bottom = value.as_integer_ratio()
    if pow(10, bottom.bit_length(), bottom):
        return f"{Decimal(top)}/{Decimal(bottom)}"  # str refuses a very long int
    digits = top.bit_length() + bottom.bit_length()
    return _general(_context(digits, ROUND_FLOOR).divide(top, bottom), _MOST_PLAIN)


def between(
    low: float | Fraction,
    high: float | Fraction,
    beside: float | Fraction | None = None,
    digits: int = 6,
) -> tuple[str, str]:
    """A bracket rounded outward, with digits enough to keep each end on its side of `beside`.

    >>> between(1 / 3, 1 / 3), between(1 / 3, 1 / 3, beside=0.3333335)
    (('0.333333', '0.333334'), ('0.3333333', '0.3333334'))
    """
    if beside is None or not (-math.inf < low and high < math.inf):
        return at_least(low, digits), at_most(high, digits)

    def sides(*ends: float | Fraction) -> list[tuple[bool, bool]]:
        return [(end < beside, end > beside) for end in ends]

    for enough in range(digits, _MOST_DIGITS):
        texts = at_least(low, enough), at_most(high, enough)
        if sides(*map(Fraction, texts)) == sides(low, high):
            return texts
    return exactly(Fraction(low)), exactly(Fraction(high))


def number_at_most(count: int) -> str:
    """An upper bound on a count: in full, or rounded up if that is too long."""
    return number(count) if count < 10**_MOST_DIGITS else at_most(count, 3)


def as_typed(value: float) -> str:
    """The shortest text that reads back as this float."""
    return repr(float(value)).removesuffix(".0")


def _rounded(value: float | Fraction, digits: int, rounding: str) -> str:
    if not isinstance(value, Fraction | int):
        value = float(value)
        if not math.isfinite(value):
            return str(value)
    return _general(_context(digits, rounding).divide(*value.as_integer_ratio()), digits)


def _context(digits: int, rounding: str) -> Context:
    return Context(digits, rounding, MIN_EMIN, MAX_EMAX, traps=[])


def _general(value: Decimal, most_plain: int) -> str:
    """Every digit but trailing zeros, laid out as the format g lays out a float."""
    power = value.adjusted()
    is_plain = -4 <= power < most_plain
    digits = f"{value:f}" if is_plain else f"{value:e}".partition("e")[0]
    if "." in digits:
        digits = digits.rstrip("0").rstrip(".")
    return digits if is_plain else f"{digits}e{power:+03}"
