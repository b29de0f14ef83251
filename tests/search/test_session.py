import itertools

import numpy as np
import pytest

import arrangements as ar
from arrangements._learning.search.replay import Replay
from tests.search.people import error, interview, lattice, preference

X = np.array([0.3, -0.4])
ITEMS = np.random.default_rng(0).uniform(-1, 1, (300, 2))


def test_each_answer_halves_the_area():
    search = interview(ar.Search(dim=2, rng=0), X, 24)
    assert abs(np.log2(np.pi / search.cell.volume) - 24) < 1
    assert search.cell.contains(X)
    assert search.cell.contains(search.samples).all()
    assert error(search, X) <= search.estimate().error_bound < 8 * 2.0**-12


@pytest.mark.parametrize(
    ("window", "x", "size"),
    [
        (ar.Ball(), [0.6, 0.8], 1),
        (ar.Box(0, 1), [0.3], 1),
        (ar.Ball(1, [1e9, 0]), [1e9 + 0.25, 0.1], 1e9),
        (ar.Ball(1e-200), [1e-201, 0], 1e-200),
        (ar.Polytope([[-1, 0], [0, -1], [1, 1]], [0, 0, 1]), [0.3, 0.1], 1),
    ],
)
def test_it_ends_at_the_limit_of_floats_and_stays_in_the_window(window, x, size):
    search = interview(ar.Search(window, dim=len(x), rng=0), x, 200)
    assert search.ask() is None
    assert np.abs(search.estimate().point - x).max() < 2e-15 * size
    whole = ar.Arrangement(np.empty((0, len(x)))).cell([], window)
    assert whole.contains([end for query, _ in search.history for end in (query.p, query.q)]).all()


def test_the_order_of_a_pair_is_random():
    firsts = [ar.Search(items=[[0], [1]], rng=seed).ask().i for seed in range(30)]
    assert 5 < sum(firsts) < 25


def test_a_contradiction_names_a_minimal_conflict_and_changes_nothing():
    search = ar.Search(ar.Box(0, 10), dim=1, rng=0)
    for query, answer in [(([0], [18]), 1), (([0], [2]), None), (([0], [8]), 1)]:
        search.tell(query, answer)
    before = search.history, search.ask()
    with pytest.raises(ar.InconsistentAnswersError) as caught:
        search.tell(([0], [8]), -1)
    assert caught.value.conflict == (2, 3)
    with pytest.raises(ar.InconsistentAnswersError, match="answer 3 cannot hold"):
        search.tell(([0], [20]), -1)
    assert (search.history, search.ask()) == before


@pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
def test_a_sliver_that_holds_no_float_is_no_contradiction():
    search, hair = ar.Search(dim=2, rng=0), "1." + "0" * 40 + "1"
    search.tell(([0, 0], [1, 0]), -1)
    search.tell(([0, 0], [hair, 0]), +1)
    interview(search, ["0.5" + "0" * 41 + "1", "0.25"], 10)
    assert search.cell.inradius < 1e-40
    with pytest.raises(ar.InconsistentAnswersError):
        search.tell(([0, 0], [1, 0]), +1)


@pytest.mark.parametrize("noise", [None, "unknown"])
def test_undo_leaves_no_trace_however_far_back(noise):
    straight = interview(ar.Search(items=ITEMS, noise=noise, rng=1), X, 2)
    search = interview(ar.Search(items=ITEMS, noise=noise, rng=1), X, 2)
    interview(search, -X, 19)
    while len(search.history) > 2:
        assert search.undo().query == search.ask()
    assert interview(search, X, 3).history == interview(straight, X, 3).history
    assert np.array_equal(search.samples, straight.samples)


@pytest.mark.parametrize("noise", [None, "unknown"])
def test_an_interrupt_loses_no_answer(noise, monkeypatch):
    usual, stops = Replay.__init__, [3]

    def with_an_interrupt(replay, step, seed):
        def interrupted(state, count, rng):
            result = step(state, count, rng)
            if count in stops:
                stops.clear()
                raise KeyboardInterrupt
            return result

        usual(replay, interrupted, seed)

    straight = interview(ar.Search(dim=2, noise=noise, rng=0), X, 6)
    monkeypatch.setattr(Replay, "__init__", with_an_interrupt)
    search = ar.Search(dim=2, noise=noise, rng=0)
    with pytest.raises(KeyboardInterrupt):
        interview(search, X, 6)
    assert interview(search, X, 3).history == straight.history


@pytest.mark.parametrize("seed", range(4))
def test_it_ends_just_when_every_open_pair_was_passed(seed):
    rng = np.random.default_rng(seed)
    items = lattice(3, 2) if seed % 2 else rng.random((9, 2))
    search, x = ar.Search(items=items, rng=seed), rng.random(2)
    while query := search.ask():
        assert search.cell.is_cut_by(query.p, query.q)
        search.tell(query, None if rng.random() < 0.6 else preference(query.p, query.q, x))
    passed = [frozenset((query.i, query.j)) for query, answer in search.history if answer is None]
    assert len(set(passed)) == len(passed)
    cell = search.cell
    for i, j in itertools.combinations(range(9), 2):
        assert {i, j} in passed or not cell.is_cut_by(items[i], items[j])


def test_at_the_end_the_best_items_are_the_true_ranking():
    search = interview(ar.Search(items=ITEMS, rng=0), X)
    assert search.best_items().tolist() == np.linalg.norm(ITEMS - X, axis=1).argsort().tolist()
    assert len(search.history) < 1.2 * np.log2(float(ar.theory.rankings(300, 2)))


def test_a_hundred_thousand_items():
    items = np.random.default_rng(0).uniform(-1, 1, (100_000, 2))
    search = interview(ar.Search(items=items, rng=0), X, 24)
    assert search.best_items(1)[0] == np.linalg.norm(items - X, axis=1).argmin()


def test_the_default_window_is_that_of_the_arrangement():
    for items in ITEMS[:40], [["0.1", 3], [2, "1/3"], [-5, 0]], [[1, 1]]:
        assert ar.Search(items=items).window == ar.Arrangement.from_items(items, []).default_window


@pytest.mark.parametrize("policy", ["bisect", "random", ar.policies.Staged(2, 12)])
def test_withdrawn_items_and_twins_are_not_asked_about(policy):
    search = ar.Search(items=[[0], [0], [1], [3], [4], [7]], policy=policy, rng=0)
    for item in 0, 3:
        search.exclude(item)
    interview(search, [2.9], 30)
    assert {item for query, _ in search.history for item in (query.i, query.j)} <= {1, 2, 4, 5}
    assert sorted(search.best_items()) == [1, 2, 4, 5]
    for item in 1, 2, 4:
        search.exclude(item)
    assert search.ask() is None


@pytest.mark.parametrize("noise", ["unknown", ar.noise.RandomFlips(0.1)])
@pytest.mark.parametrize("items", [None, ITEMS])
def test_with_noise_a_wrong_first_answer_is_not_fatal(noise, items):
    search = interview(ar.Search(dim=2, items=items, noise=noise, rng=0), X, 36, wrong={0, 9})
    found = search.estimate()
    assert np.linalg.norm(found.point - X) < 0.02
    assert {0, 9} <= set(found.violated.tolist())
    assert search.cell is None


def test_by_default_only_intervals_and_predictions_allow_for_a_slip(tmp_path):
    usual, certain = (
        interview(ar.Search(dim=2, noise=noise, rng=0), X, 12, wrong={0})
        for noise in (None, "none")
    )
    assert usual.history == certain.history
    assert usual.estimate().point.tolist() == certain.estimate().point.tolist()
    certain.save(tmp_path / "s.npz")
    for search, is_honest in (usual, True), (ar.Search.load(tmp_path / "s.npz"), False):
        low, high = search.estimate().interval(0.99).T
        assert ((low < X) & (high > X)).all() == is_honest
        assert (0 < search.predict([0, 0], [9, 9]) < 1) == is_honest


def test_intervals_find_the_narrow_mode_that_a_long_search_leaves():
    search = interview(ar.Search(dim=2, rng=0), X, 70, wrong={12, 20, 33, 41})
    # By importance sampling, X is in the last 1.5% of this posterior, and 95% is within 0.03.
    low, high = search.estimate().interval(0.998).T
    assert ((low < X) & (high > X)).all()
    assert np.abs(search.estimate().interval(0.8).T - X).max() < 0.03


def test_predictions_follow_the_answers():
    search = ar.Search(ar.Box(0, 1), items=[[0], [1]], noise=ar.noise.RandomFlips(0.2), rng=0)
    for answer in 1, -1:
        search.tell((0, 1), answer)
        assert search.predict(0, 1) == pytest.approx(0.5 + answer * 0.18, abs=0.02)  # 0.8² + 0.2²
        search.undo()
    assert search.predict([0], [[1], [0]]) == pytest.approx([0.5, 0.5], abs=0.02)


@pytest.mark.parametrize("items", [None, ITEMS])
def test_a_search_asks_easier_questions_to_measure_the_noise(items):
    search, rng = ar.Search(dim=2, items=items, noise="unknown", rng=0), np.random.default_rng(0)
    distances = []
    for _ in range(80):
        query = search.ask()
        normal = (query.p - query.q) / np.linalg.norm(query.p - query.q)
        distances.append((X - (query.p + query.q) / 2) @ normal)
        search.tell(query, distances[-1] + 0.18 * rng.normal() > 0)
    assert np.sum(np.abs(distances[40:]) > 0.3) >= 3
    found = search.estimate()
    assert 0.09 < found.noise.sigma < 0.36
    assert not found.no_better_than_chance


def test_the_posterior_is_that_of_bayes():
    search = ar.Search(ar.Box(0, 1), dim=1, noise=ar.noise.RandomFlips(0.2), rng=0)
    for cut, answer in (0.5, 1), (0.25, -1), (0.5, 1), (0.75, -1):
        search.tell(([0], [2 * cut]), answer)
    masses = 4.0 ** np.array([2, 3, 1, 2])  # by how many answers agree with each quarter
    shares = np.histogram(search.samples, np.linspace(0, 1, 5))[0] / len(search.samples)
    assert shares == pytest.approx(masses / masses.sum(), abs=0.04)


def test_a_known_shift_is_undone():
    search = ar.Search(dim=2, noise=ar.noise.Shift([0.25, 0]), rng=0)
    assert error(interview(search, X + np.array([0.25, 0]), 24), X) < 0.005


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ar.Search(), "give dim="),
        (lambda: ar.Search(ITEMS), "items go in items="),
        (lambda: ar.Search(dim=3, items=ITEMS), "3 by dim, 2 by items"),
        (lambda: ar.Search(ar.Polytope([[1, 0]], [0])), "must be bounded"),
        (lambda: ar.Search(items=np.empty((0, 2))), "items is empty"),
        (lambda: ar.Search(items=np.array([[0.0], [np.nan]])), "row 1"),
        (lambda: ar.Search(dim=2, policy="best"), "policy is 'best'"),
        (lambda: ar.Search(dim=2, noise=0.1), "noise is 0.1"),
        (lambda: ar.Search(dim=2).undo(), "no answer to undo"),
        (lambda: ar.Search(dim=2).best_items(1), "needs items"),
        (lambda: ar.Search(dim=2).tell((0, 1), 1), "has none"),
        (lambda: ar.Search(dim=2).tell(None, 1), "must be a Query"),
        (lambda: ar.Search(items=ITEMS).tell((0, 300), 1), "only 300 items"),
        (lambda: ar.Search(items=ITEMS).tell((4, 4), 1), "at one position"),
        (lambda: ar.Search(items=ITEMS).tell((0, 1), 0), "could mean a tie"),
        (lambda: ar.Search(items=ITEMS).tell(ar.Search(items=-ITEMS).ask(), 1), "another search"),
        (lambda: ar.Search(items=ITEMS).exclude(-1), "at least 0"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ar.InputError, match=message):
        call()
