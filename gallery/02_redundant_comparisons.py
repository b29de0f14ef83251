"""
Most comparisons are redundant
==============================

Ask a person about twelve pairs, and their ideal point is confined to one cell. But the cell is a
polygon with only a few sides. The lines that carry those sides are its *facets*. Every other answer
follows from theirs, so without noise it adds nothing.

This is the situation of Figure 1 of Massimino and Davenport (2018), where all but four comparisons
are redundant. The pairs here are our own.
"""

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
p, q = np.random.default_rng(5453).uniform(-1, 1, size=(2, 12, 2))
ideal, window = np.array([0.1, 0.05]), ar.Box(-1.1, 1.1)
arr = ar.Arrangement.from_pairs(p, q)
answers = arr.signs(ideal)

cell = arr.cell(answers, window)
needed = cell.facets
again = arr[needed].cell(answers[needed], window)
assert np.array_equal(again.vertices, cell.vertices)
print(f"{len(needed)} of {len(arr)} comparisons bound the cell: rows {needed}")

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 5.5), sharey=True)
ar.plot.hyperplanes(arr, window, answers=answers, ax=left)
ar.plot.hyperplanes(arr[needed], window, answers=answers[needed], ax=right)
winners, losers = np.where(answers[:, None] > 0, [p, q], [q, p])[:, needed]
right.plot(*np.stack([winners, losers]).transpose(2, 0, 1), ":", color="0.2", linewidth=1.3)
right.plot(*winners.T, "o", color="0.1", markersize=8, label="preferred")
right.plot(*losers.T, "o", color="0.1", markersize=8, markerfacecolor="white", label="rejected")
for ax, label in (left, "ideal point"), (right, None):
    ax.plot(*ideal, "*", color="#0072b2", markersize=17, markeredgecolor="white", label=label)
    ax.set_axis_off()
left.set_title(f"{len(arr)} answers leave one cell")
right.set_title(f"{len(needed)} of them leave the same cell")
figure.legend(loc="outside lower center", ncols=3)

# %%
# The thin grey lines miss the cell. Had we known which four questions to ask, we could have skipped
# the other eight. We could not have known, since it depends on where the person is.
#
# More questions make the cell smaller, not more complicated
# ----------------------------------------------------------
# A new line that cuts the cell adds one facet, and often removes others. The two effects soon
# balance, at a level that the dimension sets.

rng = np.random.default_rng(0)
sizes = [3, 6, 12, 25, 50, 100, 200]


def facets(dim):
    """For a person at the centre, after each number of comparisons."""
    arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(sizes[-1], dim, rng=rng))
    return [len(arr[:m].cell_at(np.zeros(dim)).facets) for m in sizes]


counts = {f"{n} dimensions": np.transpose([facets(n) for _ in range(20)]) for n in (5, 3, 2)}
for label, trials in counts.items():
    print(f"{label}: {np.mean(trials[-1]):.1f} of {sizes[-1]} comparisons matter")

figure, ax = plt.subplots(figsize=(9, 5))
ar.plot.curves(sizes, counts, reference={"if all mattered": sizes}, ax=ax)
ax.set(xscale="log", ylim=(0, 25), xlabel="comparisons", ylabel="facets of the cell")
ax.set_xticks(sizes, map(str, sizes))
ax.minorticks_off()
ax.set_title("The number that matter levels off")

plt.show()

# %%
# In the plane about five answers do all the work, of 25 or 200. That waste is the case for choosing
# each question in the light of the answers so far, as the later examples do. Redundancy has one
# use: when an answer is wrong, the others can outvote it.
