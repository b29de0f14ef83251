"""The picture of a plane slice through any dimension."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from arrangements._exact import numbers
from arrangements._exact.numbers import Point, squared_distance
from arrangements._exact.rows import Row
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.polytope import Polytope
from arrangements._geometry.core.windows import Ball, Box, Window, check_window
from arrangements.errors import InputError
from arrangements.plot._base.arguments import MAX_CELLS, are_inside, check_highlight
from arrangements.plot._base.viewport import whole
from arrangements.plot._cells import cells

_MISSES = "the plane misses the window; pass through= a point inside it"


def section(
    arr: Arrangement,
    window: Window | None = None,
    *,
    through: Any = None,
    directions: Any = None,
    color: Any = None,
    labels: Callable[[Cell], Any] | None = None,
    highlight: Cell | None = None,
    colorbar: bool | str = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the cells that a plane meets, in any dimension from two up. No other cell is listed.

    The plane passes `through` a point, by default the middle of the window or the origin, along two
    `directions`, by default the first two axes. These are made orthonormal, in order, and a point x
    is drawn at its components along them, so lengths are true. The rows are restricted to the plane
    exactly. Only the rim of a ball is rounded, to 80 bits.

    `color` is "diameter" (the default) or "volume" of the slices, a colour, or a function
    from a whole `Cell` of `arr` to a number or a colour. `labels` is such a function to a text.
    `highlight` is a `Cell` of `arr` to outline. `colorbar` is as in `cells`.

    >>> arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(12, 6, rng=0))
    >>> x = [0.2, 0.1, 0, 0.3, -0.1, 0.2]
    >>> ax = ar.plot.section(arr, ar.Ball(), through=x, highlight=arr.cell_at(x, ar.Ball()))
    >>> ax = ar.plot.section(arr, ar.Ball(), color=lambda cell: cell.inradius, colorbar="inradius")
    """
    if not isinstance(arr, Arrangement) or arr.dim < 2:
        raise InputError(f"arr must be an Arrangement of two dimensions or more, not {arr!r:.60}")
    check_window(window, arr.dim)
    if labels is not None and not callable(labels):
        raise InputError("labels must be a function from a Cell to a text")
    if highlight is not None:
        check_highlight(highlight, arr)
    point = (
        _middle(window, arr.dim) if through is None else numbers.point(through, arr.dim, "through")
    )
    plane = _Plane(point, directions)
    rows = [plane.restrict(row) for row in arr._rows]
    crossing = [index for index, row in enumerate(rows) if any(row[1:])]
    for index, row in enumerate(rows):
        if not any(row):
            raise InputError(
                f"the plane lies inside row {index}, so it meets no cell; pass another through= "
                "or other directions="
            )
    normals = np.array([rows[index][1:] for index in crossing], dtype=object).reshape(-1, 2)
    lines = Arrangement(normals, [-rows[index][0] for index in crossing])
    slices = lines.cells(plane.window(window), max_cells=MAX_CELLS)
    marked: Any = False
    if callable(color) or labels or highlight:
        signs = np.tile(
            np.array([1 if row[0] > 0 else -1 for row in rows], np.int8), (len(slices), 1)
        )
        signs[:, crossing] = slices.signs
        if highlight:
            marked = are_inside(signs, highlight)
    met = [arr.cell(row, window) for row in signs] if callable(color) or labels else []
    if colorbar is True and (color is None or isinstance(color, str)):
        colorbar = f"{'area' if color == 'volume' else 'diameter'} of the slice"
    return cells(
        slices,
        color=list(map(color, met)) if callable(color) else color,
        labels=list(map(labels, met)) if labels else None,
        highlight=marked,
        colorbar=colorbar,
        ax=ax,
    )


class _Plane:
    """The points origin + s·axes[0] + t·axes[1]. All three vectors are exactly orthogonal."""

    def __init__(self, point: Point, directions: Any) -> None:
        dim = len(point)
        given, width = numbers.matrix(
            np.eye(2, dim) if directions is None else directions, "directions"
        )
        if (len(given), width) != (2, dim):
            raise InputError(f"directions must have shape (2, {dim}), not {len(given), width}")
        first, second = given
        if not any(first) or not any(second := _across(second, first)):
            raise InputError("directions must span a plane, but they are parallel or zero")
        self.origin = _across(_across(point, first), second)
        self.axes = [_unit(first), _unit(second)]

    def restrict(self, row: Row) -> Point:
        """The function c0 + c·x in terms of s and t."""
        return row[0] + _dot(row[1:], self.origin), *(_dot(row[1:], axis) for axis in self.axes)

    def window(self, window: Window | None) -> Window | None:
        dim = len(self.origin)
        if isinstance(window, Ball):
            center = window._exact_center(dim)
            foot = _across(_across(center, self.axes[0]), self.axes[1])
            square = window._radius**2 - squared_distance(foot, self.origin)
            if square <= 0:
                raise InputError(_MISSES)
            return Ball(_root(square), [_dot(center, x) / _dot(x, x) for x in self.axes])
        walls = [self.restrict(wall) for wall in window._walls(dim)] if window else []
        if any(wall[0] <= 0 for wall in walls if not any(wall[1:])):
            raise InputError(_MISSES)
        if not (walls := [wall for wall in walls if any(wall[1:])]):
            return None
        try:
            return Polytope([(-s, -t) for _, s, t in walls], [wall[0] for wall in walls])
        except InputError:
            raise InputError(_MISSES) from None


def _middle(window: Window | None, dim: int) -> Point:
    if isinstance(window, Ball):
        return window._exact_center(dim)
    if isinstance(window, Box):
        return tuple((low + high) / 2 for low, high in zip(*window._bounding_box(dim)))
    return whole(window, dim).exact_point if window else (Fraction(0),) * dim


def _dot(first: Sequence[int | Fraction], second: Point) -> Fraction:
    return sum((a * b for a, b in zip(first, second) if b), Fraction(0))


def _across(vector: Point, way: Point) -> Point:
    """The part of a vector at right angles to a direction."""
    share = _dot(vector, way) / _dot(way, way)
    return tuple(a - share * b for a, b in zip(vector, way))


def _unit(vector: Point) -> Point:
    length = _root(_dot(vector, vector))
    return tuple(x / length for x in vector)


def _root(square: Fraction) -> Fraction:
    """Exact whenever the root is rational."""
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root * root == square else numbers.square_root(square)
