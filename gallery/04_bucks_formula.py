"""
Buck's formula counts the cells, and items fall short of it
===========================================================

Add lines to the plane one at a time. The m-th crosses the m − 1 before it, which cut it into m
pieces, and each piece splits one cell in two. So m lines make 1 + (1 + 2 + … + m) cells. The same
argument in n dimensions gives the formula of Buck (1943):

    C(m, 0) + C(m, 1) + … + C(m, n).

It holds in *general position*, where every crossing that could happen does, each at its own point.
Otherwise there are fewer cells. In the plane, the bisectors of three or more items are never in
general position. The three of any triangle meet at its circumcentre, and so enclose no cell.
"""

import math

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
items = ar.Arrangement.from_items([[0.5, 0.2], [-1.3, -2.1], [0.2, 2.7], [3.2, -1.6]])
nudged = ar.Arrangement(items.normals, items.offsets + np.array([-0.6, 0, 0.4, 0, 0, 0.6]))
square = ar.Arrangement.from_items([[-2, -2], [2, -2], [2, 2], [-2, 2]])
assert nudged.is_generic
assert nudged.count_cells() == ar.theory.buck(6, 2) == 22

window = ar.Box(-6, 6)
rankings = {cell.signs.tobytes() for cell in items.cells()}
figure, panels = plt.subplots(1, 3, figsize=(10, 4.5))
figure.suptitle("Six lines make 22 cells at most, and the bisectors of four items 18")
cases = {"general position": nudged, "four items": items, "four items in a square": square}
for ax, (title, arr) in zip(panels, cases.items()):
    cells = arr.cells(window)
    assert len(cells) == arr.count_cells()  # the window hides none
    extra = [arr is nudged and signs.tobytes() not in rankings for signs in cells.signs]
    ar.plot.cells(cells, color=np.where(extra, "#d55e00", "#dcedf7"), labels=False, ax=ax)
    ax.set_title(f"{title}\n{len(cells)} cells")
    ax.set_axis_off()

for triangle in [0, 1], [0, 2], [1, 2], [3, 4]:  # two of the three bisectors of each
    center = np.linalg.solve(items.normals[triangle], items.offsets[triangle])
    panels[1].plot(*center, "o", color="#d55e00", markersize=13, fillstyle="none", mew=2)

# %%
# The left panel is the middle one with three lines nudged aside. The four ringed points, where
# three lines met, have opened into four triangles: one for each three of the items. Each stands for
# a cycle of preferences, such as A over B over C over A, which no ideal point can produce.
# Symmetry costs more still. In the square, two bisectors are drawn twice and all meet in one point.
#
# The shortfall is one cell for each triangle
# -------------------------------------------
# So in the plane, k items in general position make C(k, 3) fewer cells than Buck's formula allows
# their C(k, 2) bisectors. Items on a lattice, as in a designed experiment, make far fewer.

rng = np.random.default_rng(0)
sizes = [4, 6, 9, 12, 16, 20, 25, 30, 36]
shares = {"random items": [], "items on a square lattice": []}
for k in sizes:
    most = ar.theory.buck(math.comb(k, 2), 2)
    scattered = ar.Arrangement.from_items(rng.normal(size=(k, 2))).count_cells()
    lattice = ar.Arrangement.from_items([divmod(i, math.isqrt(k)) for i in range(k)]).count_cells()
    assert scattered == most - math.comb(k, 3)
    shares["random items"].append(100 * scattered / most)
    shares["items on a square lattice"].append(100 * lattice / most)
print(f"{k} items: Buck allows {most:,}, random items make {scattered:,}, a lattice {lattice:,}")

figure, ax = plt.subplots(figsize=(9, 5))
ar.plot.curves(sizes, shares, reference={"Buck's formula": 100}, ax=ax)
ax.set(ylim=(0, 105), xlabel="items", ylabel="cells, in percent of Buck's formula")
ax.set_title("Random items come close to the bound, and a lattice does not")

plt.show()

# %%
# Real tables are full of round numbers, so they have some of the lattice's coincidences. To count
# their cells one must decide exactly which lines meet. The next example shows that floats cannot.
