"""
"Better or worse?" is enough to find the bottom of a valley
===========================================================

An optician never measures how well you see. They ask which of two lenses is better. In the same way
``ar.minimize`` finds the minimum of a convex function from comparisons alone, and never sees a
value.

The method of Nowak's (2013) slides picks a coordinate, finds the best point along it by bisection,
and repeats. The default is an evolution strategy: try one random step, keep it if it is better, and
stretch future steps along the ones that won. The difference shows in a narrow valley that runs
askew to the axes. Its *condition number* is the ratio of its steepest curvature to its gentlest.
"""

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
METHODS = {"evolution, the default": "evolution", "one coordinate at a time": "coordinate"}
rng = np.random.default_rng(0)


def valley(axes, condition):
    """A quadratic with its minimum at the origin, and its principal directions in the columns."""
    curvatures = np.geomspace(1, condition, len(axes))
    return lambda x: (x @ axes) ** 2 @ curvatures


def descend(f, start, flips=0.0, **options):
    def compare(x, y):
        return (f(x) < f(y)) != (rng.random() < flips)

    return ar.minimize(compare, start, rng=rng, **options)


def distances(found, counts):
    """How far the best point was from the minimum after each count of comparisons."""
    return np.linalg.norm(found.path[np.searchsorted(found.path_nfev, counts, "right") - 1], axis=1)


figure, (left, right) = plt.subplots(1, 2, figsize=(10, 5.5), width_ratios=[1, 1.1])
f = valley(np.array([[1, -1], [1, 1]]) / np.sqrt(2), 30)
grid = np.stack(np.meshgrid(*2 * [np.linspace(-2.4, 0.8, 200)]), axis=-1)
left.contour(
    *grid.T, np.sqrt(f(grid)).T, levels=np.arange(0.6, 13, 0.9), colors="0.8", linewidths=1
)
for method, marker in zip(METHODS.values(), "os"):
    path = descend(f, [-2.2, -1.6], method=method, step=0.3, max_queries=300).path
    left.plot(*path.T, marker=marker, ms=4, lw=1.5)
left.plot(0, 0, "k*", ms=16, mec="white")
left.set(title="300 comparisons, condition 30", aspect="equal", xlabel="$x_1$", ylabel="$x_2$")

f, start = valley(np.linalg.qr(rng.normal(size=(5, 5)))[0], 10_000), np.ones(5)
counts, series = np.arange(0, 3001, 25), {}
for label, method in METHODS.items():
    found = descend(f, start, method=method, max_queries=counts[-1])
    series[label] = np.where(counts <= found.nfev, distances(found, counts), np.nan)
    print(f"{label}: {np.linalg.norm(found.x):.1g} away after {found.nfev:,} comparisons")
ar.plot.curves(counts, series, ax=right)
right.set(yscale="log", xlabel="comparisons", ylabel="distance from the minimum")
right.set_title("Five dimensions, condition 10,000")
right.get_legend().remove()
figure.legend(*right.get_legend_handles_labels(), loc="outside lower center", ncols=2)

# %%
# Moving along the axes, each exact line search gains only a short stair, and the narrower the
# valley the shorter the stair. The slides' rate hides that cost in its constant. The evolution
# strategy spends a while learning the valley's shape, and then gains digits at a steady pace.
#
# A judge who is wrong one time in five
# -------------------------------------
# Told to expect that, the search repeats each question until one side has a clear lead. Told
# nothing, it goes astray, but notices that the answers do not add up and says so.

for noise in ar.noise.RandomFlips(0.2), None:
    found = descend(f, start, flips=0.2, noise=noise)
    print(f"noise={noise}: {np.linalg.norm(found.x):.1g} away after {found.nfev:,} comparisons")
    print("   ", found.message)
    assert found.success == (noise is not None)

plt.show()

# %%
# For a human judge, ``ar.Minimizer`` hands out one question at a time: see
# :doc:`minimising from comparisons </minimizing>`.
