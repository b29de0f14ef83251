import itertools
import math
import pickle
import sys
import types
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import arrangements as ar
from arrangements._geometry.widest import search
from arrangements._geometry.widest.normalization import NormalizedProblem
from tests.known import arrangement_of, cases, gaussian

pytestmark = pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")


def small_integers(m, dim, seed):
    """Rows that repeat, run parallel, and meet many at a point."""
    rng = np.random.default_rng(seed)
    normals = rng.integers(-1, 2, (3 * m, dim))
    normals = normals[normals.any(axis=1)][:m]
    return ar.Arrangement(normals, rng.integers(-1, 2, len(normals)) / 2)


def items(m, dim, seed):
    points = np.random.default_rng(seed).normal(size=(math.isqrt(2 * m) + 1, dim)) / 2
    return ar.Arrangement.from_items(points)


def simplex(dim):
    return ar.Polytope([*-np.eye(dim), [1] * dim], [1] * dim + ["1/3"])


def assert_agrees_with_listing(arr, window, rtol=1e-3):
    cell = arr.widest_cell(window, rtol=rtol)
    least, most = arr.cells(window).diameter_bounds.max(axis=0)
    low, high = cell.bracket
    assert cell.bracket_closed
    assert low <= most
    assert least <= high
    assert (1 - rtol) * high <= low <= cell.diameter_bounds[1]
    assert cell.diameter >= (1 - rtol) * least
    assert cell == arr.cell(cell.signs, window)


@pytest.mark.parametrize("draw", [gaussian, small_integers, items])
@pytest.mark.parametrize(("dim", "m"), [(1, 9), (2, 40), (3, 18), (4, 11), (5, 9)])
def test_agrees_with_the_full_listing(draw, dim, m):
    windows = [ar.Ball(), ar.Ball("3/4", "1/4"), ar.Box(-1, range(1, dim + 1)), simplex(dim)]
    for seed, window in enumerate(windows):
        assert_agrees_with_listing(draw(m, dim, seed), window)


@pytest.mark.parametrize("case", cases("hard_geometry"))
def test_hard_cases(case):
    arr = arrangement_of(case)
    if arr.dim <= 5 and len(arr) <= 60:
        assert_agrees_with_listing(arr, arr.default_window)
        assert_agrees_with_listing(arr, ar.Box(-2, 3))


@pytest.mark.parametrize("rtol", [0.5, 1e-6, 1e-9])
@pytest.mark.parametrize("window", [ar.Ball(), ar.Box(-1, 1)])
def test_the_bracket_closes_to_rtol(window, rtol):
    assert_agrees_with_listing(gaussian(30, 2), window, rtol)
    assert_agrees_with_listing(gaussian(20, 3), window, rtol)


@pytest.mark.parametrize("dim", [1, 2, 3, 4])
def test_a_grid_has_the_diagonal_of_a_cube(dim):
    levels = [Fraction(k, 5) for k in range(1, 5)]
    arr = ar.Arrangement(np.repeat(np.eye(dim), 4, axis=0), levels * dim)
    cell = arr.widest_cell(ar.Box(0, 1))
    assert cell.diameter == pytest.approx(math.sqrt(dim) / 5, rel=1e-12)
    assert Fraction(cell.bracket[0]) ** 2 <= Fraction(dim, 25) <= Fraction(cell.bracket[1]) ** 2


@pytest.mark.parametrize(("dim", "m"), [(1, 0), (2, 0), (3, 2), (7, 6), (10, 0), (10, 9)])
def test_fewer_rows_than_dimensions_leave_a_whole_diameter(dim, m):
    arr = gaussian(m, dim) if m else ar.Arrangement(np.empty((0, dim)))
    assert arr.widest_cell(ar.Ball(3)).bracket == (6, 6)


@pytest.mark.parametrize("dim", [3, 5])
def test_a_cap_is_widest_across_its_rim(dim):
    # A plane at 3/5 leaves a cap 8/5 across, and the rest of the ball is cut small.
    fans = [
        [-3, *(2 * np.eye(dim - 1, dtype=int)[axis] * sign)]
        for axis in range(dim - 1)
        for sign in (1, -1)
    ]
    arr = ar.Arrangement([np.eye(dim, dtype=int)[0], *fans], ["3/5"] + [0] * len(fans))
    assert_agrees_with_listing(arr, ar.Ball())


@pytest.mark.parametrize("dim", [6, 8])
def test_orthants_in_high_dimensions(dim):
    low, high = ar.Arrangement(np.eye(dim)).widest_cell().bracket
    assert 0.999 * high <= low <= math.sqrt(2) <= high


@pytest.mark.parametrize(
    ("scale", "shift"),
    [(Fraction(1, 10**200), 0), (10**200, 0), (1, 10**30), (Fraction(1, 2**70), 7)],
)
def test_scale_and_offset_change_nothing(scale, shift):
    arr = gaussian(25, 3)
    rows = [(row[:-1], scale * row[-1] + shift * sum(row[:-1])) for row in arr.exact_rows]
    cell = ar.Arrangement(*zip(*rows)).widest_cell(ar.Ball(scale, shift))
    usual = arr.widest_cell()
    assert cell.signs.tolist() == usual.signs.tolist()
    assert np.divide(cell.bracket, float(scale)) == pytest.approx(usual.bracket, rel=1e-9)
    assert cell.diameter / float(scale) == pytest.approx(usual.diameter, rel=1e-3)


@pytest.mark.parametrize("thickness", [Fraction(1, 10**18), Fraction(1, 10**60)])
def test_thin_windows(thickness):
    # Within the window these rows are as steep as they were before it was squeezed.
    rows = gaussian(12, 2).exact_rows
    squeezed = ar.Arrangement([(a, b / thickness) for a, b, _ in rows], [row[2] for row in rows])
    assert_agrees_with_listing(squeezed, ar.Box([-1, -thickness], [1, thickness]))
    turned = [(a + b / thickness, a - b / thickness) for a, b, _ in rows]
    slab = ar.Polytope([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, thickness, thickness])
    assert_agrees_with_listing(ar.Arrangement(turned, [row[2] for row in rows]), slab)


@pytest.mark.parametrize("size", [1e-16, 1e-14, 1e-13, 1e-12, 1e-10, 1e-7])
@pytest.mark.parametrize("window", [ar.Ball(), ar.Box(-1, 1)])
def test_rows_that_miss_a_coincidence_by_about_the_rounding(window, size):
    rng = np.random.default_rng(1)
    exact = np.array(small_integers(6, 3, 2).exact_rows * 2, dtype=float)
    rows = exact + size * rng.normal(size=exact.shape)
    assert_agrees_with_listing(ar.Arrangement(rows[:, :-1], rows[:, -1]), window)


def test_the_default_window_holds_the_items():
    arr = ar.Arrangement.from_items([[10, 10], [30, 11], [15, 40], [22, 25]])
    assert arr.widest_cell().window == arr.default_window


def test_a_time_limit_returns_a_true_bracket_and_says_so():
    arr = gaussian(120, 5)
    with pytest.warns(UserWarning, match="ran out of time"):
        early = arr.widest_cell(time_limit=1e-9)
    assert not early.bracket_closed
    assert "not closed" in repr(early)
    assert early.bracket[0] <= early.diameter <= arr.widest_cell().bracket[1] < early.bracket[1]


def test_ctrl_c_returns_the_bracket_that_coarse_searches_have_reached():
    arr, calls = gaussian(1000, 3), itertools.count()

    def interrupt(share):
        if 0.5 < share < 1 or next(calls) == 10_000:
            raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="was interrupted"):
        early = arr.widest_cell(progress=interrupt)
    low, high = arr.widest_cell().bracket
    assert not early.bracket_closed
    assert early.bracket[0] <= high
    assert low <= early.bracket[1] < 2


def test_progress_rises_to_one():
    shares = []
    gaussian(500, 3).widest_cell(progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


def test_an_rtol_beyond_floats_is_reported():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        cell = gaussian(500, 2).widest_cell(ar.Box(-1, 1), rtol=1e-12)
    assert not cell.bracket_closed
    assert "could not reach rtol" in str(caught[0].message)
    assert cell.bracket[0] <= cell.diameter <= cell.bracket[1] < cell.bracket[0] * (1 + 1e-9)


def uneven_grid():
    """Planes 1/25 apart along each axis of space, but for one gap of 0.042, so one widest cube."""
    offsets = [Fraction(20 * i + (i == 7), 500) for i in range(-24, 25)]
    return ar.Arrangement(np.repeat(np.eye(3), 49, axis=0), offsets * 3), 0.042 * math.sqrt(3)


def test_a_search_that_pauses_often_finds_the_one_widest_cell():
    (arr, widest), pauses = uneven_grid(), []
    cell = arr.widest_cell(ar.Box(-1, 1), workers=1, progress=pauses.append)
    assert len(pauses) > 3
    assert cell.diameter == pytest.approx(widest)
    assert cell.bracket[0] - 1e-15 <= widest <= cell.bracket[1] < widest * 1.002


def test_it_pickles():
    cell = gaussian(10, 2).widest_cell()
    copy = pickle.loads(pickle.dumps(cell))
    assert (copy, copy.bracket, copy.diameter) == (cell, cell.bracket, cell.diameter)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"window": ar.Polytope([[1, 0]], [1])}, "unbounded"),
        ({"window": ar.Polytope([[1, 0], [0, 1], [-1, 0]], [1, 1, 1])}, "unbounded"),
        ({"window": ar.Box([0, 0, 0], 1)}, "3 dimensions"),
        ({"window": 1}, "window must be"),
        ({"rtol": 0}, "rtol"),
        ({"rtol": 1}, "rtol"),
        ({"time_limit": 0}, "time_limit"),
        ({"time_limit": math.nan}, "time_limit"),
        ({"progress": "yes"}, "progress"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ar.InputError, match=message):
        gaussian(3, 2).widest_cell(**arguments)


def test_too_many_dimensions_are_refused():
    with pytest.raises(ar.LimitError, match="10 dimensions"):
        ar.Arrangement(np.eye(11)).widest_cell()


@pytest.mark.parametrize("ends", [(-0.5, 0.25), (-0.5, 0.5), (0.5, 1.5)])
def test_a_false_witness_is_caught_even_as_python_dash_o_compiles_it(ends, monkeypatch):
    optimized = types.ModuleType("optimized")
    monkeypatch.setitem(sys.modules, "optimized", optimized)
    source = Path(search.__file__).read_text(encoding="utf-8")
    exec(compile(source, search.__file__, "exec", optimize=1), vars(optimized))
    problem = NormalizedProblem(ar.Arrangement([[1]], [0]), ar.Ball())
    with pytest.raises(RuntimeError, match="exact check"):
        optimized._certain(problem, types.SimpleNamespace(ends=np.array(ends)[:, None]))
