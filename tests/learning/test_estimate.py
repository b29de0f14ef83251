import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_expit, log_ndtr
from scipy.stats import norm

import arrangements as ar
from arrangements._learning.estimation.methods import METHODS
from arrangements.noise import FarthestFlips, Gaussian, Logistic, RandomFlips, Shift

IN_THE_CELL = ["chebyshev", "centroid", "minimax", "analytic", "min_norm"]
TRIANGLE = ar.Arrangement([[1, 0], [0, 1], [3, 4]], [0, 0, 12]), [1, 1, -1], ar.Box(-9, [19, 5])


@pytest.mark.parametrize(
    ("method", "point", "farthest"),
    [
        ("auto", [1, 1], 10**0.5),
        ("chebyshev", [1, 1], 10**0.5),
        ("centroid", [4 / 3, 1], 73**0.5 / 3),
        ("analytic", [4 / 3, 1], 73**0.5 / 3),
        ("minimax", [2, 1.5], 2.5),
        ("min_norm", [4, 0], 5),  # the box's centre is (5, -2)
    ],
)
def test_the_points_of_a_triangle(method, point, farthest):
    found = ar.estimate(*TRIANGLE, method=method)
    assert found.point == pytest.approx(point, abs=1e-7)
    assert found.error_bound == pytest.approx(farthest, abs=1e-7)
    assert (len(found.violated), found.on_boundary, found.noise) == (0, False, None)


def test_a_minimax_centre_on_a_facet_contradicts_no_answer():
    for k in range(3, 30):
        right_angled = ar.Arrangement([[1, 0], [0, 1], [3, k]], [0, 0, 1])
        found = ar.estimate(right_angled, [1, 1, -1], method="minimax")
        assert (found.point, len(found.violated)) == (pytest.approx([1 / 6, 1 / (2 * k)]), 0)


@pytest.mark.parametrize("options", [{"noise": "none"}, {"method": "centroid"}])
def test_the_posterior_of_certain_answers_is_uniform_on_their_cell(options):
    found = ar.estimate(*TRIANGLE, **options)
    ends = 1 - np.sqrt([0.95, 0.05])
    assert found.interval(0.9) == pytest.approx(np.outer([4, 3], ends), abs=0.15)
    assert found.covariance == pytest.approx(np.array([[16, -6], [-6, 9]]) / 18, abs=0.08)
    assert found.predict([0, 0], [4, 0]) == pytest.approx(0.75, abs=0.04)
    assert found.predict([[0, 0], [9, 0]], [[9, 0], [0, 0]]).tolist() == [1, 0]


def test_a_cell_gives_the_point_and_the_bound_but_does_not_vouch_for_its_answers():
    found, certain = ar.estimate(*TRIANGLE), ar.estimate(*TRIANGLE, noise="none")
    assert (found.point.tolist(), found.error_bound) == ([1, 1], certain.error_bound)
    robust = ar.estimate(*TRIANGLE, method="robust")
    assert found.interval().tolist() == robust.interval().tolist()
    assert found.interval()[0, 0] < 0 < certain.interval()[0, 0]
    assert 0.5 < found.predict([0, 0], [-9, 0]) < 0.9
    with pytest.raises(ar.InconsistentAnswersError):
        ar.estimate(ar.Arrangement([[1], [1]]), [1, -1], noise="none")


@pytest.mark.parametrize("options", [{}, {"method": "probit"}, {"noise": Gaussian(1e-3)}])
def test_guessing_is_flagged_whatever_the_method(problem, options):
    arr, x = problem(80, 2)
    for model, is_guess in (RandomFlips(0.5), True), (Gaussian(0.5, 0.1), False):
        found = ar.estimate(arr, model.answers(arr, x, rng=0), **options)
        assert found.no_better_than_chance is is_guess


@pytest.mark.parametrize("answers", [[None, None], [1, -1]])
def test_answers_that_have_a_cell_are_never_flagged(answers):
    assert not ar.estimate(ar.Arrangement([[1], [1]], [0, 0.01]), answers).no_better_than_chance


def test_one_order_of_items_is_not_taken_for_many_independent_answers():
    rng = np.random.default_rng(1)
    items, scores = rng.normal(size=(20, 2)), rng.random(20)
    arr, partly = ar.Arrangement.from_items(items), 2 * scores - np.hypot(*items.T)
    answers, liked = (s[arr.pairs[:, 0]] > s[arr.pairs[:, 1]] for s in (scores, partly))
    assert ar.estimate(arr, answers).no_better_than_chance
    unrelated = ar.Arrangement.from_pairs(*items[arr.pairs.T])
    found, naive = (ar.estimate(rows, liked, arr.default_window) for rows in (arr, unrelated))
    assert found.point == pytest.approx(naive.point)
    assert found.covariance.trace() > 2 * naive.covariance.trace()
    assert not found.no_better_than_chance
    assert ar.estimate_from_ratings(items, scores).no_better_than_chance
    assert not ar.estimate_from_ratings(items, partly).no_better_than_chance


def test_repeated_rows_count_each_time():
    arr = ar.Arrangement([[1]] * 2000)
    found = ar.estimate(arr, [1] * 1300 + [-1] * 700, ar.Box(-1, 1), noise=Gaussian(1))
    error = np.sqrt(0.65 * 0.35 / 2000) / norm.pdf(norm.ppf(0.65))  # by the delta method
    assert found.point == pytest.approx([norm.ppf(0.65)], abs=error / 5)
    assert np.sqrt(found.covariance[0, 0]) == pytest.approx(error, rel=0.1)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", ["ball", "box"])
def test_no_result_depends_on_the_unit_or_the_origin(method, shape):
    p, q = ar.gaussian_pairs(40, 2, rng=0)
    model = Gaussian(0) if method in IN_THE_CELL else Gaussian(0.2, 0.05)
    answers = model.answers(ar.Arrangement.from_pairs(p, q), [0.5, -0.3], rng=1)
    exact, seen = np.vectorize(Fraction, otypes=[object]), []
    for unit, origin, kind in [
        (1, 0, float),
        (Fraction(10**40, 7), Fraction(10**43, 3), object),
        (1e-7 / 3, 2e-6, float),  # rounded, as a user's own conversion would be
    ]:
        arr = ar.Arrangement.from_pairs(*(origin + unit * exact(x).astype(kind) for x in (p, q)))
        window = ar.Ball(unit, origin)
        if shape == "box":
            window = ar.Box(origin - unit, [origin + unit, origin + 2 * unit])
        found, unit, origin = (
            ar.estimate(arr, answers, window, method=method),
            *map(float, (unit, origin)),
        )
        lengths = [found.point - origin, found.interval() - origin, found.error_bound or 0]
        chance = found.predict([origin, origin], [origin + unit, origin - unit / 2])
        others = [found.covariance.ravel() / unit**2, chance, found.rho or 0, found.on_boundary]
        seen.append(np.hstack([*(np.ravel(x) / unit for x in lengths), *others, found.violated]))
    assert seen[1] == pytest.approx(seen[0], abs=1e-6)
    assert seen[2] == pytest.approx(seen[0], abs=1e-6)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("answers", [[], [None, np.nan]])
def test_no_answers_give_the_window_s_centre_and_all_its_uncertainty(method, answers):
    arr = ar.Arrangement(np.eye(2))[: len(answers)]
    found = ar.estimate(arr, answers, ar.Ball(2, [5, 7]), method=method)
    assert found.point == pytest.approx([5, 7])
    assert 2 <= found.error_bound < 2 + 1e-9
    assert found.covariance == pytest.approx(np.eye(2), abs=0.15)
    assert not found.on_boundary


@pytest.mark.parametrize("method", IN_THE_CELL)
def test_a_centre_of_contradictory_answers_names_a_minimal_conflict(problem, method):
    arr, x = problem(450 if method == "chebyshev" else 60, 2)
    answers = RandomFlips(0.1).answers(arr, x, rng=0)
    with pytest.raises(ar.InconsistentAnswersError, match='method="robust"') as caught:
        ar.estimate(arr, answers, method=method)
    rows = list(caught.value.conflict)
    with pytest.raises(ar.InconsistentAnswersError):
        arr[rows].cell(answers[rows], ar.Ball())
    for rest in ([row for row in rows if row != gone] for gone in rows):
        assert arr[rest].cell(answers[rest], ar.Ball()).inradius > 0


@pytest.mark.parametrize("model", [RandomFlips(0.1), FarthestFlips(0.2)])
def test_auto_says_that_it_left_the_cell_and_survives_outliers(problem, model):
    arr, x = problem(400, 3)
    answers = model.answers(arr, x, rng=0)
    found = ar.estimate(arr, answers)
    assert (found.method, found.cell, found.error_bound) == ("robust", None, None)
    assert "no cell" in repr(found)
    assert len(found.conflict) > 1
    assert np.linalg.norm(found.point - x) < 0.05
    assert found.noise.lapse == pytest.approx(model.rate, abs=0.04)
    assert found.violated.tolist() == np.flatnonzero(arr.signs(found.point) != answers).tolist()
    assert found.predict(x, x + 3) == pytest.approx(1 - model.rate, abs=0.04)


@pytest.mark.parametrize(("method", "link"), [("probit", log_ndtr), ("logistic", log_expit)])
def test_a_link_s_fit_is_the_maximum_of_the_likelihood(problem, method, link):
    arr, x = problem(300, 3)
    answers = Gaussian(0.2).answers(arr, x, rng=0)
    rows = answers[:, None] * np.column_stack([arr.normals, -arr.offsets])
    *w, sharpness = minimize(lambda w: -link(rows @ w).sum(), np.ones(4), tol=1e-8).x
    found = ar.estimate(arr, answers, method=method)
    assert found.point == pytest.approx(np.divide(w, sharpness), abs=1e-4)
    assert next(iter(vars(found.noise).values())) == pytest.approx(1 / sharpness, rel=1e-3)

    told = type(found.noise)(0.05)
    best = minimize(lambda y: -link(rows @ np.append(y, 1) / 0.05).sum(), x, tol=1e-8).x
    found = ar.estimate(arr, answers, method=method, noise=told)
    assert (found.point, found.noise) == (pytest.approx(best, abs=1e-5), told)


@pytest.mark.parametrize("method", ["robust", "probit", "logistic", "nu_svm"])
@pytest.mark.parametrize(
    "window", [ar.Ball(), ar.Box(-1, 1), ar.Polytope([[1, 1], [-1, 0], [0, -1]], [1, 1, 1])]
)
def test_an_ideal_point_beyond_the_window_presses_against_it(problem, method, window):
    arr, _ = problem(100, 2)
    whole = arr[:0].cell([], window)
    for x, is_beyond in ([0.1, -0.2], False), ([4, 3], True):
        found = ar.estimate(arr, Gaussian(0.1).answers(arr, x, rng=0), window, method=method)
        assert found.on_boundary is is_beyond
        assert whole.contains(found.point)


@pytest.mark.parametrize("window", [ar.Ball(), ar.Box(-1, 1)])
def test_a_cell_presses_against_the_window_when_its_ball_does(window):
    arr = ar.Arrangement([[1, 0], [1, 0], [0, 1], [0, 1]], [0.6, 0.7, -0.3, 0.3])
    assert not ar.estimate(arr, [1, -1, 1, -1], window).on_boundary
    assert ar.estimate(arr, [1, 1, 1, -1], window).on_boundary


def test_a_model_tells_the_estimator_what_to_expect(problem):
    arr, x = problem(100, 2)
    shift = Shift([0.25, -0.125])
    found = ar.estimate(arr, shift.answers(arr, x), noise=shift)
    assert (found.method, found.noise, len(found.violated)) == ("robust", shift, 0)
    assert np.linalg.norm(found.point - x) < found.error_bound < 0.15
    models = RandomFlips(0), Logistic(0.1), Gaussian(1)
    spreads = [ar.estimate(arr, arr.signs(x), noise=m).covariance.trace() for m in models]
    certain = ar.estimate(arr, arr.signs(x), noise="none")
    assert spreads[0] == pytest.approx(certain.covariance.trace(), rel=0.25)
    assert 2 * spreads[0] < spreads[1] < spreads[2] / 2


@pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
def test_violated_rows_are_decided_exactly():
    tiny = Fraction(1, 10**40)
    sliver = ar.Arrangement([[1], [1]], [Fraction(1, 2) + tiny, Fraction(1, 2) + 2 * tiny])
    found = ar.estimate(sliver, [1, -1])
    assert (found.point.tolist(), found.violated.tolist()) == ([0.5], [0])
    assert 2 * tiny <= found.error_bound < 3 * tiny


@pytest.mark.parametrize("method", ["chebyshev", "probit", "robust"])
def test_lazy_results_are_fixed_by_rng_at_the_call(problem, method):
    arr, x = problem(30, 2)
    rng = np.random.default_rng(5)
    late = ar.estimate(arr, arr.signs(x), method=method, rng=rng)
    rng.random(10)
    copy = pickle.loads(pickle.dumps(late))
    same, other = (ar.estimate(arr, arr.signs(x), method=method, rng=seed) for seed in (5, 6))
    assert late.interval().tolist() == same.interval().tolist() == copy.interval().tolist()
    assert late.interval().tolist() != other.interval().tolist()
    assert not any(a.flags.writeable for a in (late.point, late.violated, late.covariance))


def test_progress_is_reported(problem):
    arr, x = problem(70, 2)
    ar.estimate(arr, arr.signs(x), method="robust", progress=(shares := []).append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize(
    ("answers", "options", "words"),
    [
        ([1, 0], {}, r"answers\[1\] is 0.*answers == 1"),
        ([1], {}, "each of the 2 rows"),
        ([1, 1], {"method": "best"}, "method is 'best'.*robust"),
        ([1, 1], {"noise": 0.1}, "noise is 0.1"),
        ([1, 1], {"noise": RandomFlips(0.5)}, "below ½"),
        ([1, 1], {"noise": Shift([1])}, "vector has 1"),
        ([1, 1], {"method": "probit", "noise": RandomFlips(0.1)}, "cannot expect"),
        ([1, 1], {"method": "probit", "noise": Gaussian(1, 0.1)}, "no lapses"),
        ([1, 1], {"method": "robust", "noise": "none"}, "expects wrong answers"),
        ([1, 1], {"nu": 0.1}, "nu belongs"),
        ([1, 1], {"method": "nu_svm", "nu": 2}, "nu is a share"),
        ([1, 1], {"window": ar.Polytope([[1, 0]], [1])}, "must be bounded"),
        ([1, 1], {"window": ar.Ball(1, [0, 0, 0])}, "window has 3"),
        ([1, 1], {"rng": "seed"}, "rng must"),
    ],
)
def test_bad_input_is_named(answers, options, words):
    with pytest.raises(ar.InputError, match=words):
        ar.estimate(ar.Arrangement(np.eye(2)), answers, **options)


def test_bad_questions_to_an_estimate_are_named():
    found = ar.estimate(*TRIANGLE)
    with pytest.raises(ar.InputError, match="level must"):
        found.interval(90)
    with pytest.raises(ar.InputError, match="p has 2 points, but q has 3"):
        found.predict(np.zeros((2, 2)), np.ones((3, 2)))
