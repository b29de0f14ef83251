import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import arrangements as ar
from tests.known import DATA, needs_data


@pytest.fixture(autouse=True)
def _files(run):
    Path("line.csv").write_text("name,grams\nsmall,100\nmedium,140\nlarge,200\n")
    Path("one.csv").write_text("winner,loser\nmedium,small\nmedium,large\n")
    Path("panel.csv").write_text(
        "person,winner,loser\n=Ada,tea,cola\nBo,tea,cola\nBo,cola,milk\n=Ada,tea,milk\nBo,milk,tea\n"
    )
    Path("ratings.csv").write_text("person,tea,cola,milk,=juice\n$A$,9,2,1,4\nB\x1b[0m,1,9,,2\n")


@pytest.mark.parametrize("scale", ["none", "range", "sd"])
def test_estimates_are_in_the_file_s_own_units(run, scale):
    facts = run(f"locate one.csv --items line.csv --scale {scale} --json").facts
    (one,) = facts["estimates"]
    assert (facts["kind"], facts["columns"], facts["scale"]) == ("answers", ["grams"], scale)
    assert (one["person"], one["violated"], one["on_boundary"]) == (None, [], False)
    assert one["point"] == pytest.approx([145])
    assert 25 <= one["error_bound"] < 25 + 1e-9
    (person,) = ar.read_answers("one.csv", "line.csv")
    unscaled = ar.estimate(person.arrangement, person.answers, rng=0).interval(0.9)[0]
    assert one["interval"][0] == pytest.approx(unscaled, abs=4 if scale != "none" else 1e-9)


def test_the_report_for_one_person(run):
    words = run("locate one.csv --items line.csv --level 0.5").words
    assert "2 answers of 1 person about 3 items" in words
    assert "Estimate (145); it contradicts 0 of 2 answers 50% intervals grams from " in words
    ends = words.partition("grams from ")[2].split()[:3:2]
    # Either answer may be wrong, so it is wider than the middle half of their cell, 120 to 170.
    assert 123 < float(ends[0]) < 132.5
    assert 157.5 < float(ends[1]) < 167
    assert "Error bound 25.000" in words


def test_pairs_give_what_python_gives(run):
    p, q = ar.gaussian_pairs(40, 2, rng=0)
    arr = ar.Arrangement.from_pairs(p, q)
    answers = ar.noise.RandomFlips(0.1).answers(arr, [0.2, 0.4], rng=0)
    np.savetxt("pairs.csv", np.column_stack([p, q, answers]), header="p1 p2 q1 q2 answer")
    for flags, options in ("", {}), ("--method nu_svm --nu 0.3", {"method": "nu_svm", "nu": 0.3}):
        (one,) = run(f"locate pairs.csv --seed 3 --box -1 1 --json {flags}").facts["estimates"]
        found = ar.estimate(arr, answers, ar.Box(-1, 1), rng=3, **options)
        assert one["point"] == pytest.approx(found.point)
        assert (one["violated"], one["error_bound"]) == (found.violated.tolist(), None)
        assert one["violated_lines"] == (found.violated + 2).tolist()
        assert one.get("rho") == pytest.approx(found.rho)


def test_a_panel_says_who_left_the_cell_and_is_written_out(run):
    outcome = run("locate panel.csv --items items.csv --out people.csv")
    assert "robust for 1 person whose answers have no cell, chebyshev for 1" in outcome.words
    ada, bo = csv.DictReader(Path("people.csv").read_text().splitlines())
    assert (ada["person"], ada["method"], ada["violated"]) == ("'=Ada", "chebyshev", "0")
    assert (bo["method"], bo["responses"], bo["error_bound"]) == ("robust", "3", "")
    assert float(bo["y_low"]) < float(bo["y"]) < float(bo["y_high"])
    estimates = run("locate panel.csv --items items.csv --json").facts["estimates"]
    read = ar.read_items("people.csv", columns="x,y", scale="none")
    assert read.names == ("=Ada", "Bo")
    assert read.points.tolist() == [one["point"] for one in estimates]


@pytest.mark.parametrize("columns", ["x,y", "x"])
def test_ratings_and_their_picture_keep_names_as_text(run, columns):
    outcome = run(f"locate ratings.csv --items items.csv --columns {columns} --plot people.svg")
    assert "7 ratings of 2 people" in outcome.words
    assert "\x1b" not in outcome.out
    assert ">$A$<" in Path("people.svg").read_text()


def test_a_scaled_picture_has_ticks_in_the_file_s_units(run):
    Path("cube.csv").write_text("name,a,b,c\ntea,1000,0,0\ncola,3000,1,2\nmilk,2000,5,1\n")
    assert run("locate panel.csv --items cube.csv --scale range --plot p.svg").status == 0
    assert Path("p.svg").read_text().count(">2000<") == 2


def test_no_answers_give_the_window_s_centre(run):
    Path("none.csv").write_text("person,winner,loser\n")
    (one,) = run("locate none.csv --items line.csv --box 0 300 --json").facts["estimates"]
    assert (one["point"], one["error_bound"]) == ([150], pytest.approx(150))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("panel.csv --items items.csv --method centroid", "'Bo' in lines 3, 4, 6 cannot all hold"),
        ("one.csv --items line.csv --method minimax --box 0 9", "use --method robust"),
        ("panel.csv", "give those with --items"),
        ("panel.csv --items line.csv", "line 2: the winner 'tea' is not among"),
        ("ratings.csv --items items.csv --method probit", "--method is for answers"),
        ("one.csv --items line.csv --nu 0.1", "--nu goes with"),
        ("one.csv --items line.csv --method nu_svm --nu 2", "--nu is a share"),
        ("one.csv --items line.csv --level 90", "--level must be below 1"),
        ("one.csv --items line.csv --out line.csv", "would overwrite the input"),
        ("one.csv --items line.csv --plot p.gif", "must end in"),
        ("one.csv --items line.csv --plot p.html", "must end in"),
        ("- --items -", "not both"),
    ],
)
def test_refusals_take_one_line(run, line, words):
    outcome = run(f"locate {line}")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert words in outcome.err


@needs_data
@pytest.mark.parametrize("name", ["answers.csv", "ratings.csv"])
def test_real_tasters(run, name):
    whole = ar.read_answers(DATA / "coffee" / name, DATA / "coffee" / "brews.csv", scale="range")
    assert len(whole) == 118
    lines = (DATA / "coffee" / name).read_text().splitlines()
    Path(name).write_text("\n".join(lines[: 241 if name == "answers.csv" else 4]))
    Path("brews.csv").write_text((DATA / "coffee" / "brews.csv").read_text())
    estimates = run(f"locate {name} --items brews.csv --scale range --json").facts["estimates"]
    points = np.array([one["point"] for one in estimates])
    assert points.shape == (3, 3)
    assert (np.linalg.norm((points - [90, 1.25, 20]) / [6, 0.5, 8], axis=1) < 0.87).all()


@pytest.mark.parametrize(
    "table",
    [
        "winner,loser\ntea,cola\nmilk,cola\n",
        "winner,loser\ntea,cola\ncola,tea\n",
        "tea,cola,milk\n1,5,3\n",
    ],
    ids=["a cell", "a conflict", "ratings"],
)
def test_progress_is_shown_within_one_person(run, monkeypatch, table):
    shares = []
    monkeypatch.setattr("arrangements._cli.terminal.wants_progress", lambda: shares.append)
    Path("one.csv").write_text(table)
    assert run("locate one.csv --items items.csv").status == 0
    assert len({share for share in shares if 0 < share < 1}) > 2
    assert np.diff(shares).min() > -1e-9


ANSWER_FILES = Path(__file__).parents[1] / "cases" / "answer_files"
CASES = json.loads((ANSWER_FILES / "expected.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_answers_as_other_tools_write_them(run, case):
    for name in filter(None, (case["answers"], case["items"])):
        shutil.copy(ANSWER_FILES / name, name)
    outcome = run(
        f"locate {case['answers']} --json" + f" --items {case['items']}" * bool(case["items"])
    )
    estimates = outcome.facts["estimates"]
    errors = np.array([one["point"] for one in estimates]) - case["points"]
    assert len(estimates) == len(case["points"])
    assert np.linalg.norm(errors, axis=1).max() <= case["within"]
    assert case.get("responses") in (None, estimates[0]["responses"])
    assert "settles it" in outcome.err or not case.get("ambiguous")


def test_the_report_says_how_the_file_was_read(run):
    Path("trials.csv").write_text(
        "who,a,b,key,rt,times\nAda,tea,cola,z,1.5,3\nAda,,,,2.5,\nAda,tea,milk,b,0.5,2\n"
        "Bo,tea,milk,m,0.7,1\nBo,tea,cola,-9,0.1,1\n"
    )
    line = "locate trials.csv --items items.csv --person who --winner key=z,m,b --missing -9,-8"
    outcome = run(line)
    assert outcome.err == ""
    assert "4 answers of 2 people" in outcome.words
    assert "person: who; items: a, b; choice: key; count: times not used: rt" in outcome.words
    assert "2 ties; 2 rows skipped: 2 without an answer" in outcome.words
    reading = run(f"{line} --count none --json").facts["reading"]
    assert [reading[key] for key in ("people", "answers", "ties", "skipped")] == [2, 2, 1, 2]
    assert reading["dropped"] == ["rt", "times"]


def test_voters_with_one_order_share_an_estimate(run):
    names = "".join(
        f"# ALTERNATIVE NAME {n}: {x}\n" for n, x in enumerate(["small", "medium", "large"], 1)
    )
    Path("votes.soc").write_text(names + "5000: 2,1,3\n2: 1,3,2\n")
    facts = run("locate votes.soc --items line.csv --json --out people.csv --plot p.svg").facts
    agreeing, clashing = facts["estimates"]
    assert (facts["reading"]["people"], agreeing["people"], clashing["person"]) == (
        5002,
        5000,
        "5001",
    )
    assert (agreeing["point"], agreeing["violated"]) == (pytest.approx([135]), [])
    assert (clashing["method"], clashing["error_bound"]) == ("ratings", None)
    assert Path("people.csv").read_text().splitlines()[1].endswith(",5000")
    assert "line 5 cannot hold" in run("locate votes.soc --items line.csv --method centroid").err


def test_a_huge_count_is_refused(run):
    Path("many.csv").write_text("winner,loser,count\ntea,cola,1000000000\n")
    outcome = run("locate many.csv --items items.csv")
    assert (outcome.status, "1,000,000,000 answers, past the limit" in outcome.err) == (2, True)
