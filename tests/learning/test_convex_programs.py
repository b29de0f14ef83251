import numpy as np
import pytest

import arrangements as ar
from arrangements._learning.estimation import convex_programs
from arrangements._learning.inference.local_window import LocalWindow
from arrangements.theory._simulation import shortest_solution


@pytest.mark.parametrize("dim", [1, 2, 5])
def test_min_norm_is_the_least_squares_solution(problem, dim):
    arr, x = problem(80, dim)
    signs = arr.signs(x)
    found = ar.estimate(arr, signs, method="min_norm")
    expected = shortest_solution(signs[:, None] * arr.normals, signs * arr.offsets)
    assert found.point == pytest.approx(expected, abs=1e-9)
    assert np.array_equal(arr.signs(found.point), signs)


def as_printed(arr, answers, points, nu):
    """The objective of (26) at each point, with the best ρ found by trying every margin."""
    w = np.column_stack([points, np.ones(len(points))])
    w *= np.sqrt(2) / np.linalg.norm(w, axis=1, keepdims=True)
    margins = w @ (answers[:, None] * np.column_stack([arr.normals, -arr.offsets])).T
    slacks = np.maximum(margins[:, :, None] - margins[:, None, :], 0).mean(axis=2)
    values = slacks - nu * margins
    return values.min(axis=1), margins[np.arange(len(w)), values.argmin(axis=1)]


@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.parametrize(("flips", "nu"), [(0, 0.21), (0.05, 0.61), (0.15, 0.31)])
def test_nu_svm_is_a_minimum_of_the_printed_program(problem, dim, flips, nu):
    arr, x = problem(50, dim)
    answers = ar.noise.RandomFlips(flips).answers(arr, x, rng=3)
    found = ar.estimate(arr, answers, method="nu_svm", nu=nu)
    (value,), (rho,) = as_printed(arr, answers, found.point[None], nu)
    assert found.rho == pytest.approx(rho, abs=1e-8)
    assert bool(value < 0) is (flips < 0.1)  # where the program is convex, the minimum is global
    rng = np.random.default_rng(0)
    sizes = np.geomspace(1e-6, 1 if value < 0 else 1e-3, 1500)[:, None]
    others = found.point + sizes * rng.normal(size=(1500, dim))
    others = others[np.linalg.norm(others, axis=1) < 1]
    assert as_printed(arr, answers, others, nu)[0].min() > value - 1e-10
    assert found.rho > 0 or flips > 0.1
    assert (len(found.violated) <= nu * 50) is (found.rho > 0)  # Proposition 1, and its converse


def test_reversed_answers_do_not_fit(problem):
    arr, x = problem(100, 2)
    found = ar.estimate(arr, -arr.signs(x), method="nu_svm", nu=0.1)
    assert found.rho < 0
    assert len(found.violated) > 10


def test_nu_defaults_to_twice_the_share_that_looks_wrong(problem):
    arr, x = problem(100, 2)
    answers = ar.noise.RandomFlips(0.1).answers(arr, x, rng=0)
    nu = 2 * len(ar.estimate(arr, answers).violated) / 100
    told = ar.estimate(arr, answers, method="nu_svm", nu=nu)
    assert ar.estimate(arr, answers, method="nu_svm").rho == told.rho > 0


def test_a_minimum_without_a_margin_is_given_up_for_one_with():
    arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(50, 2, rng=3))
    answers, window = (
        ar.noise.FarthestFlips(0.1).answers(arr, [0.6, 0]),
        LocalWindow.of(ar.Ball(), 2),
    )
    assert (
        convex_programs.nu_svm(window, window.answered(arr._rows, answers), 0.2, np.zeros(2))[1] < 0
    )
    found = ar.estimate(arr, answers, method="nu_svm", nu=0.2)
    assert found.rho > 0
    assert found.point == pytest.approx([0.6, 0], abs=0.15)
