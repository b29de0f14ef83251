"""What cannot be read is refused in one line that says where and why."""

import contextlib
import io
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import arrangements as ar
from arrangements._tables.formats import binary, grid, sources
from tests.tables.test_forms import FORMS, TABLES

many_times = settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])


def array_bytes(array):
    np.save(content := io.BytesIO(), array)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,x,y\na,1,2\nb,3,4O\n", "line 3: column 'y' is '4O', which is not a number"),
        ("x,y\nl,2\n3,4\n", "line 2: column 'x' is 'l'"),
        ("name,x,y\na,1,no\nb,2,none\nc,3,4\n", "line 2: column 'y' is 'no'"),
        ("name,x,y\na,1,2 kg\nb,2,3 kg\n", "line 2: column 'y' is '2 kg'"),
        ("name,x,y\na,1,NA\nb,2,NA\n", "line 2: column 'y' is 'NA'"),
        ("name,x,y\na,one,two\nb,3,4\n", "line 2: column 'x' is 'one'"),
        ("x,y\n1,\n3,4\n5,6\n", "line 2: column 'y' has no value in '1,'"),
        ('name,x\n"a\nb",1\n\nc,nan\n', "line 5: column 'x' is 'nan'"),
        ("sep=;\nx;y\n1;inf\n1;2\n", "line 3: column 'y' is 'inf'"),
        ("x,y\n1,2\n1/0,3\n", "line 3: column 'x' is '1/0'"),
        ("x,y\n1,2\n2²,3\n", "line 3: column 'x' is '2²'"),
        ("x,y\n1,2\n1e999999999,3\n", "line 3: column 'x' is '1e999999999', past the limit"),
        ("x,y\n1,2\n" + "9" * 5000 + ",3\n", "line 3: column 'x' is '999"),
        ("name,x,y\na,1,2\nb,3\n", "line 3: 'b,3' has 2 fields, but the table has 3"),
        ("name,x,y\na,1\nb,3,4\nc,5,6\n", "line 2: 'a,1' has 2 fields"),
        ("x,y,z\n1,2\n1,2,3\n4,5,6\n", "line 2: '1,2' has 2 fields"),
        ("name,x,y,notes\na,NA,NA\nb,1,2\nc,3,4\n", "line 2: 'a,NA,NA' has 3 fields"),
        ("x,y\n1,2\n3,4,5\n", "line 3: '3,4,5' has 3 fields"),
        ("x\n1,5\n2,5\n", "line 2: '1,5' has 2 fields"),
        ("name,x\na,1,5\nb,2,5\n", "line 2: 'a,1,5' has 3 fields"),
        ('name,x\na,1\n"b,2\nc,3\n', "line 3: the quotes do not pair up in '\"b,2'"),
        ("name\tx\na\t2\nb\t1,234\n", "line 3: '1,234' may have a decimal comma"),
        ("x;y\n1.5;2\n3;4,5\n", "line 3: '4,5' has a comma, but '1.5' has a point"),
        ("x;y\n1.234,5;2\n3;4.5\n", "line 3: column 'y' is '4.5', which is not a number with"),
        ("", "line 1: the file is empty"),
        (" \n,,\n", "line 1: the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "line 3: '\\x00' is binary"),
        ("name,x\n", "line 1: there are no items"),
        ("name,style\na,dry\n", "line 2: 'a,dry' holds no coordinates"),
        ("name,,y\na,1,2\nb,3,4\n", "line 1: column 2 holds numbers, but has no name"),
        ("w,x,y,z\n1,2,3,4\n", "line 1: there are 4 numeric columns; choose the coordinates with"),
        ("a1,a3,b\n1,2,3\n", "line 1: the columns 'a1', 'a3', 'b' are neither"),
        ("a1,a2\n1,2\n", "line 1: the columns 'a1', 'a2' are neither"),
        ("p1,p2,q1\n1,2,3\n", "line 1: the columns 'p1', 'p2', 'q1' are neither"),
        ("a1,A1,b\n1,2,3\n", "line 1: two columns are called 'a1'"),
        ("winner,loser\na,b\n", "line 1: 'winner' and 'loser' are answers"),
        ("a1,a2,b\n1,0,0\n0,0,1\n", "line 3: the normal is (0, 0)"),
        ("p1,q1\n1,2\n0.5,1/2\n", "line 3: p and q are both (0.5)"),
        ("x,y\n1,2\n\x1b[2J,3\n", "line 3: column 'x' is '\\x1b[2J'"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_the_file_the_line_and_the_text_are_named(saved, content, message):
    path = saved(content)
    with pytest.raises(ar.InputError) as raised:
        ar.read(path)
    assert str(raised.value).startswith(f"{path}, {message}")
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) < len(str(path)) + 200


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": "x,z"}, "no column 'z', only 'name', 'x', 'y'"),
        ({"columns": "x,X"}, "names a column twice"),
        ({"columns": ["name"]}, "column 'name' is 'a'"),
        ({"columns": []}, "must name columns"),
        ({"columns": 3}, "columns must be a list"),
        ({"kind": "points"}, "kind must be one of"),
        ({"kind": "pairs", "columns": "x"}, "pairs need the numeric columns"),
        ({"kind": "hyperplanes", "scale": "sd"}, "not to hyperplanes"),
        ({"scale": True}, "scale must be one of"),
        ({"decimals": -1}, "decimals must be at least 0"),
        ({"decimals": 10**9}, "past the limit"),
    ],
)
def test_bad_options(saved, options, message):
    with pytest.raises(ar.InputError, match=message):
        ar.read(saved("name,x,y\na,1,2\nb,3,4\n"), **options)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (array_bytes(np.array([{}], dtype=object)), "holds Python objects"),
        (array_bytes(np.ones((9, 2)))[:-8], "damaged"),
        (array_bytes(np.ones((2, 2, 2))), r"shape \(2, 2, 2\)"),
        (array_bytes(np.array([[1, 2], [np.nan, 3]])), "row 2: column 'x1' is 'nan'"),
        (FORMS["workbook"](TABLES["items"][0])[:-100], "no intact .xlsx workbook"),
    ],
    ids=range(5),
)
def test_bad_arrays_and_workbooks(saved, content, message):
    with pytest.raises(ar.InputError, match=message):
        ar.read_items(saved(content))


@pytest.mark.parametrize("name", ["missing.csv", "."])
def test_a_path_that_cannot_be_read(tmp_path, name):
    with pytest.raises(ar.InputError, match="cannot read it"):
        ar.read(tmp_path / name)


def test_limits_on_items_and_dimensions(saved):
    many = saved("x\n" + "\n".join(map(str, range(1001))))
    with pytest.raises(ar.LimitError, match=r"1,001 items .* read_items"):
        ar.read(many)
    assert len(ar.read_items(many)) == 1001
    with pytest.raises(ar.LimitError, match="1,001 dimensions"):
        ar.read(saved(",".join(["1"] * 1002)), kind="hyperplanes")


@pytest.mark.parametrize(
    ("module", "limit"), [(sources, "MAX_BYTES"), (grid, "MAX_ROWS"), (grid, "MAX_FIELDS")]
)
def test_limits_on_size(saved, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(ar.LimitError, match="past the limit"):
        ar.read(saved("x,y\n1,2\n3,4\n5,6\n"))


def test_a_workbook_is_judged_by_its_unpacked_size(saved, monkeypatch):
    monkeypatch.setattr(binary, "MAX_BYTES", 10_000)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 20_000)
    with pytest.raises(ar.LimitError, match="unpacked"):
        ar.read(saved(content.getvalue()))


PIECES = [*',,,;\t "\n\n\n\r#.-/eb01', "name", "a1", "p1", "q1", "sep=", "1,5", "NA", "Total", "'"]
SOUND = [
    *(FORMS[form](TABLES["items"][0]) for form in ("UTF-16", "Windows-1252", "workbook")),
    array_bytes(np.eye(2)),
    b"H-representation\nbegin\n2 3 rational\n1/2 1 0\n0 -1. 1\nend\n",
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@many_times
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from([None, *TABLES]))
def test_any_text_gives_a_result_or_our_error(saved, pieces, kind):
    with contextlib.suppress(ar.ArrangementError):
        assert isinstance(ar.read(saved("".join(pieces)), kind=kind), ar.Arrangement)


@pytest.mark.filterwarnings("ignore::UserWarning")
@many_times
@given(st.sampled_from(SOUND), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4))
def test_any_damage_gives_a_result_or_our_error(saved, content, where, lost, gained):
    start = int(where * len(content))
    path = saved(content[:start] + gained + content[start + lost :])
    with contextlib.suppress(ar.ArrangementError):
        assert isinstance(ar.read(path, kind="hyperplanes"), ar.Arrangement)


def test_the_readers_take_the_same_keywords(saved):
    path = saved("name,x\ntea,1\ncola,2\n")
    keywords = {"columns": "x", "scale": "range", "decimals": 1, "decimal_mark": "point"}
    assert ar.read_items(path, kind="items", **keywords).exact_points == ((0,), (1,))
    assert ar.read(path, kind="items", **keywords).names == ("tea", "cola")
    answers = saved("winner,loser\ntea,cola\n", "answers.csv")
    assert ar.read_answers(answers, path, kind="answers", **keywords)[0].answers == (1,)
    with pytest.raises(ar.InputError, match="read takes pairs"):
        ar.read_items(path, kind="pairs")
    for read in ar.read, ar.read_items, ar.read_answers:
        with pytest.raises(TypeError, match=f"{read.__name__}.* keyword argument 'colums'"):
            read(path, colums="x")
