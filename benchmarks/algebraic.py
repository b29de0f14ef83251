"""Arrangements over a number field, beside Sage and beside our own rate on rational rows.

    SAGE_PYTHON=/path/to/python python benchmarks/algebraic.py

Times are the least of three, in CPU seconds on one thread, after a warm-up. Each side starts from
the same text, with the field already made. Exits with 1 if a ratio misses its target or an answer
is wrong.
"""

import itertools
import json
import subprocess
import sys
from pathlib import Path

from timing import Table, timed  # isort: skip

import numpy as np
from peers.others import sage_python

import arrangements as ar
from arrangements._exact.algebraic.expressions import from_text

REPEATS = 3
OVER_SAGE, OVER_RATIONAL = 20, 0.1
TASKS = {
    "regions": lambda arr: len(arr.cells(workers=1)),
    "polynomial": lambda arr: [int(x) for x in arr.characteristic_polynomial().all_coeffs()],
}
CONTESTS = [
    ("H3", "regions", 120),
    ("H4", "polynomial", np.poly([1, 11, 19, 29]).astype(int).tolist()),
]


def as_text(name):
    return [[str(x) for x in row[:-1]] for row in ar.families.coxeter(name).exact_rows]


def ours(task, normals):
    def solve():
        from_text.cache_clear()
        return TASKS[task](ar.Arrangement(normals))

    solve()
    return timed(solve, REPEATS)


def has_sage():
    command = [sage_python(), "-c", "import passagemath_polyhedra"]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def sage(task, normals):
    command = [sage_python(), Path(__file__).with_name("peers") / "sage_golden.py"]
    request = json.dumps([task, normals, REPEATS])
    return json.loads(subprocess.check_output(command, input=request, text=True))


def beside_sage():
    if not has_sage():
        print("Skipping Sage: set SAGE_PYTHON to an interpreter that has its passagemath wheels.")
        return True
    table = Table("task", "ours, seconds", "Sage", "ratio", "target")
    for name, task, expected in CONTESTS:
        normals = as_text(name)
        (answer, seconds), (theirs, their_seconds) = ours(task, normals), sage(task, normals)
        is_right = answer == theirs == expected
        table.row(
            f"{name}'s {task}" + ("" if is_right else f" (wrong: {answer} and {theirs})"),
            *(
                f"{seconds:.3f}",
                f"{their_seconds:.2f}",
                f"{their_seconds / seconds:.0f}",
                OVER_SAGE,
            ),
            met=is_right and their_seconds >= OVER_SAGE * seconds,
        )
    return table.passed


def rational_normals():
    """Like H4's, 60 in four dimensions: some with many coincidences, and some with none."""
    vectors = itertools.product(range(-2, 3), repeat=4)
    directions = [v for v in vectors if v > (0, 0, 0, 0) and np.gcd.reduce(v) == 1]
    yield "the 60 shortest whole normals", sorted(directions, key=np.linalg.norm)[:60]
    yield "60 random whole normals", np.random.default_rng(0).integers(-999, 999, (60, 4))


def beside_rational():
    table = Table("input", "cells", "cells a second", "H4's rate over it", "target")
    cells, seconds = ours("regions", as_text("H4"))
    rate = cells / seconds
    table.row("H4", f"{cells:,}", f"{round(rate, -3):,.0f}", "", "", met=cells == 14_400)
    for name, normals in rational_normals():
        cells, seconds = ours("regions", [list(map(str, normal)) for normal in normals])
        ratio = rate * seconds / cells
        table.row(
            *(name, f"{cells:,}", f"{round(cells / seconds, -3):,.0f}", f"{ratio:.2f}"),
            OVER_RATIONAL,
            met=ratio >= OVER_RATIONAL,
        )
    return table.passed


if __name__ == "__main__":
    sys.exit(0 if all([beside_sage(), beside_rational()]) else 1)
