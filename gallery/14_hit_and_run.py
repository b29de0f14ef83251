"""
A random walk fills a cell, but crawls along a thin one
=======================================================

Where might the person be, given the answers so far? Anywhere in the cell, so we want points spread
evenly over it. Throwing darts at the window fails: each good answer halves the cell, and after 30
only one dart in a billion lands inside.

Hit-and-run (Smith, 1984) never leaves the cell. Draw a line through the current point in a random
direction, and jump to a uniform point of the chord that the cell cuts from it. A step from a to b
is as likely as one from b to a, so in the long run the walk favours no place over another.
"""

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(10, 2, rng=5))
cells = arr.cells(ar.Ball())
cell = cells[cells.inradii.argmax()]

figure, axes = plt.subplots(1, 3, figsize=(10, 4.3))
figure.suptitle("Hit-and-run: pick a direction, then a point of the chord")
for ax, steps in zip(axes, (4, 40)):
    ar.plot.samples(ar.hit_and_run_path(cell, steps, rng=10), cell, ax=ax)
    ax.set_title(f"{steps} steps")
    ax.get_legend().remove()
figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=4)
ar.plot.samples(ar.hit_and_run(cell, 1000, rng=1), cell, ax=axes[2])
axes[2].set_title("1,000 points of many walks")
for ax in axes:
    ax.set_axis_off()

# %%
# The walk, step by step
# ----------------------

figure, ax = plt.subplots(figsize=(6, 5))
animation = ar.plot.animate_walk(ar.hit_and_run_path(cell, 12, rng=10), cell, interval=700, ax=ax)

# %%
# Thin cells need rounding
# ------------------------
# In a sliver nearly every chord is short, and the walk stays near its start. The cure is to choose
# directions in coordinates that make the cell round, so that most chords run along it.

sliver = ar.Polytope([[-1, 0], [1, 0], [-1, 200], [-1, -200]], [0, 1, 1, 1])
figure, ax = plt.subplots(figsize=(10, 4.2))
for rounded, name, style in (True, "rounded", ".:"), (False, "plain", "-"):
    path = ar.hit_and_run_path(sliver, 100, start=[0.5, 0], rounded=rounded, rng=0)
    ax.plot(path.points[:, 0], style, lw=1 if rounded else 2.5, label=f"{name} walk")
    print(f"the {name} walk covers {np.ptp(path.points[:, 0]):.0%} of the length")
ax.set(xlabel="step", ylabel="place along the cell", ylim=(0, 1))
ax.set_title("A cell 50 times as long as it is wide")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))

# %%
# ``ar.hit_and_run`` rounds the cell, runs many walks, and keeps points far enough apart to be
# nearly independent. Their mean should then be the centroid, which we also know in closed form.

points = ar.hit_and_run(cell, 20_000, rng=0)
print("mean of the points:", points.mean(axis=0).round(3), " centroid:", cell.centroid.round(3))
assert np.linalg.norm(points.mean(axis=0) - cell.centroid) < 0.01 * cell.diameter

plt.show()

# %%
# ``ar.Search`` chooses its questions this way: it samples the cell, and asks for the cut that
# leaves about half of the points on each side.
