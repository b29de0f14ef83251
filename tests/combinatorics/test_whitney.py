import csv
import itertools
import math
import warnings

import numpy as np
import pytest
from hypothesis import given

import arrangements as ar
from arrangements._combinatorics import deletion_restriction
from arrangements._combinatorics.vectors import Vectors
from arrangements._kernels.arithmetic import modular
from tests.combinatorics import plain
from tests.known import DATA, arrangement_of, cases, from_rows, needs_data

PRIMES = modular.primes(3)[:, modular.PRIME].tolist()
near_misses_allowed = pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")


def generic(m, dim, seed=0):
    rng = np.random.default_rng(seed)
    return ar.Arrangement(rng.normal(size=(m, dim)), rng.normal(size=m))


@pytest.mark.parametrize("case", cases("published_counts"))
def test_published_counts(case):
    arr = arrangement_of(case)
    assert sum(arr.whitney_numbers()) == case["cells"]
    if "characteristic_polynomial" in case:
        assert arr.characteristic_polynomial().all_coeffs() == case["characteristic_polynomial"]
    if "face_counts" in case:
        assert list(arr.face_counts()) == case["face_counts"]
    if "bounded_after_essentialize" in case:
        assert arr.essentialize().count_bounded_cells() == case["bounded_after_essentialize"]


@near_misses_allowed
@pytest.mark.parametrize(
    "case",
    [case for case in cases("hard_geometry", having="expect") if not case.values[0]["window"]],
)
def test_hard_geometry(case):
    arr, expected = arrangement_of(case), case["expect"]
    assert sum(arr.whitney_numbers()) == expected["cells"]
    assert arr.count_bounded_cells() == expected["bounded_cells"]
    assert arr.face_counts()[-2:] == (expected["adjacent_pairs"], expected["cells"])


@needs_data
@pytest.mark.parametrize(
    ("file", "columns", "count", "cells"),
    [
        ("candy/candy-data.csv", ["sugarpercent", "pricepercent"], 85, 2_487_467),
        ("candy/candy-data.csv", ["sugarpercent", "pricepercent", "winpercent"], 12, 34_194),
        ("coffee/brews.csv", None, 27, 385_248),
    ],
)
def test_real_items(file, columns, count, cells):
    with open(DATA / file, encoding="utf-8") as stream:
        table = list(csv.DictReader(stream))[:count]
    items = [[row[name] for name in columns or list(row)[-3:]] for row in table]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # some sweets share a position
        assert sum(ar.Arrangement.from_items(items).whitney_numbers()) == cells


@given(plain.small_arrangements())
def test_polynomials_follow_whitneys_formula(arr):
    expected = plain.characteristic(arr)
    assert arr.characteristic_polynomial().all_coeffs() == expected
    assert arr.whitney_numbers() == tuple(map(abs, expected))
    assert arr.poincare_polynomial().eval(2) == sum(abs(c) * 2**k for k, c in enumerate(expected))


@near_misses_allowed
@given(plain.small_arrangements())
def test_a_change_of_coordinates_to_long_integers_changes_no_count(arr):
    rng = np.random.default_rng(len(arr))
    change = np.tril(rng.integers(1, 2**62, size=(arr.dim + 1,) * 2).T.astype(object) ** 2).T
    moved = from_rows(np.array(arr.exact_rows).reshape(-1, arr.dim + 1) @ change, arr.dim)
    assert moved.whitney_numbers() == arr.whitney_numbers()
    assert moved.face_counts() == arr.face_counts()


@given(plain.small_arrangements())
def test_eulers_relation(arr):
    assert sum((-1) ** k * count for k, count in enumerate(arr.face_counts())) == (-1) ** arr.dim


@pytest.mark.parametrize(("m", "dim"), [(9, 1), (60, 2), (40, 3), (18, 6), (14, 12), (30, 40)])
def test_general_position(m, dim):
    arr = generic(m, dim)
    assert arr.whitney_numbers() == tuple(math.comb(m, k) for k in range(dim + 1))
    assert arr.count_bounded_cells() == ar.theory.buck_bounded(m, dim)
    assert arr.is_generic
    assert arr.face_counts() == tuple(
        math.comb(m, dim - k) * ar.theory.buck(max(m - dim + k, 0), k) for k in range(dim + 1)
    )


def test_random_normals_through_one_point():
    arr = ar.Arrangement(np.random.default_rng(1).normal(size=(30, 4)))
    assert sum(arr.whitney_numbers()) == ar.theory.central_cells(30, 4)
    assert arr.face_counts()[:3] == (1, 2 * math.comb(30, 3), 2 * 28 * math.comb(30, 2))


@pytest.mark.parametrize(("k", "dim"), [(10, 2), (9, 3), (7, 5)])
def test_random_items(k, dim):
    arr = ar.Arrangement.from_items(np.random.default_rng(2).normal(size=(k, dim)))
    assert sum(arr.whitney_numbers()) == ar.theory.rankings(k, dim)


@near_misses_allowed
@pytest.mark.parametrize("miss", [PRIMES[0], PRIMES[1], math.prod(PRIMES)])
@pytest.mark.parametrize("extra", [0, 20])
def test_a_coincidence_modulo_the_primes_is_not_believed(miss, extra):
    others = generic(extra, 2)
    for row in ([1, 1, miss], [1, miss, 1], [1, miss, 0]):  # concurrent, parallel, equal
        arr = others + from_rows([[1, 0, 0], [0, 1, 7 * (row[1] > 1)], row], 2) + others
        assert arr.whitney_numbers() == (1, extra + 3, math.comb(extra + 3, 2))


@near_misses_allowed
def test_a_coincidence_modulo_the_prime_is_not_believed_in_a_central_arrangement():
    arr = ar.Arrangement([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, PRIMES[0]]])
    assert (arr.whitney_numbers(), arr.face_counts()) == ((1, 4, 6, 3), (1, 12, 24, 14))


def test_a_leading_entry_that_vanishes_modulo_the_prime():
    # Mixing sends the row (c, a, b) to c + a·x + b·x², and (0, 1, 0) tells what x is.
    probe = Vectors([(1, 0, 0), (0, 1, 0), (0, 0, 1)], np.full((3, 2), -1))
    root = deletion_restriction._root(*deletion_restriction._proof(probe, 0), 0, 0)
    node = int(root.lists[0, 1, 0])
    arr = from_rows([[0, 1, 1], [1, 1, 0], [1, 0, node], [1, 2, 5]], 2)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ar.NearDegenerateWarning)
        assert arr.whitney_numbers() == (1, 4, 6)


def test_products_are_counted_factor_by_factor():
    assert sum(ar.families.grid(200, 10).whitney_numbers()) == 21**10
    assert sum(ar.families.grid(200, 10).face_counts()) == 41**10


@given(plain.small_arrangements())
def test_rank_and_position(arr):
    distinct = arr[arr._hyperplanes.first]
    meeting = dict(plain.meeting_subsets(distinct))
    wanted = {
        frozenset(subset): size
        for size in range(arr.dim + 1)
        for subset in itertools.combinations(range(len(distinct)), size)
    }
    assert arr.is_generic == (meeting == wanted)
    assert arr.is_central == (frozenset(range(len(distinct))) in meeting)
    assert arr.rank == max(meeting.values())


def test_an_early_coincidence_settles_is_generic_without_the_count():
    assert not ar.Arrangement.from_items(np.random.default_rng(3).normal(size=(30, 8))).is_generic


@pytest.mark.parametrize("method", ["whitney_numbers", "face_counts"])
def test_progress_rises_to_one(method):
    shares = []
    getattr(generic(250, 3), method)(progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[1] < 0.9 < shares[-1] == 1


def test_a_hopeless_count_can_be_interrupted():
    calls = itertools.count()

    def interrupt(share):
        if next(calls) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        generic(300, 12).whitney_numbers(progress=interrupt)
