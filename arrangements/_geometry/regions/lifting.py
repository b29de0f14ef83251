"""Rational items laid out for the kernels, which then form their bisectors themselves."""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, cast

import numpy as np

from arrangements._arrays import Floats, Ints, Reals
from arrangements._exact import numbers
from arrangements._exact.frames import Frame
from arrangements._exact.rows import Row
from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.core.predicate_data import predicate_data
from arrangements._geometry.core.windows import Window
from arrangements._geometry.regions.sites import Sites
from arrangements._kernels.arithmetic.modular import with_own_scratch
from arrangements._kernels.arithmetic.predicates import PredicateData
from arrangements._kernels.regions import bisectors

# Within these, no entry of a row leaves the range of floats, in the frame or in the measures.
MAX_BITS, MAX_EXPONENT = 340, 250


@dataclass(frozen=True)
class Lifting:
    lifts: bisectors.Lifts
    frame: Frame
    local: Floats  # the items in the frame, each coordinate rounded once

    def table(self, rows: Sequence[Row]) -> PredicateData:
        """Some rows for the predicates, with limbs and primes enough for any bisector."""
        width, count = len(rows[0]), len(rows)
        longest = (2 ** (32 * self.lifts.digits.shape[2] - 1),) * width
        pairs = np.full((count + width, 2), -1, dtype=np.int64)
        axes, stretch = list(range(width - 1)), [0] * (width - 1)
        known = predicate_data([*rows, *[longest] * width], pairs, self.frame, axes, stretch)
        limbs, signs = known.integers.limbs[:count], known.integers.signs[:count]
        return known._replace(
            halfspaces=known.halfspaces[: 2 * count],
            bits=known.bits[:count],
            pairs=pairs[:count],
            integers=known.integers._replace(limbs=limbs, signs=signs),
        )


def with_room(table: PredicateData, before: int, after: int) -> PredicateData:
    """A copy, scratch and all, with room for so many bisectors on either side of its rows."""
    integers = with_own_scratch(table.integers)
    limbs, signs = padded(integers.limbs, before, after), padded(integers.signs, before, after)
    return PredicateData(
        padded(table.halfspaces, 2 * before, 2 * after),
        padded(table.bits, before, after),
        padded(table.pairs, before, after),
        integers._replace(limbs=limbs, signs=signs),
        table.separations,
        table.near_degenerate.copy(),
        table.chosen.copy(),
        table.groups.copy(),
    )


def padded(array: Reals, before: int, after: int) -> Reals:
    result = np.zeros((before + len(array) + after, *array.shape[1:]), array.dtype)
    result[before : before + len(array)] = array
    return result


def lifting_of(sites: Sites) -> Lifting | None:
    """None unless the items are short enough rationals over one denominator."""
    whole = _whole_floats(sites.points.rounded) if sites.points.given is None else _whole(sites)
    if whole is None:
        return None
    numerators, denominator = whole
    # Floats are best at the origin, and neither it nor the unit should follow a few outliers.
    scaled = sites.scaled
    middle = int(np.abs(scaled - np.median(scaled, axis=0)).sum(axis=1).argmin())
    moved = numerators - numerators[middle]
    sample = moved[sites.distinct[:: len(sites.distinct) // 200 + 1]]
    lengths = sorted(np.abs(sample).max(axis=1).tolist())
    exponent = lengths[len(lengths) * 9 // 10].bit_length() - denominator.bit_length()
    if abs(exponent) > MAX_EXPONENT:
        return None
    if sites.points.given is None:
        local = sites.points.rounded - sites.points.rounded[middle]
    else:
        local = (moved / denominator).astype(np.float64)
    squares = [functools.reduce(np.add, (x * x).T) for x in (numerators, moved)]
    # Only differences count, so a constant may be added to keep every entry from being negative.
    pulls = (numerators.max() - numerators) * (2 * denominator)
    digits = _digits(np.column_stack([squares[0], pulls, squares[1]]))
    lifts = bisectors.Lifts(digits, 2.0**exponent, exponent * sites.dim / (sites.dim + 1))
    origin = tuple(Fraction(x, denominator) for x in numerators[middle])
    return Lifting(lifts, Frame(origin, exponent), np.ldexp(local, -exponent))


def _whole_floats(floats: Floats) -> tuple[Reals, int] | None:
    fractions, exponents = np.frexp(floats[floats != 0])
    mantissas = np.ldexp(fractions, 53).astype(np.int64)
    lowest_bits = exponents - 54 + np.frexp(mantissas & -mantissas)[1]
    shift = -int(lowest_bits.min(initial=0))
    if shift + exponents.max(initial=0) > MAX_BITS:
        return None
    entries = list(map(int, np.ldexp(floats, shift).ravel().tolist()))
    return np.array(entries, dtype=object).reshape(floats.shape), 1 << shift


def _whole(sites: Sites) -> tuple[Reals, int] | None:
    rows = [sites.lifted(item) for item in range(sites.count)]
    if not numbers.is_rational(rows):
        return None
    common = 1
    for denominator in {row[0] for row in rows}:
        if (common := math.lcm(common, denominator)).bit_length() > MAX_BITS:
            return None
    lifted = np.array(rows, dtype=object)
    numerators = lifted[:, 1:] * (common // lifted[:, :1])
    return (numerators, common) if np.abs(numerators).max().bit_length() <= MAX_BITS else None


def _digits(integers: Reals) -> Ints:
    entries = integers.ravel().tolist()
    size = 8 * (max(entries).bit_length() // 64 + 1)
    order: Any = itertools.repeat("little")
    raw = b"".join(map(int.to_bytes, entries, itertools.repeat(size), order))
    return np.frombuffer(raw, "<u4").reshape(*integers.shape, -1).astype(np.int64)


class BisectorSystem(HalfspaceSystem):
    """Many bisectors for the measures, of which only those that floats cannot serve become ints.

    The window's walls must span the space, since the cells have no hyperplane in common.
    """

    def __init__(self, sites: Sites, lifting: Lifting, pairs: Ints, window: Window) -> None:
        super().__init__((), sites.dim, window)
        self.frame = lifting.frame
        count, fixed, doubled = len(pairs), self.rows, self.doubled
        walls, axes, _ = self._spanning
        self.count, self.fixed = count, self.fixed + 2 * count
        self.rows = cast(tuple[Row, ...], _LazyRows(sites, pairs, fixed))
        self._spanning = [count + wall for wall in walls], axes, []
        self._table = with_room(lifting.table(fixed), count, 0)
        high, low = padded(doubled.high, 2 * count, 0), padded(doubled.low, 2 * count, 0)
        bisectors.lay_out(lifting.lifts, pairs, 2.0**-self.scale, self._table, high, low)
        self.doubled = doubled._replace(high=high, low=low)


class _LazyRows(Sequence[Row]):
    def __init__(self, sites: Sites, pairs: Ints, fixed: Sequence[Row]) -> None:
        self._sites, self._pairs, self._fixed = sites, pairs, fixed

    def __len__(self) -> int:
        return len(self._pairs) + len(self._fixed)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self[row] for row in range(len(self))[index])
        if index < len(self._pairs):
            return self._sites.row(*self._pairs[index].tolist())
        return self._fixed[index - len(self._pairs)]
