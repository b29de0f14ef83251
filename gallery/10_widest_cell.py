"""
Random pairs leave a wide cell, and a plain grid is hard to beat
================================================================

The widest cell is the worst that can happen: the farthest apart that two people can be and still
give the same answers. Massimino and Davenport (2018) bound it from both sides. Theorem 2 is a floor
for any m hyperplanes, and Theorem 1 is a ceiling that random Gaussian pairs stay under at least 95%
of the time. Where between them is the truth, and how much would careful design gain?

We let SciPy move the lines. The largest diameter has a kink wherever two cells tie, so we minimise
the p-norm of all the diameters, which is smoother, and raise p until it is nearly the largest.
"""

import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import minimize

import arrangements as ar

plt.style.use(ar.plot.STYLE)
DISC = ar.Ball()


def floor(m):
    """Theorem 2's, rounded down to three places so that it stays a floor."""
    return np.floor(1000 * ar.theory.lower_bound(m, 2)) / 1000


def lines(values):
    angles, offsets = values.reshape(2, -1)
    return ar.Arrangement(np.column_stack([np.cos(angles), np.sin(angles)]), offsets)


def width(values, p):
    return np.linalg.norm(lines(values).cells(DISC).diameters, p)


def optimised(arr):
    """A local minimum near arr. The nudge breaks the symmetry of a grid."""
    values = np.concatenate([np.arctan2(arr.normals[:, 1], arr.normals[:, 0]), arr.offsets])
    values += np.random.default_rng(0).normal(0, 0.01, len(values))
    bounds = [(None, None)] * len(arr) + [(-0.9, 0.9)] * len(arr)
    for p in 4, 16, 100:
        options = {"maxiter": 15, "ftol": 1e-4}
        values = minimize(width, values, args=p, method="SLSQP", bounds=bounds, options=options).x
    return lines(values)


def gaussian(m, seed):
    return ar.Arrangement.from_pairs(*ar.gaussian_pairs(m, 2, rng=seed))


def widest(arr):
    return arr.widest_cell(DISC).diameter


few, many = [4, 5, 8], [4, 8, 30, 100, 300, 1000]
tuned = {m: optimised(ar.families.grid(m, 2)) for m in few}
shown = {
    "random pairs": gaussian(8, seed=2),
    "the pairs, optimised": optimised(gaussian(8, seed=2)),
    "a grid": ar.families.grid(8, 2),
    "the grid, optimised": tuned[8],
}
figure, axes = plt.subplots(1, 4, figsize=(10, 3.6))
figure.suptitle(f"The widest cell of 8 lines: Theorem 2's floor is {floor(8):.3f}")
for ax, (name, arr) in zip(axes, shown.items()):
    cells = arr.cells(DISC)
    is_widest = np.arange(len(cells)) == cells.diameters.argmax()
    cell = cells[is_widest.argmax()]
    ar.plot.cells(cells, color=np.where(is_widest, "#fdd0a2", "#deebf7"), highlight=cell, ax=ax)
    ax.plot(*cell.farthest_pair.T, "ko--", lw=1.3, ms=5, zorder=5, clip_on=False)
    ax.set_title(f"{name}\n{cell.diameter:.3f} across")
    ax.set_axis_off()

# %%
# Optimising helps the random lines a great deal, and the grid only a little. These are local
# minima, so they do not prove that nothing better exists.
#
# Between the floor and the ceiling
# ---------------------------------
# ``widest_cell`` finds the widest without listing the others, so a thousand lines are no trouble.

measured = {
    "random pairs": [[widest(gaussian(m, seed)) for seed in range(3)] for m in many],
    "a grid": [widest(ar.families.grid(m, 2)) for m in many],
}
bounds = {
    "Theorem 1's ceiling": [ar.theory.upper_bound(m, 2).value for m in many],
    "the width of the disc": 2,
    "Theorem 2's floor": [ar.theory.lower_bound(m, 2) for m in many],
}
figure, ax = plt.subplots()
ar.plot.curves(many, measured, reference=bounds, ax=ax)
ax.plot(few, [widest(arr) for arr in tuned.values()], "k*", ms=8, label="optimised", zorder=4)
ax.set(xscale="log", yscale="log", xlabel="lines, m", ylabel="diameter of the widest cell")
ax.set_title("The widest cell, between the two theorems")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))

for m, arr in tuned.items():
    grid = widest(ar.families.grid(m, 2))
    print(f"{m} lines: grid {grid:.3f}, optimised {widest(arr):.3f}, floor {floor(m):.3f}")
    assert widest(arr) > ar.theory.lower_bound(m, 2)

plt.show()

# %%
# The grid runs parallel to the floor, so Theorem 2 has the right rate, 1/m. Random pairs fall a
# little more slowly, since among many random gaps one is unusually large. Theorem 1 says nothing
# at these sizes: its ceiling is above the width of the disc until m is in the thousands.
