"""Sizes and centres, against Qhull, general optimisers, closed forms and exact images."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from scipy import optimize, special
from scipy.spatial import ConvexHull, HalfspaceIntersection, distance

import arrangements as ar
from tests.geometry import oracle
from tests.known import gaussian

pytestmark = pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")


def inward(arr, cell):
    """Unit rows with a·x >= b on the cell."""
    return arr.normals * cell.signs[:, None], arr.offsets * cell.signs


def rotation(dim):
    """An orthogonal matrix of Fractions."""
    v = np.array([Fraction(k + 1) for k in range(dim)])
    return np.eye(dim, dtype=int) - 2 * np.outer(v, v) / (v @ v)


@pytest.mark.parametrize(("dim", "m"), [(2, 30), (3, 14), (4, 10), (6, 8)])
def test_polytopes_match_qhull_and_linprog(dim, m):
    arr = gaussian(m, dim)
    cells = arr.cells(ar.Box(-1, 1))
    for index in range(0, len(cells), len(cells) // 8):
        cell = cells[index]
        a, b = inward(arr, cell)
        a, b = np.vstack([a, np.eye(dim), -np.eye(dim)]), np.r_[b, -np.ones(2 * dim)]
        cost = np.r_[np.zeros(dim), -1]
        best = optimize.linprog(cost, np.c_[-a, np.ones(len(a))], -b, bounds=(None, None)).x
        assert cell.inradius == pytest.approx(best[-1], rel=1e-8)
        assert (a @ cell.chebyshev_center - b).min() == pytest.approx(best[-1], rel=1e-8)
        found = HalfspaceIntersection(np.c_[-a, b], best[:-1])
        corners, walls = found.intersections, np.unique(np.concatenate(found.dual_facets))
        assert cell.facets.tolist() == walls[walls < m].tolist()
        assert len(cell.vertices) == len(corners)
        assert distance.cdist(cell.vertices, corners).min(axis=1).max() < 1e-9
        assert cell.diameter == pytest.approx(distance.pdist(corners).max(), rel=1e-9)
        assert cell.volume == pytest.approx(
            ConvexHull(corners, qhull_options="QJ").volume, rel=1e-6
        )
        pulls = a[walls] / (a[walls] @ cell.analytic_center - b[walls])[:, None]
        assert np.abs(pulls.sum(axis=0)).max() < 1e-8 / cell.inradius
        assert_is_minimax(cell.minimax_center, corners)


def assert_is_minimax(center, points):
    """It is, just when it lies in the hull of the points farthest from it."""
    reach = np.linalg.norm(points - center, axis=1)
    farthest = (points - center)[reach > reach.max() * (1 - 1e-9)] / reach.max()
    target = np.r_[np.zeros(len(center)), 1]
    assert optimize.nnls(np.c_[farthest, np.ones(len(farthest))].T, target)[1] < 1e-8


@settings(max_examples=100)
@given(oracle.problems(dims=(2, 3, 4), most=8, kinds=("space", "box", "polytope")))
def test_centres_of_degenerate_polyhedra(problem):
    rows, region = problem
    cells = oracle.arrangement(rows, region.dim).cells(region.window)
    for cell in (cells[0], cells[len(cells) // 2]):
        held = np.array(oracle.signed(rows, cell.signs) + region.walls, float).reshape(
            -1, cell.dim + 1
        )
        held /= np.linalg.norm(held[:, 1:], axis=1, keepdims=True)
        limits = np.c_[-held[:, 1:], np.ones(len(held))], held[:, 0]
        best = optimize.linprog(
            np.r_[np.zeros(cell.dim), -1], *limits, bounds=[(None, None)] * cell.dim + [(0, 1e6)]
        )
        if best.fun == -1e6:
            assert cell.inradius == np.inf
            assert np.isnan(cell.chebyshev_center).all()
            continue
        assert cell.inradius == pytest.approx(-best.fun, rel=1e-8)
        assert (held @ [1, *cell.chebyshev_center]).min() == pytest.approx(-best.fun, rel=1e-8)
        if cell.is_bounded:
            assert_is_minimax(cell.minimax_center, cell.vertices)
        else:
            assert np.isnan([cell.centroid, cell.minimax_center, cell.analytic_center]).all()


def climb(objective, start, constraints):
    options = {"ftol": 1e-14, "maxiter": 300}
    bounds = {"type": "ineq", "fun": constraints}
    found = optimize.minimize(objective, start, constraints=bounds, method="SLSQP", options=options)
    return found.x if constraints(found.x).min() > -1e-9 else None


@pytest.mark.parametrize(("dim", "m"), [(2, 3), (2, 12), (3, 4), (3, 10), (4, 5), (5, 6), (7, 8)])
def test_cells_of_a_ball_match_a_general_optimiser(dim, m):
    arr, rng = gaussian(m, dim, m), np.random.default_rng(0)
    cells = arr.cells(ar.Ball())
    for index in range(0, len(cells), 1 + len(cells) // 5):
        cell = cells[index]
        a, b = inward(arr, cell)

        def slack(x, r=0, a=a, b=b):
            return np.r_[a @ x - b - r, (1 - r) ** 2 - x @ x]

        start = np.r_[cell.chebyshev_center + 0.1 * cell.inradius, 0]
        best = climb(lambda y: -y[-1], start, lambda y: slack(y[:-1], y[-1]))
        assert cell.inradius == pytest.approx(best[-1], rel=1e-7)
        assert slack(cell.chebyshev_center, cell.inradius).min() > -1e-12
        found = cell.measure()
        (low, high), (first, second) = found.diameter_bounds, found.farthest_pair
        assert min(slack(first).min(), slack(second).min()) > -1e-12
        assert high * (1 - 1e-3) <= low <= np.linalg.norm(first - second) <= high
        assert found.minimax_radius_bounds[0] >= found.minimax_radius * (1 - 1e-3)
        assert found.minimax_radius_bounds[0] <= high * math.sqrt(dim / (2 * dim + 2))  # Jung
        for _ in range(4):
            ends = climb(
                lambda y: -np.sum((y[:dim] - y[dim:]) ** 2),
                rng.normal(size=2 * dim),
                lambda y: np.r_[slack(y[:dim]), slack(y[dim:])],
            )
            if ends is not None:
                assert np.linalg.norm(ends[:dim] - ends[dim:]) <= high + 1e-7
                reach = np.linalg.norm(ends.reshape(2, dim) - found.minimax_center, axis=1)
                assert reach.max() <= found.minimax_radius + 1e-7


@settings(max_examples=60)
@given(oracle.problems(dims=(2, 3, 4), most=5, kinds=("ball",)))
def test_bounds_close_on_degenerate_cells_of_a_ball(problem):
    rows, region = problem
    cells = oracle.arrangement(rows, region.dim).cells(region.window)
    low, high = cells.diameter_bounds.T
    assert (low >= high * (1 - (1e-9 if region.dim == 2 else 1e-3))).all()
    points = region.center + np.random.default_rng(0).normal(size=(600, region.dim))
    points -= region.center
    points *= float(region.radius) * (1 - 1e-12) / np.linalg.norm(points, axis=1, keepdims=True)
    owners = cells.locate(points + region.center)
    for index in np.unique(owners):
        assert distance.pdist(points[owners == index]).max(initial=0) <= high[index]
    table = np.array(rows, float).reshape(-1, region.dim + 1)
    for points in (*cells.farthest_pairs.swapaxes(0, 1), cells.minimax_centers):
        assert ((points @ table[:, 1:].T + table[:, 0]) * cells.signs > -1e-9).all()
        assert (np.linalg.norm(points - region.center, axis=1) < region.radius + 1e-9).all()


@pytest.mark.parametrize("dim", [2, 3, 4, 8])
@pytest.mark.parametrize("depth", ["1.3", "0.2", "1e-7", "1e-40"])
def test_caps_match_their_closed_forms(dim, depth):
    normal, center, depth = rotation(dim)[0], [Fraction(1000, 7)] * dim, Fraction(depth)
    cap = ar.Arrangement([normal], [normal @ center + 1 - depth]).cell([1], ar.Ball(1, center))
    rim = math.sqrt(depth * (2 - depth))
    ball = math.pi ** (dim / 2) / math.gamma(dim / 2 + 1)
    small = ball * special.betainc((dim + 1) / 2, 0.5, rim**2) / 2
    volume = small if depth < 1 else ball - small
    assert cap.volume == pytest.approx(volume, rel=1e-9, abs=4 * cap.volume_error)
    assert (cap.volume_error > 0) == (dim > 3)
    assert cap.volume_error < 0.006 * volume
    assert cap.inradius == pytest.approx(float(depth / 2), rel=1e-9, abs=0)
    low, high = cap.diameter_bounds
    assert low <= (2 * rim if depth < 1 else 2) <= high <= low * 1.001
    assert cap.measure(0.01).minimax_radius == pytest.approx(high / 2, rel=1e-2, abs=0)
    assert cap.contains(cap.exact_point)
    if dim == 2:
        assert len(cap.vertices) == 2


@pytest.mark.parametrize("dim", [2, 3, 5])
@pytest.mark.parametrize(
    ("size", "thinness", "shift"),
    [
        (1, "1e-7", 0),
        (1, "1e-45", 3),
        ("1e-13", 1, 1),
        ("1e-30", "1e-12", 1000),
        ("1e40", "1e-3", 0),
    ],
)
def test_a_thin_small_or_distant_simplex_keeps_its_measures(dim, size, thinness, shift):
    legs = np.array([Fraction(size) * (k + 1) for k in range(dim)])
    legs[0] *= Fraction(thinness)
    turn, corner = rotation(dim), np.array([Fraction(shift, 3)] * dim)
    normals = np.vstack([turn, -(1 / legs) @ turn])
    cell = ar.Arrangement(normals, normals @ corner - ([0] * dim + [1])).cell([1] * (dim + 1))
    lengths = legs.astype(float)
    radius = 1 / ((1 / lengths).sum() + np.linalg.norm(1 / lengths))
    diameter = np.hypot(*sorted(lengths)[-2:])
    assert cell.volume == pytest.approx(lengths.prod() / math.factorial(dim), rel=1e-8, abs=0)
    assert cell.inradius == pytest.approx(radius, rel=1e-9, abs=0)
    assert cell.diameter == pytest.approx(diameter, rel=1e-9, abs=0)
    mean = corner + legs @ turn / (dim + 1)
    incenter = corner + Fraction(radius) * turn.sum(axis=0)
    for found, truth in [
        (cell.centroid, mean),
        (cell.analytic_center, mean),
        (cell.chebyshev_center, incenter),
    ]:
        truth = truth.astype(float)
        assert (np.abs(found - truth) <= 1e-9 * diameter + 2 * np.spacing(abs(truth))).all()


@pytest.mark.parametrize("dim", [2, 3])
def test_the_slivers_of_a_float_lattice_have_true_sizes(dim):
    items = 0.1 * np.array(list(itertools.product([1, 2, 3], repeat=dim)))[:: 2 * dim - 3][:8]
    cells = ar.Arrangement.from_items(items).cells(ar.Ball("0.15", "0.2"))
    assert cells.inradii.min() < 1e-15
    ball = math.pi ** (dim / 2) / math.gamma(dim / 2 + 1)
    assert cells.volumes.sum() == pytest.approx(ball * 0.15**dim, rel=1e-9)
    assert (cells.volumes >= ball * cells.inradii**dim).all()
    assert (cells.volumes <= 2 * dim * cells.inradii * cells.diameters ** (dim - 1)).all()


@pytest.mark.parametrize("corners", [5, 6, 7, 11])
def test_lines_that_nearly_meet_at_the_centre_of_a_disc_share_it_out(corners):
    turns = 2 * np.pi * np.arange(corners) / corners
    cells = ar.Arrangement.from_items(np.c_[np.cos(turns), np.sin(turns)]).cells(ar.Ball())
    assert cells.volumes.sum() == pytest.approx(np.pi, rel=1e-10)
    assert cells.volumes @ cells.centroids == pytest.approx([0, 0], abs=1e-10)
    assert (cells.volumes <= 4 * cells.inradii * cells.diameters).all()


def test_a_tie_along_a_segment_gives_its_midpoint_and_a_near_tie_its_wide_end():
    turn = rotation(3)
    prism = ar.Arrangement(np.vstack([turn, turn]), [0, 0, 0, 1, 1, 7]).cell([1, 1, 1, -1, -1, -1])
    assert prism.chebyshev_center == pytest.approx((np.array([1, 1, 7]) @ turn / 2).astype(float))
    for slope, center in [(0, 5), ("1e-20", 0.5), ("-1e-9", 9.5)]:
        strip = ar.Arrangement([[0, 1], [slope, 1], [1, 0], [1, 0]], [0, 1, 0, 10])
        assert strip.cell([1, -1, 1, -1]).chebyshev_center == pytest.approx([center, 0.5], abs=1e-7)
    cut_short = ar.Arrangement([[0, 1], [0, 1], [1, 0]], [-1, 1, 0]).cell([1, -1, 1], ar.Ball(6))
    assert cut_short.chebyshev_center == pytest.approx([3, 0])


def test_estimates_cover_the_truth_and_tighten_on_request():
    dim = 5
    orthant = ar.Arrangement(np.eye(dim)).cell([1] * dim, ar.Ball())
    volume, mean = 8 * math.pi**2 / 15 / 32, 5 / 16
    runs = [orthant.measure(0.01, rng=seed) for seed in range(40)]
    for scores in (
        [(run.volume - volume) / run.volume_error for run in runs],
        [(run.centroid[0] - mean) / run.centroid_error[0] for run in runs],
    ):
        assert 0.7 < np.sqrt(np.mean(np.square(scores))) < 1.4
    assert orthant.measure(1e-3).volume_error < orthant.volume_error / 2
    assert orthant.volume == ar.Arrangement(np.eye(dim)).cell([1] * dim, ar.Ball()).volume
    with pytest.raises(ar.InputError, match="rtol"):
        orthant.measure(0)


def test_a_wall_counts_once_in_the_analytic_centre_however_often_it_is_given():
    twice = ar.Polytope([[1], [2], [-1]], [3, 6, 0])
    assert ar.Arrangement([[1]]).cell([1], twice).analytic_center == pytest.approx([1.5])


def test_the_analytic_centre_feels_the_ball_only_where_it_cuts():
    half = ar.Arrangement([[1, 0], [2, 0], [1, 0]], [0, 0, -0.5]).cell([1, 1, 1], ar.Ball())
    assert half.analytic_center == pytest.approx([3**-0.5, 0])  # the peak of x(1 - x²)
    triangle = ar.Arrangement([[1, 0], [0, 1], [1, 1]], [0, 0, 1]).cell([1, 1, -1], ar.Ball())
    assert triangle.analytic_center == pytest.approx([1 / 3, 1 / 3])
