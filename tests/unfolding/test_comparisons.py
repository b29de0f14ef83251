import itertools

import numpy as np
import pytest

from arrangements._learning.unfolding.comparisons import Orders, Pairs, some_people

RNG = np.random.default_rng


def orders(table):
    person, item = np.indices(np.shape(table)).reshape(2, -1)
    return Orders(np.shape(table), person, item, np.ravel(table).astype(float))


def listed(pairs):
    return sorted(zip(pairs.person.tolist(), pairs.winner.tolist(), pairs.loser.tolist()))


@pytest.mark.parametrize("count", [2, 3, 6, 16, 17])
def test_a_short_ranking_gives_each_pair_once_at_three_over_k_plus_one(count):
    given = orders([-np.arange(count)] * 2)
    pairs, every = given.pairs(RNG(0)), list(itertools.combinations(range(count), 2))
    assert listed(pairs) == [(who, *pair) for who in (0, 1) for pair in every]
    assert pairs.weight == pytest.approx(3 / (count + 1))
    assert given.size == pairs.size


def test_a_long_ranking_is_thinned_evenly():
    pairs = orders([np.arange(100)]).pairs(RNG(0))
    assert (pairs.winner > pairs.loser).all()
    assert set(np.bincount([*pairs.winner, *pairs.loser])) == {16}


def test_pairs_are_taken_for_rankings_only_if_they_are_just_those():
    pairs = orders([[3, 1, 1, 0], [0, 1, 2, 3]]).pairs(RNG(0))
    whole = Pairs(pairs.shape, pairs.person, pairs.winner, pairs.loser, np.ones(pairs.size))
    assert listed(whole.as_orders().pairs(RNG(0))) == listed(pairs)
    assert whole.only((whole.winner != 3) | (whole.loser != 0)).as_orders() is None
    circle = np.array([[0, 0, 0], [0, 1, 2], [1, 2, 0]])
    assert Pairs((1, 3), *circle, np.ones(3)).as_orders() is None


def test_a_third_is_hidden_and_repeats_are_hidden_together():
    won, lost = np.tile(np.triu_indices(6, 1), 2)
    won[15:], lost[15:] = lost[:15], won[:15]
    folds = Pairs((1, 6), 0 * won, won, lost, np.ones(30)).folds(RNG(0))
    assert folds[:15].tolist() == folds[15:].tolist()
    assert np.bincount(folds).tolist() == [10, 10, 10]
    assert np.bincount(orders([np.arange(9)]).folds(RNG(0))).tolist() == [3, 3, 3]


def test_a_sample_of_people_keeps_their_own_answers():
    fewer = some_people(orders([[0, 1], [0, 1], [1, 0]]), np.array([True, False, True]))
    assert (fewer.shape, listed(fewer.pairs(RNG(0)))) == ((2, 2), [(0, 1, 0), (1, 0, 1)])
