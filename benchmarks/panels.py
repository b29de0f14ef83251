"""How well `unfold` predicts hidden answers, recovers a known map, and scales.

    python benchmarks/panels.py [real] [simulated] [scaling] [newcomers]

Of a ranking or ratings, a third of each person's items is hidden and the pairs among those are
scored; of paired comparisons, a third of the pairs. A split deals them into thirds, and hides each
in turn. Scores are averaged over the people and then the splits. Every fit has the default
arguments. The real panels are skipped where their folder is absent. Needs pandas. Exits with 1 on
a miss.
"""

import itertools
import math
import sys
import warnings

from timing import DATA, Table, timed  # isort: skip

import numpy as np
import pandas as pd
from scipy.spatial import procrustes

import arrangements as ar

SPLITS, MOST_FLATTERY = 5, 0.05
REAL = [  # the file, its kind, the least accuracy and the most log-loss
    ("panels/breakfast.csv", "ranks", 71, 0.57),
    ("panels/parties.csv", "answers", 81, 0.39),
    ("panels/beaches.csv", "answers", 78, 0.46),
    ("coffee/ratings.csv", "ratings", 0, 0.70),
    ("preflib/00002-00000001.soi", "preflib", 0, math.inf),
    ("preflib/00027-00000001.toc", "preflib", 0, math.inf),
]
SIMULATED = [  # people, items, dimensions, pairs a person (0 for a ranking), the most disparity
    (200, 5, 2, 0, math.inf),
    (20, 8, 2, 15, math.inf),
    (200, 12, 1, 20, 0.05),
    (200, 20, 2, 40, 0.05),
    (200, 30, 3, 0, 0.05),
    (400, 120, 2, 60, 0.05),
    (100, 15, 0, 30, math.inf),
]


def frame_of(name, kind):
    """A row for each comparison, or for each score."""
    panel = ar.read_answers(DATA / name, kind=kind)
    if kind == "answers":
        return pd.read_csv(DATA / name, dtype=str)
    rows = [
        (person.name, item, float(score) * (1 if kind == "ratings" else -1))
        for person in panel
        for item, score in zip(panel.names, person.ratings or person.ranks)
        if score is not None
    ]
    return pd.DataFrame(rows, columns=["person", "item", "rating"])


def simulated(people, items, dim, pairs, seed=0):
    """Points are standard normal. An answer is logistic in 3/4 of the squared distances' gap."""
    rng = np.random.default_rng([seed, items, dim])
    y, x = rng.normal(size=(items, dim)), rng.normal(size=(people, dim))
    utility = -0.75 * np.sum((x[:, None] - y) ** 2, axis=2) + (not dim) * rng.normal(size=items)
    if not pairs:
        person, item = np.indices(utility.shape).reshape(2, -1)
        rating = (utility + rng.gumbel(size=utility.shape)).ravel()
        return pd.DataFrame({"person": person, "item": item, "rating": rating}), y
    person, first = np.repeat(np.arange(people), pairs), rng.integers(items, size=people * pairs)
    second = (first + rng.integers(1, items, len(first))) % items
    wins = utility[person, first] - utility[person, second] > rng.logistic(size=len(first))
    winner, loser = np.where(wins, [first, second], [second, first])
    return pd.DataFrame({"person": person, "winner": winner, "loser": loser}), y


def pairs_of(frame):
    if "winner" in frame:
        return frame
    both = frame.merge(frame, on="person").query("rating_x > rating_y")
    return both.rename(columns={"item_x": "winner", "item_y": "loser"})


def scored(pairs, chances):
    """The per cent right and the log-loss."""
    each = pd.DataFrame({"right": 50 + 50 * np.sign(chances - 0.5), "loss": -np.log(chances)})
    return each.groupby(pairs.person.to_numpy()).mean().mean().tolist()


def majority(shown, hidden):
    """Bradley and Terry's model, by Zermelo's iteration, with a tenth of a win for every pair."""
    names = sorted({*shown.winner, *shown.loser, *hidden.winner, *hidden.loser})
    wins = pd.crosstab(shown.winner, shown.loser).reindex(names).reindex(columns=names)
    wins, worth = wins.fillna(0).to_numpy() + 0.1 * (1 - np.eye(len(names))), np.ones(len(names))
    for _ in range(300):
        worth = wins.sum(axis=1) / np.sum((wins + wins.T) / (worth[:, None] + worth), axis=1)
    won, lost = (pd.Series(worth, names)[end].to_numpy() for end in (hidden.winner, hidden.loser))
    return won / (won + lost)


def held_out(frame, splits):
    """The dimensions chosen; the model's scores, the majority's, and the log-loss reported."""
    dims, figures = [], []
    for split, third in itertools.product(range(splits), range(3)):
        lots = pd.Series(np.random.default_rng(split).random(len(frame))).groupby(frame.person)
        sizes = lots.transform("size")
        each = np.maximum(2, (sizes / 3).round())
        hides = (lots.rank() - 1 + third * each) % sizes < each
        model, hidden = ar.unfold(frame[~hides]), pairs_of(frame[hides])
        hidden = hidden[hidden.person.astype(str).isin(model.person_names)]
        own = scored(hidden, model.predict(hidden.person, hidden.winner, hidden.loser))
        plain = scored(hidden, majority(pairs_of(frame[~hides]), hidden))
        dims.append(model.dim)
        figures.append([*own, *plain, model.scores.log_loss, model.scores.map_share])
    return dims, np.mean(figures, axis=0)


def columns(figures):
    right, loss, plain_right, plain_loss, reported, share = figures
    both = f"{plain_right:.1f}, {plain_loss:.3f}", f"{right:.1f}, {loss:.3f}"
    return *both, f"{reported:.3f}", f"{share:.0%}"


def is_honest(figures):
    """It claims little more than it does, and does about as well as the majority at least."""
    _, loss, _, plain_loss, reported, _ = figures
    return reported >= loss - MOST_FLATTERY and loss <= plain_loss + 0.01


HEADINGS = "majority", "`unfold`", "its own log-loss", "the map's share"


def real():
    table = Table("panel", "dimensions", *HEADINGS)
    for name, kind, least, most in REAL:
        dims, figures = held_out(frame_of(name, kind), SPLITS)
        met = figures[0] >= least and figures[1] <= most and is_honest(figures)
        table.row(name, f"{min(dims)} to {max(dims)}", *columns(figures), met=met)
    return table.passed


def recovery():
    table = Table("people × items", "answers", "dimensions", "chosen", "disparity", *HEADINGS)
    for people, items, dim, pairs, most in SIMULATED:
        frame, truth = simulated(people, items, dim, pairs)
        model, (_, figures) = ar.unfold(frame), held_out(frame, 1)
        both = (np.pad(x, [(0, 0), (0, 10 - x.shape[1])]) for x in (truth, model.items))
        disparity = procrustes(*both)[2] if dim else 0
        met = disparity <= most and is_honest(figures) and (dim or not model.scores.has_gain)
        what = f"{people} × {items}", f"{pairs} pairs" if pairs else "a ranking", dim, model.dim
        table.row(*what, f"{disparity:.3f}" if dim else "", *columns(figures), met=met)
    return table.passed


def scaling():
    table = Table("answers about 100 items", "100 people", "1,000", "10,000")
    for pairs in 100, 0:
        frames = (simulated(people, 100, 2, pairs)[0] for people in (100, 1000, 10_000))
        times = [timed(lambda frame=frame: ar.unfold(frame))[1] for frame in frames]
        met = times[1] < 60 and all(more <= 12 * less for less, more in itertools.pairwise(times))
        label = f"{pairs} pairs" if pairs else "a ranking"
        table.row(label, *(f"{time:.1f} s" for time in times), met=met)
    return table.passed


def replayed(model, own, policy, seed, questions=3):
    """The scores on the pairs that one person was not asked, and the per cent right by distance."""
    search, index = ar.Search(prior=model, policy=policy, rng=seed), model.names.index
    left = {(index(won), index(lost)) for won, lost in zip(own.winner, own.loser)}
    for _ in range(questions):
        query = search.ask()
        search.tell(query, (query.i, query.j) in left)
        left -= {(query.i, query.j), (query.j, query.i)}
    found, (won, lost) = search.estimate(), np.transpose(sorted(left))
    chances = found.predict(model.items[won], model.items[lost])
    distances = np.linalg.norm(model.items - found.point, axis=1)
    nearer = np.mean(distances[won] < distances[lost])
    return 100 * np.mean(chances > 0.5), -np.mean(np.log(chances)), 100 * nearer


def newcomers(groups=6):
    """Each sixth of the people is replayed on a map of the others."""
    table = Table("newcomers", "questions", "right", "log-loss", "by distance alone")
    for (name, kind, *_), least in zip(REAL, (70, 0)):
        frame, figures = frame_of(name, kind), {"bisect": [], "random": []}
        group = pd.factorize(frame.person)[0] % groups
        for turn in range(groups):
            model = ar.unfold(frame[group != turn])
            for _, own in pairs_of(frame[group == turn]).groupby("person"):
                for policy, found in figures.items():
                    found.append(replayed(model, own, policy, seed=len(found)))
        for policy, found in figures.items():
            right, loss, nearer = np.mean(found, axis=0)
            met = right >= least or policy == "random"
            table.row(name, f"3, {policy}", f"{right:.1f}", f"{loss:.3f}", f"{nearer:.1f}", met=met)
    return table.passed


def main():
    parts = {"real": real, "simulated": recovery, "scaling": scaling, "newcomers": newcomers}
    warnings.filterwarnings("ignore", "the map predicts")
    passed = True
    for name in sys.argv[1:] or parts:
        if name in ("real", "newcomers") and not DATA.is_dir():
            print(f"\nSkipped {name}: there is no {DATA}")
        else:
            passed &= parts[name]()
    return not passed


if __name__ == "__main__":
    sys.exit(main())
