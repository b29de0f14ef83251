"""Integer linear algebra, against SymPy."""

import sympy
from hypothesis import given
from hypothesis import strategies as st

from arrangements._exact.linear import independent, null_space, spanning

entries = st.sampled_from([0, 0, 1, -1, 2, 2**31 - 1, 10**30])


@given(st.lists(st.tuples(*[entries] * 4), min_size=1, max_size=5))
def test_ranks_and_null_spaces(rows):
    matrix = sympy.Matrix(rows)
    assert independent(rows)[0] == list(matrix.T.rref()[1])
    for chosen, columns in (independent(rows), spanning(rows, 4)):
        assert len(chosen) == len(columns) == matrix.rank()
        assert matrix.extract(chosen, columns).det() != 0
    basis = null_space(rows, 4)
    assert len(basis) == 4 - matrix.rank()
    assert not basis or (matrix * sympy.Matrix(basis).T).is_zero_matrix
    assert not basis or sympy.Matrix(basis).rank() == len(basis)
