import numpy as np
import pytest

import arrangements as ar
from arrangements._learning.unfolding.panels import read_panel
from tests.unfolding.made_up import PLANE, quietly

pd = pytest.importorskip("pandas")
RANKS = pd.DataFrame([[1, 2, 3], [3, 1, 2]], ["Ada", "007"], ["tea", "1e3", "=x"])
SAID = {
    *[("Ada", "tea", "1e3"), ("Ada", "tea", "=x"), ("Ada", "1e3", "=x")],
    *[("007", "1e3", "=x"), ("007", "1e3", "tea"), ("007", "=x", "tea")],
}
LONG = RANKS.rename_axis("Person").reset_index().melt("Person", var_name="item", value_name="rank")


def said(panel):
    people, items, responses, _ = read_panel(panel)
    return {
        (name, items[won], items[lost])
        for person, name in enumerate(people)
        for won, lost in zip(*responses.of(person))
    }


@pytest.mark.parametrize(
    "panel",
    [
        sorted(SAID),
        np.array(sorted(SAID)),
        pd.DataFrame(sorted(SAID)),
        pd.DataFrame(sorted(SAID), columns=["subject", "winner", "loser"]).iloc[:, ::-1],
        LONG,
        LONG.assign(rating=-LONG["rank"]).drop(columns="rank"),
        -RANKS,
    ],
)
def test_every_form_of_one_panel_says_the_same(panel):
    assert said(panel) == SAID


def test_a_wide_frame_that_may_be_ranks_says_how_it_was_read():
    with pytest.warns(UserWarning, match="for ranks"):
        assert said(RANKS) == SAID
    with pytest.warns(UserWarning, match="for ratings"):
        assert said(RANKS.replace(2, 1)) >= {("Ada", "=x", "tea")}


def test_a_count_in_a_file_stands_for_that_many_people(tmp_path):
    names = "".join(f"# ALTERNATIVE NAME {n}: {name}\n" for n, name in enumerate("abc", 1))
    (tmp_path / "votes.soi").write_text(f"# DATA TYPE: soi\n{names}2: 1,2\n1: 3,1\n")
    found = said(ar.read_answers(tmp_path / "votes.soi"))
    assert found == {("1", "a", "b"), ("2", "a", "b"), ("3", "c", "a")}


def test_pairs_cut_from_rankings_are_scored_as_rankings():
    ratings = PLANE.ratings()[:40]
    rows = np.argwhere(ratings[:, :, None] > ratings[:, None])
    from_pairs, from_ratings = ar.unfold(rows, 2), ar.unfold(pd.DataFrame(ratings), 2)
    assert from_pairs.scores == from_ratings.scores
    assert from_pairs.scores.has_gain


def test_an_item_that_nobody_rated_is_left_out_with_a_warning():
    frame = pd.DataFrame(PLANE.ratings()[:10, :4], columns=list("abcd")).assign(b=np.nan)
    with pytest.warns(UserWarning, match="left out 1 item .* 'b'"):
        assert quietly(frame, 1).names == ("a", "c", "d")


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pd.DataFrame({"winner": ["a"], "loser": ["b"]}), "called 'person'"),
        (pd.DataFrame({"who": ["x"], "left": ["a"], "right": ["b"]}), "'who' .* not hold numbers"),
        (pd.concat([LONG, LONG[:1]]), "'Ada' has more than one rank of 'tea'"),
    ],
)
def test_a_frame_that_cannot_be_read_is_refused(frame, message):
    with pytest.raises(ar.InputError, match=message):
        ar.unfold(frame)


@pytest.mark.parametrize("label", ["id", "Unnamed: 0", "participant_id", "Name"])
def test_a_column_that_numbers_the_people_is_no_item(label):
    found = read_panel((-RANKS).assign(**{label: [7, 8]}))
    assert (found.people, found.items) == (("7", "8"), tuple(RANKS))


def test_ranks_may_count_from_zero():
    with pytest.warns(UserWarning, match="for ranks, where 0 is the best"):
        assert said(RANKS - 1) == SAID


def test_three_columns_of_ratings_are_not_taken_for_names():
    with pytest.raises(ar.InputError, match="if these are ratings"):
        read_panel(pd.DataFrame(PLANE.ratings()[:, :3]))


@pytest.mark.parametrize("label", ["tie", "weight"])
def test_a_column_that_would_change_the_answers_is_not_ignored_in_silence(label):
    frame = pd.DataFrame(sorted(SAID), columns=["person", "winner", "loser"])
    with pytest.warns(UserWarning, match=f"'{label}' of panel is not used"):
        read_panel(frame.assign(**{label: 1}))


def test_huge_counts_give_a_finite_map():
    frame = pd.DataFrame(PLANE.rows(20), columns=["person", "winner", "loser"])
    model = ar.unfold(frame.assign(count=1e15), 2)
    assert np.isfinite(model.items).all()
    assert model.scores.log_loss < model.scores.majority_log_loss


def test_pairs_that_are_nearly_those_of_rankings_are_said_to_flatter():
    ratings = np.random.default_rng(0).normal(size=(10, 8))
    with pytest.warns(UserWarning, match="flatters the scores"):
        quietly(np.argwhere(ratings[:, :, None] > ratings[:, None])[1:], 1)
