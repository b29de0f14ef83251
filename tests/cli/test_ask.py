import io
import os
import select
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import arrangements as ar
from arrangements._cli import output_files


@pytest.fixture
def ask(run, monkeypatch):
    def ask(line, keys):
        monkeypatch.setattr(sys, "stdin", io.StringIO(keys))
        return run(f"ask {line}")

    return ask


def test_keys_answer_pass_undo_and_stop(ask):
    outcome = ask("items.csv --state s.npz --seed 0 --json", "u1\n2 u?pB q1")
    assert [answer for _, answer in ar.Search.load("s.npz").history] == [1, None, -1]
    facts = outcome.facts
    assert (outcome.status, facts["answers"], facts["passes"]) == (0, 2, 1)
    assert facts["ended"] == "stopped"
    assert sum(one["chance"] for one in facts["nearest"]) == pytest.approx(1)
    assert "nothing to undo" in outcome.err


def test_stopping_and_resuming_changes_no_question(ask):
    ask("items.csv --state whole.npz --seed 3", "1212")
    ask("items.csv --state parts.npz --seed 3", "12q")
    assert "Resuming after 2 answers" in ask("items.csv --state parts.npz", "12").err
    assert ar.Search.load("parts.npz").history == ar.Search.load("whole.npz").history


def test_without_a_state_file_an_earlier_one_is_neither_resumed_nor_replaced(ask):
    names = [ask("items.csv --json", keys).facts["state"] for keys in ("1", "", "12")]
    assert names == ["arrangements-ask.npz", None, "arrangements-ask-2.npz"]


def test_a_person_who_reads_the_questions_finds_their_favourite(run, monkeypatch, capsys):
    items = np.random.default_rng(0).random((60, 2)) * [1, 1000]
    rows = (f"n{k},{x},{y}\n" for k, (x, y) in enumerate(items))
    Path("many.csv").write_text("name,x,y\n" + "".join(rows))
    distances = np.linalg.norm((items - items[7]) / np.ptp(items, axis=0), axis=1)

    class Person(io.StringIO):
        def read(self, size):
            shown = capsys.readouterr().err.splitlines()[-2:]
            first, second = (distances[int(line.split()[1][1:])] for line in shown)
            return "1" if first < second else "2"

    monkeypatch.setattr(sys, "stdin", Person())
    facts = run("ask many.csv --scale range --until 0.95 --seed 0 --out a.csv --json").facts
    assert (facts["ended"], facts["nearest"][0]["name"]) == ("sure", "n7")
    assert facts["answers"] < 35
    (located,) = run("locate a.csv --items many.csv --scale range --json").facts["estimates"]
    for point in facts["point"], located["point"]:
        assert (np.abs(point - items[7]) < [0.1, 100]).all()


def test_it_ends_when_the_order_is_forced_or_at_a_limit(ask):
    assert ask("items.csv --noise none --json", "1" * 9).facts["ended"] == "finished"
    facts = ask("items.csv --noise 0.1 --questions 2 --top 1 --json", "1111").facts
    assert (facts["ended"], facts["answers"], len(facts["nearest"])) == ("limit", 2, 1)


def test_items_without_names_of_their_own_are_written_by_position(ask, run):
    Path("twins.csv").write_text("name,x\nale,-0.5\nale,0.25\n\x1b[2Jstout,0.75\n")
    outcome = ask("twins.csv --out a.csv --seed 0", "1p2")
    assert "ale (0.25)" in outcome.err
    assert "\x1b" not in outcome.err + outcome.out
    assert ar.read_answers("a.csv")[0].answers == (1, None, -1)
    assert run("locate a.csv").status == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-", "standard input is for the keys"),
        ("items.csv --state items.csv", "would overwrite the input"),
        ("items.csv --state axes.csv", "damaged, or was not saved by this package"),
        ("items.csv --state a.csv --out a.csv", "different files"),
        ("items.csv --state s.npz --columns x", "among other items"),
        ("items.csv --state s.npz --noise none", "its own window and --noise"),
        ("items.csv --noise 0.5", "--noise must be"),
        ("items.csv --until 90", "--until is a chance"),
        ("one.csv", "two positions"),
    ],
)
def test_refusals(ask, line, message):
    Path("one.csv").write_text("name,x\ntea,1\ncola,1\n")
    ask("items.csv --state s.npz", "1")
    outcome = ask(line, "1")
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_in_a_terminal_killed_midway_and_resumed(ask):
    termios = pytest.importorskip("termios", reason="needs a POSIX terminal")
    ours, theirs = os.openpty()

    def converse(steps, ending):
        command = [sys.executable, "-m", "arrangements", "ask", "items.csv", "--state", "s.npz"]
        child = subprocess.Popen([*command, "--seed=0"], stdin=theirs, stdout=theirs, stderr=theirs)
        try:
            for question, key in steps:
                screen = b""
                while b"  2  " not in screen.partition(b"Question %d" % question)[2]:
                    assert select.select([ours], [], [], 600)[0], screen
                    screen += os.read(ours, 1024)
                os.write(ours, key)
        finally:
            child.send_signal(ending)
        return child.wait()

    usual = termios.tcgetattr(theirs)
    assert converse([(1, b"1"), (2, b"\x1b[C"), (3, b"")], signal.SIGKILL) == -signal.SIGKILL
    termios.tcsetattr(theirs, termios.TCSANOW, usual)
    assert converse([(3, b"\x1b[A\x1b[D"), (4, b"")], signal.SIGTERM) == 130
    assert termios.tcgetattr(theirs) == usual
    os.close(ours)
    os.close(theirs)
    ask("items.csv --state whole.npz --seed 0", "121")
    assert ar.Search.load("s.npz").history == ar.Search.load("whole.npz").history


def test_a_second_run_keeps_the_answers_of_the_first(ask):
    tables = []
    for keys in "12", "2", "":
        outcome = ask("items.csv --out mine.csv --seed 0 --json", keys)
        tables.append(Path("mine.csv").read_text())
    assert [table.count("\n") for table in tables] == [3, 2, 1]
    assert [Path(f"mine-earlier{n}.csv").read_text() for n in ("", "-2")] == tables[:2]
    assert outcome.facts["earlier"] == "mine-earlier-2.csv"
    assert "kept in mine-earlier-2.csv" in outcome.err


def test_a_resumed_run_goes_on_in_its_own_table(ask):
    line = "items.csv --state s.npz --out mine.csv --seed 0"
    ask(line, "1")
    ask("items.csv --state s.npz", "2")  # as if killed before the table was written
    ask(line, "uu2")
    assert Path("mine.csv").read_text().count("\n") == 2
    assert sorted(name for name in os.listdir() if "mine" in name or "npz" in name) == [
        "mine.csv",
        "s.npz",
    ]


@pytest.fixture
def meanwhile(ask, monkeypatch, run):
    """Make a second run while the first waits for its first key, and give both outcomes."""

    def both(first, second):
        outcomes = []

        class Slow(io.StringIO):
            def read(self, size):
                if not outcomes:
                    outcomes.append(ask(f"items.csv --json {second}", "22"))
                return super().read(size)

        monkeypatch.setattr(sys, "stdin", Slow("1"))
        return run(f"ask items.csv --json {first}"), outcomes[0]

    return both


def test_runs_at_the_same_time_have_states_of_their_own(meanwhile):
    searches = [ar.Search.load(outcome.facts["state"]) for outcome in meanwhile("", "")]
    assert [[answer for _, answer in search.history] for search in searches] == [[1], [-1, -1]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("--state s.npz", "--state ./s.npz"),
        ("--out a.csv", "--out a.csv"),
        ("", "--state arrangements-ask.npz"),
    ],
)
def test_a_file_in_use_is_refused(meanwhile, first, second):
    running, refused = meanwhile(first, second)
    assert (running.facts["answers"], refused.status) == (1, 2)
    assert "in use by another `ask`" in refused.err


def test_arrows_from_a_pipe_are_arrows_and_not_letters(ask):
    ask("items.csv --kind items --state s.npz --seed 0", "\x1b[A\x1b[B\x1b[C\x1b1\x1bOD")
    assert [answer for _, answer in ar.Search.load("s.npz").history] == [-1, 1, 1]


@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_names_that_differ_in_case_are_one_file_on_some_systems(run, monkeypatch, system):
    monkeypatch.setattr(output_files, "sys", SimpleNamespace(platform=system), raising=False)
    with pytest.raises(ar.InputError, match="different files"):
        output_files.check_paths({"--state": "Zoé.csv", "--out": "zoe\u0301.csv"})


def test_noise_none_vouches_for_the_answers_and_resumes_a_default_search(ask):
    ask("items.csv --state s.npz --noise none", "1")
    assert "noise='none'" in repr(ar.Search.load("s.npz"))
    ar.Search(items=ar.read_items("items.csv")).save("t.npz")
    for state in "s.npz", "t.npz":
        assert ask(f"items.csv --state {state} --noise none", "1").status == 0
        assert ask(f"items.csv --state {state} --noise unknown", "1").status == 2
