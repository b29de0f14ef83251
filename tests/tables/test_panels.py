"""However answers or ratings were saved, they are those of the clean file, or clearly refused."""

import io
import sys
import warnings
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import arrangements as ar
from tests.tables.test_forms import FORMS, NAMES, NUMBERS, TABLES, text

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

PEOPLE = ["Zoë", "NA", "Zoë"]
CREME, NA, BEER = NAMES
POINTS = [row[:3] for row in NUMBERS]
PAIRS = TABLES["pairs"][1]()


def by_name(pairs):
    return ar.Arrangement.from_items(POINTS, pairs, names=NAMES)


RESPONSES = {
    "pairs": (
        [
            ["person", "p1", "p2", "q1", "q2", "answer"],
            *([who, *row, said] for who, row, said in zip(PEOPLE, NUMBERS, ["-1", "p", "tie"])),
        ],
        [("Zoë", PAIRS[[0, 2]], (-1, None), None), ("NA", PAIRS[[1]], (1,), None)],
    ),
    "answers": (
        [["person", "winner", "loser"], ["Zoë", CREME, BEER], ["NA", NA, CREME], ["Zoë", BEER, NA]],
        [("Zoë", by_name([(0, 2), (2, 1)]), (1, 1), None), ("NA", by_name([(1, 0)]), (1,), None)],
    ),
    "ratings": (
        [["person", BEER, CREME, NA], ["Zoë", *POINTS[0]], ["NA", *POINTS[1]]],
        [
            ("Zoë", None, None, tuple(map(Fraction, ["-2", "3.25", "0.1"]))),
            ("NA", None, None, tuple(map(Fraction, ["0.7", "2", "-1.5"]))),
        ],
    ),
}


@pytest.fixture
def items(saved):
    return ar.read_items(saved(text(TABLES["items"][0]), "items.csv"))


def people(panel):
    return [(one.name, one.arrangement, one.answers, one.ratings) for one in panel]


@pytest.mark.parametrize("kind", RESPONSES)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_every_kind(saved, items, kind, form):
    rows, expected = RESPONSES[kind]
    panel = ar.read_answers(saved(FORMS[form](rows)), None if kind == "pairs" else items)
    assert (panel.kind, people(panel)) == (kind, expected)


@pytest.mark.parametrize("kind", RESPONSES)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_without_a_column_of_people(saved, items, kind, form):
    rows, items = [row[1:] for row in RESPONSES[kind][0]], None if kind == "pairs" else items
    clean, panel = (ar.read_answers(saved(FORMS[f](rows)), items) for f in ("clean", form))
    assert len(panel) == (2 if kind == "ratings" else 1)
    assert [one[1:] for one in people(panel)] == [one[1:] for one in people(clean)]


@pytest.mark.parametrize("kind", RESPONSES)
def test_standard_input(monkeypatch, items, kind):
    rows, expected = RESPONSES[kind]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text(rows).encode())))
    assert people(ar.read_answers("-", None if kind == "pairs" else items)) == expected


def test_arrays(tmp_path, items):
    np.save(path := tmp_path / "answers.npy", np.array([[0, 1.5, 1], [2, 0, -1]]))
    (person,) = ar.read_answers(path, kind="pairs")
    assert person.arrangement == ar.Arrangement.from_pairs([[0], [2]], [[1.5], [0]])
    assert person.answers == (1, -1)
    np.save(path, np.array([(2.5, np.nan)], dtype=[(NA, "f8"), (BEER, "f8")]))
    assert ar.read_answers(path, items)[0].ratings == (None, 2.5, None)
    np.save(path, np.array([(NA, BEER)], dtype=[("winner", "U9"), ("loser", "U9")]))
    assert ar.read_answers(path, items)[0].arrangement == by_name([(1, 2)])


def test_names_may_break_lines_look_like_formulas_or_differ_in_case(saved):
    items = saved('name,x\n"two\nlines",0\n\'=茶,1\nTea,2\ntea,3\nMint bar,4\n', "items.csv")
    answers = saved('winner,loser\n"two\nlines",=茶\nTea,tea\nMINT  BAR,\'=茶\n')
    assert ar.read_answers(answers, items)[0].arrangement.pairs.tolist() == [[0, 1], [2, 3], [4, 1]]
    ratings = saved('\'=茶,tea,"two\nlines"\n1,,3\n')
    assert ar.read_answers(ratings, items)[0].ratings == (3, 1, None, None, None)


def test_items_may_all_be_named_by_small_numbers(saved):
    items = saved("name,x\n1,0\n2,5\n3,7\n", "items.csv")
    assert ar.read_answers(saved("winner,loser\n3,1\n"), items)[0].arrangement.pairs.tolist() == [
        [2, 0]
    ]
    panel = ar.read_answers(saved("3,1,2\n1,2,3\n2,2,1\n"), items)
    assert [(one.name, one.ratings) for one in panel] == [("1", (2, 3, 1)), ("2", (2, 1, 2))]


@pytest.mark.parametrize(
    ("cell", "answer"),
    [("P", 1), ("+1", 1), ("1.0e+00", 1), ("TRUE", 1), ("q", -1), ("−1", -1), ("Tie", None)],
)
def test_ways_to_write_an_answer(saved, cell, answer):
    assert ar.read_answers(saved(f"p1,q1,answer\n0,1,{cell}\n"))[0].answers == (answer,)


def test_scale_and_decimals_apply_to_the_coordinates(saved):
    items = saved("name,x,y\na,10.04,1\nb,30,2\n", "items.csv")
    panel = ar.read_answers(saved("a,b\n1.25,2\n"), items, scale="range", decimals=1)
    assert (panel.items.points.tolist(), panel[0].ratings) == ([[0, 0], [1, 1]], (1.25, 2))
    assert panel.unscaled([[0.5, 2]]).tolist() == [[20, 3]]
    assert panel.window == ar.Ball("0.71", ["1/2", "1/2"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("winner,loser\ntea,cola\ntee,cola\n", "line 3: the winner 'tee' is not .* mean 'tea'"),
        ("winner,loser\ntea,twin\n", "line 2: the loser 'twin' is ambiguous"),
        ("winner,loser\ntea,\n", "line 2: there is no loser in 'tea,'"),
        ("winner,loser\ntea,cola,tea\n", "line 2: 'tea,cola,tea' has 3 fields"),
        ("person,winner,loser\n,tea,cola\nAda,tea,cola\n", "line 2: there is no person"),
        ("winer,loser\ntea,cola\n", "line 1: there is no column 'winner'"),
        ("tee,cola\n1,2\n", "line 1: the column 'tee' is not among"),
        ("tea,twin\n1,2\n", "line 1: the column 'twin' is ambiguous"),
        ("tea,cola,Tea\n1,2,3\n", "line 1: two columns rate 'Tea'"),
        ("tea,cola\n1,2\n3,4x\n", "line 3: column 'cola' is '4x'"),
        ("tea,cola\n1,good\n", "line 2: column 'cola' is 'good'"),
        ("tea,cola\n1,inf\n", "line 2: column 'cola' is 'inf'"),
        ("tea,cola\n1,1e999999999\n", "line 2: .*'1e999999999'"),
        ("tea,cola\n1,2\n3\n", "line 3: '3' has 1 field"),
        ("tea,cola\n", "line 1: there are no ratings"),
        ("1,2\n3,4\n", "line 1: '1,2' is no header"),
        ("p1,q1,answer\n0,1,p\n", "line 1: pairs hold their own points"),
        ("", "line 1: the file is empty"),
        ("tea\0", "line 1: .* is binary"),
    ],
)
def test_refusals_about_items(saved, content, words):
    items = saved("name,x\ntea,0\ncola,1\ntwin,2\ntwin,3\n", "items.csv")
    with pytest.raises(ar.InputError, match=rf"table\.csv, {words}"):
        ar.read_answers(saved(content), items)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("p1,q1,answer\n0,1,1\n0,2,0\n", "line 3: the answer is '0', which could mean a tie"),
        ("p1,q1,answer\n0,1,2\n", "line 2: the answer is '2'; write p, q or tie"),
        ("p1,q1,answer\n0,1,1.5\n", "line 2: the answer is '1.5'"),
        ("p1,q1,answer\n0,,p\n", "line 2: column 'q1' has no value"),
        ("p1,q1,answer\n1,1,p\n", "line 2: p and q are both"),
        ("p1,q1\n0,1\n", "line 1: 'p1,q1' is no header of answers"),
    ],
)
def test_refusals_without_items(saved, content, words):
    with pytest.raises(ar.InputError, match=rf"table\.csv, {words}"):
        ar.read_answers(saved(content))


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("who,winner,loser\nA,tea,cola\nA,tea,cola\nB,cola,tea\n", "'who' tells people apart"),
        ("person,winner,loser\nAda,tea,cola\nａda.,tea,cola\n", "'Ada' and 'ａda.' for two people"),
        ("winner,loser\ntea,chai\n", "left out 1 of the answers, whose two items are at one"),
        ("person,tea,cola\nAda,1,2\nMean,1,2\n", "read 'Mean' as a person"),
        ("winner,loser\ntea,tea\n", "left out 1 of the answers, whose two items are the same"),
        ("tea,cola,coffee\n4,2,3\n", "left out 'coffee', which hold numbers but are not among"),
        ("tea,cola,7.0\n4,2,3\n", "left out '7.0'"),
    ],
)
def test_a_guess_that_could_be_wrong_comes_with_a_note(saved, content, note):
    with pytest.warns(UserWarning, match=note):
        ar.read_answers(saved(content), saved("name,x\ntea,0\ncola,1\nchai,0\n", "items.csv"))


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(RESPONSES)), st.data())
def test_a_damaged_file_gives_a_result_or_our_own_error(saved, items, kind, data):
    content = text(RESPONSES[kind][0])
    pieces = st.sampled_from(
        ["", ",", ";", "\n", '"', " ", "  ", "0", "NA", "answer", "person", "#"]
    )
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(content)))
        content = (
            content[:start] + data.draw(pieces) + content[start + data.draw(st.integers(0, 25)) :]
        )
    told = data.draw(st.sampled_from([None, *RESPONSES]))
    with warnings.catch_warnings(), suppress(ar.ArrangementError):
        warnings.simplefilter("ignore")
        panel = ar.read_answers(saved(content), None if kind == "pairs" else items, kind=told)
        assert all(len(one.answers or ()) == len(one.arrangement or ()) for one in panel)
