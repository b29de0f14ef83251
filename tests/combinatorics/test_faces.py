import numpy as np
import pytest
from hypothesis import given, settings

import arrangements as ar
from tests.combinatorics import plain


@settings(max_examples=50)
@given(plain.small_arrangements())
def test_faces_are_the_sign_vectors_that_can_hold(arr):
    by_dim = [[] for _ in range(arr.dim + 1)]
    for signs in plain.sign_vectors(arr):
        zeros = [row for row, sign in zip(arr.exact_rows, signs) if sign == 0]
        by_dim[arr.dim - plain.rank(zeros)].append(list(signs))
    assert [arr.faces(dim).tolist() for dim in range(arr.dim + 1)] == by_dim
    assert arr.face_counts() == tuple(map(len, by_dim))


def test_faces_of_the_braid_arrangement_are_ordered_partitions():
    faces = [ar.families.braid(5).faces(dim) for dim in range(6)]
    assert [len(np.unique(signs, axis=0)) for signs in faces] == [0, 1, 30, 150, 240, 120]
    assert all(signs.dtype == np.int8 and signs.shape[1] == 10 for signs in faces)
    assert not any(signs.flags.writeable for signs in faces)


@pytest.mark.parametrize("dim", [-1, 4, 1.5])
def test_a_dimension_that_no_face_has_is_refused(dim):
    with pytest.raises(ar.InputError, match="dim"):
        ar.families.braid(3).faces(dim)


def test_too_many_faces_are_refused():
    rng = np.random.default_rng(0)
    arr = ar.Arrangement(rng.normal(size=(400, 4)), rng.normal(size=400))
    with pytest.raises(ar.LimitError, match="1,000,000 flats"):
        arr.faces(0)
    with pytest.raises(ar.LimitError, match="10,000,000 faces"):
        arr.faces(3)
