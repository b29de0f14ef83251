"""Making arrangements, taking them apart, and the sides of points."""

import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import arrangements as ar
from tests.geometry import oracle

TENTH = Fraction(1, 10)


@pytest.mark.parametrize(
    ("given_as", "value"),
    [
        ("0.1", TENTH),
        (" 1/10 ", TENTH),
        ("1E-1", TENTH),
        (Decimal("0.1"), TENTH),
        (sympy.Rational(1, 10), TENTH),
        (0.1, Fraction(0.1)),
        (sympy.Float(0.1), Fraction(0.1)),
        (np.float32(0.1), Fraction(13421773, 2**27)),
        (np.uint64(2**64 - 1), 2**64 - 1),
        (10**30 + 1, 10**30 + 1),
        (np.True_, 1),
        (Fraction(np.int64(2**62), 3), Fraction(2**62, 3)),
    ],
)
def test_a_number_is_the_rational_that_it_says(given_as, value):
    assert ar.Arrangement([[given_as, 0.5]], [given_as]).exact_rows == ((value, 0.5, value),)


def test_tables_of_any_kind_are_read_and_left_alone():
    expected = ((1, 2, 0), (3, 4, 0))
    for dtype in (np.int8, np.uint16, np.float16, np.longdouble, str):
        table = np.array([[1, 2], [3, 4]]).astype(dtype)
        assert ar.Arrangement(table).exact_rows == expected
        assert table.flags.writeable
    assert ar.Arrangement(sympy.Matrix([[1, 2], [3, 4]]), sympy.zeros(2, 1)).exact_rows == expected


def test_a_frame_gives_its_exact_values_and_its_index():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"x": [2**60 + 1, 0], "y": [0.5, 1.0]}, index=["tea", "coffee"])
    arr = ar.Arrangement.from_items(frame)
    assert arr == ar.Arrangement.from_items([[2**60 + 1, 0.5], [0, 1]], names=["tea", "coffee"])
    assert arr.cell(pandas.Series([None], dtype="boolean")).signs.tolist() == [0]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ar.Arrangement([[1, 2], [np.nan, 1]]), r"row 1: normals\[1\]\[0\] is nan"),
        (lambda: ar.Arrangement([[1]], [np.inf]), r"offsets\[0\] is inf"),
        (lambda: ar.Arrangement([[1, "x"]]), r"normals\[0\]\[1\] is 'x'"),
        (lambda: ar.Arrangement([["1/0"]]), "'1/0'"),
        (lambda: ar.Arrangement([["1e999999999"]]), "limit"),
        (lambda: ar.Arrangement([[sympy.pi]]), "not an algebraic"),
        (lambda: ar.Arrangement([[1j]]), "complex"),
        (lambda: ar.Arrangement([[None]]), "None"),
        (lambda: ar.Arrangement(np.ma.masked_equal([[1, 2]], 2)), "masked"),
        (lambda: ar.Arrangement([[1, 0], [0, -0.0]]), "row 1 has a zero normal"),
        (lambda: ar.Arrangement([[1, 2], [3]]), "ragged: row 1"),
        (lambda: ar.Arrangement([1, 2]), r"shape \(rows, dim\)"),
        (lambda: ar.Arrangement([]), "np.empty"),
        (lambda: ar.Arrangement([[1], [2]], [1]), "offsets has 1 entries"),
        (lambda: ar.Arrangement.from_pairs([[1, 2]], [[1]]), "q has shape"),
        (lambda: ar.Arrangement.from_pairs([[0], [0.5]], [[1], ["1/2"]]), "row 1 has p equal"),
        (lambda: ar.Arrangement.from_items([[0], [1]], [(0, 2)]), "row 0 of pairs"),
        (lambda: ar.Arrangement.from_items([[0], [1]], [(0, -1)]), "row 0 of pairs"),
        (lambda: ar.Arrangement.from_items([[0], [1]], [(1, 1)]), "with itself"),
        (lambda: ar.Arrangement.from_items([[0], [1]], names=["a"]), "names has 1"),
        (lambda: ar.Arrangement([[1]]).signs([1, 2]), "x has 2 coordinates"),
        (lambda: ar.Arrangement([[1]]).signs(np.array([[np.nan]])), "is nan"),
        (lambda: ar.Arrangement([[1]]) + ar.Arrangement([[1, 1]]), "dimensions 1 and 2"),
        (lambda: ar.Arrangement([[1]])[[3]], "cannot pick"),
        (lambda: ar.Arrangement.from_items({"tea": [0], "cola": [1]}), "items .* not a dict"),
        (lambda: ar.gaussian_pairs(2.5, 2), "m must be a whole number"),
        (lambda: ar.gaussian_pairs(2, 2, rng="seed"), "rng must be"),
        (lambda: ar.Ball(0), "radius must be positive"),
        (lambda: ar.Box([0, 1], [1, 1]), r"flat: lower\[1\]"),
        (lambda: ar.Box([0, 0], [1, 1, 1]), "upper has 3"),
        (lambda: ar.Polytope([[0, 1], [1, 0], [-1, 0]], [5, 0, 0]), r"flat: rows \[1, 2\]"),
        (lambda: ar.Polytope([[0, 0]], [-1]), "empty"),
        (lambda: ar.Arrangement([[1]]).cells(ar.Ball(1, [0, 0])), "window has 2 dimensions"),
        (lambda: ar.Arrangement([[1]]).iter_cells((0, 1)), "window must be a Ball"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(ar.InputError, match=message) as caught:
        make()
    assert isinstance(caught.value, ValueError)


floats = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-2, 2).map(float)
points = st.tuples(floats, floats)


@given(points, points, points)
def test_plus_means_closer_to_p_for_any_floats(p, q, x):
    if p != q:
        near, far = (oracle.gap(map(Fraction, x), map(Fraction, y)) for y in (p, q))
        arr = ar.Arrangement.from_pairs([p], [q])
        assert arr.signs(np.array(x)).tolist() == [(near < far) - (near > far)]


def test_slices_sums_and_pickles_stay_exact():
    arr = ar.Arrangement.from_items([["1/3", 0], [1, 0.1], [5, 5]], names=["a", "b", "c"])
    assert arr[[True, False, True]] == arr[::2] == arr[[0, -1]] == arr[:1] + arr[2:]
    assert arr[1:].exact_rows == arr.exact_rows[1:]
    assert arr[1:].pairs.tolist() == [[0, 2], [1, 2]]
    assert (len(arr[[]]), arr[[]].dim, arr[[]].names) == (0, 2, ("a", "b", "c"))
    assert pickle.loads(pickle.dumps(arr)) == arr
    assert (arr + ar.Arrangement([[1, 1]])).items is None
    with pytest.raises(TypeError, match=r"arr\[\[1\]\]"):
        arr[1]


def test_hamming_is_the_share_of_rows_that_differ():
    arr = ar.Arrangement([[1]] * 4, [1, 2, 3, 4])
    assert arr.hamming([[0], [2], [9]], [0]).tolist() == [0, 0.375, 1]


def test_the_default_window_holds_every_item_strictly():
    assert ar.Arrangement([[1]]).default_window == ar.Ball()
    assert ar.Arrangement.from_items([[-3, -4], [3, 4]]).default_window == ar.Ball("5.1", [0, 0])


def test_gaussian_pairs_have_the_papers_variance():
    p, q = ar.gaussian_pairs(20_000, 5, radius=3, rng=0)
    assert np.var([p, q]) == pytest.approx(2 * 9 / 5, rel=0.01)
    assert np.var(ar.gaussian_pairs(20_000, 2, variance=7, rng=0)) == pytest.approx(7, rel=0.02)
    assert np.array_equal(p, ar.gaussian_pairs(20_000, 5, radius=3, rng=0)[0])


def test_more_pairs_than_any_memory_holds_are_refused():
    with pytest.raises(ar.LimitError, match="1,000,000,000 numbers"):
        ar.gaussian_pairs(10**13, 2)
