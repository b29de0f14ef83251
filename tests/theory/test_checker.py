import ast
import copy
import json
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import arrangements as ar
from arrangements.theory import check_certificate, checker
from tests.known import SAMPLES

KINDS = ["lower_bound", "witness", "covering"]
UNIT_BALL = {"ball": {"radius": "1", "center": ["0", "0"]}}
SQUARE = [["1", "0", "1"], ["-1", "0", "1"], ["0", "1", "1"], ["0", "-1", "1"]]


def sample_file(kind):
    return SAMPLES / f"certificate-{kind}-1.json"


def sample(kind):
    return json.loads(sample_file(kind).read_text())


def forged(kind, **changes):
    """A sample with other content, and a claim and a digest to match."""
    certificate = {**sample(kind), **changes}
    certificate["claim"] = checker.KINDS[kind][1].format(**certificate)
    return {**certificate, "digest": checker.digest(certificate)}


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def alterations(certificate):
    """Each field, at any depth, removed or replaced."""
    others = [None, True, 0, 1, 2.0, -1, "", "0", "2", "1/0", "1e9", [], {}, [[]], ["1", "0", "1"]]
    for *parents, key in list(paths(certificate))[1:]:
        for other in [..., *others]:
            holder = altered = copy.deepcopy(certificate)
            for parent in parents:
                holder = holder[parent]
            if other is ...:
                del holder[key]
            else:
                holder[key] = other
            if json.dumps(altered) != json.dumps(certificate):
                yield altered


@pytest.mark.parametrize("kind", KINDS)
def test_samples_of_version_1_stay_valid(kind):
    assert check_certificate(sample(kind)) is True


@pytest.mark.parametrize("kind", KINDS)
def test_any_one_alteration_is_invalid(kind):
    verdicts = [check_certificate(altered) for altered in alterations(sample(kind))]
    assert len(verdicts) > 400
    assert not any(verdicts)
    assert not check_certificate({**sample(kind), "extra": 1})


@pytest.mark.parametrize("kind", ["witness", "covering"])
def test_an_alteration_with_a_new_digest_is_valid_only_if_its_claim_is_true(kind):
    accepted = 0
    for altered in alterations(sample(kind)):
        altered["digest"] = checker.digest(altered)
        if check_certificate(altered):
            rows, window = np.array(altered["rows"], dtype=object).reshape(-1, 3), altered["window"]
            if "ball" in window:
                window = ar.Ball(**window["ball"])
            else:
                window = ar.Polytope(*zip(*((wall[:-1], wall[-1]) for wall in window["walls"])))
            widest = ar.Arrangement(rows[:, :-1], rows[:, -1]).cells(window).diameters.max()
            assert (widest > Fraction(altered["epsilon"])) == (kind == "witness")
            accepted += 1
    assert accepted > 10


@pytest.mark.parametrize(
    ("kind", "changes", "reason"),
    [
        ("witness", {"points": [["-1", "1"], ["1/100", "0"]]}, "separates"),
        ("witness", {"points": [["-1", "1.01"], ["0", "0"]]}, "outside"),
        ("witness", {"window": UNIT_BALL}, "outside"),
        ("witness", {"length": "1.4143"}, "not reached"),
        ("witness", {"length": "-1"}, "not reached"),
        ("witness", {"length": "1.4"}, "short"),
        ("witness", {"epsilon": "1.5"}, "short"),
        ("witness", {"epsilon": "0"}, "not positive"),
        ("witness", {"window": {"walls": [["1", "1", "0"], ["-1", "-1", "0"]]}}, "along one wall"),
        ("witness", {"rows": [["0", "0", "1"]]}, "zero normal"),
        ("witness", {"version": 2}, "version"),
        ("witness", {"version": True}, "version"),
        ("lower_bound", {"length": "0.3678"}, "short"),  # the bound is 1/e
        ("lower_bound", {"window": {"walls": SQUARE}}, "about balls"),
        ("covering", {"epsilon": "1.17"}, "too wide"),
        ("covering", {"window": {"ball": {"radius": "1.1", "center": ["0", "0"]}}}, "too wide"),
        ("covering", {"window": {"ball": {"radius": "-1", "center": ["0", "0"]}}}, "radius"),
        ("covering", {"splits": []}, "uncovered"),
        ("covering", {"splits": sample("covering")["splits"][:-1]}, "uncovered"),
        ("covering", {"splits": [*sample("covering")["splits"], None]}, "left over"),
        ("covering", {"splits": [None]}, "too wide"),
        ("covering", {"splits": [-1, None, None]}, "no row"),
        ("covering", {"splits": [4, None, None]}, "no row"),
        ("covering", {"splits": [["1", "0", "-2"], None]}, "cuts into"),
        ("covering", {"splits": [["3", "4", "4.99"], None]}, "cuts into"),
        ("covering", {"window": {"walls": SQUARE}, "splits": [["1", "0", "1"], None]}, "cuts into"),
        ("covering", {"window": {"walls": SQUARE[:3]}, "epsilon": "9" * 99}, "unbounded"),
        ("covering", {"window": {"walls": [*SQUARE, ["1", "0", "-1"]]}}, "empty"),
    ],
)
def test_the_mathematics_refuses_a_forgery(kind, changes, reason):
    assert check_certificate(forged(kind))
    assert reason in checker.fault(forged(kind, **changes))


def test_a_claim_must_be_the_one_that_is_proved():
    certificate = {**sample("covering"), "claim": "No cell is wider than 0.1."}
    assert not check_certificate({**certificate, "digest": checker.digest(certificate)})


def test_bounds_are_compared_exactly():
    assert check_certificate(forged("lower_bound", length="0.36787944117144233"))
    assert not check_certificate(forged("lower_bound", length="0.36787944117144232"))
    box = {"walls": [["1", "0", "3"], ["-1", "0", "0"], ["0", "1", "4"], ["0", "-1", "0"]]}
    for epsilon, valid in ("5", True), ("4." + "9" * 90, False):
        certificate = forged("covering", window=box, splits=[None], epsilon=epsilon)
        assert check_certificate(certificate) is valid


@pytest.mark.parametrize("dim", [1, 2, 3, 4])
def test_its_vertices_are_the_engines_on_degenerate_cells(dim):
    rng = np.random.default_rng(dim)
    rows = [row for row in rng.integers(-1, 2, (8, dim + 1)).tolist() if any(row[:-1])]
    arr = ar.Arrangement([row[:-1] for row in rows], [row[-1] for row in rows])
    window = checker.Window({"ball": {"radius": "1", "center": ["0"] * dim}}, dim)
    for cell in arr.cells(ar.Box(-1, 1)):
        covering = checker.Covering([], window, dim, Fraction(1))
        piece = covering.whole_window()
        for sign, row in zip(cell.signs.tolist(), rows):
            piece = covering.cut(piece, checker.above([sign * entry for entry in row]))
        found = {tuple(round(x / vertex[0], 9) for x in vertex[1:]) for _, vertex in piece}
        assert found == set(map(tuple, cell.vertices.round(9).tolist()))


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def test_what_is_no_certificate_is_false():
    loop = sample("covering")
    loop["splits"] = loop
    deep = {**sample("covering"), "splits": nested(100_000)}
    for thing in None, 1, "text", b"", [], {}, object(), np.zeros(2), loop, deep:
        assert check_certificate(thing) is False


@pytest.mark.parametrize("text", ["1e999999999", "9" * 5000, "nan", "1_0", " 2", "2\n", "٢", 2])
def test_numbers_have_one_short_form(text):
    assert "a number" in checker.fault(forged("covering", epsilon=text))


def test_work_is_bounded():
    assert "dimension" in checker.fault(forged("covering", dim=10**9, rows=[]))
    center = [f"1/{10**3999 + k}" for k in range(10)]
    ball = {"ball": {"radius": "1", "center": center}}
    slow = forged("covering", dim=10, rows=[], window=ball, splits=[None])
    assert "too long" in checker.fault(slow)


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_is_cut_short_or_ambiguous_is_invalid(kind):
    data = sample_file(kind).read_bytes().strip()
    assert check_certificate(checker.parse(data))
    assert not any(check_certificate(checker.parse(data[:end])) for end in range(len(data)))
    for other in b'{"claim": "", ' + data[1:], b"[" * 10**6, b"\xff\xfe\x00", b"9" * 10**6:
        assert not check_certificate(checker.parse(other))


@settings(max_examples=500)
@given(st.sampled_from(KINDS), st.integers(0, 10**6), st.integers(0, 4), st.binary(max_size=4))
def test_damage_is_invalid_unless_it_changes_nothing(kind, where, lost, gained):
    data = sample_file(kind).read_bytes()
    where %= len(data)
    parsed = checker.parse(data[:where] + gained + data[where + lost :])
    assert check_certificate(parsed) == (json.dumps(parsed) == json.dumps(sample(kind)))


def test_it_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(checker.__file__).read_text(encoding="utf-8"))))
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert "fractions" in names
    assert names <= sys.stdlib_module_names


def test_it_runs_alone_when_copied(tmp_path):
    shutil.copy(checker.__file__, tmp_path)
    (tmp_path / "false.json").write_text(json.dumps(forged("covering", epsilon="1")))

    def run(*arguments):
        command = [sys.executable, "-I", "-S", "checker.py", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done.returncode, done.stdout.strip()

    status, text = run(sample_file("covering"))
    assert (status, text.splitlines()[0]) == (0, "valid: No cell is wider than 1.2.")
    assert text.endswith("within the ball of radius R = 1 about (0, 0).")
    assert run("false.json") == (1, "INVALID: a piece is too wide")
    assert run("absent.json") == run() == (2, "")


def test_a_crash_of_the_program_does_not_mean_invalid(monkeypatch, capsys):
    monkeypatch.setattr(checker, "fault", None)
    assert checker.main([str(sample_file("covering"))]) == 70
    assert "Traceback" in capsys.readouterr().err


def test_walls_are_named_as_the_inequalities_that_they_are():
    walls = [["-2", "0", "1"], ["0", "-0.5", "0"], ["-3", "1", "6"], ["3", "2", "6"]]
    text = checker.setting(forged("covering", window={"walls": walls}))
    assert text.endswith("x1 > -1/2, x2 > 0, x1 - 1/3 x2 > -2, x1 + 2/3 x2 < 2.")


def chain(length):
    """[0, length + 1] cut from its low end, so that every unit piece waits until the last cut."""
    return forged(
        "covering",
        dim=1,
        epsilon="1",
        window={"walls": [["-1", "0"], ["1", str(length + 1)]]},
        rows=[["1", str(k + 1)] for k in range(length)],
        splits=[*range(length), *[None] * (length + 1)],
    )


def test_a_chain_of_splits_takes_linear_work(monkeypatch):
    def looks_at_pieces(length):
        looks = []
        monkeypatch.setattr(checker, "len", lambda x: looks.append(1) or len(x), raising=False)
        assert check_certificate(chain(length))
        return len(looks)

    assert 100 < looks_at_pieces(800) < 9 * looks_at_pieces(100)


def test_the_limit_on_vertices_counts_just_the_waiting_pieces(monkeypatch):
    monkeypatch.setattr(checker, "MAX_VERTICES", 2 * 51)
    assert check_certificate(chain(50))
    assert "too many vertices" in checker.fault(chain(51))


def test_rows_that_share_a_hash_are_counted_in_near_linear_work():
    comparisons = []

    class Counted(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            comparisons.append(1)
            return int(self) == other

    rows = [[Counted(1 + (k % 500) * sys.hash_info.modulus), 1, 0] for k in range(1000)]
    checker.check_lower_bound(Fraction(1, 339), rows, checker.Window(UNIT_BALL, 2), 2)
    assert len(comparisons) < 20 * len(rows)
    with pytest.raises(checker.Invalid, match="short"):  # the floor for 500 is 1/339.8
        checker.check_lower_bound(Fraction(1, 340), rows, checker.Window(UNIT_BALL, 2), 2)
