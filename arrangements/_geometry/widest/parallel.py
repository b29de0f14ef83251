"""The search for the widest cell, as several smaller searches that workers can share.

What a search drops depends on the longest chord that it knows, so the order of work affects which
cell is found. To make that the same for any number of workers, the searches go in rounds. Each does
a fixed amount of work from the chord known when the round began, and the number of searches depends
only on the work done so far.
"""

from __future__ import annotations

import copy

from arrangements._geometry.widest.branch_and_bound import BranchAndBound
from arrangements._kernels.widest.incumbent import Incumbent
from arrangements._parallel import Workers

_FEWEST, _MOST = 4, 64  # searches in a round
_JOBS_PER_SEARCH = 30  # so that a round is a small part of the search so far


class ParallelSearch:
    """Stands in for the one search that it starts from, whose chord it keeps up to date."""

    def __init__(self, first: BranchAndBound, pool: Workers) -> None:
        self.incumbent, self.pieces, self._pool = first.incumbent, 0, pool
        self._root, self._searches, self._jobs = first, [first], 0

    @property
    def finished(self) -> bool:
        return not self._searches

    @property
    def bound(self) -> float:
        """No cell is wider than this, once the search is finished."""
        return self._root.bound

    @property
    def share(self) -> float:
        return 1 - sum(search.share_left for search in self._searches)

    def advance(self) -> None:
        """Do one round."""
        before = sum(search.pieces for search in self._searches)
        jobs = [(search, copy.deepcopy(self.incumbent)) for search in self._searches]
        done = []
        for search, incumbent in self._pool.each(_advance, jobs):
            if incumbent.length[0] > self.incumbent.length[0]:
                self.incumbent.ends[:], self.incumbent.length[:] = incumbent.ends, incumbent.length
            self._root.unsettled = max(self._root.unsettled, search.unsettled)
            search.problem = self._root.problem  # an executor sends back a copy
            done.append(search)
        self.pieces += sum(search.pieces for search in done) - before
        self._jobs += len(done)
        going = [search for search in done if not search.finished]
        wanted = min(max(self._jobs // _JOBS_PER_SEARCH, _FEWEST), _MOST)
        while going and len(going) < wanted:
            if (part := max(going, key=lambda search: search.share_left).divided()) is None:
                break
            going.append(part)
        self._searches = going


def _advance(job: tuple[BranchAndBound, Incumbent]) -> tuple[BranchAndBound, Incumbent]:
    search, incumbent = copy.copy(job[0]), job[1]
    search.incumbent = incumbent
    search.advance()
    return search, incumbent
