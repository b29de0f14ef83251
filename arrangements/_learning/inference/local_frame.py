"""An origin and a unit, about which exact points and rows are rounded to floats."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._exact.frames import placed
from arrangements._exact.numbers import Point, RealPoint, as_floats
from arrangements._exact.rows import Row, moved, unit_rows


@dataclass(frozen=True, eq=False)
class LocalFrame:
    """The coordinates y of x = origin + unit·y. Unlike the engine's `Frame`, it has any unit."""

    origin: Point
    unit: Fraction

    FAR: ClassVar[float] = 1e12  # a row farther off is as good as here, and overflows nothing

    @property
    def dim(self) -> int:
        return len(self.origin)

    def rows(self, rows: Sequence[Row]) -> Floats:
        """Rows (c₀, c) for which c₀ + c·y is the signed distance, rounded only at the end."""
        local = unit_rows(moved(rows, self.origin, self.unit), self.dim)
        return np.clip(local, -self.FAR, self.FAR)

    def local(self, point: RealPoint) -> Floats:
        return as_floats((x - start) / self.unit for x, start in zip(point, self.origin))

    def exact(self, y: Floats) -> Point:
        """One point in the caller's coordinates."""
        return placed(self.origin, self.unit, y.tolist())

    def placed(self, y: Floats) -> Floats:
        """The same, rounded once."""
        return as_floats(self.exact(y))

    def all_placed(self, points: Floats) -> Floats:
        """Many points in the caller's coordinates, in floats throughout."""
        return as_floats(self.origin) + numbers.rounded(self.unit) * points

    def length(self, local: float) -> float:
        return numbers.rounded(Fraction(local) * self.unit)

    def lifted(self, points: Floats, source: "LocalFrame") -> Floats:
        """The points of another frame, as rows (1, y) of this one."""
        local = self.local(source.origin) + numbers.rounded(source.unit / self.unit) * points
        return np.column_stack([np.ones(len(points)), local])
