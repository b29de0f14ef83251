import sys
from pathlib import Path

import numpy as np
import pytest

import arrangements as ar

pytest.importorskip("sklearn")

TEXTS = """name,text
Owl,dark roasted coffee stout
=Night,dark chocolate stout
Owl,roasted chocolate porter
Fog,
Day,pale citrus hops
"Sun, 2",bright citrus hops and pine
Field,pale pine ale
"""


@pytest.fixture(autouse=True)
def _texts(run):
    Path("texts.csv").write_text(TEXTS)


def test_the_map_is_that_of_embed_texts(run):
    outcome = run("embed texts.csv --out map.csv --seed 4 --json")
    assert (outcome.facts["items"], outcome.facts["skipped"]) == (6, 1)
    assert outcome.facts["order_kept"] > 0.8
    assert "empty text in line 5" in outcome.err
    items = ar.read_items("map.csv")
    assert items.names == ("Owl", "=Night", "Owl (2)", "Day", "Sun, 2", "Field")
    assert "\n'=Night," in Path("map.csv").read_text()
    texts = filter(None, (line.rpartition(",")[2] for line in TEXTS.splitlines()[1:]))
    assert items.points == pytest.approx(ar.embed_texts(texts, rng=4), abs=1e-6)


def test_a_map_of_many_dimensions_needs_no_choice_of_columns(run):
    run("embed texts.csv --out map.csv --dim 4 --seed 0")
    assert run("count map.csv --json").facts["dim"] == 4


def test_other_commands_read_the_map_as_it_is(run):
    assert "Order kept about" in run("embed texts.csv --out map.csv --pool --seed 0").words
    counted = run("cells map.csv --json")
    assert counted.facts["cells_in_space"] == ar.theory.rankings(5, 2)
    assert "note" not in counted.err
    Path("answers.csv").write_text("winner,loser\nOwl,Day\n=Night,Field\n")
    (found,) = run("locate answers.csv --items map.csv --json").facts["estimates"]
    distances = np.linalg.norm(ar.read_items("map.csv").points - found["point"], axis=1)
    assert distances[0] < distances[2]


def test_texts_with_no_order_to_keep(run):
    Path("texts.csv").write_text("text\npale ale\ndark ale\n")
    assert run("embed texts.csv --out map.csv --json").facts["order_kept"] is None
    assert "none to keep" in run("embed texts.csv --out map.csv").words


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "--out"),
        ("--out texts.csv", "overwrite the input"),
        ("--out map.xlsx", "must end in"),
        ("--out map.csv --dim 0", "--dim must be at least 1"),
        ("--out map.csv --dim 101", "100 dimensions"),
        ("--out map.csv --neighbors 0", "--neighbors"),
        ("--out map.csv --name-column beer", "no column 'beer'"),
    ],
)
def test_refusals(run, flags, words):
    outcome = run(f"embed texts.csv {flags}")
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err
    assert not Path("map.csv").exists()


def test_the_missing_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    outcome = run("embed texts.csv --out map.csv")
    assert outcome.status == 2
    assert "pip install scikit-learn" in outcome.err
