import itertools
from fractions import Fraction

import numpy as np
import pytest

import arrangements as ar
from arrangements._learning.search.catalogue import ScaledCatalogue
from tests.search.people import lattice, squared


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


@pytest.mark.parametrize("kind", [float, Fraction])
def test_positions_are_numbered_as_they_first_appear(kind):
    items = np.array([[kind(x)] for x in (5, 5, 0.0, 7, -0.0, 5)])
    assert ScaledCatalogue(items).position_ids.tolist() == [0, 0, 1, 2, 1, 0]
