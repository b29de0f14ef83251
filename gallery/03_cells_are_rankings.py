"""
A cell is a ranking, but not every ranking has a cell
=====================================================

Draw the bisector of *every* pair of items. Inside one cell no comparison changes its answer, so
everyone there puts all the items in the same order. Any two cells disagree on some pair, so each
cell has a ranking of its own.

Four items can be ordered in 24 ways, but their six bisectors make only 18 cells in the plane. The
other six orders are held by nobody, wherever their ideal point is. This is what gives the model
its force: it forbids things, and so a few answers can predict the rest.
"""

import itertools
import math

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
names = np.array(["A", "B", "C", "D"])
items = [[0.5, 0.2], [-1.3, -2.1], [0.2, 2.7], [3.2, -1.6]]
arr = ar.Arrangement.from_items(items, names=names)
cells = arr.cells(ar.Box([-6, -4], [6, 4]))
assert len(cells) == arr.count_cells() == 18  # the window hides none

orders = ["".join(names[cell.ranking]) for cell in cells]
missing = sorted({"".join(order) for order in itertools.permutations(names)} - set(orders))
print("held by nobody:", *missing)

tints = np.array(["#fbe3b0", "#bfe0f3", "#bfe8d9", "#efd0e2"])
favourites = [cell.ranking[0] for cell in cells]
figure, (ax, side) = plt.subplots(1, 2, figsize=(10, 5.5), width_ratios=[6, 1])
ar.plot.cells(cells, color=tints[favourites], labels=orders, ax=ax)
ax.set_title("18 cells, each with its ranking, best first")
side.set_title("6 have no cell")
side.text(0.5, 0.5, "\n".join(missing), ha="center", va="center", size=15, linespacing=2.2)
ax.set_axis_off()
side.set_axis_off()

# %%
# Cross one wall, and two neighbours in the ranking swap. Cells of one tint share a favourite, and
# together they make up its Voronoi region. Now look at the six that are missing: they are just the
# orders that put A last. A lies inside the triangle of the others, so wherever you stand, one of
# them is farther off.

assert all(order.endswith("A") for order in missing)

# %%
# With more items, nearly every order is impossible
# -------------------------------------------------
# The orders of k items number k!, but their cells in n dimensions grow only like k²ⁿ. Good and
# Tideman (1977) found the exact count for items in general position, ``ar.theory.rankings``.

rng = np.random.default_rng(0)
sizes = range(2, 13)
counted = {
    place: [ar.Arrangement.from_items(rng.normal(size=(k, dim))).count_cells() for k in sizes]
    for dim, place in [(3, "in space"), (2, "in the plane"), (1, "on a line")]
}
assert counted["in the plane"] == [ar.theory.rankings(k, 2) for k in sizes]
print(f"12 items: {counted['in the plane'][-1]:,} of {math.factorial(12):,} orders occur")

figure, ax = plt.subplots(figsize=(9, 5))
ar.plot.curves(sizes, counted, reference={"all orders": list(map(math.factorial, sizes))}, ax=ax)
ax.set(yscale="log", xlabel="items", ylabel="rankings", title="Geometry allows few of the orders")

plt.show()

# %%
# Try moving A outside the triangle, to ``[4, 3]``, with ``arr.cells()`` for the whole plane. There
# are 18 cells again, but now each item comes last for somebody, so the ``assert`` about A fails.
