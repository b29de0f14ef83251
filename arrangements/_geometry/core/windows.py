"""The regions inside which cells are taken. All but the sphere are open and convex."""

import math
from collections.abc import Callable, Sequence
from decimal import ROUND_CEILING, Context
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

import numpy as np

from arrangements._arrays import Bools, Floats, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import Point, RealPoint, squared_distance
from arrangements._exact.rows import Row, negated, unit_rows
from arrangements._exact.signs import UNDERFLOW, Points, signs_at
from arrangements._text import counted, exactly
from arrangements.errors import InputError

Coordinates = Fraction | Point  # one number stands for itself in every coordinate


class ExactBall(NamedTuple):
    center: Point
    radius: Fraction


class ExactBox(NamedTuple):
    lower: Point
    upper: Point

    @property
    def middle(self) -> Point:
        return tuple((low + high) / 2 for low, high in zip(*self))


class Window:
    """What all windows share. They are immutable, and equal when exactly alike.

    The rest of the package knows a window by the private methods here, and not by its class. They
    take the dimension, since a window may fit any.
    """

    __slots__ = ()
    _kind: ClassVar[str]  # its name in files and reports

    @property
    def dim(self) -> int | None:
        """The dimension, or None if the window fits any.

        >>> ar.Ball(2).dim, ar.Box([0, 0], 1).dim
        (None, 2)
        """
        raise NotImplementedError

    def _sphere_radius(self) -> Fraction | None:
        """If the window is a sphere of directions. That has no walls or bounds to ask for."""
        return None

    def _walls(self, dim: int) -> list[Row]:
        """The flat part of the boundary, each row positive inside."""
        return []

    def _curved_wall(self, dim: int) -> ExactBall | None:
        """The ball whose sphere is the rest of the boundary, if there is a rest."""
        return None

    def _bounding_box(self, dim: int) -> ExactBox | None:
        """The least box that holds it, or None if only its vertices could tell."""
        return None

    def _bounding_ball(self, dim: int) -> ExactBall | None:
        """The least ball that holds it, or a hair more, whenever there is a `_bounding_box`."""
        if (box := self._bounding_box(dim)) is None:
            return None
        return ExactBall(box.middle, numbers.square_root(squared_distance(box.middle, box.upper)))

    def _enclosure(self, dim: int) -> "Window":
        """A window with flat walls alone, from which the engine cuts this one."""
        return self

    def _contains(self, points: Points) -> Bools:
        dim = points.rounded.shape[1]
        walls = self._walls(dim)
        return np.asarray((signs_at(walls, unit_rows(walls, dim), points) > 0).all(axis=1))

    def _exact(self) -> tuple[Any, ...]:
        """The constructor's arguments, as rationals."""
        raise NotImplementedError

    def _parameters(self, dim: int) -> dict[str, Any]:
        """The same by name, with every coordinate spelt out."""
        raise NotImplementedError

    def _in_words(self, dim: int, show: Callable[[Fraction], str]) -> str:
        return f"the {self._kind} of {counted(len(self._walls(dim)), 'wall')}"

    def __eq__(self, other: object) -> bool:
        alike = isinstance(other, Window) and type(other) is type(self)
        return alike and self._exact() == other._exact()  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash(self._exact())


class Ball(Window):
    """The open ball of a radius about a centre: a true ball, never a polygon.

    The centre defaults to the origin. If it is one number, the ball fits any dimension.

    >>> ar.Ball("1/2", center=[1, 0])
    Ball(radius=0.5, center=[1, 0])
    """

    __slots__ = ("_center", "_radius")
    _kind = "ball"

    def __init__(self, radius: Any = 1, center: Any = None) -> None:
        self._radius = numbers.positive(radius, "radius")
        self._center = Fraction(0) if center is None else _coordinates(center, "center")

    @property
    def radius(self) -> float:
        """The radius, rounded to a float.

        >>> ar.Ball("1/4").radius
        0.25
        """
        return numbers.rounded(self._radius)

    @property
    def center(self) -> Floats:
        """The centre in floats: shape (n,), or () if the ball fits any dimension.

        >>> ar.Ball(center=[1, 2]).center
        array([1., 2.])
        """
        return _rounded(self._center)

    @property
    def dim(self) -> int | None:
        return _dim(self._center)

    def _exact_center(self, dim: int) -> Point:
        return _spread(self._center, dim)

    def _curved_wall(self, dim: int) -> ExactBall:
        return ExactBall(self._exact_center(dim), self._radius)

    def _bounding_ball(self, dim: int) -> ExactBall:
        return self._curved_wall(dim)

    def _bounding_box(self, dim: int) -> ExactBox:
        return self._cube(dim, self._radius)

    def _enclosure(self, dim: int) -> Window:
        """Clear of the sphere, except in one dimension, where the box is the ball."""
        return Box(*self._cube(dim, self._radius * Fraction(17 if dim > 1 else 16, 16)))

    def _cube(self, dim: int, reach: Fraction) -> ExactBox:
        center = self._exact_center(dim)
        return ExactBox(tuple(x - reach for x in center), tuple(x + reach for x in center))

    def _contains(self, points: Points) -> Bools:
        dim, middle, radius = points.rounded.shape[1], self.center, self.radius
        with np.errstate(all="ignore"):  # an overflow leaves the point unsure, as it should
            reach = np.linalg.norm((points.rounded - middle) / radius, axis=1)
            sizes = np.abs(points.rounded).sum(axis=1) + dim * np.abs(middle).max() + UNDERFLOW
            sure = np.abs(reach - 1) > (dim + 4) * 2.0**-52 * (1 + sizes / radius)
        result, center = reach < 1, self._exact_center(dim)
        for index in np.flatnonzero(~sure | np.isinf(radius)).tolist():
            result[index] = squared_distance(points.exact(index), center) < self._radius**2
        return result

    def _parameters(self, dim: int) -> dict[str, Any]:
        return {"radius": self._radius, "center": self._exact_center(dim)}

    def _in_words(self, dim: int, show: Callable[[Fraction], str]) -> str:
        center = self._exact_center(dim)
        about = _listed(center, show) if any(center) else "the origin"
        return f"the ball of radius {show(self._radius)} about {about}"

    def _exact(self) -> tuple[Any, ...]:
        return self._radius, self._center

    def __repr__(self) -> str:
        center = "" if self._center == 0 else f", center={_shown(self._center)}"
        return f"Ball(radius={_shown(self._radius)}{center})"


class Box(Window):
    """The open box lower < x < upper. One number stands for itself in every coordinate.

    >>> ar.Box(0, [1, 2])
    Box(lower=[0, 0], upper=[1, 2])
    """

    __slots__ = ("_lower", "_upper")
    _kind = "box"

    def __init__(self, lower: Any, upper: Any) -> None:
        low, high = _coordinates(lower, "lower"), _coordinates(upper, "upper")
        dim = _dim(low) or _dim(high)
        if _dim(high) not in (None, dim):
            raise InputError(f"lower has {dim} coordinates, but upper has {_dim(high)}")
        _check_sides(_spread(low, dim or 1), _spread(high, dim or 1), dim is not None)
        self._lower = _spread(low, dim) if dim else low
        self._upper = _spread(high, dim) if dim else high

    @property
    def lower(self) -> Floats:
        """The lowest corner in floats: shape (n,), or () if the box fits any dimension.

        >>> ar.Box(0, [1, 2]).lower
        array([0., 0.])
        """
        return _rounded(self._lower)

    @property
    def upper(self) -> Floats:
        """The highest corner, shaped like `lower`.

        >>> ar.Box(0, [1, 2]).upper
        array([1., 2.])
        """
        return _rounded(self._upper)

    @property
    def dim(self) -> int | None:
        return _dim(self._lower)

    def _bounding_box(self, dim: int) -> ExactBox:
        return ExactBox(_spread(self._lower, dim), _spread(self._upper, dim))

    def _parameters(self, dim: int) -> dict[str, Any]:
        return self._bounding_box(dim)._asdict()

    def _in_words(self, dim: int, show: Callable[[Fraction], str]) -> str:
        lower, upper = self._bounding_box(dim)
        return f"the box from {_listed(lower, show)} to {_listed(upper, show)}"

    def _walls(self, dim: int) -> list[Row]:
        def above(axis: int, level: Fraction) -> Row:
            return (-level.numerator, *(level.denominator * (k == axis) for k in range(dim)))

        lower, upper = self._bounding_box(dim)
        return [above(axis, level) for axis, level in enumerate(lower)] + [
            negated(above(axis, level)) for axis, level in enumerate(upper)
        ]

    def _exact(self) -> tuple[Any, ...]:
        return self._lower, self._upper

    def __repr__(self) -> str:
        return f"Box(lower={_shown(self._lower)}, upper={_shown(self._upper)})"


def _check_sides(lower: Point, upper: Point, is_indexed: bool) -> None:
    places = [f"[{axis}]" if is_indexed else "" for axis in range(len(lower))]
    for where, start, end in zip(places, lower, upper):
        if start > end:
            show = exactly if _shown(start) == _shown(end) else _shown
            raise InputError(
                f"the box is empty: lower{where} = {show(start)} "
                f"is not below upper{where} = {show(end)}"
            )
    for where, start, end in zip(places, lower, upper):
        if start == end:
            advice = "drop that coordinate, or give it a range" if len(lower) > 1 else "widen it"
            raise InputError(
                f"the box is flat: lower{where} and upper{where} are both {_shown(start)}, "
                f"so it has no inside; {advice}"
            )


def on_sphere(window: Window | None) -> bool:
    return window is not None and window._sphere_radius() is not None


def solid(window: Window | None) -> Window | None:
    """The region whose cells the engine lists. Those of a sphere are cones in all of space."""
    return None if on_sphere(window) else window


def needs_solid(window: Window | None, what: str = "this") -> InputError:
    return InputError(f"{what} cannot take {window!r}; it needs a solid window, such as a Ball")


def refuse_sphere(window: Window | None, what: str) -> None:
    if on_sphere(window):
        raise needs_solid(window, what)


def check_window(window: object, dim: int, what: str = "this") -> None:
    """Refuse anything but None or a solid window that fits the dimension.

    `what` names the caller. One that takes a sphere calls `check_window_for` instead.
    """
    if window is None:
        return
    if not isinstance(window, Window):
        raise InputError(
            f"window must be a Ball, a Box, a Polytope, a Sphere or None, not {window!r}"
        )
    refuse_sphere(window, what)
    if window.dim not in (None, dim):
        raise InputError(f"window has {window.dim} dimensions, but the arrangement has {dim}")


def inside(window: Window | None, points: Points) -> Bools:
    """Exactly which points lie in the open window."""
    return np.ones(len(points.rounded), dtype=bool) if window is None else window._contains(points)


def why_outside(window: Window | None, name: str) -> str:
    """What to say of a point that is not `inside`."""
    return "is the origin and has no direction" if on_sphere(window) else f"is not inside {name}"


def ball_around(points: Sequence[RealPoint]) -> Ball:
    """A ball about the mean of the points that holds them strictly, with a two-digit radius."""
    mean: Any = tuple(sum(column, Fraction(0)) / len(points) for column in zip(*points))
    if not numbers.is_rational([mean]):
        mean = _rational_near(mean, max(squared_distance(point, mean) for point in points))
    farthest = max(squared_distance(point, mean) for point in points)
    if farthest == 0:
        return Ball(1, mean)
    reach = numbers.square_root(farthest)
    radius = Context(prec=2, rounding=ROUND_CEILING).divide(reach.numerator, reach.denominator)
    return Ball(Fraction(radius), mean)


def _rational_near(point: RealPoint, squared_spread: Any) -> Point:
    """A short decimal within a millionth of the spread, since a window is rational."""
    grain = Fraction(10) ** (numbers.exponent(squared_spread or Fraction(1)) * 3 // 20 - 7)
    return tuple(math.floor(x / grain + Fraction(1, 2)) * grain for x in point)


def _coordinates(values: Any, name: str) -> Coordinates:
    if numbers.as_objects(values, name).ndim == 0:
        return numbers.rational(values, name)
    if coordinates := numbers.vector(values, name):
        return coordinates
    raise InputError(f"{name} has no coordinates")


def _dim(coordinates: Coordinates) -> int | None:
    return len(coordinates) if isinstance(coordinates, tuple) else None


def _spread(coordinates: Coordinates, dim: int) -> Point:
    return coordinates if isinstance(coordinates, tuple) else (coordinates,) * dim


def _rounded(coordinates: Coordinates) -> Floats:
    if isinstance(coordinates, tuple):
        return read_only(np.array([numbers.rounded(value) for value in coordinates]))
    return read_only(np.array(numbers.rounded(coordinates)))


def _shown(coordinates: Coordinates) -> str:
    if isinstance(coordinates, tuple):
        return f"[{', '.join(map(numbers.shown, coordinates))}]"
    return numbers.shown(coordinates)


def _listed(point: Point, show: Callable[[Fraction], str]) -> str:
    return f"({', '.join(map(show, point))})"
