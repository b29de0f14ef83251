"""Ratings of a few items in a catalogue, against all the pairs formed plainly."""

import itertools
import tracemalloc
import warnings

import numpy as np
import pytest

import arrangements as ar


def plainly(items, scores):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of items at one position
        arr = ar.Arrangement.from_items(items)
    signs = np.sign([scores[i] - scores[j] for i, j in arr.pairs])
    return arr, np.where(signs == 0, np.nan, signs)


@pytest.mark.parametrize(("seed", "noise"), list(itertools.product(range(3), [0, 6])))
def test_rows_are_numbered_as_in_the_whole_catalogue(seed, noise):
    rng = np.random.default_rng(seed)
    items = rng.integers(6, size=(40, 2))  # so that many are at one position
    scores = np.round(rng.normal(size=40) * noise - np.sum((items - [2.2, 3.1]) ** 2, axis=1))
    scores[rng.random(40) < 0.4] = np.nan
    found, (arr, answers) = ar.estimate_from_ratings(items, scores), plainly(items, scores)
    assert found.violated.tolist() == np.flatnonzero(arr.signs(found.point) == -answers).tolist()
    if noise:
        rows = list(found.conflict)
        with pytest.raises(ar.InconsistentAnswersError) as raised:
            arr[rows].cell(answers[rows], found.window)
        assert len(raised.value.conflict) == len(rows)
    else:
        cell = arr.cell(answers, found.window)
        assert found.cell.signs.tolist() == cell.signs.tolist()
        farthest = np.linalg.norm(cell.vertices - found.point, axis=1).max()
        assert found.error_bound == pytest.approx(farthest)


@pytest.mark.parametrize("noise", [0, 0.5])
def test_memory_follows_what_was_rated(noise):
    rng = np.random.default_rng(0)
    items, scores = rng.normal(size=(2000, 2)), np.full(2000, np.nan)
    scores[-15:] = rng.normal(size=15) * noise - np.linalg.norm(items[-15:], axis=1)
    _ = ar.estimate_from_ratings(items[-15:], scores[-15:]).error_bound  # loads the kernels
    tracemalloc.start()
    found = ar.estimate_from_ratings(items, scores)
    facts = len(found.violated) > 10, found.error_bound is None
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert facts == (bool(noise), bool(noise))
    assert peak < 15e6  # the indices of all the pairs take 32 MB


@pytest.mark.parametrize("kind", ["ratings", "answers"])
def test_a_picture_of_a_large_catalogue_singles_out_the_items_that_were_used(kind):
    items, scores = np.random.default_rng(0).normal(size=(300, 2)), np.full(300, np.nan)
    scores[[5, 70, 200]] = 1, 2, 3
    if kind == "ratings":
        found = ar.estimate_from_ratings(items, scores)
    else:
        found = ar.estimate(ar.Arrangement.from_items(items, [(5, 70), (70, 200)]), [-1, -1])
    drawn = {
        x.get_gid(): x.get_offsets() for x in ar.plot.estimates(found, items=items).collections
    }
    assert np.array_equal(drawn["items"], items[[5, 70, 200]])
    assert len(drawn["other items"]) == 297
