"""Finding every region, by stepping from each one across its walls."""

import time
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from arrangements._arrays import Ints
from arrangements._exact.linear import independent
from arrangements._exact.numbers import RealPoint
from arrangements._geometry.arrangement import window_as_cell
from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.core.near_degeneracy import report_near_miss
from arrangements._geometry.core.windows import Window, inside
from arrangements._geometry.regions.by_rows import MAX_DIM, RowSearch
from arrangements._geometry.regions.by_tree import TreeSearch
from arrangements._geometry.regions.lifting import Lifting
from arrangements._geometry.regions.sites import Sites
from arrangements._geometry.regions.size_estimate import items_own_too_many, points_seldom_share
from arrangements._geometry.regions.walls import Regions, joined, key_set, tops_of
from arrangements._parallel import SERIAL, Workers
from arrangements._progress import Report
from arrangements.errors import LimitError, TooManyCellsError

MAX_REGIONS, MAX_ENTRIES = 2_000_000, 50_000_000  # the second, of regions times k
MAX_ROWS = 2_000  # of one region, above MAX_DIM
_FEW_ITEMS = 200  # up to which one seed is enough
_JOB_SECONDS, _LARGEST_JOB = 0.05, 100_000  # the second, in regions times k


class Walk:
    def __init__(
        self, sites: Sites, lifting: Lifting | None, k: int, window: Window | None, ordered: bool
    ) -> None:
        self._sites, self._k, self._window, self._ordered = sites, k, window, ordered
        count = len(sites.distinct)
        rows = count - 1 if ordered else k * (count - k)
        if sites.dim > MAX_DIM and rows > MAX_ROWS:
            raise LimitError(
                f"above {MAX_DIM} dimensions a region is found among all its bisectors, and these "
                f"{rows:,} are past the limit of {MAX_ROWS:,}; keep fewer items or coordinates"
            )
        bare = HalfspaceSystem((), sites.dim, window)
        spanning = _spanning_items(sites, bare) if sites.dim <= MAX_DIM else []
        self._by_rows = RowSearch(sites, window, spanning, ordered)
        self._by_tree = None
        if lifting and rows:
            self._by_tree = TreeSearch(sites, lifting, bare, spanning, ordered)
        self._job_size, self._is_near_miss = 16, False

    def all_regions(self, most: int, workers: Workers, report: Report) -> Regions:
        """In the order of their tops."""
        limit = min(most, MAX_REGIONS, MAX_ENTRIES // self._k)
        refusal = TooManyCellsError(
            f"there are more than the limit of {limit:,} regions; take a smaller k or window, "
            "or fewer items"
        )
        if points_seldom_share(self._sites, self._k, self._window, self._ordered, limit):
            raise refusal
        parts, done, share, is_sampled = [], 0, 0.0, self._k == 1
        for part, known in self._explored(self._seeds(), workers):
            if known > limit:
                raise refusal
            if not is_sampled and known > max(limit // 100, 1000):
                is_sampled, owners = True, 1 if self._ordered else self._k
                if items_own_too_many(self._inside.tolist(), owners, limit, self._count_owned):
                    raise refusal
            parts.append(part)
            done += part.size
            report(share := max(share, done / known))
        if self._is_near_miss:
            report_near_miss()
        regions = joined(parts)
        return regions.taken(np.lexsort(regions.tops.T[::-1]))

    def _explored(
        self, seeds: Ints, workers: Workers, owner: int | None = None
    ) -> Iterator[tuple[Regions, int]]:
        """Regions that the seeds lead to, and how many are known by then.

        With an `owner`, the walk keeps to where that item is in the top, and first if ordered.
        """
        seen: set[bytes] = set()
        fresh = key_set(seeds)
        while fresh:
            seen |= fresh
            wave, fresh = tops_of(sorted(fresh), self._k), set()
            for part in self._found(wave, workers):
                tops = part.beyond(self._ordered)
                if owner is not None:
                    tops = tops[(tops[:, : 1 if self._ordered else None] == owner).any(axis=1)]
                fresh |= key_set(tops) - seen
                yield part, len(seen) + len(fresh)

    def _count_owned(self, item: int, most: int) -> int:
        sites, known = self._sites, 0
        radius = sites.nearest(sites.scaled[[item]], self._k, self._ordered)[2][0]
        seed = self._top_at(sites.points.exact(item), sites.within(sites.scaled[item], radius))
        for _, known in self._explored(seed, SERIAL, item):
            if known >= most:
                break
        return known

    def _found(self, tops: Ints, workers: Workers) -> Iterator[Regions]:
        """In short jobs, so that progress and Ctrl-C are seen."""
        left = [tops]
        if search := self._by_tree:
            tops, left = tops[np.argsort(search.places[tops[:, 0]], kind="stable")], []
            while len(tops):
                size, start = self._job_size, time.perf_counter()
                taken = min(len(tops), size * (workers.workers if size > 16 else 1))
                jobs, tops = np.array_split(tops[:taken], -(-taken // size)), tops[taken:]
                results = list(workers.each(search, jobs))
                pace = len(jobs[0]) / max(time.perf_counter() - start, 1e-6)
                largest = min(16 * size, _LARGEST_JOB // self._k)
                self._job_size = max(1, min(int(pace * _JOB_SECONDS), largest))
                for regions, undecided, is_near_miss in results:
                    self._is_near_miss |= is_near_miss
                    left.append(undecided)
                    yield regions
        for top in np.concatenate(left):
            regions, is_near_miss = self._by_rows(top)
            self._is_near_miss |= is_near_miss
            yield regions

    def _seeds(self) -> Ints:
        """Some regions to start from: those of the items in the window, or else any one."""
        sites, k, window = self._sites, self._k, self._window
        if k == 1 or len(sites.distinct) > _FEW_ITEMS:
            items = self._inside
            if len(items) and k == 1:
                return items[:, None]
            if len(items):
                some = sites.scaled[items[:: len(items) * k // 1_000_000 + 1]]
                tops, is_sure, _ = sites.nearest(some, k, self._ordered)
                if is_sure.any():
                    return tops[is_sure]
        point = window_as_cell(window, sites.dim).exact_point if window else sites.points.exact(0)
        return self._top_at(point, sites.distinct.tolist())

    def _top_at(self, point: RealPoint, items: list[int]) -> Ints:
        top = self._sites.ranked(point, items)[1][: self._k]
        return np.array([top if self._ordered else sorted(top)], dtype=np.int64)

    @cached_property
    def _inside(self) -> Ints:
        """The items in the window."""
        sites = self._sites
        return sites.distinct[inside(self._window, sites.points)[sites.distinct]]


def _spanning_items(sites: Sites, window: HalfspaceSystem) -> list[int]:
    """Items whose bisectors, with the walls, span all that any do. None, if the walls suffice."""
    walls = [row[1:] for row in window.rows[1:]]
    if window.box or len(independent(walls)[0]) == sites.dim:
        return []
    first, *others = sites.distinct.tolist()
    for count in 4 * sites.dim, len(others):  # as a rule the first few do
        chosen = independent(walls + [sites.row(first, i)[1:] for i in others[:count]])[0]
        if len(chosen) == sites.dim:
            break
    return [first, *(others[row - len(walls)] for row in chosen if row >= len(walls))]
