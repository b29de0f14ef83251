"""What the two searches for cheap cells share.

Each hyperplane faces the way that its answers favour. Its + side is free, its - side costs its
weight, and a cell costs the sum. A search goes depth first, and stops at each cell that costs less
than a cutoff. The caller may lower the cutoff before it resumes.
"""

from typing import NamedTuple

from arrangements._arrays import Ints, Signs

# Why a search returned. After MAYBE_FOUND the cell exists, but floats cannot tell whether it meets
# the ball.
FINISHED, PAUSED, OUT_OF_SPACE, FOUND, MAYBE_FOUND = range(5)


class SearchState(NamedTuple):
    order: Ints  # the hyperplanes
    weights: Ints  # (m,): from 0 to about the first cutoff
    constraints: Ints  # the window's half-spaces, then one for each branch taken
    fixed: int  # how many are the window's
    signs: Signs  # (m,): the sides of the cell just found
    counters: Ints  # each search has its own, all 0 at the start
