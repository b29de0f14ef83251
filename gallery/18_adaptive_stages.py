"""
Asking in stages beats random pairs, and bisecting beats stages
===============================================================

This is Figure 6 of Massimino and Davenport (2018), in three dimensions with ‖x‖ = 0.75. Pairs fixed
in advance must cover the whole ball, so most of their bisectors pass far from the person. The paper
spends its questions in stages. Each stage centres the pairs on the last estimate, and halves their
spread. ``ar.policies.Staged`` does that inside a search; here it is written out.

The default of ``ar.Search`` takes the idea to its end. After *every* answer it samples the cell and
asks for a cut through the middle. An answer is one bit, so halving is the best that can be done.

Set ``FULL_TRIALS=1`` in the environment for the paper's 700 trials, more budgets, and two stages as
well. That takes about 25 minutes.
"""

import os

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
FULL = os.environ.get("FULL_TRIALS") == "1"
TRIALS = 700 if FULL else 10
STAGES = [1, 2, 4, 10] if FULL else [1, 4, 10]
BUDGETS = [50, 100, 200, 400] if FULL else [50, 100, 200]
CUTS = [10, 20, 30, 40, 50]
rng = np.random.default_rng(0)


def in_stages(x, stages, budget):
    """The estimate before the first stage, and after each."""
    arr, path = ar.Arrangement(np.empty((0, 3))), [np.zeros(3)]
    for stage, questions in enumerate(np.array_split(range(budget), stages)):
        p, q = ar.gaussian_pairs(len(questions), 3, variance=4.0**-stage, rng=rng)
        arr += ar.Arrangement.from_pairs(path[-1] + p, path[-1] + q)
        # min_norm is the cell's point nearest the window's centre, here the last estimate.
        path.append(ar.estimate(arr, arr.signs(x), ar.Ball(2, path[-1]), method="min_norm").point)
    return np.array(path)


def bisecting(x):
    """The estimate after each number of answers in CUTS."""
    search = ar.Search(dim=3, rng=rng)
    for asked in range(1, CUTS[-1] + 1):
        query = search.ask()
        search.tell(query, np.linalg.norm(x - query.p) < np.linalg.norm(x - query.q))
        if asked in CUTS:
            yield search.estimate().point


errors = {stages: np.empty((len(BUDGETS), TRIALS)) for stages in STAGES}
missed = {stages: np.empty((len(BUDGETS), TRIALS)) for stages in STAGES}
bisected = np.empty((len(CUTS), TRIALS))
for trial in range(TRIALS):
    x = rng.normal(size=3)
    x *= 0.75 / np.linalg.norm(x)
    bisected[:, trial] = [np.linalg.norm(point - x) for point in bisecting(x)]
    for stages in STAGES:
        for row, budget in enumerate(BUDGETS):
            path = in_stages(x, stages, budget)
            errors[stages][row, trial] = np.linalg.norm(path[-1] - x)
            moves = np.linalg.norm(np.diff(path, axis=0), axis=1)
            missed[stages][row, trial] = any(moves > 0.5 ** np.arange(stages))

figure, ax = plt.subplots()
series = {f"{stages} stage{'s' * (stages > 1)}": errors[stages] for stages in STAGES}
ar.plot.curves(CUTS, {"the default: bisecting": bisected}, ax=ax)
ar.plot.curves(BUDGETS, series, ax=ax)
ax.set(yscale="log", xlim=(0, None), xlabel="questions in all", ylabel="mean error")
ax.set_title(f"Figure 6: adaptive stages ({TRIALS} trials, ± one standard error)")
ax.legend(loc="lower right")

print(f"{'questions':10}", *(f"{budget:8}" for budget in BUDGETS))
for label, trials in series.items():
    print(f"{label:10}", *(f"{mean:8.2g}" for mean in trials.mean(axis=1)))
print(f"bisecting, after {CUTS[-1]}: {bisected[-1].mean():.2g}")

# %%
# As the paper reports, many stages are a poor choice on a small budget, and much the best on a
# large one. With five questions a stage, the pairs shrink faster than the error, and close in on
# the wrong place. Bisecting has no schedule to get wrong. Its line is straight: every three answers
# halve the error, one for each dimension.
#
# Where this departs from the paper
# ---------------------------------
# The paper takes each stage to succeed, so that the person is in a ball of half the last radius,
# and looks for the next estimate in that ball. That is proven only for tens of thousands of pairs a
# stage. At these budgets the cell often misses the ball altogether, and the paper's step has no
# solution. So we keep every answer, and move to the nearest point of the cell wherever that is.

print("share of runs in which some stage's cell missed its ball")
for stages in STAGES[1:]:
    print(f"{stages:2} stages ", *(f"{share:8.0%}" for share in missed[stages].mean(axis=1)))

plt.show()
