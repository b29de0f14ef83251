import math

import networkx as nx
import numpy as np
import pytest
import sympy
from hypothesis import given, settings

import arrangements as ar
from tests.combinatorics import plain

t = sympy.Symbol("t")


@given(plain.small_arrangements())
def test_intersection_poset_agrees_with_all_subsets(arr):
    meeting = dict(plain.meeting_subsets(arr))
    expected = {}
    for subset, codimension in meeting.items():
        flat = frozenset(i for i in range(len(arr)) if meeting.get(subset | {i}) == codimension)
        expected.setdefault(flat, {"dim": arr.dim - codimension, "mobius": 0})
        expected[flat]["mobius"] += (-1) ** len(subset)
    poset = arr.intersection_poset()
    assert dict(poset.nodes) == expected
    assert set(poset.edges) == {
        (a, b) for a in expected for b in expected if a < b and meeting[b] == meeting[a] + 1
    }


def test_flats_of_the_braid_arrangement_are_set_partitions():
    poset = ar.families.braid(6).intersection_poset()
    assert len(poset) == sympy.bell(6)
    assert poset.nodes[frozenset(range(15))] == {"dim": 1, "mobius": -math.factorial(5)}


def test_distances_in_the_braid_arrangement_count_inversions():
    arr = ar.families.braid(4)
    factorial = sympy.Poly((1 + t) * (1 + t + t**2) * (1 + t + t**2 + t**3))
    assert arr.distance_enumerator(arr.cell_at([3, 1, 4, 2])) == factorial
    assert (arr + arr).distance_enumerator([True] * 12) == factorial


@settings(max_examples=40)
@given(plain.small_arrangements())
def test_poset_of_regions_is_graded_by_distance(arr):
    cells = arr.cells()
    base = len(cells) // 2
    poset = arr.poset_of_regions(cells[base])
    distance = dict(poset.nodes(data="distance"))
    assert distance == nx.shortest_path_length(poset, base)
    assert poset.number_of_edges() == arr.face_counts()[-2]
    for near, far, wall in poset.edges(data="hyperplane"):
        assert distance[far] == distance[near] + 1
        assert cells.signs[base, wall] == cells.signs[near, wall] == -cells.signs[far, wall]
    assert arr.distance_enumerator(cells[base]).as_expr() == sum(t**d for d in distance.values())


@pytest.mark.parametrize("base", [[1, -1, 1], [1, 1], [1, None, 1], [1, 0, 1]])
def test_a_base_that_is_no_cell_is_refused(base):
    with pytest.raises(ar.InputError):
        ar.families.braid(3).distance_enumerator(base)


def test_posets_that_are_too_large_are_refused():
    arr = ar.families.coordinate(24)
    with pytest.raises(ar.LimitError, match="1,000,000 flats"):
        arr.intersection_poset()
    with pytest.raises(ar.LimitError, match="1,000,000 cells"):
        arr.poset_of_regions(np.ones(24, dtype=int))
