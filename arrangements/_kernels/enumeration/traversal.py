"""What the two engines that list cells share: a depth-first walk that can stop and resume.

Both split a piece by the first row, in a fixed order, that crosses it inside the window, and visit
the + half first. So both write one tree, in preorder: a row for each split, CELL for each leaf.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arrangements._arrays import Ints, Signs
from arrangements._kernels.compiler import inline
from arrangements._kernels.lp.ball_intersection import UNSURE

CELL = -1
# Why a walk returned: it is over, has done its share, needs more room, or needs an exact ruling
# on whether its trail meets the ball. It is then resumed with that ruling filled in.
FINISHED, PAUSED, CRAMPED, ASKING = range(4)
# The counters: frames on the stack, half-spaces on the trail, and nodes and cells written.
DEPTH, LENGTH, NODES, CELLS = range(4)


class Walk(NamedTuple):
    order: Ints  # the rows still to be tried at the root
    trail: Ints  # the window's half-spaces, then those of the splits above the current piece
    signs: Signs  # (m,): the side of each row that no longer crosses the current piece
    rulings: Ints  # (2,): whether each half of the split in question meets the ball
    counters: Ints
    tree: NDArray[np.int32]  # output
    cell_signs: Signs  # output, (cells, m), or (0, m) if they are not wanted


@inline
def has_room(walk: Walk) -> bool:
    """Whether a split and two cells can be written."""
    signs_fit = len(walk.cell_signs) == 0 or walk.counters[CELLS] + 2 <= len(walk.cell_signs)
    return signs_fit and walk.counters[NODES] + 3 <= len(walk.tree)


@inline
def write_split(walk: Walk, row: int) -> None:
    walk.tree[walk.counters[NODES]] = row
    walk.counters[NODES] += 1


@inline
def write_cell(walk: Walk) -> None:
    write_split(walk, CELL)
    if len(walk.cell_signs):
        for row in range(len(walk.signs)):
            walk.cell_signs[walk.counters[CELLS], row] = walk.signs[row]
    walk.counters[CELLS] += 1


@inline
def forget_rulings(walk: Walk) -> None:
    walk.rulings[0] = walk.rulings[1] = UNSURE
