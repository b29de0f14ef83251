import math

import numpy as np
import pytest
import sympy
from sympy.functions.combinatorial.numbers import stirling

import arrangements as ar
from arrangements.theory import buck, buck_bounded, central_cells, rankings

FORMULAS = [buck, buck_bounded, central_cells, rankings]


def test_published_values():
    assert [buck(m, 3) for m in (0, 1, 3, 10, 45)] == [1, 2, 8, 176, 15226]  # the cake numbers
    assert [buck_bounded(m, 2) for m in range(6)] == [0, 0, 0, 1, 3, 6]
    assert [central_cells(m, 3) for m in range(6)] == [1, 2, 4, 8, 14, 22]
    assert [rankings(k, 2) for k in (0, 1, 4, 5, 10, 20)] == [1, 1, 18, 46, 916, 17006]


def test_rankings_are_sums_of_stirling_numbers():
    for k in range(14):
        for dim in range(8):
            expected = sum(stirling(k, k - i, kind=1) for i in range(min(k, dim) + 1))
            assert rankings(k, dim) == expected


def test_large_arguments():
    assert rankings(10**9, 1) == math.comb(10**9, 2) + 1
    assert (rankings(20, 10**9), buck(20, 10**9)) == (math.factorial(20), 2**20)


@pytest.mark.parametrize("formula", FORMULAS)
def test_symbols_give_the_same_values(formula):
    i, n = sympy.symbols("i n", integer=True)
    assert formula(i, 3).is_polynomial(i)
    for m in (1, 2, 9):
        expected = formula(m, 3)
        assert formula(i, 3).subs(i, m) == expected
        assert formula(m, n).subs(n, 3).doit() == expected
        assert formula(i, n).subs({i: m, n: 3}).doit() == expected


@pytest.mark.parametrize("formula", FORMULAS)
def test_numbers_give_ints(formula):
    assert type(formula(np.int64(200), sympy.Integer(30))) is int


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("arguments", [(-1, 2), (3, -1), (2.5, 2), (3, "2")])
def test_bad_arguments_are_refused(formula, arguments):
    with pytest.raises(ar.InputError, match=r"^(m|k|dim) must"):
        formula(*arguments)
