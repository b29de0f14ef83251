"""Exact expressions in users' files, through the readers and the commands."""

from pathlib import Path

import numpy as np
import pytest
import sympy

import arrangements as ar

CORNERS = [(f"v{k}", f"cos({2 * k}*pi/5)", f"sin({2 * k}*pi/5)") for k in range(5)]
PENTAGON = ar.Arrangement.from_items([row[1:] for row in CORNERS], names=[r[0] for r in CORNERS])


def write(rows, header="name,x,y", separator=","):
    lines = [header.replace(",", separator), *map(separator.join, rows)]
    Path("exact.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return "exact.csv"


@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
@pytest.mark.parametrize("spelling", [str, str.upper, lambda x: x.replace("*pi/", " * π / ")])
def test_a_pentagon_as_people_type_it(run, separator, spelling):
    rows = [(name, spelling(x), spelling(y)) for name, x, y in CORNERS]
    assert ar.read(write(rows, separator=separator)) == PENTAGON


def test_the_commands_take_it(run):
    write(CORNERS)
    outcome = run("cells exact.csv --json")
    assert (outcome.status, outcome.err, outcome.facts["cells_in_window"]) == (0, "", 10)
    Path("answers.csv").write_text("winner,loser\nv0,v1\nv0,v4\nv1,v4\n")
    (x, y) = run("locate answers.csv --items exact.csv --json").facts["estimates"][0]["point"]
    assert np.degrees(np.arctan2(y, x)) == pytest.approx(18, abs=2)


def test_hyperplanes_and_pairs(run):
    rows = [("1", "0", "sqrt(2)"), ("0", "1", "√3"), ("1", "1", "sqrt(5 + 2*sqrt(6))")]
    assert ar.read(write(rows, "a1,a2,b")).count_cells() == 6
    arr = ar.read(write([("0", "2^(1/3)"), ("(1+2)/3", "cbrt(2) - 1")], "p1,q1"))
    assert arr.count_cells() == 2


def test_items_are_exact_and_can_be_scaled_or_rounded(run):
    path = write([("a", "0", "1"), ("b", "sqrt(2)", "2"), ("c", "sqrt(8)", "3")])
    assert ar.read_items(path).exact_points[1] == (sympy.sqrt(2), 2)
    assert ar.read_items(path, scale="range").points.tolist() == [[0, 0], [0.5, 0.5], [1, 1]]
    assert ar.read_items(path, scale="sd").points[:, 0] == pytest.approx([-1, 0, 1])
    assert ar.read_items(path, decimals=2).points[:, 0].tolist() == [0, 1.41, 2.83]
    assert ar.Search(items=ar.read_items(path)).ask() is not None


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("log(2)", "unknown name 'log'"),
        ("9**9**9**9", "limit of 10,000 digits"),
        ("cos(pi/1000003)", "degree"),
        ("2020-01-05", "not a number"),
        ("5*", "not a number"),
        ("__import__('os')", "not a number"),
    ],
)
def test_a_bad_expression_is_refused_with_its_line(run, cell, cause):
    with pytest.raises(ar.InputError, match=f"line 3.*column 'x'.*{cause}"):
        ar.read(write([("a", "1", "1"), ("b", cell, "2"), ("c", "0", "3")]))
