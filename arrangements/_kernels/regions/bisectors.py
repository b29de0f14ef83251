"""Forming bisectors of rational items in compiled code, exactly.

Over a common denominator D, the item X / D is lifted to the integers (|X|², -2D·X). The row that is
positive nearer to one item is the other's lift minus its own. So a row costs one subtraction, digit
by digit, and is rounded only afterwards.
"""

import math
from typing import NamedTuple

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.double_double import _add_product, two_sum
from arrangements._kernels.arithmetic.modular import Integers
from arrangements._kernels.arithmetic.predicates import PredicateData
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.runtime.primitives import wrapping_multiply

_RADIX = 1 << 32


class Lifts(NamedTuple):
    """The last column is |X|² again, with the origin moved to that of the frame.

    A constant is added to the other columns, so that no entry is negative.
    """

    digits: Ints  # (items, n + 2, 2·limbs): 32 bits each, the lowest first
    unit: float  # of the frame
    gain: float  # log₂ of the factor by which that unit stretches a determinant, for each row


@inline
def difference(digits: Ints, near: int, far: int, column: int) -> tuple[float, float]:
    """One entry as the sum of two floats. Horner's rule is exact for as long as digits cancel."""
    high = low = 0.0
    for place in range(digits.shape[2] - 1, -1, -1):
        digit = digits[far, column, place] - digits[near, column, place]
        high, low = two_sum(high * _RADIX, low * _RADIX + digit)
    return high, low


@inline
def _write_integer(
    digits: Ints, near: int, far: int, column: int, integers: Integers, row: int
) -> None:
    place = digits.shape[2] - 1
    while place and digits[far, column, place] == digits[near, column, place]:
        place -= 1
    sign = -1 if digits[far, column, place] < digits[near, column, place] else 1
    integers.signs[row, column], carry = sign, 0
    for limb in range(digits.shape[2] // 2):
        low = sign * (digits[far, column, 2 * limb] - digits[near, column, 2 * limb]) + carry
        high = sign * (digits[far, column, 2 * limb + 1] - digits[near, column, 2 * limb + 1])
        high += low >> 32
        integers.limbs[row, column, limb] = wrapping_multiply(high, _RADIX) + (low & _RADIX - 1)
        carry = high >> 32


@inline
def write_row(lifts: Lifts, table: PredicateData, row: int, near: int, far: int) -> None:
    """Its floats are scaled by a power of two, to a 1-norm below one, so each is rounded once."""
    floats, total = table.halfspaces, 0.0
    width = floats.shape[1]
    for column in range(width):
        value = difference(lifts.digits, near, far, column if column else width)[0]
        floats[2 * row, column] = value * lifts.unit if column else value
        total += abs(floats[2 * row, column])
        _write_integer(lifts.digits, near, far, column, table.integers, row)
    total *= 1 + 1e-12
    fraction, exponent = math.frexp(total)
    for column in range(width):
        floats[2 * row, column] *= fraction / total
        floats[2 * row + 1, column] = -floats[2 * row, column]
    table.bits[row] = exponent + 1e-6 - lifts.gain
    table.pairs[row, 0], table.pairs[row, 1] = near, far


@kernel
def lay_out(
    lifts: Lifts, pairs: Ints, shrink: float, table: PredicateData, high: Floats, low: Floats
) -> None:
    """Write the first rows of a table, and of the rows for the measures, whose unit is 1/shrink."""
    for row in range(len(pairs)):
        write_row(lifts, table, row, pairs[row, 0], pairs[row, 1])
        for column in range(high.shape[1]):
            entry = difference(lifts.digits, pairs[row, 0], pairs[row, 1], column)
            high[2 * row, column], low[2 * row, column] = entry
        _normalize(high, low, 2 * row, shrink)


@step
def _normalize(high: Floats, low: Floats, side: int, shrink: float) -> None:
    """Give a half-space a unit normal in twice the precision, and write its opposite after it."""
    total = 0.0
    for column in range(1, high.shape[1]):
        total += abs(high[side, column])
    power = math.frexp(total)[0] / total
    square = rest = 0.0
    for column in range(high.shape[1]):
        high[side, column] *= power if column else power * shrink
        low[side, column] *= power if column else power * shrink
        if column:
            square, rest = _add_product(square, rest, high[side, column], high[side, column])
            rest += 2 * high[side, column] * low[side, column]
    inverse = 1 / math.sqrt(square)
    length, length_rest = product(square, rest, inverse, 0.0)
    one, one_rest = product(length, length_rest, inverse, 0.0)
    correction = inverse * ((1 - one) - one_rest) / 2  # a step of Newton's method
    for column in range(high.shape[1]):
        entry = product(high[side, column], low[side, column], inverse, correction)
        high[side, column], low[side, column] = entry
        high[side + 1, column], low[side + 1, column] = -entry[0], -entry[1]


@inline
def product(a: float, a_rest: float, b: float, b_rest: float) -> tuple[float, float]:
    high, low = _add_product(0.0, a * b_rest + a_rest * b, a, b)
    return two_sum(high, low)
