"""One search for the widest cell, as several descents that workers can share.

What a descent drops depends on the longest chord that it knows, so the order of work affects which
cell is found. To make that the same for any number of workers, the descents go in rounds. Each does
a fixed amount of work from the chord known when the round began, and the number of descents depends
only on the work done so far.
"""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING

from arrangements._geometry.widest.branch_and_bound import Descent
from arrangements._parallel import Crew

if TYPE_CHECKING:
    from arrangements._kernels.widest.incumbent import Longest

_FEWEST, _MOST = 4, 64  # descents in a round
_JOBS_PER_DESCENT = 30  # so that a round is a small part of the search so far


class Fleet:
    """Stands in for the one descent that it starts from, whose chord it keeps up to date."""

    def __init__(self, first: Descent, crew: Crew) -> None:
        self.longest, self.pieces, self._crew = first.longest, 0, crew
        self._root, self._descents, self._jobs = first, [first], 0

    @property
    def finished(self) -> bool:
        return not self._descents

    @property
    def bound(self) -> float:
        """No cell is wider than this, once the search is finished."""
        return self._root.bound

    @property
    def share(self) -> float:
        return 1 - sum(descent.share_left for descent in self._descents)

    def advance(self) -> None:
        """Do one round."""
        before = sum(descent.pieces for descent in self._descents)
        jobs = [(descent, copy.deepcopy(self.longest)) for descent in self._descents]
        done = []
        for descent, longest in self._crew.each(_advance, jobs):
            if longest.length[0] > self.longest.length[0]:
                self.longest.ends[:], self.longest.length[:] = longest.ends, longest.length
            self._root.unsettled = max(self._root.unsettled, descent.unsettled)
            descent.stage = self._root.stage  # an executor sends back a copy
            done.append(descent)
        self.pieces += sum(descent.pieces for descent in done) - before
        self._jobs += len(done)
        going = [descent for descent in done if not descent.finished]
        wanted = min(max(self._jobs // _JOBS_PER_DESCENT, _FEWEST), _MOST)
        while going and len(going) < wanted:
            if (part := max(going, key=lambda descent: descent.share_left).divided()) is None:
                break
            going.append(part)
        self._descents = going


def _advance(job: tuple[Descent, Longest]) -> tuple[Descent, Longest]:
    descent, longest = copy.copy(job[0]), job[1]
    descent.longest = longest
    descent.advance()
    return descent, longest
