"""Telling from samples that there are far more regions than a limit."""

import math
from collections.abc import Callable

import numpy as np

from arrangements._exact.frames import from_unit
from arrangements._exact.signs import Points
from arrangements._geometry.core.windows import Window, inside
from arrangements._geometry.regions.sites import Sites
from arrangements._geometry.regions.walls import keys_of

_SAMPLED_ITEMS = 16


def points_seldom_share(
    sites: Sites, k: int, window: Window | None, ordered: bool, limit: int
) -> bool:
    """However they are drawn, two points fall in the same one of r regions at least once in r."""
    count = len(sites.distinct)
    choices = math.perm(count, min(k, 30)) if ordered else math.comb(count, min(k, count - k, 30))
    if k == 1 or choices <= limit or abs(sites.exponent) > 900:
        return False
    rng, items = np.random.default_rng(0), sites.scaled[sites.distinct]
    enough = math.isqrt(80 * limit) + 2  # for 40 such pairs
    for size in min(enough, 500), enough:
        ends = items[rng.integers(count, size=(2, 2 * size))]
        points = ends[0] + rng.random((2 * size, 1)) * (ends[1] - ends[0])
        is_inside = inside(window, Points(from_unit(points, sites.exponent), None, False))
        if is_inside.sum() < size:
            return False
        tops = sites.nearest(points[is_inside][:size], k, ordered)[0]
        sharing = np.unique(keys_of(tops), return_counts=True)[1]
        if (sharing * (sharing - 1) // 2).sum() >= 16:
            return False
    return True


def items_own_too_many(
    items: list[int], owners: int, limit: int, count_owned: Callable[[int, int], int]
) -> bool:
    """Whether some of the items, drawn at random, own half as many regions again as they should.

    Each region has so many `owners`. `count_owned(item, most)` may stop once it reaches `most`.
    """
    if len(items) < 2 * _SAMPLED_ITEMS * owners:  # the sample would cost as much as the walk
        return False
    due, total = max(limit * owners / len(items), 1), 0
    most = math.ceil(3 * due)  # so that no few items can decide it
    sample = np.random.default_rng(0).choice(items, _SAMPLED_ITEMS, replace=False)
    for done, item in enumerate(sample.tolist(), 1):
        total += min(count_owned(item, most), most)
        if total >= 1.5 * _SAMPLED_ITEMS * due:
            return True
        if done >= 4 and total < done * due / 2:
            break
    return False
