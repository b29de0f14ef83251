"""The items of a diagram, exactly and in floats, and which of them are nearest to a point."""

import itertools
from collections.abc import Iterable, Sized
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from arrangements._arrays import Bools, Floats, Ints, read_only
from arrangements._exact import numbers
from arrangements._exact.frames import from_unit
from arrangements._exact.numbers import RealPoint, squared_distance
from arrangements._exact.rows import Row, bisector, homogeneous
from arrangements._exact.signs import Points, from_exact
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.catalogue import Catalogue, read_names
from arrangements._text import counted
from arrangements.errors import InputError, LimitError, _warn

MAX_ITEMS = 2_000_000
UNDERFLOW = 1e-150  # among the scaled items, this covers all that floats lose near zero


class Sites:
    """Items keep the caller's indices. `distinct` has the lowest at each position."""

    def __init__(self, items: Any, names: Any) -> None:
        items, names = _unwrapped(items, names)
        if np.iterable(items) and isinstance(items, Sized) and len(items) > MAX_ITEMS:
            raise LimitError(f"{len(items):,} items are past the limit of {MAX_ITEMS:,}")
        self.points = _read(items)
        self.count, self.dim = read_only(self.points.rounded).shape
        if self.count == 0:
            raise InputError("there are no items, so there are no regions")
        self.names = read_names(names, self.count)
        self._lifted: dict[int, Row] = {}
        lowest = self._lowest_at_position()
        self.distinct = np.flatnonzero(lowest == np.arange(self.count))
        if len(self.distinct) < self.count:
            self._warn_of_repeats(lowest)

    def _lowest_at_position(self) -> Ints:
        if self.points.given is not None:
            seen: dict[Row, int] = {}
            return np.array([seen.setdefault(self.lifted(i), i) for i in range(self.count)])
        floats = self.points.rounded
        if np.diff(np.sort(floats[:, 0]) / 2).all():
            return np.arange(self.count)
        _, first, inverse = np.unique(floats + 0.0, axis=0, return_index=True, return_inverse=True)
        return first[inverse.ravel()]

    def _warn_of_repeats(self, lowest: Ints) -> None:
        repeats = np.flatnonzero(lowest != np.arange(self.count)).tolist()
        examples = [
            " as ".join(repr(self.names[i]) if self.names else f"item {i}" for i in (j, lowest[j]))
            for j in repeats[:3]
        ]
        _warn(
            f"items at one position count once, which leaves out {counted(len(repeats), 'item')} "
            f"(counting {'; '.join(examples)}{'; ...' * (len(repeats) > 3)})"
        )

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(tuple(map(self.points.exact, range(self.count))), self.names)

    def lifted(self, item: int) -> Row:
        if item not in self._lifted:
            given = self.points.given  # floats tell their ratios as Fractions do
            point = self.points.rounded[item].tolist() if given is None else given[item]
            self._lifted[item] = homogeneous(point)
        return self._lifted[item]

    def row(self, near: int, far: int) -> Row:
        """Positive where the first item is nearer."""
        return bisector(self.lifted(near), self.lifted(far))[0]

    @cached_property
    def exponent(self) -> int:
        """Over 2 to this power, the largest coordinate is about 1."""
        largest = np.abs(self.points.rounded).max()
        if self.points.given is None or 1e-100 < largest < 1e100:
            return int(np.frexp(largest)[1])
        entries = itertools.chain.from_iterable(self.points.given)
        return max((numbers.exponent(x) for x in entries if x), default=0)

    def in_scale(self, points: Points) -> Floats:
        """Points over that power. One that is too far to tell the items apart is moved nearer."""
        if points.given is None or abs(self.exponent) < 400:
            floats = from_unit(points.rounded, -self.exponent)
        else:
            unit = Fraction(2) ** self.exponent
            moved = [tuple(x / unit for x in point) for point in points.given]
            floats = from_exact(moved, self.dim).rounded
        return floats.clip(-1e100, 1e100)

    @cached_property
    def scaled(self) -> Floats:
        return self.in_scale(self.points)

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self.scaled[self.distinct])

    def nearest(self, scaled: Floats, k: int, ordered: bool) -> tuple[Ints, Bools, Floats]:
        """The top k at each point, whether floats are sure of it, and a radius that holds them."""
        distances, places = self._tree.query(scaled, min(k + 1, len(self.distinct)))
        distances, places = (x.reshape(len(scaled), -1) for x in (distances, places))
        sizes = np.abs(scaled).sum(axis=1) + distances[:, -1]
        error = 8 * (self.dim + 2) * 2.0**-53 * sizes + UNDERFLOW
        gaps = np.diff(distances, axis=1)[:, 0 if ordered else k - 1 :]
        tops = self.distinct[places[:, :k]]
        is_sure = (gaps > 2 * error[:, None]).all(axis=1)
        return tops if ordered else np.sort(tops), is_sure, distances[:, -1] + 4 * error

    def within(self, scaled: Floats, radius: float) -> list[int]:
        return list(self.distinct[self._tree.query_ball_point(scaled, radius)].tolist())

    def tops_at(self, points: Points, k: int, ordered: bool) -> tuple[Ints, Bools]:
        """Exactly, the top k at each point, and whether a tie leaves it open."""
        scaled = self.in_scale(points)
        is_tied = np.zeros(len(scaled), dtype=bool)
        if not len(scaled):
            return np.empty((0, k), dtype=np.int64), is_tied
        tops, is_sure, radii = self.nearest(scaled, k, ordered)
        for index in np.flatnonzero(~is_sure).tolist():
            near = self.within(scaled[index], radii[index])
            squares, ranking = self.ranked(points.exact(index), near)
            tops[index] = ranking[:k] if ordered else sorted(ranking[:k])
            deciding = squares[0 if ordered else k - 1 : k + 1]
            is_tied[index] = any(a == b for a, b in itertools.pairwise(deciding))
        return tops, is_tied

    def ranked(self, point: RealPoint, items: Iterable[int]) -> tuple[list[Any], list[int]]:
        """Squared distances and items, nearest first.

        Ties are broken as at point + (ε, ε², ...), so the order is that of an open set.
        """
        places = ((self.points.exact(item), item) for item in items)
        keys = sorted((squared_distance(point, p), [-x for x in p], item) for p, item in places)
        return [key[0] for key in keys], [key[2] for key in keys]


def _unwrapped(items: Any, names: Any) -> tuple[Any, Any]:
    """The exact positions in what holds items, and its own names unless others are given."""
    own = None
    if isinstance(items, Arrangement):
        if items._catalogue is None:
            raise InputError("this arrangement has rows but no items, so it has no top regions")
        items, own = items._catalogue.points or np.empty((0, items.dim)), items.names
    elif hasattr(items, "exact_points"):  # from read_items
        items, own = items._points, items.names
    elif hasattr(items, "columns") and hasattr(items, "index"):  # a pandas frame
        own = items.index
    return items, own if names is None else names


def _read(items: Any) -> Points:
    """An array that floats hold exactly is never turned into Fractions."""
    if type(items) is np.ndarray and items.ndim == 2 and items.size:
        is_whole = items.dtype.kind in "iu" and max(int(items.max()), -int(items.min())) < 2**53
        if is_whole or (items.dtype in (np.float32, np.float64) and np.isfinite(items).all()):
            return Points(np.array(items, dtype=np.float64, order="C"), None, False)
    return from_exact(*numbers.real_matrix(items, "items"))
