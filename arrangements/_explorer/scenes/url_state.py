"""The state in a URL, read strictly. Its keys are a stored format: see docs/explorer.md."""

import re
from collections.abc import Collection, Sequence
from decimal import Context, Inexact
from fractions import Fraction
from urllib.parse import parse_qsl

from arrangements._exact.numbers import Point, Real, RealPoint, approximation
from arrangements._text import printable
from arrangements.errors import InputError, LimitError

VERSION = "1"
MAX_BYTES = 100_000
MAX_DIGITS = 120  # characters of one number
IRRATIONAL_DIGITS = 20  # of the decimal that stands for an irrational number
MAX_SEED = 999_999
_NUMBER = re.compile(r"-?\d+(/0*[1-9]\d*|(\.\d+)?(e[-+]?\d\d?)?)", re.ASCII)


class State:
    """Each reader takes a key and its default. `complete` gathers the values that were used."""

    def __init__(self, text: str) -> None:
        self._given: dict[str, list[str]] = {}
        self.complete: dict[str, list[str]] = {}
        for key, value in parse_qsl(text, keep_blank_values=True):
            self._given.setdefault(key, []).append(value)
        if (version := self.text("v", VERSION)) != VERSION:
            raise InputError(
                f"the link has version {quoted(version)}, but this explorer reads version {VERSION}"
            )

    def allow(self, *keys: str) -> None:
        """Refuse any key that is neither one of these nor read already."""
        for key in self._given:
            if key not in keys and key not in self.complete:
                raise InputError(f"this view has no setting {quoted(key)}")

    def texts(self, key: str, default: Sequence[str], most: int) -> list[str]:
        """The values of a key that may be repeated."""
        values = self._given.get(key, list(default))
        if len(values) > most:
            raise LimitError(f"{key} is given {len(values):,} times, but the limit is {most}")
        self.complete[key] = values
        return values

    def text(self, key: str, default: str) -> str:
        return self.texts(key, [default], most=1)[0]

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        value = self.text(key, default)
        if value not in choices:
            raise InputError(f"{key} is {quoted(value)}, but must be one of {', '.join(choices)}")
        return value

    def flag(self, key: str) -> bool:
        return self.choice(key, ("0", "1"), "0") == "1"

    def number(self, key: str, low: str | int, high: str | int, default: str | int) -> Fraction:
        value = self.text(key, str(default))
        (number,) = numbers_in(value, 1, key)
        if not Fraction(low) <= number <= Fraction(high):
            raise InputError(f"{key} is {quoted(value)}, but must be from {low} to {high}")
        return number

    def whole(self, key: str, low: int, high: int, default: int) -> int:
        number = self.number(key, low, high, default)
        if number.denominator != 1:
            raise InputError(f"{key} must be a whole number")
        self.complete[key] = [str(number)]
        return int(number)

    def seed(self) -> int:
        return self.whole("seed", 0, MAX_SEED, 1)

    def point(self, key: str, default: Point) -> Point:
        return numbers_in(self.text(key, written(default)), len(default), key)


def numbers_in(text: str, count: int, key: str) -> Point:
    """Exactly the numbers that stand between the commas."""
    parts = text.split(",")
    if len(parts) != count or not all(map(_NUMBER.fullmatch, parts)):
        wanted = "a number" if count == 1 else f"{count} numbers with commas between"
        raise InputError(f"{key} has {quoted(text)} where it needs {wanted}")
    if max(map(len, parts)) > MAX_DIGITS:
        raise LimitError(f"{key} has a number past the limit of {MAX_DIGITS} digits")
    return tuple(map(Fraction, parts))


def written(point: RealPoint) -> str:
    """What `numbers_in` reads: each number as a decimal if that is exact, or else as a fraction."""
    return ",".join(map(_written, as_linked(point)))


def as_linked(point: RealPoint) -> Point:
    """The numbers that a link holds for these: irrational ones are rounded."""
    return tuple(map(_as_linked, point))


def _as_linked(number: Real) -> Fraction:
    if isinstance(number, Fraction | int):
        return number
    close = approximation(number, 200)
    return Fraction(Context(prec=IRRATIONAL_DIGITS).divide(close.numerator, close.denominator))


def _written(number: Fraction) -> str:
    context = Context(prec=MAX_DIGITS // 2, traps=[Inexact])
    try:
        return f"{context.divide(number.numerator, number.denominator):f}"
    except Inexact:
        if max(abs(number.numerator), number.denominator) >= 10**MAX_DIGITS:
            raise LimitError(f"a number is past the limit of {MAX_DIGITS} digits") from None
        return str(number)


def quoted(text: str) -> str:
    return f"“{printable(text[:40])}{'…' * (len(text) > 40)}”"
