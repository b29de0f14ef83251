from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import arrangements as ar
from tests.combinatorics import plain

t = sympy.Symbol("t")


@given(plain.small_arrangements(least_dim=2, least_rows=1), st.integers(0, 6))
def test_deletion_and_restriction(arr, row):
    deleted, restricted = arr.delete(row % len(arr)), arr.restrict(row % len(arr))
    difference = deleted.characteristic_polynomial() - restricted.characteristic_polynomial()
    assert difference == arr.characteristic_polynomial()


def test_restriction_keeps_sides_and_order():
    arr = ar.Arrangement([[1, 2, 3], [2, -3, 0], [-4, 6, 0], [0, "1/2", -1]], [1, 5, 0, 2])
    for x, z in np.random.default_rng(0).integers(-5, 5, size=(30, 2)).tolist():
        on_the_plane = [x, Fraction(2 * x - 5, 3), z]
        assert (arr.restrict(1).signs([x, z]) == arr.signs(on_the_plane)[[0, 3]]).all()
    assert arr.restrict(-3) == arr.restrict(1)


def test_deletion_keeps_the_items():
    arr = ar.Arrangement.from_items([[0], [1], [2], [3]], names=list("abcd")).delete(2)
    assert arr.pairs.tolist() == [[0, 1], [0, 2], [1, 3], [2, 3]]  # (1, 2) repeats (0, 3)
    assert arr.names == ("a", "b", "c", "d")


@given(plain.small_arrangements())
def test_cone(arr):
    cone, point = arr.cone(), [1, -1, 0, 2][: arr.dim]
    assert cone.characteristic_polynomial() == arr.characteristic_polynomial() * (t - 1)
    assert cone.is_central
    assert cone.signs([*point, 1]).tolist() == [*arr.signs(point), 1]


@given(plain.small_arrangements(least_rows=1))
def test_essentialize(arr):
    essential = arr.essentialize()
    assert (essential.dim, essential.rank, len(essential)) == (arr.rank, arr.rank, len(arr))
    assert essential.face_counts() == arr.face_counts()[arr.dim - arr.rank :]
    assert np.array_equal(essential.faces(1), arr.faces(1 + arr.dim - arr.rank))


def test_no_result_has_dimension_zero():
    with pytest.raises(ar.InputError, match="dim >= 1"):
        ar.Arrangement([[1]]).restrict(0)
    with pytest.raises(ar.InputError, match="no rows"):
        ar.Arrangement(np.empty((0, 2))).essentialize()


@pytest.mark.parametrize("method", ["delete", "restrict"])
@pytest.mark.parametrize("row", [3, -4, 0.5, [0]])
def test_a_row_that_is_not_there_is_refused(method, row):
    with pytest.raises(ar.InputError, match=r"^i "):
        getattr(ar.families.braid(3), method)(row)
