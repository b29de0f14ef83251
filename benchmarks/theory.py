"""The tables of docs/theory.md: each bound beside what is measured.

    python benchmarks/theory.py

Every run is seeded. The last table checks the exact probabilities against a long simulation, and
the exit status is 1 if one is more than four standard errors off.
"""

import math
import sys
import time
from collections.abc import Iterator

import numpy as np

import arrangements as ar
from arrangements import theory
from arrangements._text import at_least
from arrangements.theory import experiments

BATCHES, BATCH = 20, 500_000


def floor_and_ceiling() -> None:
    print("The widest cell: floors for any hyperplanes, and the ceiling for Gaussian pairs")
    print(f"{'n':>2} {'m':>10} {'lower_bound':>12} {'volume_bound':>13}  upper_bound")
    for dim, m in [(2, 50), (2, 10**4), (2, 10**6), (5, 1000), (5, 10**6)]:
        plain, by_volume = theory.lower_bound(m, dim), theory.volume_bound(m, dim)
        floors = f"{at_least(plain, 4):>12} {at_least(by_volume, 4):>13}"
        print(f"{dim:2} {m:10,} {floors}  {theory.upper_bound(m, dim)}")


def simulated(x: np.ndarray, y: np.ndarray, sigma: float) -> Iterator[tuple[float, float]]:
    """For each batch of pairs, the shares that separate x from y, and that noise flips at x."""
    rng = np.random.default_rng(len(x))
    for _ in range(BATCHES):
        p, q = ar.gaussian_pairs(BATCH, len(x), rng=rng)
        normals = (p - q) / np.linalg.norm(p - q, axis=1, keepdims=True)
        offsets = (normals * (p + q)).sum(axis=1) / 2
        at_x, at_y = normals @ x - offsets, normals @ y - offsets
        yield np.mean(at_x * at_y < 0), np.mean(at_x * rng.normal(at_x, sigma) < 0)


def against_simulation() -> bool:
    print(f"Exact probabilities against {BATCHES * BATCH:,} simulated pairs")
    print(f"{'':10} {'n':>2} {'exact':>9} {'simulated':>10} {'errors off':>11}")
    worst = 0.0
    for dim, norm in [(1, 1), (2, 0), (3, 0.75), (5, 0.7)]:
        x, y = norm * np.eye(dim)[0], np.full(dim, -0.4)
        exact = theory.separation_probability(x, y), theory.flip_probability(dim, norm, 0.1)
        measured = np.mean(list(simulated(x, y, 0.1)), axis=0)
        for name, truth, share in zip(("separation", "flip"), exact, measured):
            off = (share - truth) / math.sqrt(truth * (1 - truth) / (BATCHES * BATCH))
            worst = max(worst, abs(off))
            print(f"{name:10} {dim:2} {truth:9.6f} {share:10.6f} {off:11.1f}")
    return worst <= 4


def main() -> int:
    floor_and_ceiling()
    for experiment, options in [
        (experiments.adaptive, {}),
        (experiments.separation, {}),
        (experiments.flips, {}),
        (experiments.hamming, {}),
        (experiments.recovery, {}),
        (experiments.recovery, {"sigma": [0.01, 0.1]}),
        (experiments.recovery, {"shift": [0.1]}),
    ]:
        start = time.process_time()
        print(f"\n{experiment(**options, rng=0)}\n({time.process_time() - start:.1f} CPU seconds)")
    print()
    return 0 if against_simulation() else 1


if __name__ == "__main__":
    sys.exit(main())
