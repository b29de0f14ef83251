"""Maps of the beers: their quality, their cost, and the way from texts to a recommendation.

    python benchmarks/embedding.py [quality] [cost] [ask]

Needs the descriptions of the Open Beer Database in ../shared/data/beer, and scikit-learn. With no
argument all three parts run. Exits with 1 if a map misses its target, or `ask` misses the
favourites of more than a fifth of the drinkers.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np
from scipy.spatial import KDTree

import arrangements as ar

BEERS = Path(__file__).resolve().parents[2] / "shared" / "data" / "beer" / "beers.csv"
COMMAND = [sys.executable, "-m", "arrangements"]
TARGETS, SEEDS = {2: 0.17, 5: 0.22}, range(5)
DRINKERS, MOST_QUESTIONS, SURE = 10, 150, "0.95"
# dimensions, the share of the drinker's answers that are wrong, and --noise
INTERVIEWS = [(2, 0, "none"), (2, 0, "unknown"), (2, 0.1, "unknown"), (5, 0, "unknown")]


def beers():
    with BEERS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], np.array([row["style"] for row in rows])


def same_style(points, styles):
    """The share of a beer's ten nearest others that have its style."""
    found = KDTree(points).query(points, 11)[1]
    nearest = np.array([row[row != beer][:10] for beer, row in enumerate(found)])
    return np.mean(styles[nearest] == styles[:, None])


def quality(_):
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts, styles = beers()
    vectors = TfidfVectorizer(stop_words="english").fit_transform(texts)
    print(f"| dimensions | mean of {len(SEEDS)} seeds | least | truncated SVD | target |")
    print("|--:|--:|--:|--:|--:|")
    passed = True
    for dim, target in TARGETS.items():
        shares = [same_style(ar.embed_texts(texts, dim, rng=seed), styles) for seed in SEEDS]
        linear = same_style(TruncatedSVD(dim, random_state=0).fit_transform(vectors), styles)
        print(
            f"| {dim} | {np.mean(shares):.1%} | {min(shares):.1%} | {linear:.1%} | {target:.0%} |"
        )
        passed &= min(shares) >= target
    return passed


def embed(texts, items, dim):
    """The command's report, its CPU seconds and its peak memory in MB."""
    line = [*COMMAND, "embed", texts, "--out", items, "--dim", str(dim), "--seed", "0", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        report = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    if not report:
        sys.exit(f"This failed: {' '.join(map(str, line))}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return json.loads(report), usage.ru_utime + usage.ru_stime, megabytes


def cost(folder):
    """Each further copy of a text loses a random third of its words, and gains as many others."""
    rng, texts = np.random.default_rng(0), [text.split() for text in beers()[0]]
    every = np.array([word for text in texts for word in text], dtype=object)
    embed(BEERS, folder / "items.csv", 2)  # compile
    print("| texts | CPU seconds | peak MB | order kept | neighbours kept |\n" + "|--:" * 5 + "|")
    for times in 1, 10:
        varied = [
            np.where(rng.random(len(text)) < 1 / 3, rng.choice(every, len(text)), text)
            for text in texts * (times - 1)
        ]
        with (folder / "texts.csv").open("w", encoding="utf-8", newline="") as file:
            rows = ([f"beer {row}", " ".join(text)] for row, text in enumerate(texts + varied))
            csv.writer(file).writerows([["name", "text"], *rows])
        report, seconds, megabytes = embed(folder / "texts.csv", folder / "items.csv", 2)
        print(
            f"| {report['items']:,} | {seconds:.1f} | {megabytes:.0f} "
            f"| {report['order_kept']:.1%} | {report['neighbors_kept']:.1%} |"
        )
    return True


def interview(path, dim, flips, noise, drinker):
    """A drinker whose ideal is one beer answers `ask` by its keys. Is that beer found, and when?"""
    items, rng = ar.read_items(path), np.random.default_rng(drinker)
    favourite = rng.integers(len(items))
    distance = dict(
        zip(items.names, np.linalg.norm(items.points - items.points[favourite], axis=1))
    )
    state = path.with_name(f"{dim}-{flips}-{noise}-{drinker}.npz")
    line = [*COMMAND, "ask", path, "--state", state, "--noise", noise, "--seed", str(drinker)]
    line += ["--until", SURE, "--questions", str(MOST_QUESTIONS), "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(line, **pipes, encoding="utf-8", env=environment) as process:
        for shown in process.stderr:
            if shown.startswith("  1  "):
                first, second = shown[5:-1], next(process.stderr)[5:-1]
                prefers_first = (distance[first] < distance[second]) != (rng.random() < flips)
                print("1" if prefers_first else "2", file=process.stdin, flush=True)
        report = json.load(process.stdout)
    return report["nearest"][0]["item"] == favourite, report["answers"]


def ask(folder):
    print("| dimensions | wrong answers | --noise | found | questions: median | range |")
    print("|--:|--:|---|--:|--:|--:|")
    passed = True
    for dim, flips, noise in INTERVIEWS:
        if not (path := folder / f"beers-{dim}.csv").exists():
            embed(BEERS, path, dim)
        found, counts = zip(*(interview(path, dim, flips, noise, one) for one in range(DRINKERS)))
        print(
            f"| {dim} | {flips:.0%} | {noise} | {sum(found)} of {DRINKERS} "
            f"| {np.median(counts):g} | {min(counts)} to {max(counts)} |",
            flush=True,
        )
        passed &= sum(found) >= 0.8 * DRINKERS  # `ask` stops when it is only 95% sure
    return passed


def main():
    parts = {"quality": quality, "cost": cost, "ask": ask}
    if not set(sys.argv[1:]) <= set(parts):
        return __doc__
    if not BEERS.is_file():
        print("Skipped: the descriptions of the beers are not in ../shared/data/beer.")
        return 0
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            passed &= parts[name](Path(folder))
            print(flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
