"""Rounding numbers and rescaling coordinates, exactly."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from typing import Any

from arrangements._exact.numbers import Real, RealPoint, approximation, exponent, is_rational

_SD_DIGITS = 6
_UNLIKE = 5  # spreads that differ by more than this factor suggest unlike units


@dataclass(frozen=True)
class Scaling:
    """original = origin + unit · scaled, in each coordinate."""

    name: str
    origin: RealPoint
    unit: RealPoint

    def applied(self, point: RealPoint) -> RealPoint:
        return tuple((x - start) / step for x, start, step in zip(point, self.origin, self.unit))


def rounded_to(decimals: int, points: Sequence[RealPoint]) -> list[RealPoint]:
    return [tuple(round(_close(x, decimals), decimals) for x in point) for point in points]


def _close(value: Real, decimals: int = 0) -> Fraction:
    return approximation(value, 200 + max(4 * decimals + exponent(value), 0))


def scaling_of(points: Sequence[RealPoint], scale: str | None) -> Scaling | None:
    """To [0, 1] for "range", to z-scores for "sd". A constant coordinate becomes 0."""
    if scale in (None, "none") or not points:
        return None
    columns = list(zip(*points))
    if scale == "range":
        origin, unit = map(min, columns), (max(column) - min(column) for column in columns)
        return Scaling("range", tuple(origin), tuple(step or Fraction(1) for step in unit))
    means = tuple(sum(column, Fraction(0)) / len(column) for column in columns)
    return Scaling("sd", means, tuple(_deviation(column) or Fraction(1) for column in columns))


def _deviation(column: Sequence[Real]) -> Real:
    """The sample standard deviation, as the range times a share with six significant digits.

    The share is irrational as a rule. It is the same in any unit, so rounding it rather than the
    deviation leaves the scaled items exactly independent of the units.
    """
    extent = max(column) - min(column)
    if not extent:
        return extent
    least = min(column)
    shifted: Any = column if is_rational([column]) else [_close(x - least) for x in column]
    square = statistics.variance(shifted) / _close(extent) ** 2
    close = Context(prec=10 * _SD_DIGITS).divide(square.numerator, square.denominator)
    return extent * Fraction(Context(prec=_SD_DIGITS).sqrt(close))


def unlike_columns(points: Sequence[RealPoint]) -> tuple[int, int, Fraction] | None:
    """The most and the least spread coordinates and their ratio, if that suggests unlike units."""
    spreads = {axis: _deviation(column) for axis, column in enumerate(zip(*points))}
    varying = sorted((spread, axis) for axis, spread in spreads.items() if spread)
    if not varying or varying[-1][0] <= _UNLIKE * varying[0][0]:
        return None
    return varying[-1][1], varying[0][1], _close(varying[-1][0]) / _close(varying[0][0])
