import numpy as np
import pytest
from scipy.optimize import minimize

import arrangements as ar
from tests.search.people import interview

X = np.array([0.3, -0.4])


def test_random_pairs_have_the_papers_variance():
    search = ar.Search(ar.Ball(3, [10, 0]), policy="random", rng=0)
    history = interview(search, [10, 1], 200).history
    points = np.array([end for query, _ in history for end in (query.p, query.q)])
    assert points.mean(axis=0) == pytest.approx([10, 0], abs=0.5)
    assert points.var(axis=0) == pytest.approx([9, 9], rel=0.2)


def test_each_stage_is_centred_on_the_last_estimate_with_half_the_spread():
    staged = ar.policies.Staged(3, 180)
    search = ar.Search(dim=2, policy=staged, rng=0)
    for spread in 1, 0.5, 0.25:
        center = staged.estimate(search)
        history = interview(search, X, 60).history[-60:]
        points = np.array([end for query, _ in history for end in (query.p, query.q)])
        assert np.sqrt(np.mean((points - center) ** 2)) == pytest.approx(spread, rel=0.15)
    assert search.ask() is None


def test_the_staged_estimate_is_the_feasible_point_nearest_the_last():
    staged = ar.policies.Staged(2, 24)
    search = interview(ar.Search(dim=2, policy=staged, rng=1), X, 12)
    last = staged.estimate(search)
    queries, answers = zip(*interview(search, X).history)
    arr = ar.Arrangement.from_pairs([one.p for one in queries], [one.q for one in queries])
    agrees = {"type": "ineq", "fun": lambda x: answers * (arr.normals @ x - arr.offsets)}
    nearest = minimize(lambda x: np.sum((x - last) ** 2), X, constraints=agrees, tol=1e-12).x
    assert staged.estimate(search) == pytest.approx(nearest, abs=1e-5)


@pytest.mark.parametrize(("has_items", "sizes"), [(False, [3, 3, 2, 2]), (True, [2, 2, 3, 3])])
def test_spare_questions_go_to_early_stages_but_with_items_to_late_ones(has_items, sizes):
    """Passes keep the centre at 0, so a question's size tells its stage: 1, 1e-4, 1e-8 or 1e-12."""
    items = [[0.0]] + [[sign * 2.0**-k] for k in range(50) for sign in (1, -1)]
    staged = ar.policies.Staged(4, 10, variance=1, shrink=1e8)
    search = ar.Search(
        ar.Box(-2, 2), dim=1, items=items if has_items else None, policy=staged, rng=0
    )
    stages = []
    while query := search.ask():
        stages.append(round(-np.log10(np.abs([query.p, query.q]).max()) / 4))
        search.tell(query, None)
    assert stages == np.repeat(range(4), sizes).tolist()


@pytest.mark.parametrize("noise", [None, "unknown"])
def test_stages_close_in_on_the_items_near_the_ideal_point(noise):
    items = np.random.default_rng(0).uniform(-1, 1, (2000, 2))
    search = ar.Search(items=items, policy=ar.policies.Staged(4, 80), noise=noise, rng=0)
    distances = [np.linalg.norm(query.p - X) for query, _ in interview(search, X).history]
    assert np.mean(distances[60:]) < 0.2 < 0.5 < np.mean(distances[:20])


def test_a_policy_of_ones_own():
    class Fixed:
        def choose(self, search, rng):
            return None if search.history else (0, 2)

    search = ar.Search(items=[[0], [1], [2]], policy=Fixed())
    assert [(told.query.j, told.answer) for told in interview(search, [0]).history] == [(2, 1)]
    search.undo()
    search.exclude(2)
    with pytest.raises(ar.InputError, match="withdrawn"):
        search.ask()


@pytest.mark.parametrize(
    "options", [{"stages": 0}, {"budget": 1}, {"shrink": 0.5}, {"variance": -1}]
)
def test_bad_stages(options):
    with pytest.raises(ar.InputError, match=next(iter(options))):
        ar.policies.Staged(**{"stages": 2, "budget": 10} | options)
