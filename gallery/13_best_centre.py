"""
The best centre of a cell depends on what you fear
==================================================

Right answers leave a cell, and the person may be anywhere in it. To name one point is to choose
which mistakes to risk:

- The **centroid** has the least mean squared error, if all points of the cell are equally likely.
- The **minimax** centre, of the smallest ball around the cell, has the least worst error.
- The **Chebyshev** centre, of the largest ball inside, is the farthest from contradicting an
  answer or leaving the window. It takes one convex program in any dimension, and is the default of
  ``ar.estimate`` for answers that have a cell.
- The **analytic** centre has the largest product of distances to the walls.
- The point of **least norm** is the estimate (25) of Massimino and Davenport (2018). It is on the
  cell's edge, unless the cell holds the origin.

We scatter 100,000 people over a disc, ask them all the same 15 questions, and score each centre.
"""

import matplotlib.pyplot as plt
import numpy as np
from scipy.spatial.distance import pdist

import arrangements as ar

plt.style.use(ar.plot.STYLE)
arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(15, 2, rng=3))
cells = arr.cells(ar.Ball())
people = ar.hit_and_run(ar.Ball(), 100_000, dim=2, rng=0)
homes = cells.locate(people)

NAMES = {
    "centroid": "centroid",
    "minimax": "minimax",
    "analytic": "analytic",
    "chebyshev": "Chebyshev",
    "min_norm": "least norm",
}
centres, typical, worst = {}, {}, {}
for method, name in NAMES.items():
    found = [ar.estimate(arr, signs, method=method) for signs in cells.signs]
    centres[name] = np.array([one.point for one in found])
    misses = centres[name][homes] - people
    typical[name] = np.sqrt(np.mean(np.sum(misses**2, axis=1)))
    worst[name] = np.array([one.error_bound for one in found])[homes].mean()
    print(f"{name:10}  root mean square {typical[name]:.3f}  worst in the cell {worst[name]:.3f}")

assert min(typical, key=typical.get) == "centroid"
assert min(worst, key=worst.get) == "minimax"

# %%
# The picture shows a cell in which the five are far apart.

gaps = [pdist(five).min() for five in np.stack(list(centres.values()), axis=1)]
shown = np.argmax(gaps / cells.diameters)
figure, axes = plt.subplot_mosaic("ct;cw", figsize=(10, 5.5), width_ratios=[1.15, 1])
ar.plot.cell(cells[shown], diameter=False, ax=axes["c"])
axes["c"].plot(*centres["least norm"][shown], "X", color="C3", ms=11, zorder=6, label="least norm")
axes["c"].legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2)
axes["c"].set_title("One cell, five estimates")
axes["c"].set_axis_off()
for key, title, scores in [
    ("t", "Root mean squared error", typical),
    ("w", "Mean of the worst error in the cell", worst),
]:
    colors = ["C1" if score == min(scores.values()) else "0.75" for score in scores.values()]
    bars = axes[key].barh(list(scores), list(scores.values()), color=colors)
    axes[key].bar_label(bars, fmt="%.3f", padding=4)
    axes[key].set(title=title, xticks=[], xlim=(0, 1.2 * max(worst.values())))
    axes[key].spines["bottom"].set_visible(False)
    axes[key].invert_yaxis()

plt.show()

# %%
# Each of the first two wins the contest that defines it, and the other true centres come within a
# third of the winner. The point of least norm is last in both: being *in* the cell is all that the
# paper's theorems need, but being in its middle costs no more questions.
#
# ``error_bound`` is a guarantee for one person: if the answers are right and the ideal point is in
# the window, it is no farther than that from the estimate.
