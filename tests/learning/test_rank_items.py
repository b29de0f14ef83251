import itertools

import numpy as np
import pytest

import arrangements as ar
from tests.search.people import lattice, preference, squared

METHODS = ["bisect", "lazy", "insertion"]
ITEMS = np.random.default_rng(0).random((30, 2))
X = [0.3, 0.6]
TRUTH = np.linalg.norm(ITEMS - X, axis=1).argsort().tolist()


def person(items, x):
    return lambda i, j: preference(items[i], items[j], x)


def cell_of(items, queries, window=None):
    arr = ar.Arrangement.from_items(items, [(i, j) for i, j, _ in queries])
    return arr.cell([answer for *_, answer in queries], window)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("items", "x", "window"),
    [
        (ITEMS, X, None),
        (ITEMS, X, ar.Box(0, 1)),
        (ITEMS, [1e12, -3e11], None),
        (ITEMS, [50, 1], ar.Polytope([[-1, 0]], [0])),
        (lattice(3, 3), [1, 1, 1], None),
        (lattice(4, 2), [1e9, 1.5], None),
        (np.outer([0, 1, 1, 2, 5, 0], [1, 2, 3]), [1, 2, 4], None),
        (np.ones((1, 2)), X, None),
    ],
)
def test_the_order_is_the_true_one(items, x, window, method):
    found = ar.rank_items(items, person(items, x), window=window, method=method, rng=0)
    distances = [squared(items[item], x) for item in found.order]
    assert distances == sorted(distances)
    assert sorted(found.order) == list(range(len(items)))


@pytest.mark.parametrize("method", METHODS[:2])
def test_every_question_was_ambiguous_and_the_answers_force_the_order(method):
    items = lattice(4, 2)
    found = ar.rank_items(items, person(items, [0.71, 1.9]), method=method, rng=1)
    for count, (i, j, _) in enumerate(found.queries):
        assert cell_of(items, found.queries[:count]).is_cut_by(items[i], items[j])
    cell = cell_of(items, found.queries)
    assert not any(cell.is_cut_by(items[i], items[j]) for i, j in itertools.pairwise(found.order))


def test_lazy_asks_what_the_plain_double_loop_asks():
    items, compare = ITEMS[:10], person(ITEMS, X)
    rng = np.random.default_rng(2)
    rng.integers(2**63)  # the sampler's seed
    order, asked = rng.permutation(10).tolist(), []
    for turn, item in enumerate(order):
        for other in order[:turn]:
            if cell_of(items, asked).is_cut_by(items[other], items[item]):
                asked.append((other, item, compare(other, item)))
    found = ar.rank_items(items, compare, method="lazy", rng=2)
    assert [{i, j} for i, j, _ in found.queries] == [{i, j} for i, j, _ in asked]


def test_bisecting_nears_the_information_limit():
    items = np.random.default_rng(0).random((200, 3))
    found = ar.rank_items(items, person(items, [0.2, 0.5, 0.9]), rng=0)
    assert len(found.queries) < 1.15 * np.log2(float(ar.theory.rankings(200, 3)))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("noise", ["unknown", ar.noise.RandomFlips(0.1)])
def test_wrong_answers_are_outweighed(method, noise):
    rng, right = np.random.default_rng(0), person(ITEMS, X)
    found = ar.rank_items(
        ITEMS[:12],
        lambda i, j: right(i, j) != (rng.random() < 0.1),
        method=method,
        noise=noise,
        rng=0,
    )
    assert found.order.tolist() == [item for item in TRUTH if item < 12]
    assert any((answer > 0) != right(i, j) for i, j, answer in found.queries)


def test_a_judge_who_tosses_a_coin_is_not_asked_for_ever():
    flips = itertools.cycle([True, False])

    def torn(i, j):
        return next(flips) == (i < j)

    assert len(ar.rank_items([[0], [1]], torn, method="lazy", noise="unknown").queries) == 201
    assert len(ar.rank_items(ITEMS, torn, noise="unknown", max_queries=7).queries) == 7


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("failure", [KeyboardInterrupt, ZeroDivisionError])
def test_an_exception_carries_the_answers_and_they_are_not_asked_again(method, failure):
    calls = []

    def compare(i, j):
        if len(calls) == 8:
            calls.append(None)
            raise failure
        calls.append(frozenset((i, j)))
        return person(ITEMS, X)(i, j)

    with pytest.raises(failure) as caught:
        ar.rank_items(ITEMS, compare, method=method)
    found = ar.rank_items(ITEMS, compare, method=method, known=caught.value.queries)
    assert found.order.tolist() == TRUTH
    assert len(set(calls)) == len(calls) == len(found.queries) + 1


def test_known_answers_that_conflict():
    with pytest.raises(ar.InconsistentAnswersError) as caught:
        ar.rank_items([[0], [1], [2]], max, known=[(0, 1, 1), (0, 2, None), (2, 1, 1)])
    assert caught.value.conflict == (0, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "quick"}, "method is"),
        ({"compare": None}, "compare must be"),
        ({"compare": lambda i, j: 0}, r"compare\(\d+, \d+\) is 0"),
        ({"window": ar.Ball(1, [0, 0, 0])}, "3 dimensions"),
        ({"max_queries": 5}, "max_queries goes with"),
        ({"known": [(0, 99, 1)]}, r"known\[0\]"),
        ({"noise": ar.noise.RandomFlips(0.5), "method": "lazy"}, "below ½"),
        ({"noise": ar.noise.Shift([0, 1]), "method": "lazy"}, "votes cannot"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(ar.InputError, match=message):
        ar.rank_items(ITEMS, **{"compare": person(ITEMS, X)} | options)
