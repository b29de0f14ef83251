"""
Random pairs work best when they are spread as widely as the people
===================================================================

This is Figure 2 of Massimino and Davenport (2018). The ideal point is on the edge of the unit disc,
the hardest place to find it. We draw 50 pairs from N(0, σ²I), get right answers, and vary σ².

The paper's estimate, its (25), is the point of the answers' cell that is nearest the origin. Beside
it is the default of ``ar.estimate``: the Chebyshev centre of the same cell.

Set ``FULL_TRIALS=1`` in the environment for the paper's 1,000 trials: about three minutes' work.
"""

import os

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
TRIALS = 1000 if os.environ.get("FULL_TRIALS") == "1" else 30
VARIANCES = [0.01, 0.1, 0.3, 1, 3, 10, 100]
METHODS = {"the default: Chebyshev centre": "auto", "the paper's (25)": "min_norm"}

rng = np.random.default_rng(0)
errors = {label: np.empty((len(VARIANCES), TRIALS)) for label in METHODS}
for trial in range(TRIALS):
    x = rng.normal(size=2)
    x /= np.linalg.norm(x)
    for row, variance in enumerate(VARIANCES):
        arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(50, 2, variance=variance, rng=rng))
        for label, method in METHODS.items():
            found = ar.estimate(arr, arr.signs(x), method=method)
            errors[label][row, trial] = np.linalg.norm(found.point - x)

figure, ax = plt.subplots()
ar.plot.curves(VARIANCES, errors, ax=ax)
ax.axvline(1, color="0.25", ls=":", lw=1.5, label="the theory's variance, 2R²/n", zorder=0)
ax.set(xscale="log", xlabel="variance of the pairs, σ²", ylabel="mean error", ylim=(0, 0.8))
ax.set_title(f"Figure 2: 50 pairs in the plane ({TRIALS:,} trials, ± one standard error)")
ax.xaxis.set_major_formatter("{x:g}")
ax.legend(loc="upper center", frameon=True, edgecolor="none", framealpha=1)

print(f"{'variance':30}", *(f"{variance:6}" for variance in VARIANCES))
for label, trials in errors.items():
    print(f"{label:30}", *(f"{mean:6.3f}" for mean in trials.mean(axis=1)))

# %%
# The paper's curve is lowest near σ² = 2R²/n = 1, as it reports. It does not try other points of
# the cell. Its estimate is pulled towards the origin, away from a person on the edge, and around
# the best variance the centre of the same cell has about half the error.
#
# Why there is a best variance
# ----------------------------

figure, axes = plt.subplots(1, 3, figsize=(10, 3.7))
x = np.array([0.6, 0.8])
for ax, variance in zip(axes, (0.01, 1, 100)):
    arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(50, 2, variance=variance, rng=1))
    cells = arr.cells(ar.Ball())
    is_home = (cells.signs == arr.signs(x)).all(axis=1)
    ar.plot.cells(cells, color=np.where(is_home, "#fdd0a2", "#deebf7"), highlight=is_home, ax=ax)
    ax.plot(*x, "k*", ms=13, mec="white", zorder=6, clip_on=False)
    ax.set_title(f"σ² = {variance}")
    ax.set_axis_off()

plt.show()

# %%
# The star is the person, and their cell is outlined. Wide pairs waste their bisectors outside the
# disc. Narrow pairs put every bisector near the origin: they tell the direction of the ideal point,
# but not how far out it is. The Chebyshev centre seems not to mind only because it sits at the wide
# end of the wedge, where this person happens to be. Try ``x *= 0.5`` in the trials.
