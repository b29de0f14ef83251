"""What is exact about one cell, against a plain oracle."""

import itertools
import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

import arrangements as ar
from tests.geometry import oracle


def plain_facets(rows, signs, region):
    held = oracle.signed(rows, signs)
    scaled = [tuple(Fraction(x, max(map(abs, row))) for x in row) for row in held]
    return [
        index
        for index, row in enumerate(scaled)
        if row not in scaled[:index]
        and region.meets([tuple(-x for x in r) if r == row else r for r in scaled])
    ]


@settings(max_examples=120)
@given(oracle.problems(most=5), st.randoms(use_true_random=False))
def test_a_cell_matches_the_oracle_whether_listed_or_alone(problem, random):
    rows, region = problem
    arr = oracle.arrangement(rows, region.dim)
    cells = arr.cells(region.window)
    index = random.randrange(len(cells))
    signs = cells.signs[index]
    held, facets = oracle.signed(rows, signs), plain_facets(rows, signs, region)
    assert cells.facets[index].tolist() == facets
    point = cells[index].exact_point
    for cell in (cells[index], arr.cell(signs, region.window), arr.cell_at(point, region.window)):
        assert cell == cells[index]
        assert cell.facets.tolist() == facets
        assert cell.is_bounded == cells.bounded[index] == region.is_bounded(held)
        assert cell.touches_window == cells.touches_window[index] == region.is_touched_by(held)
        assert all(oracle.dot(row, (1, *cell.exact_point)) > 0 for row in held + region.walls)
        assert (
            region.radius is None or oracle.gap(cell.exact_point, region.center) < region.radius**2
        )
        assert np.isfinite([cell.diameter, cell.volume]).tolist() == [cell.is_bounded] * 2


@settings(max_examples=100)
@given(oracle.problems(dims=(1, 2, 3, 4), most=5, kinds=("space", "box", "polytope")))
def test_vertices_rays_and_lines_are_the_fewest_that_make_the_closure(problem):
    rows, region = problem
    cell = oracle.arrangement(rows, region.dim).cells(region.window)[-1]
    held = oracle.signed(rows, cell.signs) + region.walls
    table = np.array(held, dtype=float).reshape(-1, region.dim + 1)
    rank = np.linalg.matrix_rank(table[:, 1:]) if held else 0
    assert np.allclose(cell.lines @ cell.lines.T, np.eye(region.dim - rank))
    assert np.allclose(table[:, 1:] @ cell.lines.T, 0)
    expected = oracle.feet([0] * region.dim, held, [rank])
    assert sorted(cell.vertices.tolist()) == sorted([float(x) for x in point] for point in expected)
    edges = set()
    for subset in itertools.combinations(table[:, 1:], rank - 1) if rank else ():
        _, sizes, turn = np.linalg.svd(np.vstack([*subset, *cell.lines, np.zeros(region.dim)]))
        for way in (turn[-1], -turn[-1]) if (sizes > 1e-9).sum() == region.dim - 1 else ():
            if (table[:, 1:] @ way > -1e-9).all():
                edges.add(tuple(way.round(7) + 0))
    assert sorted(map(tuple, cell.rays.round(7))) == sorted(edges)


@settings(max_examples=200)
@given(oracle.problems(most=7), st.lists(st.sampled_from([1, -1, 1, None]), min_size=7, max_size=7))
def test_answers_have_a_cell_or_a_minimal_conflict(problem, answers):
    rows, region = problem
    answers = answers[: len(rows)]
    held = {i: oracle.signed([rows[i]], [sign])[0] for i, sign in enumerate(answers) if sign}
    arr = oracle.arrangement(rows, region.dim)
    if region.meets(list(held.values())):
        cell = arr.cell(answers, region.window)
        assert cell.signs.tolist() == [answer or 0 for answer in answers]
        assert cell.contains(cell.exact_point)
        assert set(cell.facets) <= set(held)
        return
    with pytest.raises(ar.InconsistentAnswersError) as caught:
        arr.cell(answers, region.window)
    conflict = caught.value.conflict
    assert not region.meets([held[row] for row in conflict])
    assert all(region.meets([held[row] for row in conflict if row != out]) for out in conflict)
    assert pickle.loads(pickle.dumps(caught.value)).conflict == conflict


@settings(max_examples=60)
@given(oracle.problems(dims=(2,), most=4), st.tuples(*[st.integers(-2, 2)] * 4))
def test_a_comparison_is_ambiguous_just_when_both_answers_are_possible(problem, numbers):
    (rows, region), p, q = problem, numbers[:2], (numbers[2], numbers[3] + Fraction(1, 2))
    cell = oracle.arrangement(rows, 2).cells(region.window)[0]
    bisector = (oracle.dot(q, q) - oracle.dot(p, p), *(2 * (a - b) for a, b in zip(p, q)))
    held = oracle.signed(rows, cell.signs)
    both = all(region.meets(held + oracle.signed([bisector], [sign])) for sign in (1, -1))
    assert cell.is_cut_by(p, q) == both


def test_each_cell_of_items_is_the_ranking_of_its_points():
    items = [[0, 0], [3, 1], [1, 4], [3, 1], [-2, 2]]
    with pytest.warns(UserWarning, match="item 1 and item 3"):
        arr = ar.Arrangement.from_items(items)
    for cell in arr.iter_cells():
        distances = [oracle.gap(item, cell.exact_point) for item in items]
        assert cell.ranking.tolist() == sorted(range(5), key=distances.__getitem__)
    assert arr[1:].cell_at([9, "1/7"]).ranking is not None  # item 3 stands in for item 1
    assert arr[:4].cell_at([9, "1/7"]).ranking is None
    assert ar.Arrangement([[1]]).cell([1]).ranking is None


@pytest.fixture(scope="module")
def forty():
    arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(2000, 40, rng=0))
    return arr, np.full(40, 0.05)


def test_a_centre_in_forty_dimensions_is_that_of_an_lp(forty):
    arr, x = forty
    cell = arr.cell_at(x)
    inward = arr.normals * cell.signs[:, None]
    best = linprog(
        np.r_[np.zeros(40), -1], np.c_[-inward, np.ones(2000)], -arr.offsets * cell.signs,
        bounds=(None, None),
    ).x  # fmt: skip
    assert cell.chebyshev_center == pytest.approx(best[:-1], abs=1e-8)
    assert cell.inradius == pytest.approx(best[-1], rel=1e-8)
    assert cell.is_bounded
    assert cell.rays.shape == cell.lines.shape == (0, 40)
    for name in ("vertices", "diameter", "volume", "centroid", "minimax_center"):
        with pytest.raises(ar.LimitError, match="10 dimensions"):
            getattr(cell, name)


def test_a_conflict_in_forty_dimensions_is_minimal(forty):
    arr, x = forty
    answers = arr.signs(x).copy()
    answers[::7] *= -1
    with pytest.raises(ar.InconsistentAnswersError) as caught:
        arr.cell(answers)
    conflict = list(caught.value.conflict)
    inward = (arr.normals * answers[:, None])[conflict]
    weights = np.linalg.svd(inward.T)[2][-1]  # Farkas: positive weights cancel the normals
    assert len(conflict) == 41
    assert (weights / weights[0] > 0).all()
    assert np.abs(weights) @ (arr.offsets * answers)[conflict] > 0


def test_what_needs_no_vertices_works_past_their_limit():
    axes = np.eye(12, dtype=int)
    slabs = ar.Arrangement(np.vstack([axes, axes, [[1] * 12]]), [0] * 12 + [1] * 12 + [99])
    middle = [0.5] * 12
    cube = slabs.cell_at(middle)
    assert cube.facets.tolist() == list(range(24))
    assert cube.analytic_center == pytest.approx(middle)
    assert cube.chebyshev_center == pytest.approx(middle)
    assert slabs.cell_at([-1, *middle[1:]]).diameter == np.inf
    for radius, touches in [(1, True), (3, True), (3.6, False), (9, False)]:  # √12 = 3.46
        assert slabs.cell_at([0.01] * 12, ar.Ball(radius)).touches_window == touches


def test_a_tiny_cell_among_distant_rows_is_found():
    rng, x = np.random.default_rng(0), [Fraction(1, 3)] * 6
    normals = rng.integers(-99, 100, size=(120, 6)).astype(object)
    gaps = [Fraction(1, 2 ** (row // 2)) for row in range(120)]
    cell = ar.Arrangement(normals, normals @ x - gaps).cell([1] * 120, ar.Ball())
    assert cell.contains(x)
    assert 0 < cell.inradius < cell.diameter < 1e-14


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([1, 0], r"answers\[1\] is 0.*answers == 1"),
        ([1], "each of the 2 rows"),
        ([1, "p"], r"answers\[1\] is 'p'"),
        ([2, 1], r"answers\[0\] is 2"),
    ],
)
def test_bad_answers_are_named(answers, message):
    with pytest.raises(ar.InputError, match=message):
        ar.Arrangement(np.eye(2)).cell(answers)


def test_a_point_in_no_cell_is_refused():
    arr = ar.Arrangement(np.eye(2))
    with pytest.raises(ar.InputError, match="lies on row 1"):
        arr.cell_at([1, 0])
    with pytest.raises(ar.InputError, match="not inside Ball"):
        arr.cell_at(["0.6", "0.8"], ar.Ball())


def test_a_cell_is_frozen_and_survives_pickling():
    cell = ar.Arrangement([[1, "1/3"]]).cell([True], ar.Ball())
    for array in (cell.signs, cell.vertices, cell.centroid, cell.facets, cell.farthest_pair):
        assert not array.flags.writeable
    with pytest.raises(AttributeError):
        cell.signs = None
    copy = pickle.loads(pickle.dumps(cell))
    assert copy == cell
    assert copy.volume == cell.volume
    assert not any(array.flags.writeable for array in (copy.signs, copy.centroid))


@pytest.mark.parametrize(("window", "dim", "seed"), [(ar.Box(0, 1), 10, 3), (None, 6, 2)])
def test_an_answered_pair_is_settled_with_no_warning_of_a_near_miss(window, dim, seed):
    rng = np.random.default_rng(seed)
    p, q = rng.random((2, 60, dim))
    cell = ar.Arrangement.from_pairs(p, q).cell_at(rng.random(dim), window)
    assert not any(map(cell.is_cut_by, p[:20:2], q[:20:2]))
