"""Hopeless work is refused before it is paid for, and nothing else is."""

import math
import tracemalloc

import numpy as np
import pytest

import arrangements as ar
from arrangements._geometry.enumeration import jobs, size_estimate
from tests.known import gaussian


def scattered(count, dim):
    return np.random.default_rng(0).normal(size=(count, dim))


@pytest.fixture
def _no_listing(monkeypatch):
    monkeypatch.setattr(jobs, "nodes", lambda *_: pytest.fail("the listing began"))


@pytest.mark.usefixtures("_no_listing")
@pytest.mark.parametrize(
    ("count", "dim", "window"),
    [
        (300, 2, None),
        (300, 2, ar.Ball(3)),
        (300, 2, ar.Box(-2, 2)),
        (300, 2, ar.Polytope([[1, 0]], [1])),
        (13, 100, None),  # 13! rankings, though the bisectors have few flats and low rank
        (40, 30, ar.Ball(9)),
    ],
)
def test_too_many_rankings_are_refused_before_the_listing(count, dim, window):
    with pytest.raises(ar.TooManyCellsError, match="by a sample"):
        ar.Arrangement.from_items(scattered(count, dim)).cells(window)


@pytest.mark.usefixtures("_no_listing")
def test_too_many_cells_about_one_point_are_refused_before_the_listing():
    with pytest.raises(ar.TooManyCellsError, match="by a sample"):
        ar.Arrangement(scattered(200, 6)).cells()


def test_a_refused_listing_forms_few_bisectors():
    items = scattered(300, 20)
    tracemalloc.start()
    with pytest.raises(ar.TooManyCellsError):
        ar.Arrangement.from_items(items).cells()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15e6  # all the rows take 50 MB


@pytest.mark.parametrize(("count", "dim", "most"), [(1000, 100, "771"), (3163, 1, "3,162")])
def test_too_many_bisectors_are_refused(count, dim, most):
    with pytest.raises(ar.LimitError, match=f"past the limit of {most} "):
        ar.Arrangement.from_items(scattered(count, dim))
    assert len(ar.Arrangement.from_items(scattered(count, dim), [(0, count - 1)])) == 1


def grid(side):
    return ar.Arrangement.from_items([[i, j] for i in range(side) for j in range(side)])


@pytest.mark.parametrize(
    ("arr", "window", "cells"),
    [
        (gaussian(600, 2), None, 1 + 600 + math.comb(600, 2)),
        (gaussian(300, 2) + gaussian(300, 2), None, 1 + 300 + math.comb(300, 2)),
        (ar.Arrangement(np.eye(20)), ar.Ball(), 2**20),
        (ar.families.braid(9), None, math.factorial(9)),
        (ar.families.shi(7), None, 8**6),
        (grid(7), ar.Box(0, 6), None),
        (gaussian(150, 3), ar.Ball(), None),
    ],
)
def test_the_sample_admits_the_true_count_and_refuses_a_third_of_it(arr, window, cells):
    cells = cells or arr.count_cells(window)
    assert size_estimate.checked_limit(arr, window, cells) == cells
    with pytest.raises(ar.TooManyCellsError):
        size_estimate.checked_limit(arr, window, cells // 3)


@pytest.mark.parametrize("call", [lambda arr: arr.intersection_poset(), lambda arr: arr.faces(2)])
def test_too_many_flats_or_faces_are_refused_from_a_few_rows(call):
    arr = ar.Arrangement.from_items(scattered(300, 2))
    with pytest.raises(ar.LimitError, match="limited to"):
        call(arr)
    assert "_hyperplanes" not in vars(arr)
