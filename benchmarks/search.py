"""How quickly `Search` closes in on an ideal point, and how long a question takes.

    python benchmarks/search.py [--quick] [clean] [staged] [noisy] [coverage] [time]

With no part named, all are run. `--quick` takes a fifth of the trials. x is uniform in the unit
ball unless stated, ± is one standard error, and times are CPU time. Exits with 1 on a miss.
"""

import os
import sys
import time

os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np
from scipy.special import ndtr

import arrangements as ar

# Mean errors from a plain independent implementation of Massimino and Davenport (2018).
FIGURE_6 = {
    1: {50: 0.210, 100: 0.122, 200: 0.063, 400: 0.032},
    2: {50: 0.146, 100: 0.071, 200: 0.036, 400: 0.018},
    4: {50: 0.091, 100: 0.032, 200: 0.014, 400: 0.0070},
    10: {50: 0.196, 100: 0.029, 200: 0.00068, 400: 0.00025},
}
FIGURE_7 = {
    (1, 1): {20: 0.186, 40: 0.114, 100: 0.057, 200: 0.029},
    (4, 2): {20: 0.151, 40: 0.071, 100: 0.025, 200: 0.013},
    (4, 4): {20: 0.165, 40: 0.063, 100: 0.016, 200: 0.0066},
}
AGREEMENT = 4  # of our standard errors: there are 28 figures, and the reference has errors too
SECONDS = 0.1
NOISE_FACTOR = 2  # by which the median reported noise may differ from the truth
MISCALIBRATION = 0.05  # between the mean confidence of predictions and the share that come true


def in_ball(rng, count, dim):
    normal = rng.normal(size=(count, dim + 2))
    return normal[:, 2:] / np.linalg.norm(normal, axis=1, keepdims=True)


def on_sphere(rng, radius):
    normal = rng.normal(size=3)
    return radius * normal / np.linalg.norm(normal)


def trials(count, *key):
    count = max(2, count // 5) if "--quick" in sys.argv else count
    return [np.random.default_rng([trial, *key]) for trial in range(count)]


def answer(search, x, total, rng, flips=0.0, sigma=0.0):
    """Answer until there are `total` answers or no questions, and give the time of each."""
    seconds = []
    while len(search.history) < total:
        began = time.process_time()
        if (query := search.ask()) is None:
            break
        p, q = query.p, query.q
        distance = (x - (p + q) / 2) @ (p - q) / np.linalg.norm(p - q)
        search.tell(query, (distance + sigma * rng.normal() > 0) != (rng.random() < flips))
        seconds.append(time.process_time() - began)
    return seconds


def errors(rng, dim, totals, *, items=None, x=None, noise=None, **person):
    x = in_ball(rng, 1, dim)[0] if x is None else x
    search, found = ar.Search(ar.Ball(), dim=dim, items=items, noise=noise, rng=rng), []
    for total in totals:
        answer(search, x, total, rng, **person)
        found.append(np.linalg.norm(search.estimate().point - x))
    return found


def mean(values):
    return np.mean(values), np.std(values, ddof=1) / np.sqrt(len(values))


def median(values):
    """With its bootstrap standard error."""
    again = np.random.default_rng(0).choice(values, (1000, len(values)))
    return np.median(values), np.median(again, axis=1).std()


def line(case, values, statistic, target=np.inf):
    figure, error = statistic(values)
    aim = "" if target == np.inf else f"{target:g}{' MISSED' * bool(figure > target)}"
    print(f"| {case} | {len(values)} | {figure:.3g} ± {error:.1g} | {aim} |", flush=True)
    return figure <= target


def clean():
    print("\n| without noise, mean error | trials | measured | at most |\n|---|--:|--:|--:|")
    passed = True
    for dim, count, target in (3, 150, 1.1), (5, 60, 1.25):
        ratios = [errors(rng, dim, [60])[0] * 2 ** (60 / dim) for rng in trials(count, dim)]
        passed &= line(f"n = {dim}, m = 60, over 2^(-m/n)", ratios, mean, target)
    found = [
        errors(rng, 3, [20, 40], items=in_ball(rng, 10_000, 3), x=on_sphere(rng, 0.4))
        for rng in trials(50, 7)
    ]
    for column, total, target in zip(np.transpose(found), (20, 40), (np.inf, 5e-4)):
        passed &= line(f"Figure 7's catalogue, m = {total}", column, mean, target)
    return passed


def staged_error(policy, radius, count, rng):
    x, items = on_sphere(rng, radius), in_ball(rng, count, 3) if count else None
    search = ar.Search(ar.Ball(), dim=3, items=items, policy=policy, rng=rng)
    answer(search, x, policy.budget, rng)
    return np.linalg.norm(policy.estimate(search) - x)


def staged_row(label, references, radius, count, stages, **options):
    cells, passed = [], True
    for budget, reference in references.items():
        policy = ar.policies.Staged(stages, budget, **options)
        runs = trials(max(40, 6000 // max(budget, 40)), stages, budget)
        figure, error = mean([staged_error(policy, radius, count, rng) for rng in runs])
        agrees = abs(figure - reference) <= AGREEMENT * error
        cells.append(f"{figure:.2g} ± {error:.1g} ({reference:g}){' DIFFERS' * (not agrees)}")
        passed &= agrees
    print(f"| {label} | {' | '.join(cells)} |", flush=True)
    return passed


def staged():
    passed = True
    print("\n| Figure 6: stages | m = 50 | 100 | 200 | 400 |\n|---|--:|--:|--:|--:|")
    for stages, references in FIGURE_6.items():
        passed &= staged_row(stages, references, 0.75, 0, stages, variance=1)
    print("\n| Figure 7: stages, shrink | m = 20 | 40 | 100 | 200 |\n|---|--:|--:|--:|--:|")
    for (stages, shrink), references in FIGURE_7.items():
        passed &= staged_row(f"{stages}, {shrink}", references, 0.4, 10_000, stages, shrink=shrink)
    return passed


def covers(found, x):
    low, high = found.interval(0.9).T
    return np.mean((low <= x) & (x <= high))


def calibration(search, x, rng, flips=0.0, sigma=0.0):
    """On random pairs: the mean confidence of `predict`, and the chance that it is right."""
    p, q = in_ball(rng, 100, 3), in_ball(rng, 100, 3)
    distances = np.sum((x - (p + q) / 2) * (p - q), axis=1) / np.linalg.norm(p - q, axis=1)
    truth, said = flips + (1 - 2 * flips) * ndtr(distances / (sigma or 1e-99)), search.predict(p, q)
    return np.maximum(said, 1 - said).mean(), np.where(said > 0.5, truth, 1 - truth).mean()


def reported(rng, person):
    """What a search that is told nothing makes of a person, after 60 answers."""
    x, search = in_ball(rng, 1, 3)[0], ar.Search(ar.Ball(), dim=3, noise="unknown", rng=rng)
    answer(search, x, 60, rng, **person)
    found = search.estimate()
    noise = found.noise.sigma if "sigma" in person else found.noise.lapse
    return np.linalg.norm(found.point - x), noise, *calibration(search, x, rng, **person)


def unknown_noise():
    print('\n| "unknown", n = 3, m = 60 | trials | median error | median noise | said | true |')
    print("|---|--:|--:|--:|--:|--:|")
    passed = True
    for kind, size, count, target in (
        ("flips", 0.1, 50, 5e-3),
        ("flips", 0.18, 25, np.inf),
        ("sigma", 0.05, 25, 0.04),
        ("sigma", 0.18, 25, np.inf),
    ):
        found = np.transpose([reported(rng, {kind: size}) for rng in trials(count, 3)])
        figures = median(found[0]), median(found[1]), mean(found[2]), mean(found[3])
        error, noise, said, true = (figure for figure, _ in figures)
        met = error <= target and 1 / NOISE_FACTOR <= noise / size <= NOISE_FACTOR
        met &= abs(said - true) <= MISCALIBRATION
        cells = " | ".join("{:.3g} ± {:.1g}".format(*figure) for figure in figures)
        print(f"| {kind} {size} | {found.shape[1]} | {cells} |{' MISSED' * (not met)}", flush=True)
        passed &= met
    return passed


def coverage():
    totals, passed = (10, 30, 120), True
    print("\nPer cent of 90% intervals that cover x, for a search with no options: n = 3\n")
    print(f"| answers | {' | '.join(f'm = {m}' for m in totals)} |\n|---|--:|--:|--:|")
    for row, person in enumerate([{"sigma": 0.05}, {"sigma": 0.18}, {"flips": 0.1}]):
        hits = []
        for rng in trials(100, 11, row):
            x, search = in_ball(rng, 1, 3)[0], ar.Search(dim=3, rng=rng)
            for total in totals:
                answer(search, x, total, rng, **person)
                hits.append(100 * covers(search.estimate(), x))
        figures = [mean(column) for column in np.reshape(hits, (-1, len(totals))).T]
        met = all(85 <= figure <= 97 for figure, _ in figures)
        cells = " | ".join("{:.1f} ± {:.1f}".format(*figure) for figure in figures)
        print(f"| {person} | {cells} |{' MISSED' * (not met)}", flush=True)
        passed &= met
    return passed


def noisy():
    passed = unknown_noise()
    print("\n| n = 3, median error | trials | measured | at most |\n|---|--:|--:|--:|")
    model = ar.noise.RandomFlips(0.1)
    found = [errors(rng, 3, [60], noise=model, flips=0.1)[0] for rng in trials(50, 3)]
    passed &= line("10% flipped, rate given, m = 60", found, median, 1e-3)
    totals, last = (30, 60, 120), np.inf
    found = [errors(rng, 3, totals, noise="unknown") for rng in trials(6, 3)]
    for total, column in zip(totals, np.transpose(found)):
        line(f'clean answers, "unknown", m = {total}', column, median)
        passed &= np.median(column) < last / 10
        last = np.median(column)
    return passed


def timing():
    spans, passed = [(0, 25), (25, 50), (50, 100), (100, 200), (200, 400)], True
    print("\nMilliseconds to take an answer and choose the next question, in 5 dimensions.\n")
    heads = " | ".join(f"m = {low}–{high}" for low, high in spans)
    print(f"| items, noise | {heads} | 99th percentile | longest |\n|---|{'--:|' * 7}")
    errors(np.random.default_rng(0), 2, [40], items=np.eye(2), noise="unknown")  # compile
    errors(np.random.default_rng(0), 2, [99], items=in_ball(np.random.default_rng(0), 50, 2))
    for label, count, noise, person in (
        ("10,000, none", 10_000, None, {}),
        ('10,000, "unknown", 10% flipped', 10_000, "unknown", {"flips": 0.1}),
        ('10,000, "unknown", Gaussian', 10_000, "unknown", {"sigma": 0.05}),
        ("100,000, none", 100_000, None, {}),
    ):
        runs = []
        for rng in trials(2, count):
            search = ar.Search(items=in_ball(rng, count, 5), noise=noise, rng=rng)
            runs.append(answer(search, in_ball(rng, 1, 5)[0], 400, rng, **person))
        parts = [np.concatenate([run[low:high] for run in runs]) for low, high in spans]
        cells = [
            "{:.0f} ± {:.1g}".format(*mean(1e3 * part)) if len(part) > 1 else "ended"
            for part in parts
        ]
        tail = np.quantile(np.concatenate(runs), [0.99, 1])
        print(f"| {label} | {' | '.join(cells)} | {1e3 * tail[0]:.0f} | {1e3 * tail[1]:.0f} |")
        passed &= count > 10_000 or all(part.mean() < SECONDS for part in parts if len(part))
    return passed


def main():
    parts = {"clean": clean, "staged": staged, "noisy": noisy, "coverage": coverage, "time": timing}
    chosen = [part for name, part in parts.items() if name in sys.argv] or parts.values()
    results = [part() for part in chosen]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
