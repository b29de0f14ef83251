import dataclasses
import pickle

import numpy as np
import pytest
from scipy import optimize

import arrangements as ar
from arrangements import theory
from arrangements.theory import _simulation as simulation
from arrangements.theory import experiments

SMALL = [
    (experiments.separation, {"m": 50}),
    (experiments.flips, {"m": 50}),
    (experiments.hamming, {"m": 50, "trials": 5}),
    (experiments.recovery, {"m": 50, "trials": 2}),
    (experiments.adaptive, {"dim": 1, "stages": 2, "trials": 10}),
]


@pytest.mark.parametrize(("experiment", "options"), SMALL)
def test_results_are_seeded_frozen_and_readable(experiment, options):
    shares = []
    result = experiment(**options, rng=1, progress=shares.append)
    assert np.array_equal(result.table, experiment(**options, rng=1).table)
    assert any(repr(result) != repr(experiment(**options, rng=seed)) for seed in (2, 3, 4))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert repr(result).splitlines()[1].split() == list(result.columns)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    with pytest.raises(ValueError, match="read-only"):
        result[result.columns[0]][0] = 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.title = ""
    with pytest.raises(KeyError, match=result.columns[0]):
        result["nothing"]


@pytest.mark.parametrize("dim", [1, 2, 6])
def test_separation_measures_the_exact_probability(dim):
    result = experiments.separation(dim, m=3000, rng=dim)
    assert np.all(np.abs(result["measured"] - result["exact"]) < 4 * result["standard_error"])
    assert np.all(result["lower_bound"] < result["exact"])
    assert np.all(result["exact"] < result["upper_bound"])


def test_flips_measures_the_exact_probability():
    result = experiments.flips(3, norm=1, m=5000, rng=0)
    assert np.all(np.abs(result["measured"] - result["exact"]) < 4 * result["standard_error"])
    assert np.all(result["exact"] < result["bound"])


def test_the_envelope_holds_the_exact_probability_of_opposite_points():
    result = experiments.hamming(3, [0, 2], m=5000, trials=900, rng=0)  # more than one batch
    exact = theory.separation_probability([1, 0, 0], [-1, 0, 0])
    assert result["most"][0] == 0
    assert result["mean"][1] == pytest.approx(exact, abs=0.02)
    assert result["least"][1] < result["mean"][1] < result["most"][1]


@pytest.mark.parametrize("distance", [0, 0.3, 1.9, 2])
def test_pairs_fill_the_ball_at_their_distance(distance):
    x, y = simulation.points_apart(distance, 500, 3, np.random.default_rng(0))
    assert np.linalg.norm(x - y, axis=1) == pytest.approx(distance)
    assert 0.99 < np.linalg.norm([x, y], axis=-1).max() < 1 + 1e-12


@pytest.mark.parametrize("allowed", [0, 3, 5, 9, 40])
def test_the_worst_estimate_matches_a_fine_grid(allowed):
    rng = np.random.default_rng(0)
    arr, x = ar.Arrangement.from_pairs(*ar.gaussian_pairs(40, 2, rng=rng)), np.array([0.3, 0.2])
    margins, rays = arr.normals @ x - arr.offsets, simulation.directions(10, 2, rng)
    answers = arr.signs(x) * np.where(np.arange(40) < 5, -1, 1)
    points = (x + np.linspace(0, 2, 4001)[:, None, None] * rays).reshape(-1, 2)
    fits = ((arr.signs(points) != answers).sum(axis=1) <= allowed) & (np.hypot(*points.T) <= 1)
    expected = np.linalg.norm(points[fits] - x, axis=1).max() if fits.any() else np.nan
    found = simulation.farthest_allowed(arr.normals, margins, answers, x, rays, allowed)
    assert found == pytest.approx(expected, abs=1e-3, nan_ok=True)


def test_the_adversary_moves_the_estimate_by_twice_its_share():
    result = experiments.recovery(2, flips=[0.05, 0.1], norm=0, m=1500, trials=4, rng=0)
    assert result["wrong"] == pytest.approx([0.05, 0.1])
    shares = [theory.separation_probability([0, 0], [error, 0]) for error in result["mean_error"]]
    assert shares == pytest.approx([0.1, 0.2], rel=0.1)
    assert result["bound"][1] == theory.recovery_bound(1500, 2, flips=0.1).value
    assert result["vacuous"].all()


def test_recovery_makes_the_noise_that_it_names():
    options = {"m": 2000, "trials": 3, "rng": 0}
    noisy = experiments.recovery(2, sigma=0.2, **options)
    assert noisy["wrong"] == pytest.approx(theory.flip_probability(2, 0.7, 0.2), abs=0.012)
    assert noisy["bound"] == pytest.approx(theory.recovery_bound(2000, 2, sigma=0.2).value)
    shifted = experiments.recovery(2, shift=0.7, **options)
    expected = theory.separation_probability([0.7, 0], [0, 0])
    assert shifted["wrong"] == pytest.approx(expected, abs=0.02)


def test_recovery_measures_a_given_estimator():
    result = experiments.recovery(2, flips=0, estimator=lambda arr, answers: [0, 0], rng=0)
    assert result["worst_error"] == pytest.approx(0.7)
    assert result["nu"] == pytest.approx(theory.separation_probability([0.7, 0], [0, 0]), abs=0.04)
    assert result["bound"] == theory.recovery_bound(1000, 2, flips=0, nu=result["nu"][0]).value


def test_the_shortest_solution_matches_a_general_solver():
    rng = np.random.default_rng(0)
    normals, x = simulation.directions(30, 3, rng), np.array([0.5, -0.4, 0.6])
    offsets = normals @ x - rng.random(30)
    inside = optimize.LinearConstraint(normals, lb=offsets)
    expected = optimize.minimize(lambda w: w @ w, x, constraints=inside, tol=1e-12).x
    assert simulation.shortest_solution(normals, offsets) == pytest.approx(expected, abs=1e-6)


def test_four_stages_of_fifty_pairs_reach_a_hundredth():
    rng = np.random.default_rng(0)
    points = 0.75 * simulation.directions(300, 3, rng)
    errors = np.mean([simulation.staged_errors(x, 4, 50, rng) for x in points], axis=0)
    assert errors[[0, 3]] == pytest.approx([0.2, 0.013], rel=0.15)


def test_the_widest_cell_falls_between_floor_and_ceiling():
    result = experiments.resolution(2, [20, 200, 7000], trials=2, rng=0)
    assert np.all(result["lower_bound"] < result["volume_bound"])
    assert np.all(result["volume_bound"] < result["least"])
    assert np.all(result["most"] < result["upper_bound"])
    assert np.all(result["most"][1:] < result["least"][:-1])
    assert result["vacuous"].tolist() == [True, True, False]


def test_on_a_line_the_widest_cell_is_the_longest_gap():
    p, q = ar.gaussian_pairs(30, 1, rng=np.random.default_rng(4))
    gaps = np.diff(np.sort([-1, 1, *np.clip((p + q)[:, 0] / 2, -1, 1)]))
    result = experiments.resolution(1, 30, trials=1, rng=4)
    assert result["median"] == pytest.approx([gaps.max()], rel=1e-3)


def test_adaptive_comparisons_grow_with_the_logarithm():
    result = experiments.adaptive(2, 12, trials=40, rng=0)
    assert np.all(result["measured"] < result["bound"])
    assert result["measured"][-1] < 3 * result["measured"][5]  # for 64 times the precision
    assert result["measured"][-1] > 2 * 12  # an answer is one bit


@pytest.mark.parametrize(
    ("experiment", "options", "message"),
    [
        (experiments.separation, {"distances": [1, 3]}, r"distances\[1\]"),
        (experiments.resolution, {"sizes": [10, 2.5]}, r"sizes\[1\]"),
        (experiments.resolution, {"dim": 11}, "10 dimensions"),
        (experiments.separation, {"distances": []}, "distances"),
        (experiments.separation, {"rng": "seed"}, "rng"),
        (experiments.flips, {"sigmas": [np.nan]}, r"sigmas\[0\]"),
        (experiments.flips, {"norm": 1.1}, "norm"),
        (experiments.hamming, {"trials": 0}, "trials"),
        (experiments.hamming, {"failure": 1}, "failure"),
        (experiments.recovery, {"flips": 0.1, "shift": 0.1}, "exactly one"),
        (experiments.recovery, {"flips": [[0.1]]}, "flips"),
        (experiments.recovery, {"flips": 5}, "flips"),
        (experiments.recovery, {"shift": 1.8}, "shift"),
        (experiments.recovery, {"estimator": "best"}, "estimator"),
        (experiments.recovery, {"estimator": lambda arr, answers: [0]}, "estimator's point"),
        (
            experiments.recovery,
            {"estimator": lambda arr, answers: [1] * 5},
            "norm of the estimator",
        ),
        (experiments.adaptive, {"stages": 51}, "stages"),
    ],
)
def test_bad_input_is_refused_by_name(experiment, options, message):
    with pytest.raises(ar.ArrangementError, match=message):
        experiment(**options)


def test_a_table_rounds_its_bounds_outward():
    result = experiments.separation(m=10, rng=0)
    rows = [line.split() for line in repr(result).splitlines()[2 : 2 + len(result.table)]]
    assert all(float(row[1]) <= low for row, low in zip(rows, result["lower_bound"]))
    assert all(float(row[-1]) >= high for row, high in zip(rows, result["upper_bound"]))
