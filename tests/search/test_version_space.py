import itertools
from fractions import Fraction

import numpy as np
import pytest

import arrangements as ar
from arrangements._exact.rows import negated
from arrangements._geometry.core.feasibility import is_feasible
from arrangements._learning.inference.local_frame import LocalFrame
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements._learning.search.state import state_of
from arrangements._learning.search.version_space import UnboundedVersionSpace, VersionSpace
from tests.search.people import lattice, squared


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


@pytest.mark.parametrize("x", [[1, 1], ["1/3", "0." + "3" * 30], [10**400, 1]])
def test_items_are_ranked_exactly(x):
    point = tuple(map(Fraction, x))
    for items in lattice(5, 2), lattice(5, 2) * 0.1 + 0.8:
        expected = sorted(range(25), key=lambda k, items=items: squared(items[k], point))
        assert ScaledCatalogue(items).ranked(point, np.arange(25)).tolist() == expected


def test_items_that_floats_cannot_tell_apart_are_distinct():
    items = [[1], ["1." + "0" * 30 + "1"], [1], [2]]
    assert ScaledCatalogue(items).distinct().tolist() == [0, 1, 3]
    for order in itertools.permutations(range(2)):
        found = ar.rank_items(items[:2], lambda i, j, order=order: order[i] < order[j])
        assert tuple(found.order) == order
