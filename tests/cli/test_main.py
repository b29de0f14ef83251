import asyncio
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import arrangements as ar
from arrangements._cli import main


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cell items.csv", "invalid choice: 'cell'"),
        ("cells", "required: FILE"),
        ("cells missing.csv", "missing.csv: cannot read it"),
        ("cells items.csv --colour red", "unrecognized arguments"),
        ("cells items.csv --columns x,z", "items.csv, line 1: there is no column 'z'"),
        ("cells items.csv --ball -1", "--ball must be positive"),
        ("cells items.csv --ball nan", "--ball is 'nan', which is not a number"),
        ("cells items.csv --ball 1,500", "--ball takes one number"),
        ("cells items.csv --ball 1 --box 0 1", "not allowed with"),
        ("cells items.csv --box 1 0", "the box is empty"),
        ("cells items.csv --box 0 1 --center 0", "--center goes with --ball"),
        ("cells items.csv --center 1,2,3", "--center has 3 coordinates"),
        ("cells items.csv --box 0 1e400", "cannot be measured in floats"),
        ("cells items.csv --ball 1e-400", "cannot be measured in floats"),
        ("cells items.csv --max-cells 5", "too many cells to list"),
        ("cells items.csv --max-cells 1.5", "not a whole number"),
        ("cells items.csv --columns x --plot line.html", "a page is for the plane"),
        ("cells items.csv --columns x --out line.geojson", "GeoJSON is for the plane"),
        ("cells items.csv --plot cells.doc", "must end in one of .png"),
        ("cells items.csv --out ./items.csv", "would overwrite the input"),
        ("cells missing.csv --out no/cells.csv", "cannot write no/cells.csv"),
        ("count triangle.csv --scale sd", "--scale applies to items and pairs"),
        ("count triangle.csv --max-cells 6", "there may be 7 cells, past the limit of 6"),
        ("random 5 0", "dim must be at least 1"),
        ("random -5 2", "not a whole number"),
        ("random 1e9 2 --out big.csv", "a file of pairs is limited"),
        ("random 5 2 --json", "--json needs --out"),
        ("random 5 2 --ball 1e999", "leave the range of floats"),
    ],
)
def test_bad_input_is_one_line_and_changes_no_file(run, line, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    outcome = run(line)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_an_input_is_known_under_another_name(run):
    os.link("items.csv", "twin.csv")
    assert "would overwrite the input" in run("cells items.csv --out twin.csv").err


def test_no_command_shows_the_commands(run):
    assert all(name in run("").out for name in ("cells", "demo", "count", "random"))


def test_warnings_are_notes_beside_clean_json(run):
    Path("twins.csv").write_text("name,x,y\na,0,0\nb,0,0\nc,100,1\n")
    outcome = run("count twins.csv --json")
    assert outcome.facts["cells"] == 2
    units, twins = outcome.err.splitlines()
    assert units.startswith("note: twins.csv: 'x' spreads")
    assert "--scale range" in units
    assert twins.startswith("note: left out 1 pair")


def test_a_near_coincidence_suggests_rounding_which_mends_it(run):
    Path("near.csv").write_text("a1,a2,b\n1,0,0.1\n0,1,0.2\n1,1,0.30000000000000004\n")
    exact, rounded = run("count near.csv --json"), run("count near.csv --json --decimals 9")
    assert (exact.facts["cells"], rounded.facts["cells"]) == (7, 6)
    assert "--decimals" in exact.err
    assert not rounded.err


def test_control_codes_never_reach_the_terminal(run):
    Path("odd.csv").write_text("name,\x1b[2Jx\na,1\nb,2\n")
    assert "\\x1b[2Jx" in run("count odd.csv").out
    assert "\x1b" not in run("count \x1b[2J.csv").err


def test_ctrl_c_is_quiet(run, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(ar.Arrangement, "cells", interrupt)
    outcome = run("cells items.csv --out cells.csv")
    assert (outcome.status, outcome.out, outcome.err) == (130, "", "")
    assert not Path("cells.csv").exists()


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe otherwise")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "arrangements", "random", "5", "2", "--seed", "0"]
    with open(writer, "wb") as pipe:
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("error", [EOFError("\x1b[2J"), asyncio.CancelledError(), SystemExit(1)])
def test_an_internal_error_has_its_own_status_and_a_traceback(run, monkeypatch, error):
    def crash(*_, **__):
        raise error

    monkeypatch.setattr(ar.Arrangement, "count_cells", crash)
    outcome = run("count axes.csv --json")
    assert (outcome.status, outcome.out) == (70, "")
    assert all(text in outcome.err for text in ("Traceback", type(error).__name__, "internal"))
    assert "\x1b" not in outcome.err


def test_help_is_no_error(run):
    with pytest.raises(SystemExit, match="0"):
        run("--help")


def test_a_full_log_leaves_the_status_alone(monkeypatch):
    class Full(io.StringIO):
        def write(self, text):
            raise OSError("no space left")

    monkeypatch.setattr(sys, "stderr", Full())
    assert main(["cells"]) == 2
