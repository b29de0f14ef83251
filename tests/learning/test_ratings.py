import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import ndtr

import arrangements as ar

X = np.array([0.3, -0.2])


def rated(count, error, seed=0, x=X):
    rng = np.random.default_rng(seed)
    items = rng.uniform(-1, 1, (count, 2))
    return items, rng.normal(-np.sum((items - x) ** 2, axis=1), error)


def test_scores_without_error_give_the_point_and_a_cell():
    items, scores = rated(20, 0)
    found = ar.estimate_from_ratings(items, scores)
    assert found.point == pytest.approx(X, abs=1e-3)
    assert found.cell.ranking.tolist() == np.argsort(-scores).tolist()
    assert np.linalg.norm(found.point - X) < found.error_bound < 0.3
    assert (len(found.violated), found.on_boundary, found.conflict) == (0, False, ())


def test_intervals_cover_as_they_say():
    rng, hits = np.random.default_rng(0), []
    for seed in range(35):
        x = rng.uniform(-1, 1, 2)
        low, high = (
            ar.estimate_from_ratings(*rated(25, 0.5, seed, x), ar.Box(-1, 1)).interval(0.8).T
        )
        hits += [*((low < x) & (x < high))]
    assert np.mean(hits) == pytest.approx(0.8, abs=0.13)


def test_rows_are_those_of_all_the_pairs_of_items():
    items, scores = rated(24, 0.3)
    items[5], scores = items[2], np.round(3 * scores)
    scores[7] = np.nan
    found = ar.estimate_from_ratings(items, scores)
    with pytest.warns(UserWarning, match="one position"):
        arr = ar.Arrangement.from_items(items)
    signs = np.sign(scores[arr.pairs[:, 0]] - scores[arr.pairs[:, 1]])
    assert found.violated.tolist() == np.flatnonzero(arr.signs(found.point) == -signs).tolist()
    assert (found.cell, found.error_bound) == (None, None)
    with pytest.raises(ar.InconsistentAnswersError):
        arr[list(found.conflict)].cell(signs[list(found.conflict)], found.window)


def test_predictions_are_the_chance_of_a_higher_score():
    found = ar.estimate_from_ratings(*rated(300, 0.4))
    p, q = np.array([[0, 0], [0.5, 0.5], [-1, 1]]), np.array([0.8, -0.8])
    gains = np.sum((q - X) ** 2) - np.sum((p - X) ** 2, axis=1)
    assert found.predict(p, q) == pytest.approx(ndtr(gains / (0.4 * 2**0.5)), abs=0.05)


def test_no_unit_or_origin_matters_in_the_items_or_the_scores():
    items, scores = rated(15, 0.3)
    found = ar.estimate_from_ratings(items, scores, ar.Ball(2))
    other = ar.estimate_from_ratings(1e6 + 300 * items, 5 + scores / 7, ar.Ball(600, 10**6))
    assert (other.point - 1e6) / 300 == pytest.approx(found.point, abs=1e-9)
    assert (other.interval() - 1e6) / 300 == pytest.approx(found.interval(), abs=1e-9)
    assert pickle.loads(pickle.dumps(found)).covariance.tolist() == found.covariance.tolist()


def test_more_is_better_presses_against_the_window():
    items, noise = rated(30, 0)[0], np.random.default_rng(1).normal(scale=0.05, size=30)
    found = ar.estimate_from_ratings(items, items[:, 0] + noise)
    assert found.on_boundary
    assert found.point[0] > 1


@pytest.mark.parametrize("scores", [[5, 5, 5], [None, 2, np.nan], [None] * 3])
def test_scores_that_do_not_differ_say_nothing(scores):
    found = ar.estimate_from_ratings([[0], [1], [5]], scores, ar.Box(0, 10))
    assert (found.point.tolist(), found.predict([0], [1])) == ([5], 0.5)
    assert found.interval(0.8) == pytest.approx(np.array([[1, 9]]), abs=0.4)
    assert found.error_bound == pytest.approx(5)


def test_a_series_is_matched_to_named_items_by_its_labels(tmp_path):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"x": [0, 1, 2, 5]}, index=list("abcd"))
    frame.to_csv(tmp_path / "items.csv")
    scores = pandas.Series([7, 9, 6, 1], index=frame.index)
    expected = ar.estimate_from_ratings(frame.to_numpy(), scores.to_numpy()).point
    for items in frame, ar.read_items(tmp_path / "items.csv"):
        for given in scores[::-1], scores.reset_index(drop=True):
            assert ar.estimate_from_ratings(items, given).point == pytest.approx(expected)


def test_two_scores_lean_one_way():
    found = ar.estimate_from_ratings([[-1], [1]], [Fraction(1, 3), "0.9"])
    assert found.point[0] > 0.2
    assert found.predict([1], [-1]) > 0.6


@pytest.mark.parametrize(
    ("items", "scores", "words"),
    [
        ([[0], [1]], [1], "each of the 2 items"),
        ([[0], [1]], [[1, 2], [2, 1]], "one person's"),
        ([[0], [1]], [1, "good"], r"ratings\[1\]"),
        ([[0], [1]], [np.inf, 1], r"ratings\[0\]"),
        ([0, 1], [1, 2], "items must have shape"),
        (np.empty((0, 2)), [], "no default window"),
        (ar.Arrangement.from_items([[0], [1]]), [1, 2], "pass arr.items"),
    ],
)
def test_bad_input_is_named(items, scores, words):
    with pytest.raises(ar.InputError, match=words):
        ar.estimate_from_ratings(items, scores)
