from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import arrangements as ar
from arrangements._tables.ine import as_ine
from tests.known import DATA, from_rows, needs_data

COUNTS = {"cube3": 27, "cubocta": 289, "dodeca": 221, "ex1": 11, "infeas": 972, "kkd18_4": 3911}
COUNTS |= {"sampleh1": 7, "samplelp": 3608, "diamond": 9, "perm4": 1195}


@pytest.mark.parametrize(
    "content",
    [
        "begin\n2 3 rational\n1/2 -1 0\n-3 0 1/10\nend",
        "A wedge, to begin with\n* note\nH-representation\nlinearity 1 2\nbegin\n 2  3  real\n"
        ".5 -1.\n0 -3\n0 1E-1\nend\nmaximize\n0 1 1\n",
        "begin\r\n***** 3 rational\r\n1/2 -1 0\r\n* a remark\r\n-3 0 1/10\r\nend\r\n*Totals: 2\r\n",
    ],
)
def test_a_row_is_positive_where_its_inequality_holds(saved, content):
    arr = ar.read(saved(content, "any.txt"))
    assert arr.exact_rows == ((-1, 0, Fraction(-1, 2)), (0, Fraction(1, 10), 3))
    assert arr.signs([0, 31]).tolist() == [1, 1]


def test_a_row_without_a_normal_is_skipped_with_a_note(saved):
    with pytest.warns(UserWarning, match="line 3: skipped a row with a zero normal, and 1 more"):
        assert len(ar.read(saved("begin\n3 2 integer\n0 0\n1 1\n1 0\nend\n"))) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cube\nV-representation\nbegin\n1 2 integer\n1 1\nend", "line 2: 'V-representation'"),
        ("\n", "line 1: the file is empty"),
        ("cube\n1 2 3\n", "line 1: no line from 'cube' on is the 'begin'"),
        ("begin\n1 2\n1 1\nend", "line 2: '1 2 1' is not a size"),
        ("begin\n2 2 integer\n1 1\nend", "line 2: '2 2 integer' does not fit the 2 numbers"),
        ("begin\n999999999 2 integer\n1 1\nend", "line 2: '999999999 2 integer' does not fit"),
        ("begin\n1 2 integer\n1 1\n", "line 3: the file stops before 'end'"),
        ("begin\n1 2 real\n1 1,500\nend", "line 3: an entry is '1,500'"),
        ("begin\n1 2 real\n1 1e999999999\nend", "line 3: an entry is '1e999999999', past"),
    ],
)
def test_refusals(saved, content, message):
    with pytest.raises(ar.InputError, match=f"bad.ine, {message}"):
        ar.read(saved(content, "bad.ine"))


@pytest.mark.parametrize("options", [{"kind": "items"}, {"columns": "a1,b"}])
def test_options_that_would_be_ignored_are_refused(saved, options):
    with pytest.raises(ar.InputError, match=r"an \.ine file"):
        ar.read(saved("begin\n1 2 integer\n1 1\nend"), **options)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.fractions().filter(bool), st.floats(-1e300, 1e300), st.integers())))
def test_what_is_written_reads_back_equal(saved, rows):
    arr = from_rows(rows, 2) if rows else ar.Arrangement(np.empty((0, 2)))
    assert ar.read(saved(as_ine(arr), "rows.ine")) == arr


def test_what_could_not_be_read_back_is_not_written():
    with pytest.raises(ar.LimitError, match="4000 digits"):
        as_ine(ar.Arrangement([[10**4000]]))


@needs_data
@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::arrangements.NearDegenerateWarning")
def test_the_examples_of_cdd_and_lrs():
    read = {path.stem.partition("_")[2]: ar.read(path) for path in (DATA / "ine").glob("*.ine")}
    assert {name: sum(read[name].whitney_numbers()) for name in COUNTS} == COUNTS
