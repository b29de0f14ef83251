"""
A fixed catalogue still has good questions to ask
=================================================

This is Figure 7 of Massimino and Davenport (2018). A shop cannot invent products to compare: it has
a catalogue, here 10,000 items spread evenly through a ball in three dimensions. The person is at
‖x‖ = 0.4. The paper draws Gaussian pairs as before, in one stage or four, and shows the items
nearest to them. It reduces the variance "dyadically", which we take to mean halving σ at each
stage, as in its theory.

The default of ``ar.Search`` looks for the pair of items whose bisector best halves the cell. The
items need not be near the person, only the bisector, and there are 50 million to choose from.

Set ``FULL_TRIALS=1`` in the environment for the paper's 200 trials, a budget of 200, and the other
reading, in which σ² is halved. That takes about fifteen minutes.
"""

import os

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
FULL = os.environ.get("FULL_TRIALS") == "1"
TRIALS = 200 if FULL else 6
BUDGETS = [20, 40, 100, 200] if FULL else [20, 40, 100]
CUTS = [10, 20, 30, 40]
SCHEMES = {"not adaptive": (1, 1), "4 stages, σ² quartered": (4, 4)}
if FULL:
    SCHEMES["4 stages, σ² halved"] = (4, 2)


def answer(search, x, total):
    while len(search.history) < total:
        query = search.ask()
        search.tell(query, np.linalg.norm(x - query.p) < np.linalg.norm(x - query.q))


rng = np.random.default_rng(0)
errors = {label: np.empty((len(BUDGETS), TRIALS)) for label in SCHEMES}
bisected = np.empty((len(CUTS), TRIALS))
for trial in range(TRIALS):
    items, x = ar.hit_and_run(ar.Ball(), 10_000, dim=3, rng=rng), rng.normal(size=3)
    x *= 0.4 / np.linalg.norm(x)
    for label, (stages, shrink) in SCHEMES.items():
        for row, budget in enumerate(BUDGETS):
            policy = ar.policies.Staged(stages, budget, shrink=shrink)
            search = ar.Search(ar.Ball(), items=items, policy=policy, rng=rng)
            answer(search, x, budget)
            errors[label][row, trial] = np.linalg.norm(policy.estimate(search) - x)
    search = ar.Search(ar.Ball(), items=items, rng=rng)
    for row, total in enumerate(CUTS):
        answer(search, x, total)
        bisected[row, trial] = np.linalg.norm(search.estimate().point - x)

figure, ax = plt.subplots()
ar.plot.curves(CUTS, {"the default: bisecting": bisected}, ax=ax)
ar.plot.curves(BUDGETS, errors, ax=ax)
ax.set(yscale="log", xlim=(0, None), xlabel="questions in all", ylabel="mean error")
ax.set_title(f"Figure 7: 10,000 items ({TRIALS} trials, ± one standard error)")
ax.legend(loc="lower right")

print(f"{'questions':22}", *(f"{budget:7}" for budget in BUDGETS))
for label, trials in errors.items():
    print(f"{label:22}", *(f"{mean:7.2g}" for mean in trials.mean(axis=1)))
print(f"bisecting, after {CUTS[-1]}: {bisected[-1].mean():.2g}")

# %%
# Stages help, as the paper reports, and more so as the budget grows. As in the last example they
# keep all their answers, and move to the nearest point of the cell.
#
# Bisecting loses almost nothing to the catalogue: its line is about as steep as with free points.
# It soon places the person far more finely than the items are spaced.

gap = np.linalg.norm(items - x, axis=1).min()
print(f"in the last trial the nearest item is {gap:.2g} from the person,")
print(f"and the estimate after {CUTS[-1]} answers is {bisected[-1, -1]:.2g} from them")

plt.show()

# %%
# That cannot go on for ever. Once no bisector crosses the cell, the person's ranking of the whole
# catalogue is known, and ``search.ask()`` returns ``None``. The next example goes that far.
