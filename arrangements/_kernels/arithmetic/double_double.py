"""Rows kept to twice the precision of a float, so that a tiny cell can be seen from close by."""

from typing import NamedTuple

from arrangements._arrays import Floats, Ints
from arrangements._kernels.compiler import inline, step

DOUBLED_ROUNDOFF = 2.0**-100  # of a row's value, for each term and relative to the terms' sizes


class DoubleDoubleRows(NamedTuple):
    """Half-spaces with unit normals and a ball, each number the sum of a high and a low float."""

    high: Floats  # (2·rows, n + 1)
    low: Floats
    center_high: Floats  # (n,): of the ball, or else a point among the cells
    center_low: Floats
    radius: float  # 0 without a ball


@inline
def two_sum(a: float, b: float) -> tuple[float, float]:
    """The rounded sum and its error (Knuth)."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


@inline
def _halves(value: float) -> tuple[float, float]:
    spread = value * (2.0**27 + 1)
    high = spread - (spread - value)
    return high, value - high


@inline
def _add_product(high: float, low: float, a: float, b: float) -> tuple[float, float]:
    """(high + low) + a·b, with the product's error recovered (Dekker, 1971)."""
    product, (a_high, a_low), (b_high, b_low) = a * b, _halves(a), _halves(b)
    lost = ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low
    high, carry = two_sum(high, product)
    return high, low + (carry + lost)


@step
def precise_value(rows: DoubleDoubleRows, halfspace: int, anchor: Floats, offset: Floats) -> float:
    """A half-space's value at anchor + offset, free of cancellation."""
    high, low = rows.high[halfspace, 0], rows.low[halfspace, 0]
    for k in range(len(anchor)):
        place, rest = two_sum(anchor[k], offset[k])
        high, low = _add_product(high, low, rows.high[halfspace, k + 1], place)
        low += rows.low[halfspace, k + 1] * place + rows.high[halfspace, k + 1] * rest
    return high + low


@inline
def localize(
    rows: DoubleDoubleRows, halfspaces: Ints, anchor: Floats, offset: Floats, local: Floats
) -> None:
    """Write some half-spaces with the origin moved to anchor + offset."""
    for index in range(len(halfspaces)):
        local[index, 0] = precise_value(rows, halfspaces[index], anchor, offset)
        for k in range(1, local.shape[1]):
            local[index, k] = rows.high[halfspaces[index], k]
