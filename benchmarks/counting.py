"""Counting cells, beside deletion and restriction in plain Python.

    python benchmarks/counting.py

Times are CPU seconds on one thread, from the input arrays to the count, with the kernel compiled.
Exits with 1 if the counts differ, or if (3, 200) is less than 20 times as fast as plain Python.
"""

import csv
import itertools
import math
import sys
import warnings

from timing import DATA, timed, whole_rows  # isort: skip

import numpy as np

import arrangements as ar

SWEETS = DATA / "candy" / "candy-data.csv"
TARGET, TARGET_RATIO = "random (3, 200)", 20


def plain_count(rows):
    """Cells of distinct integer rows (a1, ..., an, b): each adds those of the earlier within it."""
    if not rows or len(rows[0]) == 2:
        return 1 + len(rows)
    total = 1
    for index, pivot in enumerate(rows):
        gone = next(k for k, entry in enumerate(pivot) if entry)
        kept = [k for k in range(len(pivot)) if k != gone]
        within = (
            [row[k] * pivot[gone] - pivot[k] * row[gone] for k in kept] for row in rows[:index]
        )
        total += plain_count(distinct(within))
    return total


def distinct(rows):
    found = {}
    for row in rows:
        if lead := next(filter(None, row[:-1]), 0):
            divisor = math.gcd(*row) if lead > 0 else -math.gcd(*row)
            found[tuple(entry // divisor for entry in row)] = None
    return list(found)


def inputs():
    rng = np.random.default_rng(0)
    for dim, m in [(2, 1000), (3, 200), (6, 24)]:
        rows = rng.normal(size=(m, dim + 1))
        yield f"random ({dim}, {m})", lambda rows=rows: ar.Arrangement(rows[:, :-1], rows[:, -1])
    short = rng.integers(-1000, 1000, size=(200, 4))
    yield "three-digit integers (3, 200)", lambda: ar.Arrangement(short[:, :-1], short[:, -1])
    lattice = list(itertools.product(range(3), repeat=3))
    yield "items on a 3×3×3 lattice", lambda: ar.Arrangement.from_items(lattice)
    yield "resonance 6", lambda: ar.families.resonance(6)
    if SWEETS.exists():
        with open(SWEETS, encoding="utf-8") as stream:
            items = [[row["sugarpercent"], row["pricepercent"]] for row in csv.DictReader(stream)]
        yield "85 sweets", lambda: ar.Arrangement.from_items(items)
    else:
        print("Skipping the sweets, which are not in ../shared/data.", file=sys.stderr)


def main():
    warnings.simplefilter("ignore")
    ar.families.shi(3).whitney_numbers()  # compile
    print("| input | cells | seconds | million cells a second | plain Python, seconds | ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    passed = True
    for name, make in inputs():
        cells, ours = timed(lambda make=make: make().count_cells(workers=1), repeats=3)
        expected, plain = timed(lambda make=make: plain_count(distinct(whole_rows(make()))))
        verdict = f"{plain / ours:.0f}" if cells == expected else f"DIFFERS: {expected:,}"
        rate = cells / ours / 1e6
        print(f"| {name} | {cells:,} | {ours:.3f} | {rate:.1f} | {plain:.2f} | {verdict} |")
        passed &= cells == expected and (name != TARGET or plain / ours >= TARGET_RATIO)
    faces, seconds = timed(lambda: sum(ar.families.coxeter_d(7).face_counts()), repeats=3)
    print(f"\nCounting the {faces:,} faces of Coxeter D7 takes {seconds:.2f} s.")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
