"""The square of the plane that a picture shows. In a scene, that square runs from -1 to 1."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.numbers import Point
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.windows import Box, Window
from arrangements.errors import InputError, LimitError

ARC_TOLERANCE = Fraction(1, 5000)  # of the frame's reach: a tenth of a pixel on a projector
_DECIMALS = 7  # enough for the magnifier
_EXTREME = 10**9  # within which the page's floats can write a position to a fraction of a pixel


@dataclass(frozen=True)
class Viewport:
    center: Point = (Fraction(0), Fraction(0))
    reach: Fraction = Fraction(1)  # half the side

    @classmethod
    def of(cls, window: Window) -> "Viewport":
        box = window._bounding_box(2)
        assert box is not None
        return cls(box.middle, max(high - low for low, high in zip(*box)) / 2)

    @classmethod
    def around(cls, points: Sequence[Point]) -> "Viewport":
        """With a margin, and with round numbers for its centre and edges."""
        spans = [(min(axis), max(axis)) for axis in zip(*points)]
        reach = max(high - low for low, high in spans) * Fraction(6, 10) or Fraction(1)
        step = _round_below(reach / 5)
        center = tuple(round((low + high) / 2 / step) * step for low, high in spans)
        return cls(center, math.ceil(reach / step) * step)

    @property
    def grid(self) -> Fraction:
        """The round step to which items snap."""
        return _round_below(self.reach / 5)

    @property
    def box(self) -> Box:
        return Box([x - self.reach for x in self.center], [x + self.reach for x in self.center])

    def snapped(self, point: Point) -> Point:
        """The nearest point of the grid that is in the frame."""
        grid, snapped = self.grid, []
        for x, middle in zip(point, self.center):
            first, last = math.ceil((middle - self.reach) / grid), (middle + self.reach) // grid
            snapped.append(min(max(round(x / grid), first), last) * grid)
        return tuple(snapped)

    def check(self) -> None:
        """Refuse a frame in which the page could not drag."""
        if not Fraction(1, _EXTREME) <= self.reach <= _EXTREME:
            raise LimitError("the frame must reach from 1e-9 to 1e9 each way from its centre")
        if max(map(abs, self.center)) > self.reach * _EXTREME:
            raise LimitError("the frame is over 1e9 times its own size from the origin")

    def check_holds(self, point: Point, name: str) -> None:
        if any(abs(x - middle) > self.reach for x, middle in zip(point, self.center)):
            raise InputError(f"{name} is outside the frame")

    def local(self, points: Any) -> Floats:
        center = np.array(self.center, dtype=float)
        return (np.asarray(points, dtype=float) - center) / float(self.reach)

    def points(self, points: Any) -> list[Any]:
        return self.local(points).round(_DECIMALS).tolist()

    def outline(self, cell: Cell) -> list[Any]:
        return self.points(cell._polygon(ARC_TOLERANCE * self.reach, valid=False).exterior.coords)

    def lines(self, arrangement: Arrangement) -> list[list[float]]:
        """Each line that comes near, as (a1, a2, b) of a·x = b with a of length 1."""
        normals, center = arrangement.normals, np.array(self.center, dtype=float)
        with np.errstate(all="ignore"):
            offsets = (arrangement.offsets - normals @ center) / float(self.reach)
        return np.column_stack([normals, offsets])[np.abs(offsets) < 1.5].round(_DECIMALS).tolist()

    def described(self, window: Window, axes: Sequence[str] | None = None) -> dict[str, Any]:
        return {
            "center": [float(x) for x in self.center],
            "reach": float(self.reach),
            "grid": float(self.grid),
            "box": None if window._curved_wall(2) else self.points(window._bounding_box(2)),
            "axes": axes,
        }


def _round_below(length: Fraction) -> Fraction:
    """The largest of 1, 2 or 5 times a power of ten that is no longer."""
    power = Fraction(10) ** math.floor(
        math.log10(length.numerator) - math.log10(length.denominator)
    )
    steps = (power * digit / 10 for digit in (5, 10, 20, 50, 100))
    return max(step for step in steps if step <= length)
