"""Tables of items that are easily misread, text in its encodings, and public panels."""

import contextlib
import random
from pathlib import Path

import pytest

import arrangements as ar
from arrangements._tables.formats import numerals, sources
from arrangements._tables.formats.grid import Source
from tests.known import DATA, needs_data

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

ITEM_FILES = Path(__file__).parents[1] / "cases" / "item_files"


@pytest.mark.parametrize(
    ("name", "names", "columns", "note"),
    [
        ("years_as_header", "A B C", "2022 2023", None),
        ("column_called_no", "A B C", "NO CO O3", None),
        ("column_called_row", "A B C", "row col", None),
        ("item_id", "11 12 14 15", "sweet sour", None),
        ("unlabelled_total", "A B C", "x y", "left out the row without a name in line 5"),
    ],
)
def test_item_files(name, names, columns, note):
    with pytest.warns(match=note) if note else contextlib.nullcontext():
        items = ar.read_items(ITEM_FILES / f"{name}.csv")
    assert (items.names, items.columns) == (tuple(names.split()), tuple(columns.split()))


def test_points_that_may_stand_between_thousands(saved):
    path = ITEM_FILES / "german_thousands.csv"
    with pytest.raises(ar.InputError, match=r"line 2: '1\.250' may have .* decimal_mark='comma'"):
        ar.read_items(path)
    assert ar.read_items(path, decimal_mark="comma").points[:, 0].tolist() == [1250, 980, 2300]
    with pytest.warns(match="between thousands"):
        ar.read_items(saved(path.read_text().replace(";", "\t")), scale="none")
    assert ar.read_items(saved("x\n1.250\n2.300\n")).points.tolist() == [[1.25], [2.3]]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("name,NO,CO\na,12,20\nb,31,40\n", "took column 'NO' for an index"),
        ("dye,400,500\na,1,2\nb,3,5\nc,0,1\n", "if it is the header"),
        ("name,x,y\na,1,2\nb,3,5\nc,5,2\nYhteensä,9,9\n", "delete it if it is a summary"),
        ("name;x;y\na;1;2\nb;3;5\nSumme;4;7\n", "left out 'Summe'"),
    ],
)
def test_their_siblings_come_with_a_note(saved, content, note):
    with pytest.warns(match=note):
        ar.read_items(saved(content), scale="none")


def test_percentages(saved):
    assert ar.read_items(saved("n;x\na;1,5 %\nb;0\nc;20%\n")).points.ravel().tolist() == [
        1.5,
        0,
        20,
    ]
    with pytest.raises(ar.InputError, match=r"line 3: column 'x' has '0\.2' among percentages"):
        ar.read_items(saved("n,x\na,10%\nb,0.2\n"))


def test_too_many_items_are_refused_before_their_numbers_are_read(saved, monkeypatch):
    monkeypatch.setattr(numerals, "exact", None)
    with pytest.raises(ar.LimitError, match="5,000 items"):
        ar.read(saved("x\n" + "1.5\n" * 5000))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_texts_come_back_as_they_were_written(encoding):
    rng, signs = random.Random(0), "aZ ,;1\néèüßñøÅœŠ€£°²×µ’“–¿"
    signs += "" if encoding == "cp1252" else "茶ａяїλ😀\x1b\u0301"
    for _ in range(300):
        text = "".join(rng.choices(signs, k=rng.randint(0, 12)))
        content = text.encode(encoding)
        if encoding == "cp1252" and content.decode("utf-8", "ignore").encode() == content:
            continue  # it is UTF-8 as well
        assert sources.decode(Source("text"), content) == text


def test_a_late_accent_and_a_claim_in_the_text_mislead_nobody():
    text = "# coding: latin_1\n" + "a,1\n" * 50_000 + "“é”,2\n"
    assert {sources.decode(Source("text"), text.encode(x)) for x in ("utf-8", "cp1252")} == {text}


@pytest.mark.parametrize(
    ("encoding", "a", "b"), [("cp1251", "чай", "сок"), ("shift_jis", "茶", "水")]
)
def test_other_encodings_are_named(saved, encoding, a, b):
    answers, items = saved(f"winner,loser\n{b},{a}\n".encode(encoding)), f"name,x\n{a},0\n{b},1\n"
    for content in items, items.encode(encoding):
        panel = ar.read_answers(answers, saved(content, "items.csv"), encoding=encoding)
        assert (panel.names, panel[0].arrangement.pairs.tolist()) == ((a, b), [[1, 0]])
    for wrong, words in ("utf-8", "not in utf-8"), ("hex", "takes a name such as"):
        with pytest.raises(ar.InputError, match=words):
            ar.read_answers(answers, encoding=wrong)


@needs_data
@pytest.mark.parametrize(
    ("name", "people", "items"),
    [
        ("panels/breakfast.csv", 42, 15),
        ("panels/parties.csv", 192, 6),
        ("panels/beaches.csv", 60, 15),
        ("preflib/00035-00000002.soc", 42, 15),
        ("preflib/00002-00000001.soi", 475, 4),
        ("preflib/00027-00000001.toc", 398, 15),
    ],
)
def test_public_panels(name, people, items):
    with pytest.warns(match="for ranks") if "breakfast" in name else contextlib.nullcontext():
        panel = ar.read_answers(DATA / name)
    assert (len(panel), len(list(panel)), len(panel.names)) == (people, people, items)
