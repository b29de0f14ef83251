"""A catalogue with its items in floats too, for sifting many. What decides stays exact."""

import math
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._arrays import Bools, Floats, Ints, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint, squared_distance
from arrangements._exact.rows import Row, bisector, homogeneous
from arrangements._exact.signs import UNDERFLOW, Points, from_exact, read_points
from arrangements._geometry.core.catalogue import Catalogue
from arrangements._learning.inference.local_frame import LocalFrame
from arrangements.errors import InputError, LimitError

_SMALLEST, _LARGEST = 1e-280, 1e300


class _ExactPoints(Sequence[RealPoint]):
    """Made on demand, since Fractions for a million items would cost more than the search."""

    def __init__(self, points: Points) -> None:
        self._points = points

    def __len__(self) -> int:
        return len(self._points.rounded)

    def __getitem__(self, item: Any) -> Any:
        return self._points.exact(item)


class ScaledCatalogue(Catalogue):
    """Items, with a `frame` of coordinates y in which they have about unit size.

    `features` is (k, n + 1). Its product with (1, y) is each item's squared distance from y, less
    |y|², so the difference of two of its rows is their bisector.
    """

    def __init__(self, items: Any) -> None:
        points = _read(getattr(items, "exact_points", items))
        super().__init__(_ExactPoints(points), None)
        self.rounded, self.given = read_only(points.rounded), points.given
        self.dim = self.rounded.shape[1]
        if not np.abs(self.rounded).max() < _LARGEST:
            raise LimitError(f"items are past the limit of {_LARGEST:g}; rescale them")
        # The origin is an item amid the others, so that their differences keep all their digits.
        middle = int(np.abs(self.rounded - np.median(self.rounded, axis=0)).max(axis=1).argmin())
        origin = tuple(numbers.approximation(x, 1000) for x in points.exact(middle))
        if points.given is None:
            offsets = self.rounded - self.rounded[middle]
        else:
            offsets = _offsets(points.given, origin)
        if np.abs(offsets).max() < _SMALLEST and self.position_ids.any():
            raise LimitError(f"items are all within {_SMALLEST:g} of each other; rescale them")
        exponent = math.frexp(np.abs(offsets).max())[1]
        self.frame = LocalFrame(origin, Fraction(2) ** exponent)
        self.local = np.ldexp(offsets, -exponent)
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
        return bisector(*(homogeneous(self.points[item]) for item in (first, second)))[0]

    def _keys(self) -> Iterable[Hashable]:
        return super()._keys() if self.given else map(tuple, self.rounded.tolist())

    def distinct(self, available: Bools | None = None) -> Ints:
        """The lowest available item at each position."""
        items = np.arange(len(self)) if available is None else np.flatnonzero(available)
        return np.sort(items[np.unique(self.position_ids[items], return_index=True)[1]])

    def outermost(self) -> list[RealPoint]:
        """Two points with the same mean and reach as the items, and so the same default window."""
        columns: Any = zip(*self.given) if self.given else self.rounded.T.tolist()
        sums = map(numbers.over_one_denominator, columns)
        mean = tuple(numbers.ratio(sum(tops), bottom * len(self)) for tops, bottom in sums)
        squares = np.sum((self.local - self.frame.local(mean)) ** 2, axis=1)
        outer = np.flatnonzero(squares >= squares.max() * (1 - 1e-9)).tolist()
        farthest = max(
            (self.points[item] for item in outer), key=lambda point: squared_distance(point, mean)
        )
        return [farthest, tuple(2 * c - x for c, x in zip(mean, farthest))]

    def lift(self, point: RealPoint) -> Floats:
        return np.append(1.0, self.frame.local(point))

    def scores(self, point: RealPoint, items: Ints) -> tuple[Floats, float]:
        """Numbers that rise with the distance from a point, and a bound on their errors."""
        features, lift = self.features[items], self.lift(point)
        with np.errstate(all="ignore"):  # an overflow leaves every score unsure, as it should
            size = (np.abs(features).max(axis=0) + UNDERFLOW) @ (np.abs(lift) + UNDERFLOW)
            return features @ lift, float(2 * (self.dim + 4) * 2.0**-52 * size + UNDERFLOW)

    def ranked(self, point: RealPoint, items: Ints) -> Ints:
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
                key=lambda k: (squared_distance(self.points[int(items[k])], point), k),
            )
        return items[order]


def _read(items: Any) -> Points:
    if type(items) is np.ndarray and items.ndim == 2 and items.shape[1]:
        points = read_points(items, items.shape[1], "items")
    else:
        points = from_exact(*numbers.real_matrix(items, "items"))
    if not len(points.rounded):
        raise InputError("items is empty, so there is nothing to ask about")
    return points


def _offsets(points: Sequence[RealPoint], origin: RealPoint) -> Floats:
    """Each difference, rounded once."""
    starts = [start.as_integer_ratio() for start in origin]
    return np.array(
        [
            [
                numbers.quotient(x.numerator * bottom - top * x.denominator, x.denominator * bottom)
                for x, (top, bottom) in zip(point, starts)
            ]
            for point in points
        ]
    )
