"""Items, their names, and the pairs of them that make rows."""

import itertools
import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from arrangements._arrays import Ints
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint
from arrangements._exact.rows import Row, bisector, homogeneous
from arrangements._text import counted
from arrangements.errors import InputError, LimitError, _warn

# Of all the bisectors of some items. At either limit, the exact rows take up to 2 GB.
MAX_PAIRS, MAX_COEFFICIENTS = 5_000_000, 30_000_000


@dataclass(frozen=True)
class Catalogue:
    """The items that rows were made from."""

    points: Sequence[RealPoint]
    names: tuple[str, ...] | None

    @cached_property
    def position_ids(self) -> Ints:
        """For each item, a number that it shares with just the items at its position.

        They count from 0, in the order in which the positions first appear.
        """
        seen: dict[Hashable, int] = {}
        return np.array([seen.setdefault(x, len(seen)) for x in self._keys()], dtype=np.int64)

    def _keys(self) -> Iterable[Hashable]:
        return map(homogeneous, self.points)  # which hash far more quickly than Fractions

    def bisectors(self, pairs: Ints) -> Iterator[tuple[Row, int]]:
        lifted = {item: homogeneous(self.points[item]) for item in np.unique(pairs).tolist()}
        return (bisector(lifted[i], lifted[j]) for i, j in zip(*pairs.T.tolist()))

    def are_apart(self, pairs: Ints) -> Any:
        return self.position_ids[pairs[:, 0]] != self.position_ids[pairs[:, 1]]

    def those_apart(self, pairs: Ints) -> Ints:
        """The pairs that have a bisector, with a warning of any others."""
        if not len(pairs) or (apart := self.are_apart(pairs)).all():
            return pairs
        lost, names = pairs[~apart], self.names
        examples = [
            " and ".join(repr(names[item]) if names else f"item {item}" for item in pair)
            for pair in itertools.islice(lost, 3)
        ]
        more = "; ..." if len(lost) > len(examples) else ""
        many = counted(len(lost), "pair")
        _warn(f"left out {many} of items at one position ({'; '.join(examples)}{more})")
        return pairs[apart]


def most_items(dim: int) -> int:
    """Whose bisectors may all be formed."""
    pairs = min(MAX_PAIRS, MAX_COEFFICIENTS // (dim + 1))
    return (1 + math.isqrt(1 + 8 * pairs)) // 2


def all_pairs(count: int, dim: int) -> Ints:
    if count > most_items(dim):
        raise LimitError(
            f"{count:,} items are past the limit of {most_items(dim):,} for forming all their "
            f"bisectors in {counted(dim, 'dimension')}; keep fewer items or coordinates, or in "
            "Python give Arrangement.from_items the pairs that you need"
        )
    return np.column_stack(np.triu_indices(count, 1)).astype(np.int64, copy=False)


def read_names(names: Any, count: int) -> tuple[str, ...] | None:
    if names is None:
        return None
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise InputError(f"names must be a list with a name for each item, not {names!r}")
    given = tuple(map(str, names))
    if len(given) != count:
        raise InputError(f"there are {count} items, but names has {len(given)} entries")
    return given


def read_pairs(pairs: Any, count: int) -> Ints:
    entries = numbers.as_objects(list(pairs) if hasattr(pairs, "__next__") else pairs, "pairs")
    if entries.size and (entries.ndim != 2 or entries.shape[1] != 2):
        raise InputError(f"pairs must have shape (rows, 2), not {entries.shape}")
    for row, pair in enumerate(entries.tolist()):
        first, second = (numbers.whole(item, f"an item in row {row} of pairs") for item in pair)
        if max(first, second) >= count:
            raise InputError(f"row {row} of pairs is {pair}, but there are only {count} items")
        if first == second:
            raise InputError(f"row {row} of pairs compares item {first} with itself")
    return entries.astype(np.int64).reshape(-1, 2)
