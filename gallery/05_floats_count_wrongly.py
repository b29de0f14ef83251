"""
Floats count cells wrongly
==========================

The lines x = 0.1, y = 0.2 and x + y = 0.3 meet in a point, and make six cells. But a computer's
0.1 is not a tenth. It is the nearest binary fraction, and as binary fractions, 0.1 + 0.2 is not
0.3. The third line misses the crossing, and a seventh cell opens up, too small to see.

A count has no "nearly right": a sliver counts as much as any other cell. Nor does a tolerance cure
it, since true cells can be as small as any tolerance. So this library computes exactly with the
numbers that it is given, and lets you give the ones that you mean, as text or as ``Fraction``.
"""

import warnings
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import shapely

import arrangements as ar

plt.style.use(ar.plot.STYLE)
warnings.simplefilter("ignore", ar.NearDegenerateWarning)  # it warns of just what we show here


def lattice(k, number):
    """The lines on which x, y or x + y is a multiple of 1/k, across the unit square."""
    normals = [[1, 0]] * (k - 1) + [[0, 1]] * (k - 1) + [[1, 1]] * (2 * k - 1)
    steps = [*range(1, k), *range(1, k), *range(1, 2 * k)]
    return ar.Arrangement(normals, [number(Fraction(step, k)) for step in steps])


square = ar.Box(0, 1)
meant, rounded = lattice(10, Fraction).cells(square), lattice(10, float).cells(square)
slivers = rounded.diameters < 1e-12
assert len(meant) == 200 == len(rounded) - slivers.sum()
print(f"exact tenths: {len(meant)} cells; floats: {len(rounded)}")

# Magnify the crossing at (0.1, 0.2) by 10^17, in exact arithmetic.
gaps = [(Fraction(level) - Fraction(str(level))) * 10**17 for level in (0.1, 0.2, 0.3)]
close_up = ar.Arrangement([[1, 0], [0, 1], [1, 1]], gaps).cells(ar.Box(-4, 3))

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 5.5))
ar.plot.cells(rounded, color="#dcedf7", ax=left)
left.plot(*rounded.centroids[slivers].T, "o", color="#d55e00", markersize=7, mec="white")
left.plot(0.1, 0.2, "o", color="0.1", markersize=19, markerfacecolor="none", markeredgewidth=2)
figure.suptitle("With floats for tenths, crossings open into cells")
left.set(
    xlabel="x", ylabel="y", title=f"{len(meant)} triangles, and {slivers.sum()} slivers (dots)"
)
ar.plot.cells(close_up, color=np.where(close_up.touches_window, "#dcedf7", "#d55e00"), ax=right)
right.set(xlabel="(x − 0.1) × 10¹⁷", ylabel="(y − 0.2) × 10¹⁷", title="The ringed dot, magnified")

# %%
# Each dot is a crossing that rounding has opened into a triangle. The count for the floats is not a
# mistake: it is the true count for lines that nobody meant. The library notices such near misses,
# and says so with a ``NearDegenerateWarning``.
#
# Computing in floats gives a third answer
# ----------------------------------------
# A program that also *computes* in floats rounds each crossing again. Shapely, which is built for
# maps and not for this, then as a rule finds a count that belongs to neither set of lines.


def shapely_count(arr):
    rows = np.array(arr.exact_rows, dtype=float)
    ends = [[(c, -1), (c, 2)] if b == 0 else [(-1, c + a), (2, c - 2 * a)] for a, b, c in rows]
    box = shapely.box(0, 0, 1, 1)
    edges = shapely.union_all([*shapely.intersection(shapely.linestrings(ends), box), box.boundary])
    return len(shapely.polygonize([edges]).geoms)


sizes = np.arange(2, 21)
assert all(lattice(k, Fraction).count_cells(square) == 2 * k**2 for k in sizes.tolist())
floats = [lattice(k, float) for k in sizes.tolist()]
excess = {
    "floats, counted exactly": [arr.count_cells(square) for arr in floats] - 2 * sizes**2,
    "floats, counted in floats by Shapely": [shapely_count(arr) for arr in floats] - 2 * sizes**2,
}
print({label: int(extra[sizes == 10][0]) for label, extra in excess.items()}, "too many at k = 10")

figure, ax = plt.subplots(figsize=(9, 5))
ar.plot.curves(sizes, excess, reference={"fractions, counted exactly": 0}, ax=ax)
ax.set(xlabel="k, for lines 1/k apart", ylabel="cells too many", xticks=sizes[::2])
ax.set_title("Floats are right when k is a power of two")

plt.show()

# %%
# At k = 2, 4, 8 and 16 every level is a binary fraction, so nothing is rounded. Tests on such tidy
# numbers pass, which is how the fault survives. Numbers in a text file are read as the decimals
# that are written there, with no rounding.
