import os
from fractions import Fraction

import numpy as np
import pytest

import arrangements as ar
from tests.known import SAMPLES
from tests.search.people import interview

X = [0.3, 0.2]
ITEMS = np.random.default_rng(0).random((50, 2))
SAMPLE = SAMPLES / "search-1.npz"


@pytest.mark.parametrize(
    "options",
    [
        {"dim": 2},
        {"dim": 2, "policy": "random", "noise": ar.noise.Gaussian(0.1, lapse=0.05)},
        {"window": ar.Box(0, [1, "1/3"]), "policy": ar.policies.Staged(3, 9, variance=0.5)},
        {"window": ar.Polytope([[-1, 0], [0, -1], [1, 1]], [0, 0, 1])},
        {"items": ITEMS, "noise": "unknown"},
        {"items": [[Fraction(i, 7), Fraction(i * i % 11, 9)] for i in range(11)]},
        {"dim": 2, "noise": ar.noise.Shift(["1/3", 0])},
    ],
)
def test_a_resumed_search_goes_on_as_if_it_had_not_stopped(options, tmp_path):
    search = interview(ar.Search(**options), X, 4)
    search.tell(search.ask(), None)
    search.tell((["1/3", 0], [9, 9]), True)
    if "items" in options:
        search.exclude(3)
    search.save(tmp_path / "s.npz")
    resumed = ar.Search.load(tmp_path / "s.npz")
    for each in search, resumed:
        interview(each, X, 1)
        for _ in range(4):
            each.undo()
        interview(each, X, 5)
    assert resumed.history == search.history
    assert np.array_equal(resumed.samples, search.samples)
    assert np.array_equal(resumed.excluded, search.excluded)


def test_the_first_format_still_loads():
    search = ar.Search.load(SAMPLE)
    told = [(query.i, query.j, answer) for query, answer in search.history]
    assert told == [(0, 1, -1), (1, 2, None), (None, None, 1), (3, 2, -1)]
    assert search.history[2].query._p == (Fraction(1, 3),)
    assert search.items.ravel().tolist() == [0, 0.1, 4, 9]
    assert (search.window, search.excluded.tolist()) == (ar.Box(-1, 10), [0])
    assert search.estimate().noise == ar.noise.RandomFlips(0.05)
    assert np.mean((search.samples > 0.05) & (search.samples < 6.5)) > 0.9
    assert search.ask().i in (1, 2, 3)


def test_a_save_that_is_cut_short_leaves_the_last_one(tmp_path, monkeypatch):
    search, path = interview(ar.Search(dim=2), X, 2), tmp_path / "s.npz"
    search.save(path)

    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        interview(search, X, 1).save(path)
    assert ar.Search.load(path).history == search.history[:2]


def test_a_policy_of_ones_own_must_be_given_again(tmp_path):
    class Own:
        def choose(self, search, rng):
            return rng.random((2, 2))

    search = ar.Search(dim=2, policy=Own())
    search.save(tmp_path / "s.npz")
    with pytest.raises(ar.InputError, match="pass it again as policy="):
        ar.Search.load(tmp_path / "s.npz")
    assert ar.Search.load(tmp_path / "s.npz", policy=Own()).ask() == search.ask()


def test_other_files_are_refused(tmp_path):
    (tmp_path / "cut.npz").write_bytes(SAMPLE.read_bytes()[:500])
    ar.Arrangement([[1]]).save(tmp_path / "rows.npz")
    for name, message in ("cut", "damaged"), ("rows", "is needed"), ("none", "cannot read"):
        with pytest.raises(ar.InputError, match=message):
            ar.Search.load(tmp_path / f"{name}.npz")
