import numpy as np
import pytest
from scipy.spatial import procrustes

import arrangements as ar
from tests.unfolding.made_up import PLANE, few_splits, plane, quietly, truth


def log_loss(model, rows):
    return -np.log(model.predict(*rows.T)).mean()


def test_items_and_people_are_recovered_up_to_one_similarity():
    model = plane()
    assert model.dim == 2
    assert procrustes(PLANE.items, model.items)[2] < 0.05
    both = np.vstack([PLANE.items, PLANE.people]), np.vstack([model.items, model.people])
    assert procrustes(*both)[2] < 0.2


def test_answers_without_error_give_the_map_and_a_search_that_still_listens():
    rows = PLANE._replace(utility=1e9 * PLANE.utility).rows(20)
    with few_splits(rounds=40), pytest.warns(UserWarning, match="cycle"):
        model = ar.unfold(rows, 2)
    assert procrustes(PLANE.items, model.items)[2] < 0.05
    assert model.scores.accuracy > 0.9
    search = ar.Search(prior=model, rng=0)
    search.tell(query := search.ask(), -1)
    assert search.predict(query.i, query.j) < 0.2


def test_a_line_is_not_taken_for_a_plane():
    assert ar.unfold(truth(60, 8, 1).rows(20)).dim == 1


def test_the_reported_scores_are_close_to_those_on_fresh_answers():
    model, fresh = plane(), PLANE.rows(100, seed=1)
    assert -0.02 < model.scores.log_loss - log_loss(model, fresh) < 0.1
    wins = np.zeros((10, 10))
    np.add.at(wins, tuple(fresh[:, 1:].T), 1)
    best_for_all = np.maximum(wins, wins.T).sum() / 2 / len(fresh)
    assert model.scores.majority_accuracy == pytest.approx(best_for_all, abs=0.04)
    assert model.scores.map_has_gain
    assert model.scores.map_share > 0.9


def test_chances_are_calibrated():
    chances = plane().predict(*PLANE.rows(100, seed=1).T)
    sure = np.maximum(chances, 1 - chances)
    for low, high in (0.5, 0.7), (0.7, 0.9), (0.9, 1):
        some = (low < sure) & (sure <= high)
        assert np.mean(chances[some] > 0.5) == pytest.approx(sure[some].mean(), abs=0.04)


def test_people_who_only_share_a_taste_give_no_gain_and_a_warning():
    alike = truth(60, 8, 0, common=1)
    with pytest.warns(UserWarning, match="no better than the majority"):
        model = ar.unfold(alike.rows(20))
    assert (model.scores.has_gain, model.scores.map_share) == (False, 0)
    assert "no gain" in repr(model.scores)
    fresh = alike.rows(100, seed=1)
    best = np.logaddexp(0, np.diff(alike.utility[0][fresh[:, 1:]])).mean()
    assert log_loss(model, fresh) < best + 0.015


def test_a_liking_of_single_items_is_predicted_but_not_credited_to_the_map():
    own = truth(40, 20, 0, own=2)
    model = quietly(own.rows(50), 1)
    assert model.scores.has_gain
    assert not model.scores.map_has_gain or model.scores.map_share < 0.3
    assert log_loss(model, own.rows(50, seed=1)) < 0.55


def test_a_persons_unseen_items_compare_fairly_with_their_seen_ones():
    made = truth(150, 30, 2, own=1)
    rows, fresh = made.rows(12), made.rows(100, seed=1)
    seen = np.zeros((150, 30), dtype=bool)
    seen[rows[:, :1], rows[:, 1:]] = True
    mixed = fresh[seen[fresh[:, :1], fresh[:, 1:]].sum(axis=1) == 1]
    chances, won = ar.unfold(rows, 2).predict(*mixed.T), seen[mixed[:, 0], mixed[:, 1]]
    assert np.where(won, chances, 1 - chances).mean() == pytest.approx(won.mean(), abs=0.02)


def test_features_give_a_metric_that_places_new_items_in_any_units():
    made, rng = truth(80, 14, 2), np.random.default_rng(0)
    features = np.column_stack([made.items @ [[1000, 3], [200, -1]], rng.normal(size=14)])
    rows = made.rows(40)
    model = ar.unfold(rows[(rows[:, 1:] < 11).all(axis=1)], 2, features=features[:11])
    placed = model.place(features)
    assert np.array_equal(placed[:11], model.items)
    assert procrustes(made.items, placed)[2] < 0.05
    assert np.array_equal(model.place(features[12]), placed[12])
    with pytest.raises(ar.InputError, match="2 columns, but the map was fitted to 3"):
        model.place(features[:, :2])


def test_named_features_are_matched_by_row_and_by_column():
    pd = pytest.importorskip("pandas")
    table = pd.DataFrame(PLANE.items, columns=["x", "y"]).assign(name=list("abcdefghij"))
    rows = [(who, table.name[won], table.name[lost]) for who, won, lost in PLANE.rows(10)]
    model = ar.unfold(rows, 2, features=table[::-1])
    order = [model.names.index(name) for name in table.name]
    assert procrustes(PLANE.items, model.items[order])[2] < 0.05
    assert np.array_equal(model.place(table[["y", "x"]]), model.items[order])
    assert np.array_equal(model.place(table.iloc[3]), model.items[order[3]])
    with pytest.raises(ar.InputError, match="no row for the item 'a'"):
        ar.unfold(rows, features=table[1:])
    with pytest.raises(ar.InputError, match="has no names"):
        ar.unfold(rows, features=PLANE.items)


def test_progress_rises_to_one_and_a_fit_repeats():
    shares, rows = [], PLANE.rows(8)[:200]
    model = quietly(rows, progress=shares.append)
    assert np.diff(shares).min() > -1e-12
    assert (len(shares) > 20, shares[-1]) == (True, 1)
    assert np.array_equal(quietly(rows).items, model.items)


def test_groups_of_items_that_no_answer_links_are_named():
    rows = [(n, *pair[:: (-1) ** n]) for n in range(6) for pair in ("ab", "cd")]
    with pytest.warns(UserWarning, match="2 groups .* 'a' and 'c'"):
        quietly(rows, 1)


@pytest.mark.parametrize(
    "pairs", [["ab", "bc"], ["ab", "bc", "ca"], ["ab", "ba", "bc", "cb"], ["ab", "ac", "bc"]]
)
@pytest.mark.parametrize("dim", [None, 2])
def test_two_people_who_say_the_same_still_get_a_finite_map(pairs, dim):
    with few_splits(2):
        model = quietly([(who, *pair) for who in "xy" for pair in pairs], dim)
    assert np.isfinite([*model.items, *model.people]).all()
    assert not model.scores.map_has_gain
    assert 0 < model.predict("x", "a", "c") < 1


@pytest.mark.parametrize(
    ("panel", "keywords", "message"),
    [
        ([], {}, "nobody in the panel"),
        ("answers.csv", {}, "pass ar.read_answers"),
        ([("a", "b")], {}, r"row 0 of panel must be \(person, winner, loser\)"),
        ([(1, "a", "b"), (2, "b", "b")], {}, "row 1 of panel, 'b' is both"),
        ([(1, "a", "b"), (2, "b", float("nan"))], {}, "row 1 of panel has a missing item"),
        ([(1, "a", "b"), (1, "b", "c")], {}, "one person's"),
        ([(1, "a", "b"), (2, "b", "a")], {}, "3 items or more"),
        (PLANE.rows(5), {"dim": 0}, "dim"),
        (PLANE.rows(5), {"dim": 10}, "10 items span only 9"),
        (PLANE.rows(5), {"dim": 3, "features": PLANE.items}, "the features span only 2"),
        (PLANE.rows(5), {"features": PLANE.items[1:]}, "9 rows, but there are 10"),
        (PLANE.rows(5), {"features": np.ones((10, 2))}, "the same for every item"),
        (PLANE.rows(5), {"features": np.full((10, 2), np.nan)}, r"features\[0\]"),
    ],
)
def test_bad_input_is_refused_with_its_cause(panel, keywords, message):
    with pytest.raises(ar.InputError, match=message):
        ar.unfold(panel, **keywords)


def test_too_many_items_are_refused():
    with pytest.raises(ar.LimitError, match="3,002 items"):
        ar.unfold([(n % 2, n, n + 1) for n in range(3001)])
