"""The questions that `rank_items` needs, beside log₂Q for the Q rankings that the items allow.

    python benchmarks/ranking.py [--quick]

Items and x are uniform in the unit cube unless stated, and ± is one standard error. Every order is
checked against exact distances. That the answers force it is checked apart from the ranking's own
proof, by `Cell.is_cut_by` on neighbours, in the first trial of each case. Exits with 1 on a miss.
"""

import itertools
import math
import os
import sys
import time
from fractions import Fraction

os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np

import arrangements as ar

CUBE = ar.Box(0, 1)


def uniform(count, dim, away=1):
    return lambda rng: (rng.random((count, dim)), away * rng.random(dim))


def lattice(side, dim, tied):
    items = np.array(list(itertools.product(range(side), repeat=dim)))
    return lambda rng: (items, rng.integers(side, size=dim) if tied else side * rng.random(dim))


CASES = [  # name, problem, window, trials, the most questions over log₂Q
    ("1000, 2, cube", uniform(1000, 2), CUBE, 25, 1.1),
    ("1000, 5, cube", uniform(1000, 5), CUBE, 15, 1.1),
    ("100, 10, cube", uniform(100, 10), CUBE, 15, 1.1),
    ("100, 5, no window", uniform(100, 5), None, 25, 1.15),
    ("100, 2, x a million away", uniform(100, 2, 1e6), None, 20, math.inf),
    ("5×5×5 lattice", lattice(5, 3, False), None, 10, math.inf),
    ("5×5×5 lattice, x on it", lattice(5, 3, True), None, 10, math.inf),
]
BASELINE_TRIALS = 3


def is_forced(items, found, window):
    pairs = [(i, j) for i, j, _ in found.queries]
    answers = [answer for *_, answer in found.queries]
    cell = ar.Arrangement.from_items(items, pairs).cell(answers, window)
    return not any(cell.is_cut_by(*items[[i, j]]) for i, j in itertools.pairwise(found.order))


def trial(problem, window, method, seed):
    """The questions, the CPU seconds, and whether the order is right."""
    rng = np.random.default_rng(seed)
    items, x = problem(rng)
    exact = [Fraction(value) for value in x.tolist()]
    squares = [sum((Fraction(a) - b) ** 2 for a, b in zip(item, exact)) for item in items.tolist()]
    began = time.process_time()
    found = ar.rank_items(
        items, lambda i, j: squares[i] < squares[j], window=window, method=method, rng=rng
    )
    seconds = time.process_time() - began
    right = [squares[item] for item in found.order] == sorted(squares)
    if seed == 0 and method == "bisect":
        right &= is_forced(items, found, window)
    return len(found.queries), seconds, right


def shown(values):
    return f"{values.mean():.1f} ± {values.std(ddof=1) / np.sqrt(len(values)):.1f}"


def main():
    trial(uniform(30, 2), None, "bisect", 0)  # compile
    print("| items, d | log₂Q | bisect | over log₂Q | seconds | lazy, no window | insertion |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    passed = True
    for name, problem, window, count, target in CASES:
        counts = (3, 2) if "--quick" in sys.argv else (count, BASELINE_TRIALS)
        bits = math.log2(ar.theory.rankings(*problem(np.random.default_rng(0))[0].shape))
        ours = np.array([trial(problem, window, "bisect", seed) for seed in range(counts[0])])
        lazy, insertion = (
            np.array([trial(problem, None, method, seed) for seed in range(counts[1])])
            for method in ("lazy", "insertion")
        )
        ratios, right = ours[:, 0] / bits, all(runs[:, 2].all() for runs in (ours, lazy, insertion))
        met = ratios.mean() <= target
        print(
            f"| {name} | {bits:.1f} | {shown(ours[:, 0])} | {ratios.mean():.3f} ± "
            f"{ratios.std(ddof=1) / np.sqrt(len(ratios)):.3f} | {ours[:, 1].mean():.1f} "
            f"| {shown(lazy[:, 0])} | {insertion[:, 0].mean():,.0f} |"
            f"{' MISSED' * (not met)}{' WRONG ORDER' * (not right)}",
            flush=True,
        )
        passed &= met and right
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
