import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import norm

import arrangements as ar

X = np.array([0.3, -0.4])


@pytest.fixture(scope="module")
def arr():
    return ar.Arrangement.from_pairs(*ar.gaussian_pairs(4000, 2, rng=0))


@pytest.mark.parametrize(
    ("model", "chance"),
    [
        (ar.noise.Gaussian(0.3), lambda d: norm.cdf(d / 0.3)),
        (ar.noise.Gaussian(0.3, lapse=0.1), lambda d: 0.1 + 0.8 * norm.cdf(d / 0.3)),
        (ar.noise.Logistic(0.2), lambda d: 1 / (1 + np.exp(-d / 0.2))),
        (ar.noise.RandomFlips(0.15), lambda d: np.where(d > 0, 0.85, 0.15)),
    ],
)
def test_answers_and_likelihood_follow_the_formula(arr, model, chance):
    distances = arr.normals @ X - arr.offsets
    assert model.probabilities(arr, X) == pytest.approx(chance(distances))
    answers = model.answers(arr, X, rng=1)
    wrong = chance(-np.abs(distances))
    spread = math.sqrt(np.sum(wrong * (1 - wrong)))
    assert abs(np.sum(answers != np.sign(distances)) - wrong.sum()) < 4 * spread
    expected = np.log(chance(answers * distances)).sum()
    assert model.log_likelihood(arr, answers, X) == pytest.approx(expected)
    assert np.array_equal(answers, model.answers(arr, X, rng=1))
    assert pickle.loads(pickle.dumps(model)) == model


def test_the_adversary_reverses_the_farthest_rows(arr):
    distances = np.abs(arr[:100].normals @ X - arr[:100].offsets)
    model = ar.noise.FarthestFlips(0.29)
    answers = model.answers(arr[:100], X)
    flipped = answers != arr[:100].signs(X)
    assert flipped.sum() == 29
    assert distances[flipped].min() > distances[~flipped].max()
    assert model.log_likelihood(arr[:100], answers, X) == 0
    assert model.log_likelihood(arr[:100], arr[:100].signs(X), X) == -math.inf


def test_a_shift_answers_for_another_point_exactly(arr):
    assert np.array_equal(ar.noise.Shift([0.25, 0]).answers(arr, [0.5, 1]), arr.signs([0.75, 1]))
    through = ar.Arrangement([[1]], ["0.3"])
    assert ar.noise.Shift(["0.1"]).probabilities(through, ["0.2"]).tolist() == [0.5]


def test_no_noise_gives_the_signs(arr):
    for model in ar.noise.Gaussian(0), ar.noise.Logistic(0), ar.noise.RandomFlips(0):
        assert np.array_equal(model.answers(arr[:50], X), arr[:50].signs(X))


def test_a_distant_origin_and_a_far_tail_cost_no_digits():
    far = ar.Arrangement([[1]], [10**30])
    assert ar.noise.Gaussian(1).probabilities(far, [10**30 + 1]) == pytest.approx(norm.cdf(1))
    tail = ar.noise.Gaussian(Fraction(1, 100)).log_likelihood(far, [-1], [10**30 + 1])
    assert tail == pytest.approx(norm.logcdf(-100))


def test_no_preference_is_left_out_of_the_likelihood():
    two = ar.Arrangement([[1], [1]], [0, 2])
    assert ar.noise.RandomFlips(0.1).log_likelihood(two, [None, 1], [1]) == math.log(0.1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ar.noise.Gaussian(-1), "sigma"),
        (lambda: ar.noise.Gaussian(1, lapse=2), "lapse"),
        (lambda: ar.noise.Logistic(math.nan), "scale"),
        (lambda: ar.noise.RandomFlips(10), "rate is a share"),
        (lambda: ar.noise.FarthestFlips(-0.1), "rate"),
        (lambda: ar.noise.Shift(1), "vector"),
        (lambda: ar.noise.Shift([1, 2]).answers(ar.Arrangement([[1]]), [0]), "vector has 2"),
        (lambda: ar.noise.Gaussian(1).answers(ar.Arrangement([[1]]), [0, 0]), "x has 2"),
        (lambda: ar.noise.Gaussian(1).answers([[1]], [0]), "arr must be"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ar.InputError, match=words):
        call()
