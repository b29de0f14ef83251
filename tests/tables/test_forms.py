"""However a table was saved, it gives the arrangement of the numbers that were typed."""

import io
import sys
import warnings
from fractions import Fraction

import numpy as np
import openpyxl
import pytest

import arrangements as ar

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

NUMBERS = [["0.1", "-2", "3.25", "4"], ["-1.5", "0.7", "2", "1"], ["3", "1.25", "-0.3", "-1"]]
NAMES = ["Crème brûlée", "NA", "1664"]
TABLES = {
    "items": (
        [["name", "x", "y", "z"], *([name, *row[:3]] for name, row in zip(NAMES, NUMBERS))],
        lambda: ar.Arrangement.from_items([row[:3] for row in NUMBERS], names=NAMES),
    ),
    "pairs": (
        [["p1", "p2", "q1", "q2"], *NUMBERS],
        lambda: ar.Arrangement.from_pairs([r[:2] for r in NUMBERS], [r[2:] for r in NUMBERS]),
    ),
    "hyperplanes": (
        [["a1", "a2", "a3", "b"], *NUMBERS],
        lambda: ar.Arrangement([row[:3] for row in NUMBERS], [row[3] for row in NUMBERS]),
    ),
}


def text(rows, separator=",", cell=str, end="\n"):
    return "".join(separator.join(map(cell, row)) + end for row in rows)


def in_quotes(cell):
    return f'"{cell}"'


def indexed(rows, label, start):
    return [[*label, *rows[0]], *([str(i), *row] for i, row in enumerate(rows[1:], start))]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([float(c) if c.lstrip("-")[:1].isdigit() else c or None for c in row])
    book.save(content := io.BytesIO())
    return content.getvalue()


FORMS = {
    "clean": text,
    "semicolons": lambda t: text(t, ";"),
    "tabs": lambda t: text(t, "\t"),
    "aligned": lambda t: text(t, "  ", lambda cell: cell.rjust(14)),
    "aligned, decimal commas": lambda t: text(t, "   ").replace(".", ","),
    "spaces after commas": lambda t: text(t, ", ", in_quotes),
    "Excel's hint": lambda t: "sep=|\r\n" + text(t, "|"),
    "decimal commas": lambda t: text(t, ";").replace(".", ","),
    "quoted decimal commas": lambda t: text(t, ",", in_quotes).replace(".", ","),
    "other spellings": lambda t: (
        text(t).replace("0.1", "1E-1").replace("0.7", ".7").replace("3.25", "13/4")
    ),
    "typographic minus": lambda t: text(t).replace("-", "−"),
    "UTF-8 with a mark": lambda t: text(t).encode("utf-8-sig"),
    "UTF-16": lambda t: text(t, "\t").encode("utf-16"),
    "UTF-16, big end first": lambda t: ("\ufeff" + text(t)).encode("utf-16-be"),
    "Windows-1252": lambda t: text(t).encode("cp1252"),
    "separate accents": lambda t: text(t).replace("è", "e\u0300"),
    "CRLF": lambda t: text(t, end="\r\n"),
    "CR": lambda t: text(t, end="\r"),
    "no last line end": lambda t: text(t).rstrip(),
    "title": lambda t: "Tasting, spring\n\n" + text(t),
    "padded title": lambda t: "Tasting;;;\n;;;\n" + text(t, ";"),
    "title over spaces": lambda t: "What we found in the spring\n" + text(t, " ", in_quotes),
    "comments": lambda t: "# one, two, three, 4\n" + text(t),
    "NumPy's savetxt": lambda t: "# " + text(t, " ", in_quotes),
    "empty rows": lambda t: text(t, end="\n\n") + ",,,\n  \n",
    "empty columns": lambda t: text(t, end=",,\n"),
    "trailing separators on the rows": lambda t: text(t[:1]) + text(t[1:], end=",\n"),
    "loud header": lambda t: text(t[:1], cell=lambda c: f" {c.upper()} ") + text(t[1:]),
    "pandas' index": lambda t: text(indexed(t, [""], 0)),
    "pandas' index, saved twice": lambda t: text(indexed(indexed(t, ["Unnamed: 0"], 0), [""], 0)),
    "R's write.csv": lambda t: text(indexed(t, [""], 1), ",", in_quotes),
    "R's write.table": lambda t: text(indexed(t, [], 1), " ", in_quotes),
    "an id column": lambda t: text(indexed(t, ["ID"], 101)),
    "workbook": workbook,
    "workbook with a title, off the corner": lambda t: workbook(
        [["Tasting"], [], *(["", *row] for row in t)]
    ),
}


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_every_kind(saved, kind, form):
    rows, expected = TABLES[kind]
    assert ar.read(saved(FORMS[form](rows))) == expected()


@pytest.mark.parametrize("form", ["clean", "UTF-16", "workbook"])
def test_standard_input(monkeypatch, form):
    rows, expected = TABLES["items"]
    content = FORMS[form](rows)
    content = content.encode() if isinstance(content, str) else content
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert ar.read("-") == expected()


@pytest.mark.parametrize("kind", ["pairs", "hyperplanes"])
def test_labelled_columns_may_stand_in_any_order_among_others(saved, kind):
    rows, expected = TABLES[kind]
    extra = ["weight", "1", "2", "x"]
    assert ar.read(saved(text([[e, *row[::-1]] for e, row in zip(extra, rows)]))) == expected()


@pytest.mark.parametrize("kind", TABLES)
def test_without_a_header_the_kind_must_be_given(saved, kind):
    rows, expected = TABLES[kind]
    path = saved(text(rows[1:]).replace("1664", "Pils"))
    with pytest.raises(ar.InputError, match=r"line 1: .* is no header.*kind='items'"):
        ar.read(path)
    assert ar.read(path, kind=kind).exact_rows == expected().exact_rows


def test_the_sheet_behind_a_cover_is_read_and_named(saved):
    rows, expected = TABLES["items"]
    with pytest.warns(UserWarning, match="read only the sheet 'Sheet1'"):
        assert ar.read(saved(workbook([["About this file"]], rows))) == expected()


def test_a_decimal_mark_does_not_touch_a_workbook_s_own_numbers(saved):
    path = saved(workbook([["x"], ["1.234"], ["+2,5"]]))
    assert ar.read_items(path, decimal_mark="comma").points.ravel().tolist() == [1.234, 2.5]


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f8", "i2"])
def test_an_array_holds_binary_values(tmp_path, dtype):
    array = (np.array(NUMBERS, dtype=float) * 7).astype(dtype)
    np.save(path := tmp_path / "rows.npy", array)
    assert ar.read(path, kind="pairs") == ar.Arrangement.from_pairs(array[:, :2], array[:, 2:])


def test_a_structured_array_has_a_header(tmp_path):
    array = np.array([(2.0, 1), (0.5, 3)], dtype=[("a1", "f8"), ("b", "i4")])
    np.save(path := tmp_path / "rows.npy", array)
    assert ar.read(path).exact_rows == ((2, 1), (Fraction(1, 2), 3))


@pytest.mark.parametrize(
    ("content", "names", "columns"),
    [
        ('name,x\n"two\nlines, ""quoted""",1\n茶,2\n', ('two\nlines, "quoted"', "茶"), ("x",)),
        ("beer,x\n1664,1\nBud,2\nPils,3\n", ("1664", "Bud", "Pils"), ("x",)),
        ("x,y,who\n1,2,a\n2,1,b\n", ("a", "b"), ("x", "y")),
        (",x\ntea,1\ncola,2\n", ("tea", "cola"), ("x",)),
        ("x\ty\ntea\t1\t2\ncola\t2\t1\n", ("tea", "cola"), ("x", "y")),
        ("id,x\n17,1\n4,2\n", ("17", "4"), ("x",)),
        ("name,x\n#ff0000,1\n#1,2\n", ("#ff0000", "#1"), ("x",)),
        ("name,x\nMint\xa0bar,1\n'tis,2\n", ("Mint bar", "'tis"), ("x",)),
        ("name,2019,2020\na,1,2\nb,2,1\n", ("a", "b"), ("2019", "2020")),
        (",0,1\n0,1,2\n1,2,1\n", None, ("0", "1")),
        ("L,a,b\n1,2,3\n3,1,2\n", None, ("L", "a", "b")),
    ],
)
def test_which_column_holds_the_names(saved, content, names, columns):
    items = ar.read_items(saved(content))
    assert (items.names, items.columns) == (names, columns)


@pytest.mark.parametrize(
    ("content", "mark", "values"),
    [
        ("name;x\na;1,234\nb;2\n", None, [1.234, 2]),
        ("name;x\na;1.234\nb;2\n", None, [1.234, 2]),
        ("name;x\na;1.234\nb;2\n", "comma", [1234, 2]),
        ("name;x\na;1.234,5\nb;2.000\n", None, [1234.5, 2000]),
        ('name,x\na,"1,234.5"\nb,"2,000"\n', None, [1234.5, 2000]),
        ("name\tx\na\t1,234\nb\t0,5\n", None, [1.234, 0.5]),
        ("name\tx\na\t1,234\nb\t2\n", "point", [1234, 2]),
        ("name\tx\na\t1,234\nb\t2\n", "comma", [1.234, 2]),
        ("sep=;\nx\n1,5\n2,5\n", None, [1.5, 2.5]),
    ],
)
def test_decimal_marks(saved, content, mark, values):
    assert ar.read_items(saved(content), decimal_mark=mark).points.ravel().tolist() == values


@pytest.mark.parametrize(
    ("content", "count", "note"),
    [
        ("name,x,y\na,1,2\nb,2,3\nTotal,3,5\n", 2, "left out 'Total' in line 4"),
        ("name,x,y\na,1,2\nb,2,3\nTotal,3,4\n", 3, "read 'Total' in line 4 as an item"),
        ("name,x,style\na,1,dry\nb,2,wet\n", 2, "hold no numbers: 'style'"),
        ("brew,x\n1,4\n2,2\n3,1\n4,3\n", 4, "'brew' only counts the rows"),
        ("Tasters,12\nname,x,y\na,1,2\nb,2,3\n", 2, "line 1: skipped 'Tasters,12'"),
    ],
)
def test_a_guess_that_could_be_wrong_comes_with_a_note(saved, content, count, note):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert len(ar.read_items(saved(content))) == count
    assert [note in str(warning.message) for warning in caught] == [True]
