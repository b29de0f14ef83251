"""The accuracy of `minimize`, and its rates beside those of Nowak's (2013) slides.

    python benchmarks/minimizing.py [--quick]

The functions are rotated quadratics in 5 dimensions, with eigenvalues spread evenly in ratio from 1
to the condition number and a standard normal minimiser. Every search starts at the origin. Exits
with 1 if any run misses a target. `--quick` checks only the targets, on fewer functions.
"""

import os
import sys

os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np

import arrangements as ar

DIM, FLIPS, METHODS = 5, 0.2, ("evolution", "coordinate")
# method, condition, share of answers flipped, whether that is told, budget, target distance
CASES = [
    ("evolution", 10, 0, True, 10_000, 1e-4),
    ("evolution", 10_000, 0, True, 10_000, 1e-3),
    ("evolution", 10, FLIPS, True, 30_000, 1e-3),
    ("evolution", 10_000, FLIPS, True, 30_000, 1e-3),
    ("evolution", 10, FLIPS, False, 30_000, 1e-3),
    ("evolution", 10_000, FLIPS, False, 30_000, 1e-3),
    ("coordinate", 10, 0, True, 10_000, 1e-4),
    ("coordinate", 10_000, 0, True, 10_000, None),
    ("coordinate", 10, FLIPS, True, 30_000, None),
]
RATE_CONDITION, RATE_SEEDS = 10, range(5)
TOLERANCES, BUDGETS = (1e-2, 1e-4, 1e-6, 1e-8), (3_000, 10_000, 30_000, 100_000)


class Quadratic:
    def __init__(self, condition, seed):
        self.rng = np.random.default_rng([condition, seed])
        rotation = np.linalg.qr(self.rng.normal(size=(DIM, DIM)))[0]
        self.root = np.sqrt(np.geomspace(1, condition, DIM))[:, None] * rotation
        self.minimiser = self.rng.normal(size=DIM)

    def __call__(self, x):
        offset = self.root @ (x - self.minimiser)
        return offset @ offset

    def flipping(self, rate):
        return lambda x, y: (self(x) < self(y)) != (self.rng.random() < rate)

    def fading(self, x, y):
        """Right with probability ½ + |f(x) - f(y)|, or surely if that is more than 1."""
        return self.rng.random() < 0.5 + self(y) - self(x)


def search(f, compare, **options):
    return ar.minimize(compare, np.zeros(DIM), rng=f.rng.spawn(1)[0], **options)


def check_targets(seeds):
    print(f"Distance from the minimiser, over {len(seeds)} functions.\n")
    print("| method | condition | flips | median | worst | comparisons | most | target |")
    print("|---|--:|---|--:|--:|--:|--:|---|")
    passed = True
    for method, condition, rate, told, budget, target in CASES:
        noise = ar.noise.RandomFlips(rate) if told else "unknown"
        errors, counts = [], []
        for f in (Quadratic(condition, seed) for seed in seeds):
            found = search(f, f.flipping(rate), method=method, noise=noise, max_queries=budget)
            errors.append(np.linalg.norm(found.x - f.minimiser))
            counts.append(found.nfev)
        met = target is None or max(errors) <= target
        passed &= met
        print(
            f"| {method} | {condition:,} | {rate:.0%}{'' if told else ', not told'} "
            f"| {np.median(errors):.0e} | {max(errors):.0e} | {np.median(counts):,.0f} "
            f"| {max(counts):,} | {f'{target:.0e}' if target else ''}{'' if met else ' MISSED'} |",
            flush=True,
        )
    return passed


def slope(xs, ys):
    return np.polyfit(np.log(xs), np.log(ys), 1)[0]


def bounded_rates():
    print("\nComparisons n (and error ε) by tol. The slides: ln(1/ε) grows as n to the power ½.\n")
    print(f"| flips | method | {' | '.join(f'{tol:.0e}' for tol in TOLERANCES)} | power |")
    print("|---|---|" + "--:|" * (len(TOLERANCES) + 1))
    for rate in 0, FLIPS:
        for method in METHODS:
            options = {"method": method, "noise": ar.noise.RandomFlips(rate), "max_queries": 10**6}
            counts, errors = [], []
            for tol in TOLERANCES:
                functions = [Quadratic(RATE_CONDITION, seed) for seed in RATE_SEEDS]
                runs = [search(f, f.flipping(rate), tol=tol, **options) for f in functions]
                counts.append(np.mean([found.nfev for found in runs]))
                errors.append(np.mean([f(found.x) for f, found in zip(functions, runs)]))
            cells = " | ".join(f"{n:,.0f} ({error:.0e})" for n, error in zip(counts, errors))
            power = slope(counts, -np.log(errors))
            print(f"| {rate:.0%} | {method} | {cells} | {power:.2f} |", flush=True)


def unbounded_rates():
    print("\nError ε after n comparisons, where close calls are guesses.\n")
    print(f"| | {' | '.join(f'{n:,}' for n in BUDGETS)} | power |")
    print("|---|" + "--:|" * (len(BUDGETS) + 1))
    rows = {"the slides' √(d³/n)": np.sqrt(DIM**3 / np.array(BUDGETS))}
    for method in METHODS:
        errors = []
        for f in (Quadratic(RATE_CONDITION, seed) for seed in RATE_SEEDS):
            found = search(f, f.fading, method=method, noise="unknown", max_queries=BUDGETS[-1])
            held = np.searchsorted(found.path_nfev, BUDGETS, side="right") - 1
            errors.append([f(x) for x in found.path[held]])
        rows[method] = np.mean(errors, axis=0)
    for name, errors in rows.items():
        cells = " | ".join(f"{error:.3f}" for error in errors)
        print(f"| {name} | {cells} | {slope(BUDGETS, errors):.2f} |")


def main():
    quick = "--quick" in sys.argv
    passed = check_targets(range(3 if quick else 20))
    if not quick:
        print(f"\nBelow, ε is the mean of f(x) - min f over {len(RATE_SEEDS)} functions.")
        bounded_rates()
        unbounded_rates()
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
