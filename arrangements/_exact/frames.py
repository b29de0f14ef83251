"""Where to put the origin, and what to take as the unit, before rounding rows to floats.

No answer depends on the choice. A good one lets floats decide nearly every sign.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._exact.algebraic.elements import Algebraic
from arrangements._exact.numbers import Point, Real
from arrangements._exact.rows import Row, approximated, moved, unit_rows


@dataclass(frozen=True)
class Frame:
    """The coordinates y of x = origin + 2^exponent · y."""

    origin: Point
    exponent: int

    @property
    def unit(self) -> Fraction:
        return Fraction(2) ** self.exponent

    @property
    def magnification(self) -> int:
        """log₂ of how many units the origin is from the caller's, if it is far."""
        far = max(map(abs, self.origin))
        return max(numbers.exponent(far) - self.exponent, 0) if far else 0

    def rows(self, rows: Sequence[Row]) -> list[Row]:
        return moved(rows, self.origin, self.unit)

    def point(self, local: Sequence[Fraction | float]) -> Point:
        return placed(self.origin, self.unit, local)


def distance_exponents(rows: Sequence[Row], origin: Point) -> list[int]:
    """log₂ of the distance to each hyperplane that misses the origin, roughly; the least first."""
    return sorted(
        row[0].bit_length() - max(entry.bit_length() for entry in row[1:] if entry)
        for row in moved(rows, origin, Fraction(1))
        if row[0]
    )


def frame_among(rows: Sequence[Row], origin: Point, reach: int | None, movable: bool) -> Frame:
    """A frame in which most rows that come within 2^reach of the origin pass about 1 from it."""
    sample = _sample(rows, len(origin))
    for _ in range(4 if movable and sample else 0):
        frame = Frame(origin, max(distance_exponents(sample, origin), default=0))
        unit = unit_rows(frame.rows(sample), len(origin))
        middle = np.linalg.lstsq(unit[:, 1:], -unit[:, 0], rcond=None)[0]
        if not np.abs(unit[:, 1:] @ middle + unit[:, 0]).max() < np.abs(unit[:, 0]).max() / 64:
            break
        origin = frame.point(middle.tolist())
    near = [size for size in distance_exponents(sample, origin) if reach is None or size <= reach]
    return Frame(origin, near[len(near) // 2] if near else reach or 0)


def axis_exponents(rows: Sequence[Row], dim: int) -> list[int]:
    """For each axis, the power of two that brings its coefficients level with the others."""
    sample = _sample(rows, dim)
    normals = (approximated(row[1:], 1)[0] for row in sample)
    lengths = np.array([[entry.bit_length() for entry in normal] for normal in normals])
    lengths = lengths.reshape(-1, dim)
    deficits = lengths.max(axis=1, keepdims=True, initial=0) - lengths
    present = (np.sort(deficits[lengths[:, axis] > 0, axis]) for axis in range(dim))
    return [int(column[len(column) // 4]) if len(column) else 0 for column in present]


def _sample(rows: Sequence[Row], dim: int) -> Sequence[Row]:
    return rows[:: max(1, len(rows) // (48 + 4 * dim))]


def placed(origin: Sequence[Real], unit: Fraction, local: Iterable[Any]) -> tuple[Any, ...]:
    """origin + unit·local, exactly, for floats or Decimals too."""
    steps = (step if isinstance(step, Algebraic) else Fraction(step) for step in local)
    return tuple(start + unit * step for start, step in zip(origin, steps))


def from_unit(values: Floats, exponent: int) -> Floats:
    """Floats times a power of two, which may take them past either end of their range."""
    with np.errstate(over="ignore", under="ignore"):
        return np.ldexp(values, exponent)
