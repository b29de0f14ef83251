"""Running the measures' formulas on Decimals, for cells that floats cannot resolve."""

import decimal
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

import numpy as np

from arrangements._arrays import Reals
from arrangements._exact.numbers import Real, RealPoint, approximation
from arrangements._exact.rows import Row, approximated, moved
from arrangements.errors import LimitError

Result = TypeVar("Result")

_FIRST_DIGITS, _MOST_DIGITS = 40, 100_000


def with_enough_digits(attempt: Callable[[Decimal], Result | None]) -> Result:
    """Call a function with an ever smaller unit of rounding, until it trusts its result."""
    digits = _FIRST_DIGITS
    while digits <= _MOST_DIGITS:
        # The spare digits keep the true rounding well below what the formulas take for zero.
        limits = {"Emin": decimal.MIN_EMIN, "Emax": decimal.MAX_EMAX}
        with decimal.localcontext(decimal.Context(digits + digits // 4, traps=[], **limits)):  # type: ignore[arg-type]
            result = attempt(Decimal(10) ** -digits)
        if result is not None:
            return result
        digits *= 2
    raise LimitError(f"a cell is too thin to measure with {_MOST_DIGITS:,} digits")


def decimals(values: Iterable[Real]) -> Reals:
    close = (approximation(x, _bits()) for x in values)
    return np.array([Decimal(x.numerator) / x.denominator for x in close], dtype=object)


def _bits() -> int:
    return 4 * decimal.getcontext().prec


def decimal_zeros(*shape: int) -> Reals:
    return np.full(shape, Decimal(0), dtype=object)


def decimal_rows(rows: Sequence[Row], origin: RealPoint, unit: Fraction) -> Reals:
    """Rows with unit normals, in the coordinates y of x = origin + unit·y."""
    result = decimal_zeros(len(rows), len(origin) + 1)
    for index, exact in enumerate(moved(rows, origin, unit)):
        row, _ = approximated(exact, _bits())
        length = (+Decimal(sum(x * x for x in row[1:]))).sqrt() or Decimal(row[0])
        result[index] = [entry / length for entry in row]
    return result
