import itertools
from pathlib import Path

import numpy as np
import pytest

import arrangements as ar
from arrangements._learning.search.favourites import favourites
from arrangements._learning.search.state import state_of
from tests.unfolding.made_up import PLANE, few_splits, plane

SAMPLES = Path(__file__).parents[1] / "samples"
ONE, OTHER = np.triu_indices(10, 1)


def answer(search, utility, count):
    for _ in range(count):
        query = search.ask()
        search.tell(query, utility[query.i] > utility[query.j])
    return search


@pytest.fixture(scope="module")
def ranked():
    ratings = PLANE.ratings()
    with few_splits(3, 50):
        return ar.unfold(np.argwhere(ratings[:, :, None] > ratings[:, None]), 2)


def test_before_any_answer_a_newcomer_is_the_population(ranked):
    for model in plane(), ranked:
        search = ar.Search(prior=model)
        assert (search.window, search.items.tolist()) == (model.window, model.items.tolist())
        assert search.samples.mean(axis=0) == pytest.approx(model.people.mean(axis=0), abs=0.05)
        chances = search.predict(model.items[ONE], model.items[OTHER])
        assert chances == pytest.approx(model.predict(None, ONE, OTHER), abs=0.05)


def test_three_chosen_questions_predict_better_than_random_ones():
    model, right = plane(), {"bisect": [], "random": []}
    for seed, x in enumerate(np.random.default_rng(5).normal(size=(20, 2))):
        utility = -np.sum((PLANE.items - x) ** 2, axis=1)
        for policy, shares in right.items():
            search = answer(ar.Search(prior=model, policy=policy, rng=seed), utility, 3)
            places = search.best_items().argsort()
            shares.append(np.mean((places[ONE] < places[OTHER]) == (utility[ONE] > utility[OTHER])))
    assert np.mean(right["bisect"]) > max(0.85, np.mean(right["random"]))


def test_an_item_that_the_map_puts_last_rises_when_it_keeps_winning(ranked):
    search = ar.Search(prior=ranked)
    odd = int(search.best_items()[-1])
    utility = -search.best_items().argsort() + 100 * (np.arange(10) == odd)
    for one, other in zip(ONE.tolist(), OTHER.tolist()):
        search.tell((one, other), utility[one] > utility[other])
    assert odd in search.best_items(4)
    best, chances = favourites(state_of(search), 10)
    assert (best[0], chances.sum()) == (search.best_items()[0], pytest.approx(1))
    assert search.ask() is None


def test_no_pair_is_asked_twice_and_withdrawn_items_never():
    search, asked = ar.Search(prior=plane(), rng=0), []
    for item in range(4, 10):
        search.exclude(item)
    while query := search.ask():
        asked.append(tuple(sorted((query.i, query.j))))
        search.tell(query, None)
    assert sorted(asked) == list(itertools.combinations(range(4), 2))
    assert sorted(search.best_items()) == [0, 1, 2, 3]


def test_answers_about_free_points_count_and_undo_is_exact():
    search = ar.Search(prior=plane())
    before = search.estimate().point
    search.tell((np.add(before, [1, 0]), np.add(before, [-1, 0])), +1)
    assert search.estimate().point[0] > before[0] + 0.3
    search.undo()
    assert search.estimate().point.tolist() == before.tolist()


def test_a_saved_search_goes_on_without_its_map(tmp_path):
    search = answer(ar.Search(prior=plane(), rng=1), PLANE.utility[0], 4)
    search.exclude(2)
    search.save(tmp_path / "search.npz")
    again = ar.Search.load(tmp_path / "search.npz")
    assert (again.ask(), again.predict(0, 1)) == (search.ask(), search.predict(0, 1))
    assert np.array_equal(again.samples, search.samples)
    assert repr(again) == "<Search: 4 answers in 2 dimensions, among 10 items, from a population>"


def test_the_sample_of_a_search_with_a_prior_opens():
    search = ar.Search.load(SAMPLES / "search-2-prior.npz")
    assert search.items.tolist() == ar.load_map(SAMPLES / "map-1.npz").items.tolist()
    assert [(query.i, query.j, answer) for query, answer in search.history] == [(3, 0, 1)]
    assert search.best_items()[-1] == 0
    assert search.predict(3, 0) > 0.7


def test_it_can_be_drawn():
    ax = ar.plot.search(answer(ar.Search(prior=plane(), rng=1), PLANE.utility[0], 2))
    assert "posterior" in ax.get_legend_handles_labels()[1]


@pytest.mark.parametrize(
    "more", [{"items": [[0, 0]]}, {"window": ar.Ball()}, {"noise": "none"}, {"dim": 3}]
)
def test_what_the_prior_settles_cannot_be_given_too(more):
    with pytest.raises(ar.InputError, match=next(iter(more))):
        ar.Search(prior=plane(), **more)


def test_a_prior_must_be_a_map():
    with pytest.raises(ar.InputError, match="unfold or load_map"):
        ar.Search(prior="map.npz")
