"""
A few dozen questions can rank a thousand items
===============================================

Sorting k items takes about k·log₂k comparisons, because any of k! orders might be the right one.
But if people rank by distance from an ideal point, only the orders that have a cell can occur. In
the plane there are fewer than k⁴ of those, and most answers follow from the ones before.

- **Insertion** is an ordinary sort, which ignores where the items are.
- The **lazy** search of Nowak (2013) takes the items one by one, and asks about a pair only if its
  bisector crosses the cell of the answers so far. Otherwise the answer is already known.
- **Bisecting**, the default of ``ar.rank_items``, does not wait for an open question to come by. It
  looks for the one that best halves the cell.
"""

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
SQUARE, SIZES, TRIALS = ar.Box(0, 1), [10, 30, 100, 1000], 3
METHODS = {"bisecting": "bisect", "lazy": "lazy", "insertion": "insertion"}
rng = np.random.default_rng(0)


def questions(items, x, method):
    """The (i, j, answer) that the method needs to rank the items for a person at x."""
    distances = np.linalg.norm(items - x, axis=1)
    found = ar.rank_items(
        items, lambda i, j: distances[i] < distances[j], window=SQUARE, method=method, rng=rng
    )
    assert np.array_equal(found.order, distances.argsort())
    return found.queries


counts = {label: np.empty((len(SIZES), TRIALS)) for label in METHODS}
for row, k in enumerate(SIZES):
    for trial in range(TRIALS):
        items, x = rng.random((k, 2)), rng.random(2)
        for label, method in METHODS.items():
            counts[label][row, trial] = len(questions(items, x, method))

bits = {"log₂ of the possible rankings": [np.log2(ar.theory.rankings(k, 2)) for k in SIZES]}
figure, ax = plt.subplots()
ar.plot.curves(SIZES, counts, reference=bits, ax=ax)
ax.set(xscale="log", yscale="log", xlabel="items in the plane", ylabel="questions")
ax.set_title(f"Questions for a whole ranking, every place right (mean of {TRIALS} trials)")
for axis in ax.xaxis, ax.yaxis:
    axis.set_major_formatter("{x:,.0f}")
for trials in counts.values():
    mean = trials[-1].mean()
    ax.annotate(f"{mean:,.0f}", (SIZES[-1], mean), (9, 0), textcoords="offset points", va="center")

# %%
# An answer is one bit, so the dashed line is what it takes to tell all the rankings apart if they
# are equally likely. Bisecting can dip under it, since some rankings are rare and some lie outside
# the square. Nowak's slides estimate d·log k questions in d dimensions. The growth is right, but
# that count is below the dashed line; and the lazy search here improves on the printed one by
# testing again after each answer. See :doc:`the corrections </corrections>`.
#
# Which questions were asked
# --------------------------

items, x = rng.random((30, 2)), np.array([0.62, 0.4])
figure, axes = plt.subplots(1, 3, figsize=(10, 4.2))
figure.suptitle("The bisectors that each method asked about, of the 435 among 30 items")
for ax, (label, method) in zip(axes, METHODS.items()):
    pairs = [(i, j) for i, j, _ in questions(items, x, method)]
    ar.plot.hyperplanes(ar.Arrangement.from_items(items, pairs), SQUARE, labels=False, ax=ax)
    ax.plot(*x, "*", color="C1", ms=18, mec="white", zorder=6)
    ax.set_title(f"{label}: {len(pairs)}")
    ax.set_axis_off()

plt.show()

# %%
# All three end by fencing in the same tiny cell around the person, the star. They differ in how
# many fences they build elsewhere.
#
# One wrong answer would lead the two quick methods, confidently, to a wrong cell. For real people
# pass ``noise="unknown"``.
