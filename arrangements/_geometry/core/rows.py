"""An arrangement as a list of rows: making one, taking it apart, and the side of a point."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from arrangements._arrays import Floats, Ints, Signs, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import Integer, Real, RealPoint
from arrangements._exact.results import published
from arrangements._exact.rows import (
    Hyperplanes,
    Row,
    bisector,
    distinct,
    dot,
    homogeneous,
    row_of,
    unit_rows,
)
from arrangements._exact.signs import from_exact, read_points, signs_at
from arrangements._geometry.core.catalogue import Catalogue as Catalogue
from arrangements._geometry.core.catalogue import all_pairs, read_names, read_pairs
from arrangements._geometry.core.windows import Ball, ball_around
from arrangements._text import counted
from arrangements.errors import InputError

if TYPE_CHECKING:
    from arrangements._exact.algebraic.fields import NumberField


class OrderedRows:
    """The part of `Arrangement` that needs no cell."""

    _dim: int
    _formed: tuple[tuple[Row, ...], tuple[Integer, ...]] | None = None  # items' rows wait for a use
    _catalogue: Catalogue | None
    _pairs: Ints | None

    def __init__(self, normals: Any, offsets: Any = None) -> None:
        directions, dim = numbers.real_matrix(normals, "normals")
        if offsets is None or numbers.as_objects(offsets, "offsets").ndim == 0:
            level = numbers.real(0 if offsets is None else offsets, "offsets")
            levels = (level,) * len(directions)
        else:
            levels = numbers.real_vector(offsets, "offsets")
        if len(levels) != len(directions):
            raise InputError(
                f"normals has {len(directions)} rows, but offsets has {len(levels)} entries"
            )
        for index, direction in enumerate(directions):
            if not any(direction):
                raise InputError(f"row {index} has a zero normal, so it is no hyperplane")
        rows = numbers.in_one_field([(*a, b) for a, b in zip(directions, levels)], "the rows")
        self._fill(dim, (row_of(row[:-1], row[-1]) for row in rows))

    def _fill(
        self,
        dim: int,
        rows: Iterable[tuple[Row, Integer]],
        catalogue: Catalogue | None = None,
        pairs: Ints | None = None,
    ) -> None:
        self._dim, self._catalogue, self._pairs = dim, catalogue, pairs
        self._formed = _unzipped(rows)

    @classmethod
    def _of(
        cls,
        dim: int,
        rows: Iterable[tuple[Row, Integer]],
        catalogue: Catalogue | None = None,
        pairs: Ints | None = None,
    ) -> Self:
        """An arrangement of rows that are known to be sound, each with its denominator."""
        arrangement = cls.__new__(cls)
        arrangement._fill(dim, rows, catalogue, pairs)
        return arrangement

    @classmethod
    def _of_items(cls, dim: int, catalogue: Catalogue, pairs: Ints) -> Self:
        """The bisectors of items that are apart. Work that is refused never pays to form them."""
        arrangement = cls.__new__(cls)
        arrangement._dim, arrangement._catalogue, arrangement._pairs = dim, catalogue, pairs
        return arrangement

    @classmethod
    def from_pairs(cls, p: Any, q: Any) -> Self:
        """The bisectors of `p[i]` and `q[i]`, formed exactly. The + side is closer to `p[i]`.

        >>> arr = ar.Arrangement.from_pairs([[0, 0]], [[2, 0]])
        >>> arr.signs([[0.5, 7], [1, 7], [1.5, 7]]).ravel()
        array([ 1,  0, -1], dtype=int8)
        """
        (near, dim), (far, other_dim) = numbers.real_matrix(p, "p"), numbers.real_matrix(q, "q")
        if (len(near), dim) != (len(far), other_dim):
            raise InputError(f"p has shape {len(near), dim}, but q has shape {len(far), other_dim}")
        for index, (first, second) in enumerate(zip(near, far)):
            if first == second:
                raise InputError(f"row {index} has p equal to q, so it has no bisector")
        lifted = list(map(homogeneous, numbers.in_one_field(near + far, "p and q")))
        return cls._of(dim, map(bisector, lifted[: len(near)], lifted[len(near) :]))

    @classmethod
    def from_items(cls, items: Any, pairs: Any = None, *, names: Any = None) -> Self:
        """The bisectors of pairs of items, by default of all i < j in `np.triu_indices` order.

        A pair of items at one position has no bisector, and is left out with a warning. With all
        pairs, each cell is one ranking of the items by distance. A pandas index gives the names.
        All pairs may be 5 million at most, with 30 million coefficients: past that, `LimitError`.

        >>> arr = ar.Arrangement.from_items([[0, 0], [4, 0], [0, 2]], names=["a", "b", "c"])
        >>> arr.pairs.tolist(), arr.count_cells()
        ([[0, 1], [0, 2], [1, 2]], 6)
        """
        points, dim = numbers.real_matrix(items, "items")
        if names is None and hasattr(items, "columns") and hasattr(items, "index"):
            names = items.index  # of a pandas frame
        catalogue = Catalogue(tuple(points), read_names(names, len(points)))
        wanted = all_pairs(len(points), dim) if pairs is None else read_pairs(pairs, len(points))
        return cls._of_items(dim, catalogue, catalogue.those_apart(wanted))

    @property
    def dim(self) -> int:
        """The dimension of the space.

        >>> ar.Arrangement([[1, 0, 0]]).dim
        3
        """
        return self._dim

    @property
    def exact_rows(self) -> tuple[tuple[Any, ...], ...]:
        """The rows (a1, ..., an, b) of a·x = b, at the scale given.

        They are Fractions if all are rational, and otherwise SymPy numbers.

        >>> ar.Arrangement([["0.1", 2]], ["1/3"]).exact_rows
        ((Fraction(1, 10), Fraction(2, 1), Fraction(1, 3)),)
        >>> ar.Arrangement([[1, "2/sqrt(2)"]]).exact_rows
        ((1, sqrt(2), 0),)
        """
        return self._exact_rows if self._field is None else self._in_sympy

    @property
    def normals(self) -> Floats:
        """The unit normals, (m, n). They are rounded: rebuilding from them loses exactness.

        >>> ar.Arrangement([[3, 4]], [10]).normals
        array([[0.6, 0.8]])
        """
        return read_only(self._unit[:, 1:].copy())

    @property
    def offsets(self) -> Floats:
        """The offsets that go with `normals`, (m,).

        >>> ar.Arrangement([[3, 4]], [10]).offsets
        array([2.])
        """
        return read_only(0.0 - self._unit[:, 0])

    @property
    def items(self) -> Floats | None:
        """The items' positions in floats, (k, n), or None without items.

        >>> ar.Arrangement.from_items([["1/2"], [2]]).items
        array([[0.5],
               [2. ]])
        """
        return None if self._catalogue is None else self._rounded_items

    @property
    def names(self) -> tuple[str, ...] | None:
        """The items' names, or None if none were given.

        >>> ar.Arrangement.from_items([[0], [1]], names=["tea", "coffee"]).names
        ('tea', 'coffee')
        """
        return None if self._catalogue is None else self._catalogue.names

    @property
    def pairs(self) -> Ints | None:
        """The two items of each row, (m, 2), or None without items.

        >>> ar.Arrangement.from_items([[0], [1], [3]], [(2, 0)]).pairs
        array([[2, 0]])
        """
        return None if self._pairs is None else read_only(self._pairs.view())

    @property
    def default_window(self) -> Ball:
        """The unit ball, or with items a ball about their mean that holds them all.

        >>> ar.Arrangement.from_items([[0, 0], [2, 2]]).default_window
        Ball(radius=1.5, center=[1, 1])
        """
        if self._catalogue is None or not self._catalogue.points:
            return Ball()
        return ball_around(self._catalogue.points)

    def signs(self, x: Any) -> Signs:
        """The exact side of every row at a point, (m,), or at each of k points, (k, m).

        A sign is +1 where normal·x > offset, -1 on the other side and 0 on the hyperplane.

        >>> ar.Arrangement([[1, 0], [0, 1], [1, 1]], [0, 0, "0.3"]).signs(["0.1", "0.2"])
        array([1, 1, 0], dtype=int8)
        """
        return self._signs(x, "x")

    def hamming(self, x: Any, y: Any) -> float | Floats:
        """The share of rows that answer differently at x and at y, from 0 to 1.

        This is d_H of Massimino and Davenport (2018): a row that passes through just one of the
        points counts a half. Either argument may be a table of points.

        >>> ar.Arrangement([[1]] * 4, [1, 2, 3, 4]).hamming([0], [1.5])
        0.25
        """
        first, second = self._signs(x, "x"), self._signs(y, "y")
        if first.ndim == second.ndim == 2 and len({len(first), len(second)} - {1}) > 1:
            raise InputError(f"x has {len(first)} points, but y has {len(second)}")
        share = np.abs(first - second).sum(axis=-1) / (2 * max(len(self), 1))
        return float(share) if share.ndim == 0 else read_only(share)

    def crossings(self, x: Any, y: Any) -> list[tuple[Any, tuple[int, ...]]]:
        """The rows that the segment from x to y crosses, in order, as a list of (t, rows).

        The rows all pass through x + t·(y - x), with 0 < t < 1. One that holds x or y is not
        crossed. t is a Fraction, or a SymPy number if the rows or the points are irrational.

        >>> ar.Arrangement([[1, 0], [0, 1], [1, 1]], [1, 1, 3]).crossings([0, 0], [2, 2])
        [(Fraction(1, 2), (0, 1)), (Fraction(3, 4), (2,))]
        """
        ends = numbers.real_point(x, self._dim, "x"), numbers.real_point(y, self._dim, "y")
        before, after = signs_at(self._rows, self._unit, from_exact(ends, self._dim))
        start, end = map(homogeneous, ends)
        found: dict[Real, list[int]] = {}
        for row in np.flatnonzero(before * after < 0).tolist():
            first, last = dot(self._rows[row], start) * end[0], dot(self._rows[row], end) * start[0]
            found.setdefault(numbers.ratio(first, first - last), []).append(row)
        field = self._field or numbers.field_of(ends)
        return [(published(t, field), tuple(found[t])) for t in sorted(found)]

    def _signs(self, x: Any, name: str) -> Signs:
        points = read_points(x, self._dim, name)
        signs = signs_at(self._rows, self._unit, points)
        return read_only(signs[0] if points.single else signs)

    def _ranking(self, signs: Signs) -> Ints | None:
        """The items, nearest first, if the signs compare every two positions."""
        if self._catalogue is None or self._pairs is None:
            return None
        position_ids = self._catalogue.position_ids
        count = int(position_ids.max(initial=-1)) + 1
        if np.count_nonzero(signs) < count * (count - 1) // 2:
            return None
        beaten = np.zeros((count, count), dtype=bool)
        first, second = position_ids[self._pairs].T
        beaten[second[signs > 0], first[signs > 0]] = True
        beaten[first[signs < 0], second[signs < 0]] = True
        if beaten.sum() < count * (count - 1) // 2:
            return None
        return read_only(np.argsort(beaten.sum(axis=1)[position_ids], kind="stable"))

    def __len__(self) -> int:
        return len(self._rows if self._pairs is None else self._pairs)

    def __getitem__(self, selection: Any) -> Self:
        """The rows picked by a slice, a list of indices or a mask, still exact."""
        if not isinstance(selection, slice) and np.ndim(selection) == 0:
            raise TypeError(
                f"an arrangement takes a slice, indices or a mask: write arr[[{selection!r}]] for "
                "one row, or read arr.exact_rows"
            )
        if not isinstance(selection, slice):
            selection = np.asarray(selection) if len(selection) else slice(0)
        try:
            picked = np.arange(len(self))[selection]
        except IndexError as error:
            raise _RowIndexError(f"cannot pick those of the {len(self)} rows: {error}") from None
        if picked.ndim != 1:
            raise InputError(f"indices must be one list, not of shape {picked.shape}")
        pairs = None if self._pairs is None else self._pairs[picked]
        return self._of(self._dim, self._picked(picked), self._catalogue, pairs)

    def _picked(self, indices: Ints) -> Iterator[tuple[Row, Integer]]:
        """Some rows with their denominators, without forming the others."""
        if self._formed is not None:
            rows, denominators = self._formed
            return ((rows[index], denominators[index]) for index in indices.tolist())
        assert self._catalogue is not None
        assert self._pairs is not None
        return self._catalogue.bisectors(self._pairs[indices])

    def __add__(self, other: Self) -> Self:
        """The rows of both, in order. Items are kept if both have the same."""
        if not isinstance(other, OrderedRows):
            return NotImplemented
        if other._dim != self._dim:
            raise InputError(f"cannot add arrangements of dimensions {self._dim} and {other._dim}")
        numbers.field_of(self._rows + other._rows, "the rows")  # or they are refused now
        rows = zip(self._rows + other._rows, self._denominators + other._denominators)
        if self._pairs is None or other._pairs is None or self._catalogue != other._catalogue:
            return self._of(self._dim, rows)
        return self._of(self._dim, rows, self._catalogue, np.vstack([self._pairs, other._pairs]))

    def __eq__(self, other: object) -> bool:
        """Whether the exact rows, in order, and the items are the same."""
        if not isinstance(other, OrderedRows):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[Any, ...]:
        pairs = None if self._pairs is None else self._pairs.tobytes()
        return self._dim, self._exact_rows, self._catalogue, pairs

    def __reduce__(self) -> tuple[Any, ...]:
        rows = list(zip(self._rows, self._denominators))
        return self._of, (self._dim, rows, self._catalogue, self._pairs)

    def __repr__(self) -> str:
        text = f"{counted(len(self), 'row')} in {counted(self._dim, 'dimension')}"
        if self._catalogue is not None:
            text += f", from {counted(len(self._catalogue.points), 'item')}"
        return f"<{type(self).__name__}: {text}>"

    @cached_property
    def _rows(self) -> tuple[Row, ...]:
        return self._all_formed()[0]

    @cached_property
    def _denominators(self) -> tuple[Integer, ...]:
        """A row over its denominator has the caller's scale."""
        return self._all_formed()[1]

    def _all_formed(self) -> tuple[tuple[Row, ...], tuple[Integer, ...]]:
        if self._formed is None:
            self._formed = _unzipped(self._picked(np.arange(len(self))))
        return self._formed

    @cached_property
    def _exact_rows(self) -> tuple[RealPoint, ...]:
        return tuple(
            tuple(numbers.ratio(entry, denominator) for entry in (*row[1:], -row[0]))
            for row, denominator in zip(self._rows, self._denominators)
        )

    @cached_property
    def _field(self) -> "NumberField | None":
        """One that holds every entry of `exact_rows`, or None if they are rational."""
        rows = (*self._rows, self._denominators)
        return None if numbers.is_rational(rows) else numbers.field_of(self._exact_rows)

    @cached_property
    def _in_sympy(self) -> tuple[tuple[Any, ...], ...]:
        return published(self._exact_rows, self._field)

    @cached_property
    def _unit(self) -> Floats:
        return unit_rows(self._rows, self._dim)

    @cached_property
    def _rounded_items(self) -> Floats:
        assert self._catalogue is not None
        return read_only(from_exact(self._catalogue.points, self._dim).rounded)

    @cached_property
    def _hyperplanes(self) -> Hyperplanes:
        return distinct(self._rows, self._dim, self._pairs)


class _RowIndexError(InputError, IndexError):
    """A row that is not there: a bad value, and what Python expects of a bad index."""


def _unzipped(rows: Iterable[tuple[Row, Integer]]) -> tuple[tuple[Row, ...], tuple[Integer, ...]]:
    scaled = list(rows)
    return tuple(row for row, _ in scaled), tuple(denominator for _, denominator in scaled)
