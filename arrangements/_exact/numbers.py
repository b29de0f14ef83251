"""Reading the caller's numbers as the rationals that they are."""

import math
import numbers
import operator
import re
import reprlib
from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._arrays import Floats
from arrangements._text import exactly
from arrangements.errors import InputError

Point = tuple[Fraction, ...]

MAX_DIGITS = 4000  # of a number written as text, and the size of its exponent
_EXPONENT = re.compile(r"[eE]([-+]?\d+)$")


def rational(value: Any, name: str) -> Fraction:
    """The exact value of one number; `name` says where it stands, for the error."""
    try:
        return _rational(value)
    except InputError as error:
        raise InputError(f"{name} {error}") from None


def _rational(value: Any) -> Fraction:
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value  # one made of NumPy's integers could overflow
    if isinstance(value, float | np.floating):
        if not np.isfinite(value):
            raise InputError(f"is {value}, but must be a finite number")
        return Fraction(*value.as_integer_ratio())
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal):
        return _parse(str(value).strip())
    if isinstance(value, np.bool_ | np.ndarray) and value.ndim == 0 and value is not np.ma.masked:
        return _rational(value.item())
    if hasattr(value, "is_Float") and value.is_Float:
        import sympy

        return _rational(sympy.Rational(value))
    if getattr(value, "is_irrational", False):
        raise InputError(f"is {value}, which is irrational; pass a rational or a float close to it")
    raise InputError(f"is {reprlib.repr(value)}, which is not a rational number")


def _parse(text: str) -> Fraction:
    shown = reprlib.repr(text)
    exponent = _EXPONENT.search(text[-MAX_DIGITS:])
    if len(text) > MAX_DIGITS or (exponent and abs(int(exponent[1])) > MAX_DIGITS):
        raise InputError(f"is {shown}, past the limit of {MAX_DIGITS} on digits and exponents")
    try:
        if "_" not in text:  # Python alone reads 1_0 as ten
            return Fraction(text)
    except (ValueError, ZeroDivisionError):
        pass
    raise InputError(f"is {shown}, which is not a finite number")


def positive(value: Any, name: str) -> Fraction:
    number = rational(value, name)
    if number <= 0:
        raise InputError(f"{name} must be positive, not {value}")
    return number


def whole(value: Any, name: str, least: int = 0) -> int:
    """An argument that counts something."""
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {reprlib.repr(value)}") from None
    if number < least:
        raise InputError(f"{name} must be at least {least}, not {number}")
    return number


def as_objects(values: Any, name: str) -> np.ndarray[Any, np.dtype[np.object_]]:
    """The entries as they were given: NumPy would round a long int that stands beside a float."""
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked entries; fill them or leave their rows out")
    if isinstance(values, dict):
        raise InputError(f"{name} must be a list or an array, not a dict; pass list(d.values())")
    if hasattr(values, "to_numpy"):
        values = values.astype(object).to_numpy()
    try:
        return np.array(values, dtype=object)
    except ValueError:
        raise InputError(f"{name} is ragged: its rows differ in shape") from None


def vector(values: Any, name: str) -> Point:
    """A list of numbers."""
    entries = as_objects(values, name)
    if getattr(values, "is_Matrix", False) and 1 in entries.shape:  # SymPy has no plain vector
        entries = entries.ravel()
    if entries.ndim != 1:
        raise InputError(f"{name} must be a list of numbers, but has shape {entries.shape}")
    return tuple(rational(entry, f"{name}[{index}]") for index, entry in enumerate(entries))


def matrix(values: Any, name: str) -> tuple[list[Point], int]:
    """The rows of a table of numbers, and how many columns it has."""
    entries = as_objects(values, name)
    if entries.ndim == 1 and any(_length(entry) is not None for entry in entries):
        lengths = [_length(entry) or 1 for entry in entries]
        odd = next((row for row, length in enumerate(lengths) if length != lengths[0]), 0)
        raise InputError(
            f"{name} is ragged: row {odd} has {lengths[odd]} entries, but row 0 has {lengths[0]}"
        )
    if entries.ndim != 2 or entries.shape[1] == 0:
        raise InputError(
            f"{name} must have shape (rows, dim) with dim >= 1, not {entries.shape}; "
            "write [[1], [2]] in one dimension, and np.empty((0, dim)) for no rows"
        )
    rows = []
    for index, row in enumerate(entries.tolist()):
        try:
            rows.append(tuple(map(_rational, row)))
        except InputError:
            vector(entries[index], f"row {index}: {name}[{index}]")  # raises, naming the column
            raise
    return rows, entries.shape[1]


def _length(entry: Any) -> int | None:
    is_row = isinstance(entry, list | tuple) or (isinstance(entry, np.ndarray) and entry.ndim > 0)
    return len(entry) if is_row else None


def point(values: Any, dim: int, name: str) -> Point:
    """A point with `dim` coordinates."""
    coordinates = vector(values, name)
    if len(coordinates) != dim:
        raise InputError(f"{name} has {len(coordinates)} coordinates, but the space has {dim}")
    return coordinates


def over_one_denominator(values: Iterable[Fraction]) -> tuple[tuple[int, ...], int]:
    """Numerators, and the least positive denominator that they can share."""
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*(denominator for _, denominator in ratios))
    return tuple(top * (common // bottom) for top, bottom in ratios), common


def quotient(top: int, bottom: int) -> float:
    """The float nearest to top / bottom, or an infinity past the range of floats."""
    try:
        return top / bottom
    except OverflowError:
        return math.inf if (top > 0) == (bottom > 0) else -math.inf


def rounded(value: Fraction) -> float:
    return quotient(value.numerator, value.denominator)


def rounded_down(value: Fraction) -> float:
    nearest = rounded(value)
    return nearest if nearest <= value else math.nextafter(nearest, -math.inf)


def exponent(value: Fraction) -> int:
    """log₂|value|, to within one."""
    return value.numerator.bit_length() - value.denominator.bit_length()


def square_root(value: Fraction, bits: int = 80) -> Fraction:
    """A rational just above √value, by at most 2^-bits of it."""
    scale = Fraction(2) ** (bits + 2 - exponent(value) // 2)
    return (math.isqrt(math.floor(value * scale * scale)) + 1) / scale


def shown(value: Fraction) -> str:
    """A number for a message or a repr, to six digits, or in full if it was typed with up to 12."""
    digits, longer = (Context(prec=n).divide(value.numerator, value.denominator) for n in (6, 12))
    if longer != digits and value in (Fraction(longer), float(longer)):
        return exactly(Fraction(longer))
    return f"{float(digits):g}" if abs(digits.adjusted()) < 300 else f"{digits.normalize():g}"


def as_floats(point: Iterable[Fraction]) -> Floats:
    return np.array([rounded(value) for value in point])


def squared_distance(first: Point, second: Point) -> Fraction:
    return sum(((a - b) ** 2 for a, b in zip(first, second)), Fraction(0))
