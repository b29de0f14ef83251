"""What is known of some regions: their top items and their walls."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Bools, Floats, Ints, Reals


class Regions(NamedTuple):
    """A wall is its nearer item, its farther one, and 1 if it repeats the hyperplane before it."""

    tops: Ints  # (regions, k)
    ends: Ints  # region i has walls[ends[i]:ends[i + 1]]
    walls: Ints  # (walls, 3): the facets inside the window
    bounded: Bools
    is_inner: Bools  # whether bisectors alone are known to bound it
    reaches: Floats  # a bound on the coordinates in the lifting's frame, or inf
    areas: Floats  # or NaN, where finding the walls did not give it

    @property
    def size(self) -> int:
        return len(self.tops)

    @property
    def owners(self) -> Ints:
        """The region of each wall."""
        return np.repeat(np.arange(self.size), np.diff(self.ends))

    def taken(self, which: Ints) -> "Regions":
        counts = self.ends[which + 1] - self.ends[which]
        ends = np.append(0, np.cumsum(counts))
        walls = np.arange(ends[-1]) + np.repeat(self.ends[which] - ends[:-1], counts)
        rest = self.bounded[which], self.is_inner[which], self.reaches[which], self.areas[which]
        return Regions(self.tops[which], ends, np.take(self.walls, walls, axis=0), *rest)

    def beyond(self, ordered: bool) -> Ints:
        """The top across each facet, where the two items of each of its walls change places."""
        (near, far, is_twin), tops = self.walls.T, self.tops
        if tops.shape[1] == 1:
            return far[:, None]
        before, facets = tops[self.owners], np.cumsum(1 - is_twin) - 1
        after = before[is_twin == 0]
        for old, new in (near, far), (far, near):
            walls, places = np.nonzero(before == old[:, None])
            after[facets[walls], places] = new[walls]
        return after if ordered else np.sort(after)


def joined(parts: Sequence[Regions]) -> Regions:
    counts = np.concatenate([np.diff(part.ends) for part in parts])
    tops, _, *rest = map(np.concatenate, zip(*parts))
    return Regions(tops, np.append(0, np.cumsum(counts)), *rest)


def keys_of(tops: Ints) -> Reals:
    """Each top as bytes, which sort as the rows do."""
    return np.ascontiguousarray(tops, dtype=">u4").view(f"V{4 * tops.shape[1]}").ravel()


def key_set(tops: Ints) -> set[bytes]:
    if tops.shape[1] == 1:  # the commonest case, in which repeats are quick to drop first
        items = np.sort(tops[:, 0])
        tops = items[np.diff(items, prepend=-1) > 0, None]
    return set(keys_of(tops).tolist())


def tops_of(keys: Sequence[bytes], k: int) -> Ints:
    return np.frombuffer(b"".join(keys), ">u4").reshape(-1, k).astype(np.int64)
