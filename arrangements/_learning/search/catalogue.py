"""A catalogue of items: exact where that decides something, and in floats for sifting many."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from arrangements._arrays import Bools, Floats, Ints, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import Point, as_floats, squared_distance
from arrangements._exact.rows import Row, bisector, homogeneous
from arrangements._exact.signs import UNDERFLOW, Points, from_rationals, read_points
from arrangements.errors import InputError, LimitError

_SMALLEST, _LARGEST = 1e-280, 1e300


class ScaledCatalogue:
    """Items, with coordinates y of x = origin + unit·y in which they have about unit size.

    `features` is (k, n + 1). Its product with (1, y) is each item's squared distance from y, less
    |y|², so the difference of two of its rows is their bisector.
    """

    def __init__(self, items: Any) -> None:
        self.points = points = _read(getattr(items, "exact_points", items))
        self.rounded = read_only(points.rounded)
        self.dim = self.rounded.shape[1]
        if not np.abs(self.rounded).max() < _LARGEST:
            raise LimitError(f"items are past the limit of {_LARGEST:g}; rescale them")
        # The origin is an item amid the others, so that their differences keep all their digits.
        middle = int(np.abs(self.rounded - np.median(self.rounded, axis=0)).max(axis=1).argmin())
        self.origin = points.exact(middle)
        if points.rational is None:
            offsets = self.rounded - self.rounded[middle]
        else:
            offsets = _offsets(points.rational, self.origin)
        if np.abs(offsets).max() < _SMALLEST and self.places.any():
            raise LimitError(f"items are all within {_SMALLEST:g} of each other; rescale them")
        exponent = math.frexp(np.abs(offsets).max())[1]
        self.unit, self.local = Fraction(2) ** exponent, np.ldexp(offsets, -exponent)
        self.features = np.column_stack([np.sum(self.local**2, axis=1), -2 * self.local])

    def __len__(self) -> int:
        return len(self.rounded)

    def index(self, item: Any, name: str) -> int:
        number = numbers.whole(item, name)
        if number >= len(self):
            raise InputError(f"{name} is {number}, but there are only {len(self)} items")
        return number

    def row(self, first: int, second: int) -> Row:
        """Positive where the first is nearer."""
        return bisector(*(homogeneous(self.points.exact(item)) for item in (first, second)))[0]

    @cached_property
    def places(self) -> Ints:
        """For each item, the lowest item at its position."""
        seen: dict[Any, int] = {}
        keys: Any = self.points.rational or map(tuple, self.rounded.tolist())
        return np.array([seen.setdefault(key, item) for item, key in enumerate(keys)])

    def distinct(self, available: Bools | None = None) -> Ints:
        """The lowest available item at each position."""
        items = np.arange(len(self)) if available is None else np.flatnonzero(available)
        return np.sort(items[np.unique(self.places[items], return_index=True)[1]])

    def outermost(self) -> list[Point]:
        """Two points with the same mean and reach as the items, and so the same default window."""
        columns: Any = (
            zip(*self.points.rational) if self.points.rational else self.rounded.T.tolist()
        )
        sums = map(numbers.over_one_denominator, columns)
        mean = tuple(Fraction(sum(tops), bottom * len(self)) for tops, bottom in sums)
        squares = np.sum((self.local - self.lift(mean)[1:]) ** 2, axis=1)
        outer = np.flatnonzero(squares >= squares.max() * (1 - 1e-9)).tolist()
        farthest = max(
            map(self.points.exact, outer), key=lambda point: squared_distance(point, mean)
        )
        return [farthest, tuple(2 * c - x for c, x in zip(mean, farthest))]

    def lift(self, point: Point) -> Floats:
        return as_floats([Fraction(1), *((x - o) / self.unit for x, o in zip(point, self.origin))])

    def scores(self, point: Point, items: Ints) -> tuple[Floats, float]:
        """Numbers that rise with the distance from a point, and a bound on their errors."""
        features, lift = self.features[items], self.lift(point)
        with np.errstate(all="ignore"):  # an overflow leaves every score unsure, as it should
            size = (np.abs(features).max(axis=0) + UNDERFLOW) @ (np.abs(lift) + UNDERFLOW)
            return features @ lift, float(2 * (self.dim + 4) * 2.0**-52 * size + UNDERFLOW)

    def ranked(self, point: Point, items: Ints) -> Ints:
        """The items by their exact distance from a point; ties keep their order."""
        if not len(items):
            return items
        scores, error = self.scores(point, items)
        order = np.argsort(scores)
        with np.errstate(invalid="ignore"):
            close = ~(np.diff(scores[order]) > 2 * error)
        edges = np.flatnonzero(np.diff(close, prepend=False, append=False))
        for first, last in edges.reshape(-1, 2).tolist():
            order[first : last + 1] = sorted(
                order[first : last + 1].tolist(),
                key=lambda k: (squared_distance(self.points.exact(int(items[k])), point), k),
            )
        return items[order]


def _read(items: Any) -> Points:
    if type(items) is np.ndarray and items.ndim == 2 and items.shape[1]:
        points = read_points(items, items.shape[1], "items")
    else:
        points = from_rationals(*numbers.matrix(items, "items"))
    if not len(points.rounded):
        raise InputError("items is empty, so there is nothing to ask about")
    return points


def _offsets(points: Sequence[Point], origin: Point) -> Floats:
    """Each difference, rounded once."""
    starts = [start.as_integer_ratio() for start in origin]
    return np.array(
        [
            [
                (x.numerator * bottom - top * x.denominator) / (x.denominator * bottom)
                for x, (top, bottom) in zip(point, starts)
            ]
            for point in points
        ]
    )
