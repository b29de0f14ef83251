"""The tables of docs/estimating.md: errors, coverage, and held-out accuracy on real tasters.

    python benchmarks/estimation.py [PART ...] [--share 0.1]

Every run is seeded, and ± is one standard error. `--share` runs that part of the trials. The exit
status is 1 if a figure misses its target, or its reference by more than three standard errors.
"""

import argparse
import itertools
import math
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import arrangements as ar
from arrangements.noise import FarthestFlips, Gaussian, RandomFlips

COFFEE = Path(__file__).parents[2] / "shared" / "data" / "coffee"

# Mean errors of plain independent implementations: of (25) ± 0.003, and of the rest ± 4%.
MIN_NORM = {0.01: 0.578, 0.1: 0.313, 0.3: 0.197, 1: 0.161, 3: 0.199, 10: 0.309, 100: 0.617}
NOISY = [  # the noise, the share κ that it reverses, (26), probit, and the target for auto
    (Gaussian(0.0877), 0.05, 0.045, 0.041, None),
    (Gaussian(0.1798), 0.1, 0.068, 0.059, 0.068),
    (Gaussian(0.4009), 0.2, 0.108, 0.097, None),
    (RandomFlips(0.05), 0.05, 0.036, 0.086, None),
    (RandomFlips(0.1), 0.1, 0.059, 0.114, 0.025),
    (RandomFlips(0.2), 0.2, 0.105, 0.170, None),
    (FarthestFlips(0.05), 0.05, 0.040, 0.199, None),
    (FarthestFlips(0.1), 0.1, 0.064, 0.290, None),
    (FarthestFlips(0.2), 0.2, 0.111, 0.581, 0.012),
]


def standard_error(values) -> float:
    return float(np.std(values, ddof=1) / math.sqrt(len(values)))


def shown(values, digits: int = 4) -> str:
    return f"{np.mean(values):.{digits}f} ± {standard_error(values):.{digits}f}"


def percent(values) -> str:
    return shown(100 * np.array(values), 1)


def check(text: str, met: bool) -> bool:
    print(text + ("" if met else "  MISSED"), flush=True)
    return bool(met)


def against(name: str, errors, reference: float, doubt: float) -> bool:
    off = (np.mean(errors) - reference) / math.hypot(standard_error(errors), doubt)
    return check(f"  {name:10} {shown(errors)}  reference {reference} ({off:+.1f} s.e.)", off < 3)


def at_most(name: str, errors, target: float | None) -> bool:
    aim = "" if target is None else f"  target {target}"
    return check(f"  {name:10} {shown(errors)}{aim}", np.mean(errors) <= (target or math.inf))


def on_sphere(dim: int, radius: float, rng) -> np.ndarray:
    x = rng.normal(size=dim)
    return radius * x / np.linalg.norm(x)


def in_ball(dim: int, rng) -> np.ndarray:
    return on_sphere(dim, rng.random() ** (1 / dim), rng)


def gaussian(m: int, dim: int, rng, variance=None) -> ar.Arrangement:
    return ar.Arrangement.from_pairs(*ar.gaussian_pairs(m, dim, variance=variance, rng=rng))


def clean(share: float) -> Iterator[bool]:
    print("Mean error without noise: n = 2, m = 50, |x| = 1")
    for variance, reference in MIN_NORM.items():
        rng, errors = np.random.default_rng(0), defaultdict(list)
        centers = ("chebyshev", "centroid", "minimax", "analytic") if variance == 1 else ()
        trials = math.ceil((600 if centers else 300) * share)
        for _ in range(trials):
            arr, x = gaussian(50, 2, rng, variance), on_sphere(2, 1, rng)
            for method in ("min_norm", *centers):
                found = ar.estimate(arr, arr.signs(x), method=method)
                errors[method].append(np.linalg.norm(found.point - x))
        print(f"variance {variance}, {trials} trials")
        yield against("min_norm", errors["min_norm"], reference, 0.003)
        for method in centers:
            yield at_most(method, errors[method], 0.083 if method == "chebyshev" else None)


def noisy(share: float) -> Iterator[bool]:
    print("Mean error with noise: n = 5, m = 1000, |x| = 0.7, ν = 2κ")
    for model, kappa, paper, probit, target in NOISY:
        rng, errors, positive = np.random.default_rng(0), defaultdict(list), 0
        trials = math.ceil((100 if target else 40) * share)
        for _ in range(trials):
            arr, x = gaussian(1000, 5, rng), on_sphere(5, 0.7, rng)
            answers = model.answers(arr, x, rng=rng)
            for method in ("nu_svm", "probit", "auto") if target else ("nu_svm", "probit"):
                nu = 2 * kappa if method == "nu_svm" else None
                found = ar.estimate(arr, answers, method=method, nu=nu, rng=rng)
                errors[method].append(np.linalg.norm(found.point - x))
                positive += found.rho is not None and found.rho > 0
        print(f"{model}: ρ > 0 in {positive} of {trials} trials")
        yield against("nu_svm", errors["nu_svm"], paper, 0.04 * paper)
        yield against("probit", errors["probit"], probit, 0.04 * probit)
        if target:
            yield at_most("auto", errors["auto"], target)


def covers(found: ar.Estimate, x: np.ndarray) -> float:
    low, high = found.interval(0.9).T
    return float(np.mean((low <= x) & (x <= high)))


def as_pairs(items, scores) -> tuple[ar.Arrangement, np.ndarray]:
    """All pairs of items, and the answers that the scores imply."""
    arr = ar.Arrangement.from_items(items)
    signs = np.sign(scores[arr.pairs[:, 0]] - scores[arr.pairs[:, 1]])
    return arr, np.where(signs == 0, np.nan, signs)


def covered(text: str, shares) -> bool:
    return check(f"  {text}: {percent(shares)}", 85 <= round(100 * np.mean(shares), 1) <= 97)


def coverage(share: float) -> Iterator[bool]:
    trials = math.ceil(400 * share)
    print(f"Per cent of 90% intervals that cover x, with no options: n = 3, {trials} trials")
    models = *map(Gaussian, (0, 0.05, 0.18, 0.4)), RandomFlips(0.1), RandomFlips(0.2)
    for row, (model, m) in enumerate(itertools.product(models, (10, 30, 120))):
        rng, hits, flags = np.random.default_rng([1, row]), [], []
        for _ in range(trials):
            arr, x = gaussian(m, 3, rng), in_ball(3, rng)
            found = ar.estimate(arr, model.answers(arr, x, rng=rng), rng=rng)
            hits.append(covers(found, x))
            flags.append(found.no_better_than_chance)
        yield covered(f"{model}, {m} pairs, {100 * np.mean(flags):.0f}% flagged", hits)


def guessing(share: float) -> Iterator[bool]:
    trials, rng = math.ceil(200 * share), np.random.default_rng(2)
    print(f"Per cent of people who answer at random that are flagged: n = 3, {trials} trials")
    for m in 10, 30, 120:
        found = (ar.estimate(gaussian(m, 3, rng), rng.random(m) < 0.5) for _ in range(trials))
        flags = [one.no_better_than_chance for one in found]
        yield check(f"  {m} pairs: {percent(flags)}", m < 30 or np.mean(flags) >= 0.8)
    items = np.array([in_ball(3, rng) for _ in range(27)])
    found = (ar.estimate_from_ratings(items, rng.integers(1, 10, 27)) for _ in range(trials))
    flags = [one.no_better_than_chance for one in found]
    yield check(f"  27 ratings: {percent(flags)}", np.mean(flags) >= 0.8)


def rated(rng, power: int, error: float, is_rounded: bool):
    items, x = np.array([in_ball(3, rng) for _ in range(27)]), in_ball(3, rng)
    scores = rng.normal(-(np.linalg.norm(items - x, axis=1) ** power), error)
    return items, np.clip(np.round(8 + 2 * scores), 1, 9) if is_rounded else scores, x


def ratings(share: float) -> Iterator[bool]:
    trials = math.ceil(200 * share)
    print(f"Per cent of 90% intervals that cover x, from 27 ratings: n = 3, {trials} trials")
    for row, (name, *person) in enumerate(
        [
            ("squared distance, error 0.3", 2, 0.3, False),
            ("distance, error 0.2", 1, 0.2, False),
            ("squared distance, error 0.6, on a scale of 1 to 9", 2, 0.6, True),
            ("the same, turned into pairs", 2, 0.6, True),
        ]
    ):
        rng, hits, flags = np.random.default_rng([3, row]), [], []
        for _ in range(trials):
            items, scores, x = rated(rng, *person)
            if "pairs" in name:
                found = ar.estimate(*as_pairs(items, scores), ar.Ball(), rng=rng)
            else:
                found = ar.estimate_from_ratings(items, scores, ar.Ball(), rng=rng)
            hits.append(covers(found, x))
            flags.append(found.no_better_than_chance)
        yield covered(f"{name}, {100 * np.mean(flags):.0f}% flagged", hits)


def held_out(brews, window, scores, others, rng) -> Iterator[tuple[str, str, np.ndarray]]:
    """For each split and method, the chances given to one taster's held-out answers.

    `others` is the table of the other tasters' ratings.
    """
    points = np.array(brews.exact_points)
    arr, answers = as_pairs(points, scores)
    untied, unseen = np.flatnonzero(~np.isnan(answers)), rng.permutation(len(points)) < 9
    is_new, shuffled = unseen[arr.pairs[untied]], rng.permutation(untied)
    splits = {
        "all but 10 pairs": (shuffled[:10], shuffled[10:][:40]),
        "all but 40 pairs": (shuffled[:40], shuffled[40:][:40]),
        "9 brews": (untied[~is_new.any(axis=1)], untied[is_new.all(axis=1)]),
    }
    for split, (seen, rest) in splits.items():
        if not len(rest):
            continue
        winners, losers = np.where(answers[rest] > 0, arr.pairs[rest].T, arr.pairs[rest].T[::-1])
        yield split, "majority", (1 + np.sign(others[:, winners] - others[:, losers]).mean(0)) / 2
        fits = {"auto": ar.estimate(arr[seen], answers[seen], window)}
        if split == "9 brews":
            kept = np.where(unseen, np.nan, scores)
            fits["ratings"] = ar.estimate_from_ratings(points, kept, window)
        for name, found in fits.items():
            yield split, name, found.predict(points[winners], points[losers])


def read_coffee(name: str):
    brews = ar.read_items(COFFEE / "brews.csv", scale="range")
    return brews, ar.read_answers(COFFEE / name, brews)


def tasters(share: float) -> Iterator[bool]:
    for name in "answers.csv", "ratings.csv":
        brews, panel = read_coffee(name)
        found = [
            ar.estimate(person.arrangement, person.answers)
            if person.ratings is None
            else ar.estimate_from_ratings(brews.exact_points, person.ratings)
            for person in list(panel)[: math.ceil(len(panel) * share)]
        ]
        yield check(
            f"Of {len(found)} tasters, from {panel.kind}: "
            f"{sum(one.cell is not None for one in found)} have a cell, "
            f"{sum(one.on_boundary for one in found)} are pressed against the window, "
            f"{sum(one.no_better_than_chance for one in found)} are flagged",
            all(np.isfinite(one.interval()).all() for one in found),
        )


def coffee(share: float) -> Iterator[bool]:
    brews, panel = read_coffee("ratings.csv")
    table = np.array([person.ratings for person in panel], dtype=float)
    rng, count, chances = np.random.default_rng(0), math.ceil(len(table) * share), defaultdict(list)
    for taster in range(count):
        others = np.delete(table, taster, axis=0)
        for split, name, given in held_out(brews, panel.window, table[taster], others, rng):
            chances[split, name].append(given)
    print(f"Held-out accuracy and log-loss, in one random split for each of {count} tasters")
    for (split, name), people in chances.items():
        accuracy = [np.mean(1 + np.sign(given - 0.5)) / 2 for given in people]
        losses = [-np.log(given).mean() for given in people]
        line = f"  {split}, {name:9} {percent(accuracy)}  {shown(losses, 3)}"
        yield check(line, name == "majority" or np.mean(losses) <= math.log(2))


def timing(share: float) -> Iterator[bool]:
    print("CPU seconds for one estimate and its intervals, the least of three")
    for dim, m in (3, 80), (5, 1000), (10, 1000):
        rng = np.random.default_rng(0)
        arr, x = gaussian(m, dim, rng), on_sphere(dim, 0.7, rng)
        flipped, seconds = RandomFlips(0.1).answers(arr, x, rng=rng), defaultdict(list)
        for method in 3 * ("chebyshev", "auto", "probit", "robust"):
            answers = flipped if method in ("probit", "robust") else arr.signs(x)
            start = time.process_time()
            ar.estimate(arr, answers, method=method).interval()
            seconds[method].append(time.process_time() - start)
        times = ", ".join(f"{method} {min(values):.2f}" for method, values in seconds.items())
        yield check(f"  n = {dim}, m = {m}: {times}", True)


def main() -> int:
    every = [clean, noisy, coverage, guessing, ratings, timing]
    if COFFEE.is_dir():
        every += [tasters, coffee]
    else:
        print("The coffee tasters are skipped, since ../shared/data/coffee is not here")
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(parts)} (default: all)")
    parser.add_argument("--share", type=float, default=1.0)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    outcomes = [met for name in arguments.parts or parts for met in parts[name](arguments.share)]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
