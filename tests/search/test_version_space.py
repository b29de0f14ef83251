from fractions import Fraction

import numpy as np
import pytest

import arrangements as ar
from arrangements._exact.rows import negated
from arrangements._geometry.core.feasibility import is_feasible
from arrangements._learning.inference.local_frame import LocalFrame
from arrangements._learning.search.state import state_of
from arrangements._learning.search.version_space import UnboundedVersionSpace, VersionSpace


@pytest.mark.parametrize("window", [None, ar.Ball(3), ar.Box(-2, 3)])
def test_what_is_forced_agrees_with_the_exact_program(window):
    """Small whole numbers make many rows that only touch the cell."""
    rng, kind = np.random.default_rng(0), VersionSpace if window else UnboundedVersionSpace
    space = kind(window, LocalFrame((Fraction(0),) * 3, Fraction(4)), 0)
    for row in map(tuple, rng.integers(-2, 3, (120, 4)).tolist()):
        if any(row[1:]):
            assert space.forces(row) != is_feasible([*space.rows, negated(row)], 3, window)
            if len(space.rows) < 12 and is_feasible([*space.rows, row], 3, window):
                space.keep([*space.rows, row])


def test_the_proven_box_holds_every_vertex():
    search = ar.Search(ar.Box(-1, 1), dim=3, rng=0)
    for answer in [1, -1] * 10:
        search.tell(search.ask(), answer)
    center, halves = (np.array(part, dtype=float) for part in state_of(search).knowledge.box())
    assert (np.abs(search.cell.vertices - center) < halves).all()
    assert halves.max() < 0.2
