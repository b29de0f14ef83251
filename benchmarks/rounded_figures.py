"""How often random decimals are taken for a rounded symmetric figure, and what looking costs.

    python benchmarks/rounded_figures.py [TRIALS]

Each trial draws 4 to 40 points in 1 to 3 dimensions, normal or uniform, rounds them to 1 to 6
places, and takes them as items, as the ends of pairs, and as rows with unit normals.
"""

import sys
import time
import warnings
from collections import Counter
from fractions import Fraction

import numpy as np

import arrangements as ar


def decimals(values: np.ndarray, places: int) -> np.ndarray:
    return np.rint(values * 10**places).astype(int).astype(object) * Fraction(1, 10**places)


def false_alarms(trials: int) -> None:
    rng, alarms = np.random.default_rng(0), Counter[str]()
    for _ in range(trials):
        # Few points are drawn more often, since chance can fool the rule only there.
        count = int(4 * (41 / 4) ** rng.random())
        places, dim = int(rng.integers(1, 7)), int(rng.integers(1, 4))
        draw = rng.normal if rng.random() < 0.5 else rng.uniform
        points, others = draw(size=(2, count, dim))
        p, q = decimals(points, places), decimals(others, places)
        apart = (p != q).any(axis=1)
        normals = decimals(points / np.linalg.norm(points, axis=1, keepdims=True), places)
        for form, arr in [
            ("items", ar.Arrangement.from_items(p)),
            ("pairs", ar.Arrangement.from_pairs(p[apart], q[apart])),
            ("rows", ar.Arrangement(normals, q[:, 0])),
        ]:
            alarms[form] += arr._is_rounded_figure
    print(f"false alarms in {trials:,} trials: {dict(alarms)}")


def cost(count: int) -> None:
    points = decimals(np.random.default_rng(0).normal(size=(count, 2)), 4)
    looking, listing = [], []
    for _ in range(30):
        arr = ar.Arrangement.from_items(points)
        start = time.process_time()
        assert arr._rows
        formed = time.process_time()
        assert not arr._is_rounded_figure
        looked = time.process_time()
        arr.cells(workers=1)
        looking.append(looked - formed)
        listing.append(time.process_time() - looked + formed - start)
    print(f"{count} items: {min(looking) * 1e3:.2f} ms to look, {min(listing) * 1e3:.2f} to list")


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)  # some items coincide
    false_alarms(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
    for count in 5, 12, 30:
        cost(count)
