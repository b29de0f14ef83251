"""The window of directions, and the rows that it takes."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn

import numpy as np

from arrangements._arrays import Bools
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint
from arrangements._exact.signs import Points
from arrangements._geometry.core.rows import OrderedRows
from arrangements._geometry.core.windows import Window, check_window, needs_solid, on_sphere
from arrangements.errors import InputError


class Sphere(Window):
    """The sphere of a radius about the origin: a window for rows that pass through the origin.

    Its cells are the traces of the rows' open cones. A point stands for its direction, a diameter
    is a chord and a volume is surface measure. It fits any dimension.

    >>> octants = ar.Arrangement(np.eye(3)).cells(ar.Sphere())
    >>> octant = octants[octants.locate([5, 1, 2])]
    >>> len(octants), round(octant.diameter**2, 9), round(octant.volume / np.pi, 9)
    (8, 2.0, 0.5)
    """

    __slots__ = ("_radius",)
    _kind = "sphere"

    def __init__(self, radius: Any = 1) -> None:
        self._radius = numbers.positive(radius, "radius")

    @property
    def radius(self) -> float:
        """The radius, rounded to a float.

        >>> ar.Sphere("1/4").radius
        0.25
        """
        return numbers.rounded(self._radius)

    @property
    def dim(self) -> None:
        return None

    def _sphere_radius(self) -> Fraction:
        return self._radius

    def _contains(self, points: Points) -> Bools:
        has_direction = np.asarray(points.rounded.any(axis=1))
        for index in np.flatnonzero(~has_direction).tolist():  # it may be too small for floats
            has_direction[index] = any(points.exact(index))
        return has_direction

    # These are questions about a solid. Any answer would let a sphere pass for one.

    def _walls(self, dim: int) -> NoReturn:
        raise needs_solid(self)

    def _curved_wall(self, dim: int) -> NoReturn:
        raise needs_solid(self)

    def _bounding_box(self, dim: int) -> NoReturn:
        raise needs_solid(self)

    def _parameters(self, dim: int) -> dict[str, Any]:
        return {"radius": self._radius}

    def _in_words(self, dim: int, show: Callable[[Fraction], str]) -> str:
        return f"the sphere of radius {show(self._radius)} about the origin"

    def _exact(self) -> tuple[Any, ...]:
        return (self._radius,)

    def __repr__(self) -> str:
        return f"Sphere(radius={numbers.shown(self._radius)})"


def check_window_for(arr: OrderedRows, window: Any) -> None:
    """As `check_window`, for a caller that takes a sphere too."""
    if not (isinstance(window, Window) and on_sphere(window)):
        check_window(window, arr.dim)
        return
    rows = enumerate(arr._picked(np.arange(len(arr))))
    if (index := next((index for index, (row, _) in rows if row[0]), None)) is None:
        return
    trouble = f"misses the origin, and {window!r} takes only rows that pass through it"
    if arr._pairs is None:
        raise InputError(f"row {index} {trouble}: those with an offset of exactly 0")
    p, q = (repr(arr.names[item]) if arr.names else f"item {item}" for item in arr._pairs[index])
    raise InputError(
        f"row {index}, the bisector of {p} and {q}, {trouble}. In the vector model, the row for "
        "items p and q has the normal p - q and the offset 0"
    )


def check_pair(window: Window | None, p: RealPoint, q: RealPoint) -> None:
    """The same for the bisector of two points."""
    if on_sphere(window) and sum(x * x for x in p) != sum(x * x for x in q):
        raise InputError(
            f"p and q differ in length, so their bisector misses the origin, and {window!r} takes "
            "only rows that pass through it. For the vector model, pass p - q and q - p"
        )
