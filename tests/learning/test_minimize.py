import numpy as np
import pytest
from scipy.optimize import Bounds, OptimizeResult, lsq_linear

import arrangements as ar
from arrangements._learning.inference.sequential_tests import KnownRate, UnknownRate, Verdict

METHODS = ["evolution", "coordinate"]
NOISES = [None, ar.noise.RandomFlips(0.2), "unknown"]


def bowl(condition, dim=5, seed=0, norm=2):
    """A rotated function |A(x - best)|, with A and best."""
    rng = np.random.default_rng(seed)
    rotation = np.linalg.qr(rng.normal(size=(dim, dim)))[0]
    matrix = np.sqrt(np.geomspace(1, condition, dim))[:, None] * rotation
    best = rng.normal(size=dim)
    return lambda x: np.linalg.norm(matrix @ (x - best), norm), matrix, best


def judge(f, flips=0.0):
    rng = np.random.default_rng(99)
    return lambda x, y: (f(x) < f(y)) != (rng.random() < flips)


@pytest.mark.parametrize(
    ("method", "condition", "flips", "budget"),
    [
        ("evolution", 10, 0, 2000),
        ("evolution", 10_000, 0, 3000),
        ("evolution", 10_000, 0.2, 30_000),
        ("coordinate", 10, 0, 10_000),
    ],
)
def test_rotated_quadratics(method, condition, flips, budget):
    f, _, best = bowl(condition)
    noise = ar.noise.RandomFlips(flips)
    found = ar.minimize(
        judge(f, flips), np.zeros(5), method=method, noise=noise, max_queries=budget, rng=0
    )
    assert found.success
    assert np.linalg.norm(found.x - best) < 1e-4


def test_coordinates_are_too_slow_for_a_narrow_valley_and_say_so():
    f, _, _ = bowl(10_000)
    found = ar.minimize(judge(f), np.zeros(5), method="coordinate", max_queries=3000, rng=0)
    assert (found.success, found.status, found.nfev) == (False, 1, 3000)
    assert (np.count_nonzero(np.diff(found.path, axis=0), axis=1) == 1).all()


@pytest.mark.parametrize("norm", [1, np.inf])
def test_kinks(norm):
    f, _, best = bowl(10, norm=norm)
    assert ar.minimize(judge(f), np.zeros(5), rng=0).x == pytest.approx(best, abs=1e-4)


def test_the_result_accounts_for_every_call():
    f, calls = bowl(10, 2)[0], []
    found = ar.minimize(lambda x, y: calls.append(x) or f(x) < f(y), [4, 4], rng=0)
    assert isinstance(found, OptimizeResult)
    assert (found.nfev, found.nit) == (len(calls), len(found.path) - 1)
    assert found.path[[0, -1]].tolist() == [[4, 4], found.x.tolist()]
    assert (np.diff([f(x) for x in found.path]) < 0).all()
    assert (np.diff(found.path_nfev) > 0).all()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("method", "condition"), [("evolution", 1000), ("coordinate", 5)])
def test_bounds_against_least_squares(method, condition, seed):
    f, matrix, best = bowl(condition, seed=seed)

    def compare(x, y):
        assert 0 <= min(*x, *y) <= max(*x, *y) <= 1
        return f(x) < f(y)

    found = ar.minimize(compare, np.zeros(5), bounds=(0, 1), method=method, rng=seed)
    assert found.success
    assert found.x == pytest.approx(lsq_linear(matrix, matrix @ best, (0, 1), "bvls").x, abs=1e-4)


@pytest.mark.parametrize(
    "bounds",
    [
        [(None, 1), (2, np.inf)],
        [(-5, 1), (2, 2)],
        [(1, 1), (2, 2)],
        Bounds([-np.inf, 2], [1, 9]),
        ar.Box([0, 2], [1, 3]),
    ],
)
def test_forms_of_bounds(bounds):
    found = ar.minimize(judge(lambda x: (x[0] - 4) ** 2 + x[1] ** 2), [1, 2], bounds=bounds, rng=0)
    assert (found.success, found.x.tolist()) == (True, [1, 2])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("best", "step"), [(1e9, 1), (1e-3, 1e6), (5, 1e-12)])
def test_a_badly_chosen_step(method, best, step):
    found = ar.minimize(judge(lambda x: abs(x[0] - best)), 0, step=step, method=method, rng=0)
    assert found.success
    assert found.x[0] == pytest.approx(best, abs=1e-5)


@pytest.mark.parametrize("method", METHODS)
def test_an_unknown_rate_of_flips(method):
    f, _, best = bowl(3, 2)
    found = ar.minimize(judge(f, 0.2), [0, 0], tol=1e-4, noise="unknown", method=method, rng=0)
    assert found.success
    assert found.x == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize("method", METHODS)
def test_close_calls_that_are_guesses_claim_no_convergence(method):
    rng = np.random.default_rng(0)

    def compare(x, y):
        return rng.random() < 0.5 + y @ y - x @ x

    noise = ar.noise.Gaussian(1)
    found = ar.minimize(compare, [3, 3], noise=noise, method=method, max_queries=20_000, rng=0)
    assert (found.status, found.nfev) == (1, 20_000)
    assert found.x @ found.x < 0.1


def verdict_of(votes, answer):
    questions = votes.settle(np.ones(1), np.zeros(1))
    try:
        pair = next(questions)
        while True:
            pair = questions.send(answer(*pair))
    except StopIteration as stop:
        return stop.value


def test_votes_cost_what_the_gamblers_ruin_says():
    rng = np.random.default_rng(0)
    votes = KnownRate(0.2, rng)
    verdicts = [
        verdict_of(votes, lambda x, y: (x - y)[0] * (-1 if rng.random() < 0.2 else 1))
        for _ in range(2000)
    ]
    assert verdicts.count(Verdict.WORSE) <= 8  # one in 1 + 4⁵ is expected
    assert votes.asked / 2000 == pytest.approx(5 / 0.6 * 1023 / 1025, rel=0.05)


def test_ties_stop_at_the_cap_and_a_liking_for_the_first_cancels():
    rng = np.random.default_rng(0)
    assert verdict_of(KnownRate(0.2, rng), lambda x, y: 1) is Verdict.TIED
    assert verdict_of(UnknownRate(2, rng), lambda x, y: 1) is Verdict.UNSETTLED
    assert verdict_of(votes := UnknownRate(2, rng), lambda x, y: 0) is Verdict.TIED
    assert votes.asked == 3


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("noise", NOISES)
class TestFailures:
    def test_no_minimum(self, method, noise):
        found = ar.minimize(judge(np.sum), [0, 0], method=method, noise=noise, rng=0)
        assert (found.success, found.status) == (False, 2)
        assert "no minimum" in found.message

    @pytest.mark.parametrize("bounds", [None, (-1, 1)])
    def test_random_answers(self, method, noise, bounds):
        coin = judge(np.sum, 0.5)
        found = ar.minimize(coin, [0, 0], bounds=bounds, method=method, noise=noise, rng=0)
        assert (found.success, found.status) == (False, 3)
        assert "random" in found.message
        assert found.nfev < (500 if noise is None else 6000)

    def test_no_preference_at_all(self, method, noise):
        found = ar.minimize(lambda x, y: None, [1, 2], method=method, noise=noise, rng=0)
        assert (found.status, found.x.tolist()) == (4, [1, 2])

    @pytest.mark.parametrize("budget", [0, 1, 17])
    def test_the_budget(self, method, noise, budget):
        compare = judge(np.linalg.norm)
        found = ar.minimize(compare, [3, 3], method=method, noise=noise, max_queries=budget, rng=0)
        assert (found.success, found.status, found.nfev) == (False, 1, budget)


@pytest.mark.parametrize("method", METHODS)
def test_a_slope_that_only_levels_off_is_no_minimum(method):
    found = ar.minimize(judge(lambda x: np.exp(-max(x[0], -9))), [0], method=method, rng=0)
    assert not found.success
    assert "no minimum" in found.message


@pytest.mark.parametrize("method", METHODS)
def test_wrong_answers_without_noise_are_noticed(method):
    assert not ar.minimize(judge(np.linalg.norm, 0.2), [3, 3], method=method, rng=0).success


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("tie", [True, False, None])
def test_ties_from_rounding(method, tie):
    def compare(x, y):
        first, second = 1e8 + x @ x, 1e8 + y @ y
        return tie if first == second else first < second

    found = ar.minimize(compare, [3, 3], method=method, rng=0)
    assert found.success
    assert np.linalg.norm(found.x) < 1e-3


def test_ask_and_tell_is_the_same_search_and_can_be_replayed():
    f = bowl(10, 2)[0]
    search, answers = ar.Minimizer([0, 0], tol=1e-2, rng=3), []
    while (pair := search.ask()) is not None:
        answers.append(f(pair[0]) < f(pair[1]))
        pair[0][:] = np.nan  # the caller's own copy
        with pytest.raises(ar.InputError, match="is 0"):
            search.tell(0)
        assert search.result().status == -1
        search.tell(answers[-1])
    replayed = ar.Minimizer([0, 0], tol=1e-2, rng=3)
    for answer in answers:
        replayed.tell(answer)
    direct = ar.minimize(judge(f), [0, 0], tol=1e-2, rng=3)
    assert search.result().path.tolist() == replayed.result().path.tolist() == direct.path.tolist()
    with pytest.raises(ar.InputError, match="has ended"):
        search.tell(True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"x0": []}, "at least one coordinate"),
        ({"x0": [0, np.nan]}, r"x0\[1\]"),
        ({"x0": [[0, 0]]}, "x0 must be a list"),
        ({"x0": np.zeros(1001)}, "limit of 1,000"),
        ({"step": 0}, "step must be positive"),
        ({"step": [1, 2, 3]}, "step has 3"),
        ({"tol": 0}, "tol must be positive"),
        ({"bounds": (1, 2)}, "outside its bounds"),
        ({"bounds": [(0, 1), (1, -1)]}, r"bounds\[1\] is empty"),
        ({"bounds": [(0, 1), (0, np.nan)]}, r"bounds\[1\]\[1\]"),
        ({"bounds": ar.Ball()}, "bounds must be"),
        ({"method": "powell"}, "evolution, coordinate"),
        ({"noise": 0.2}, "RandomFlips"),
        ({"noise": ar.noise.RandomFlips(0.5)}, "below ½"),
        ({"max_queries": -1}, "max_queries"),
        ({"compare": 3}, "compare must be"),
        ({"compare": lambda x, y: 0.3}, "the answer of compare"),
    ],
)
def test_bad_arguments(options, words):
    with pytest.raises(ar.ArrangementError, match=words):
        ar.minimize(**{"compare": judge(np.sum), "x0": [0, 0], **options})
