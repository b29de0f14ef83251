"""Estimates on a sphere, against a fine grid of directions."""

import math

import numpy as np
import pytest
from scipy.special import log_expit, log_ndtr

import arrangements as ar

SPHERE, TRUTH = ar.Sphere(), np.array([2, -1, 2]) / 3
ANGLES = np.linspace(0, 2 * np.pi, 20_000, endpoint=False)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def central(count, dim):
    return ar.Arrangement(np.random.default_rng(0).normal(size=(count, dim)))


@pytest.mark.parametrize("method", ["auto", "centroid", "minimax", "analytic"])
def test_clean_answers_give_a_direction_in_their_cell_and_its_farthest_corner(method):
    arr = central(100, 3)
    found = ar.estimate(arr, arr.signs(TRUTH), ar.Sphere(3), method=method)
    assert math.hypot(*found.point) == pytest.approx(3)
    assert (len(found.violated), found.on_boundary, found.window) == (0, False, ar.Sphere(3))
    farthest = np.linalg.norm(found.cell.vertices - found.point, axis=1).max()
    assert farthest - 1e-15 <= found.error_bound <= farthest * (1 + 1e-9)
    assert math.dist(found.point, 3 * TRUTH) <= found.error_bound < 0.6


def test_the_error_bound_of_a_wide_cell():
    def bound(normals, answers):
        return ar.estimate(ar.Arrangement(normals), answers, SPHERE).error_bound

    assert bound(np.eye(3), [1, None, None]) == pytest.approx(math.sqrt(2), rel=1e-6)
    assert bound(np.eye(3), [None] * 3) == pytest.approx(2)
    assert str(bound([[-2]], [1])) == "0.0"  # with no minus sign
    # A lune with one tip cut off.
    arr = ar.Arrangement([[9, 0, 1], [-9, 0, 1], [0, 1, 1]])
    found = ar.estimate(arr, [1, 1, 1], SPHERE, method="analytic")
    farthest = np.linalg.norm(found.cell.vertices - found.point, axis=1).max()
    assert farthest - 1e-15 <= found.error_bound <= farthest * (1 + 1e-6)


def test_the_error_bound_with_a_corner_at_a_right_angle_to_the_estimate():
    arr = ar.Arrangement([[1, 0, -2], [-2, 2, 1], [2, -2, 2]])
    found = ar.estimate(arr, [-1, -1, 1], SPHERE)
    farthest = np.linalg.norm(found.cell.vertices - found.point, axis=1).max()
    assert farthest - 1e-15 <= found.error_bound <= farthest * (1 + 1e-9)


def test_one_bit_sensing_in_many_dimensions():
    arr, truth = central(300, 15), np.ones(15) / math.sqrt(15)
    found = ar.estimate(arr, arr.signs(truth), SPHERE)
    assert math.dist(found.point, truth) < 0.2
    assert math.dist(found.point, truth) <= found.error_bound < 1


def test_flipped_answers_give_the_direction_and_the_rate():
    arr = central(300, 3)
    found = ar.estimate(arr, ar.noise.RandomFlips(0.1).answers(arr, TRUTH, rng=1), SPHERE)
    assert (found.method, found.cell, found.no_better_than_chance) == ("robust", None, False)
    assert math.hypot(*found.point) == pytest.approx(1)
    assert math.dist(found.point, TRUTH) < 0.06
    assert found.noise.lapse == pytest.approx(0.1, abs=0.04)
    assert found.predict(TRUTH, -TRUTH) == pytest.approx(0.9, abs=0.04)
    with pytest.raises(ar.InputError, match="pass p - q and q - p"):
        found.predict([1, 0, 0], [0, 2, 0])


def test_the_posterior_is_that_of_a_grid_on_the_circle():
    arr, noise = central(12, 2), ar.noise.Gaussian(1.0)
    answers = noise.answers(arr, [1.2, 1.6], rng=0)
    weights = np.exp(log_ndtr(2 * CIRCLE @ arr.normals.T * answers).sum(axis=1))
    found = ar.estimate(arr, answers, ar.Sphere(2), noise=noise)
    shares = [
        [weights[axis < end].sum() for end in ends]
        for axis, ends in zip(2 * CIRCLE.T, found.interval(0.8))
    ]
    assert shares / weights.sum() == pytest.approx(np.array([[0.1, 0.9]] * 2), abs=0.035)


@pytest.mark.parametrize(
    ("method", "noise", "log_cdf"),
    [
        ("probit", None, log_ndtr),
        ("probit", ar.noise.Gaussian(0.1), log_ndtr),
        ("logistic", ar.noise.Logistic(3), log_expit),
    ],
)
def test_the_most_likely_direction_is_the_best_of_a_grid(method, noise, log_cdf):
    arr = central(40, 2)
    answers = ar.noise.Gaussian(0.6).answers(arr, [0.6, 0.8], rng=0)
    found = ar.estimate(arr, answers, SPHERE, method=method, noise=noise)
    scale = found.noise.sigma if method == "probit" else found.noise.scale
    margins = CIRCLE @ arr.normals.T * answers / scale
    logs = log_cdf(margins).sum(axis=1)
    assert found.point == pytest.approx(CIRCLE[logs.argmax()], abs=1e-3)
    if noise is None:
        assert all(
            log_cdf(margins * change).sum(axis=1).max() < logs.max() for change in (0.9, 1.1)
        )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "min_norm"}, '"min_norm" cannot take Sphere'),
        ({"method": "nu_svm"}, '"nu_svm" cannot take Sphere'),
        ({"noise": ar.noise.Shift([1, 0])}, "Shift.* cannot take Sphere"),
    ],
)
def test_what_has_no_meaning_on_a_sphere_is_refused(options, message):
    with pytest.raises(ar.InputError, match=message):
        ar.estimate(central(3, 2), [1, 1, 1], SPHERE, **options)


def test_a_row_that_misses_the_origin_is_refused_by_every_method():
    for method in "auto", "probit", "robust":
        with pytest.raises(ar.InputError, match="row 1 misses the origin"):
            ar.estimate(ar.Arrangement(np.eye(2), [0, 1]), [1, 1], SPHERE, method=method)
