"""`locate` names the answers that it doubts."""

from pathlib import Path

import pytest

# Only b over a is at odds with an ideal point just below a.
ANSWERS = ["a,b", "a,c", "b,c", "b,a", "a,b", "c,d", "a,b"]
LOCATE = "locate said.csv --items line.csv --method fewest_errors"


@pytest.fixture(autouse=True)
def _items(run):
    Path("line.csv").write_text("name,x\na,0\nb,2\nc,6\nd,14\n")


def said(*lines):
    Path("said.csv").write_text("\n".join(lines) + "\n")


@pytest.mark.parametrize("method", ["fewest_errors", "auto"])
def test_one_person_s_doubted_answer_is_named_with_its_line(run, method):
    said("winner,loser", *ANSWERS)
    command = LOCATE.replace("fewest_errors", method)
    (one,) = run(f"{command} --json").facts["estimates"]
    assert one["doubted"] == [{"line": 5, "winner": "b", "loser": "a"}]
    words = run(command).words
    assert "Doubted b over a (line 5)" in words
    assert ("No cell contradicts fewer" in words) == (method == "fewest_errors")


def test_an_answer_with_a_count_weighs_more_and_is_named_once(run):
    said("winner,loser,count", "a,b,2", "b,a,3")
    (one,) = run(f"{LOCATE} --json").facts["estimates"]
    assert (one["violated"], one["doubted"]) == ([0, 1], [{"line": 2, "winner": "a", "loser": "b"}])


def test_a_panel_names_only_those_with_doubts(run):
    said("person,winner,loser", "Bo,a,b", *(f"Ada,{answer}" for answer in ANSWERS))
    assert run(LOCATE).words.partition("Doubted")[2].startswith(" Ada: b over a (line 6) No cell")


def test_a_ranking_is_doubted_by_its_pairs(run):
    said("person,a,b,c,d", "Ada,1,2,4,3")
    (one,) = run(f"{LOCATE} --kind ranks --json").facts["estimates"]
    assert one["doubted"] == [{"line": 2, "winner": "d", "loser": "c"}]


def test_pairs_of_points_are_named_by_line_and_a_long_list_is_cut(run):
    said("p1,q1,answer", *["0,1,p"] * 13, *["0,1,q"] * 12)
    words = run("locate said.csv --method fewest_errors").words
    assert "Doubted line 15; line 16;" in words
    assert "line 24; and 2 more" in words


def test_answers_that_agree_leave_no_doubt(run):
    said("winner,loser", "a,b", "c,d")
    assert run(f"{LOCATE} --json").facts["estimates"][0]["doubted"] == []
    assert "Doubted" not in run(LOCATE).words
