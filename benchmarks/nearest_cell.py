"""The nearest cell to answers with some flipped, for Gaussian pairs, beside HiGHS's integer solver.

    python benchmarks/nearest_cell.py

Times are CPU seconds from the answers to the proved cell, for the slowest of three seeds. The peer
gets the usual big-M program in the box, in floats, and the first seed. Exits with 1 if (3, 200)
takes a minute, a search within the table is not proved, or a minimum differs from the listing's.
"""

import sys
import warnings
from functools import partial

from timing import Table, gaussian, timed  # isort: skip

import numpy as np
from scipy import optimize

import arrangements as ar

BOX = ar.Box(-1, 1)
SEEDS = range(3)
TARGET_SECONDS, PEER_SECONDS, SHORT_SECONDS = 60, 10, 5


def flipped(dim, m, percent, seed):
    arr, rng = gaussian(dim, m, seed), np.random.default_rng(seed)
    answers = arr.signs(rng.uniform(-1, 1, dim) / dim**0.5).copy()
    answers[rng.choice(m, m * percent // 100, replace=False)] *= -1
    return arr, answers


def by_integer_program(arr, answers):
    """A binary variable frees each answer. One that is kept must hold by a margin of 1e-4."""
    normals, offsets = arr.normals * answers[:, None], arr.offsets * answers + 1e-4
    reach = np.maximum(np.abs(normals).sum(axis=1) + offsets, 0)
    is_binary = np.repeat([0, 1], [arr.dim, len(arr)])
    return optimize.milp(
        is_binary,
        integrality=is_binary,
        bounds=optimize.Bounds(is_binary - 1, 1),
        constraints=optimize.LinearConstraint(np.hstack([normals, np.diag(reach)]), offsets),
        options={"time_limit": PEER_SECONDS},
    )


def against_the_listing():
    table = Table("n, m", "cells listed", "listing", "nearest cell", "fewest errors")
    for dim, m in (2, 400), (3, 200), (5, 40):
        arr, answers = flipped(dim, m, 10, 0)
        signs, listing = timed(lambda arr=arr: arr.cells(BOX, workers=1).signs)
        least = min(int((block != answers).sum(axis=1).min()) for block in np.array_split(signs, 9))
        cell, seconds = timed(partial(arr.nearest_cell, answers, BOX))
        entries = f"{len(signs):,}", f"{listing:.2f} s", f"{seconds:.2f} s", least
        table.row(f"{dim}, {m}", *entries, met=least == cell.least == len(cell.violated))
    return table.passed


def against_highs():
    table = Table("n, m", "flipped", "fewest errors", "box", "ball", "space", "HiGHS, in the box")
    sizes = (3, 200, 10), (5, 200, 10), (3, 200, 50), (10, 200, 10), (3, 5000, 10)
    for dim, m, percent in sizes:
        cases = [flipped(dim, m, percent, seed) for seed in SEEDS]
        runs = [
            [
                timed(partial(arr.nearest_cell, answers, window, time_limit=60))
                for arr, answers in cases
            ]
            for window in (BOX, ar.Ball(), None)
        ]
        slowest = [max(seconds for _, seconds in each) for each in runs]
        met = all(cell.optimal for each in runs for cell, _ in each)
        met &= (dim, m) != (3, 200) or max(slowest) < TARGET_SECONDS
        peer = "not run"
        if (m, percent) == (200, 10):
            result, seconds = timed(partial(by_integer_program, *cases[0]))
            floor = int(np.ceil(result.mip_dual_bound - 1e-6))
            found = f"{result.fun:.0f}" if result.success else f"{floor} to {result.fun:.0f}"
            peer = f"{found} after {seconds:.1f} s"
        errors = ", ".join(str(len(cell.violated)) for cell, _ in runs[0])
        times = (f"{seconds:.2f} s" for seconds in slowest)
        table.row(f"{dim}, {m}", f"{percent}%", errors, *times, peer, met=met)
    return table.passed


def cut_short():
    table = Table("n, m", "flipped", f"best after {SHORT_SECONDS} s", "proved floor")
    for dim, m, percent in (10, 1000, 10), (20, 500, 10):
        arr, answers = flipped(dim, m, percent, 0)
        with warnings.catch_warnings(action="ignore"):
            cell = arr.nearest_cell(answers, BOX, time_limit=SHORT_SECONDS)
        table.row(f"{dim}, {m}", m * percent // 100, len(cell.violated), cell.least)


def main():
    for dim in 2, 5:  # loads the kernels
        arr, answers = flipped(dim, 20, 30, 0)
        arr.nearest_cell(answers, BOX)
        arr.cells(BOX)
    passed = all([against_the_listing(), against_highs()])
    cut_short()
    return passed


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
