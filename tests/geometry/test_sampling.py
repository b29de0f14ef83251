"""Seeded samples against closed forms."""

import warnings
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import arrangements as ar
from arrangements._geometry.sampling import rounding

pytestmark = pytest.mark.filterwarnings("error:hit-and-run has not mixed")


def assert_uniform(*columns):
    for column in np.column_stack(columns).T:
        assert stats.kstest(column, "uniform").pvalue > 1e-4


def simplex(dim):
    return ar.Polytope(np.vstack([-np.eye(dim), np.ones(dim)]), [0] * dim + [1])


def barycentric(points):
    return np.column_stack([points, 1 - points.sum(axis=1)])


def lag_one(values):
    values = values - values.mean(axis=0)
    return (values[1:] * values[:-1]).sum(axis=0) / (values**2).sum(axis=0)


@pytest.mark.parametrize(("dim", "size"), [(1, 20_000), (2, 20_000), (6, 20_000), (40, 1000)])
def test_simplex(dim, size):
    shares = barycentric(ar.hit_and_run(simplex(dim), size, rng=0))
    assert shares.min() > 0
    assert_uniform((1 - shares) ** dim, (1 - (dim + 1) * shares.min(axis=1)) ** dim)


def test_orthant_of_a_ball():
    cell = ar.Arrangement(np.eye(7)).cell([1] * 7, ar.Ball())
    points = ar.hit_and_run(cell, 20_000, rng=0)
    assert cell.contains(points).all()
    assert_uniform(np.linalg.norm(points, axis=1) ** 7, stats.beta(0.5, 4).cdf(points**2))


@pytest.mark.parametrize("window", [None, ar.Ball(10)])
def test_rotated_box_with_sides_of_unlike_lengths(window):
    turn, sides = stats.ortho_group.rvs(6, random_state=0), np.logspace(-9, -4, 6)
    lower = turn @ np.arange(6) / 3
    arr = ar.Arrangement(np.vstack([turn, turn]), np.concatenate([lower, lower + sides]))
    cell = arr.cell([1] * 6 + [-1] * 6, window)
    points = ar.hit_and_run(cell, 20_000, rng=0)
    shares = (points @ turn.T - lower) / sides
    assert cell.contains(points).mean() > 0.999
    assert_uniform(shares, np.abs(2 * shares - 1).max(axis=1) ** 6)
    assert np.abs(lag_one(shares)).max() < 0.08


@pytest.mark.parametrize("digits", [2, 10, 60])
def test_thin_cap(digits):
    height = Fraction(1, 10**digits)
    cap = ar.Arrangement([[1, 0, 0]], [-height]).cell([1], ar.Ball(1, [-1, 0, 0]))
    points = ar.hit_and_run(cap, 20_000, rng=0)
    depth, h = -points[:, 0], float(height)
    assert_uniform(
        depth**2 * (3 - depth) / (h**2 * (3 - h)),
        (points[:, 1:] ** 2).sum(axis=1) / (depth * (2 - depth)),
        np.arctan2(points[:, 1], points[:, 2]) / (2 * np.pi) + 0.5,
    )


@pytest.mark.parametrize(("dim", "size"), [(1, 10_000), (2, 10_000), (5, 10_000), (40, 2000)])
def test_ball_alone(dim, size):
    points = (ar.hit_and_run(ar.Ball(3, center=-7), size, dim=dim, rng=0) + 7) / 3
    marginal = stats.beta((dim + 1) / 2, (dim + 1) / 2, loc=-1, scale=2)
    assert_uniform(np.linalg.norm(points, axis=1) ** dim, marginal.cdf(points))


@pytest.mark.parametrize(
    ("lower", "upper"), [(0, 1), (0, 1e-300), (-1e300, 1e300), (1e9, 1e9 + 1), (0, [1e-200, 1e200])]
)
def test_box_at_any_scale(lower, upper):
    box = ar.Box(lower, upper)
    points = ar.hit_and_run(box, 5000, dim=2, rng=0)
    assert_uniform((points - box.lower) / (box.upper - box.lower))


def test_cells_of_a_complex_have_their_exact_centroids():
    arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(5, 2, rng=1))
    for seed, cell in enumerate(arr.cells(ar.Ball())):
        points = ar.hit_and_run(cell, 4000, rng=seed)
        assert cell.contains(points).all()
        assert (np.abs(points.mean(axis=0) - cell.centroid) < 0.08 * points.std(axis=0)).all()


def test_many_redundant_rows_on_one_side_do_not_tilt_the_sample():
    arr = ar.Arrangement([[1, 0]] * 500, -np.linspace(0, 1e-3, 500))
    assert_uniform(ar.hit_and_run(arr.cell([1] * 500, ar.Box([-1, 0], 1)), 10_000, rng=0))


@pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
def test_a_sliver_that_holds_no_float_gives_the_nearest():
    low = Fraction(1, 3)
    arr = ar.Arrangement([[1, 0], [1, 0]], [low, low + Fraction(1, 10**40)])
    points = ar.hit_and_run(arr.cell([1, -1], ar.Box(0, 1)), 5000, rng=0)
    assert (points[:, 0] == 1 / 3).all()
    assert_uniform(points[:, 1])


def test_successive_points_are_nearly_independent_in_the_slowest_direction():
    shares = barycentric(ar.hit_and_run(simplex(15), 10_000, rng=0))
    assert np.abs(lag_one(shares)).max() < 0.1
    assert len(np.unique(shares[:, 0])) == len(shares)


def test_too_little_thinning_warns():
    with pytest.warns(UserWarning, match="has not mixed with thinning=1") as caught:
        points = ar.hit_and_run(simplex(15), 5000, thinning=1, rng=0)
    assert caught[0].filename == __file__
    assert lag_one(barycentric(points)).max() > 0.5


@pytest.mark.parametrize("limit", ["MAX_THINNING", "MAX_PILOTS"])
def test_running_into_a_limit_warns(monkeypatch, limit):
    monkeypatch.setattr(rounding, limit, 1)
    with pytest.warns(UserWarning, match="has not mixed"):
        ar.hit_and_run(simplex(15), 100, rng=0)


def test_easy_regions_never_warn():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for seed in range(40):
            ar.hit_and_run(simplex(1 + seed % 5), 800, rng=seed)
    assert not caught


@pytest.mark.parametrize("size", [0, 1, 63, 65, 17_000])
def test_results_are_read_only_and_follow_the_seed(size):
    points = ar.hit_and_run(ar.Ball(), size, dim=2, rng=3)
    assert points.shape == (size, 2)
    assert not points.flags.writeable
    assert np.array_equal(
        points, ar.hit_and_run(ar.Ball(), size, dim=2, rng=np.random.default_rng(3))
    )
    assert not (points == ar.hit_and_run(ar.Ball(), size, dim=2, rng=4)).any()


@pytest.mark.parametrize("function", [ar.hit_and_run, ar.hit_and_run_path])
def test_progress_rises_to_one_and_can_interrupt(function):
    def interrupt(share):
        if share > 0.2:
            raise KeyboardInterrupt

    shares = []
    function(simplex(3), 40_000, rng=0, progress=shares.append)
    assert len(shares) > 1
    assert shares == sorted(shares)
    assert shares[-1] == 1
    with pytest.raises(KeyboardInterrupt):
        function(simplex(3), 40_000, progress=interrupt)


@pytest.mark.parametrize("function", [ar.hit_and_run, ar.hit_and_run_path])
@pytest.mark.parametrize(
    ("region", "count", "options", "message"),
    [
        (ar.Arrangement(np.eye(2)).cell_at([1, 1]), 1, {}, "unbounded.*window"),
        (ar.Arrangement([[1, 0], [1, 0]], [0, 1]).cell_at([0.5, 0]), 1, {}, "unbounded"),
        (ar.Polytope([[1, 1]], [0]), 1, {}, "unbounded"),
        (ar.Ball(), 1, {}, "pass dim="),
        (ar.Ball(), 1, {"dim": 0}, "dim must be at least 1"),
        (ar.Box(0, [1, 1]), 1, {"dim": 3}, "dim is 3, but the region has 2"),
        (ar.Box(0, [1, 1]), -1, {}, "(size|steps) must be at least 0"),
        (ar.Box(0, [1, 1]), 2.5, {}, "whole number"),
        (ar.Box(0, [1, 1]), 1, {"rng": "x"}, "rng must be"),
        (ar.Arrangement(np.eye(2)), 1, {}, "region must be a Cell"),
    ],
)
def test_refusals(function, region, count, options, message):
    with pytest.raises(ar.InputError, match=message):
        function(region, count, **options)


def test_a_region_past_the_floats_is_refused():
    with pytest.raises(ar.LimitError, match="largest float"):
        ar.hit_and_run(ar.Ball(10**400), 1, dim=2)


@pytest.mark.parametrize("rounded", [False, True])
def test_chords_end_on_the_boundary_and_hold_their_step(rounded):
    half = ar.Arrangement([[0, 1]]).cell([1], ar.Ball())
    path = ar.hit_and_run_path(half, 20_000, start=[0.1, 0.9], rounded=rounded, rng=0)
    assert path.points[0].tolist() == [0.1, 0.9]
    assert not path.points.flags.writeable
    assert not path.chords.flags.writeable
    gaps = np.minimum(path.chords[..., 1], 1 - np.linalg.norm(path.chords, axis=2))
    assert np.abs(gaps).max() < 1e-12
    for points in path.points[:-1], path.points[1:]:
        back, forth = np.linalg.norm(path.chords - points[:, None], axis=2).T
        assert np.allclose(back + forth, np.linalg.norm(np.diff(path.chords, axis=1)[:, 0], axis=1))
    assert_uniform(back / (back + forth))
    x, y = path.points[10::10].T
    assert_uniform(x**2 + y**2, np.arctan2(y, x) / np.pi)


def test_the_classic_walk_has_uniform_directions_and_crawls_until_rounded():
    strip = ar.Polytope([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1000, 1000, 1, 1])
    classic, rounded = (ar.hit_and_run_path(strip, 5000, rounded=r, rng=0) for r in (False, True))
    x, y = (classic.chords[:, 1] - classic.chords[:, 0]).T
    assert_uniform(np.arctan2(y, x) / (2 * np.pi) + 0.5)
    assert lag_one(classic.points[:, 0]) > 0.97
    assert lag_one(rounded.points[:, 0]) < 0.7


def test_a_start_outside_is_refused():
    with pytest.raises(ar.InputError, match="start is not strictly inside"):
        ar.hit_and_run_path(ar.Ball(), 1, dim=2, start=[1, 0])
