"""
Famous arrangements count famous things
=======================================

Give three options the scores x₁, x₂ and x₃. The planes xᵢ = xⱼ cut space into six cells, one for
each order of the scores: this is the *braid* arrangement. Move or repeat its planes, and the cells
count other things. With xᵢ − xⱼ = ±1 they are the *semiorders* of Luce (1956), the preferences of
someone who cannot feel a difference below 1.

Adding the same amount to every score changes no difference, so the slice x₁ + x₂ + x₃ = 0 shows
every cell. In it the planes are lines, in three directions.
"""

import math
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
families = {
    "braid": (ar.families.braid, "0", "orders"),
    "Linial": (ar.families.linial, "1", "alternating trees"),
    "Shi": (ar.families.shi, "0, 1", "parking functions"),
    "semiorder": (ar.families.semiorder, "−1, 1", "semiorders"),
}
level = [[1, -1, 0], [1, 1, -2]]  # two directions in which the scores' sum stays 0


def tint(arr, cell):
    """Every cell is endless along (1, 1, 1). One with no other way out is bounded in the slice."""
    return "#dcedf7" if len(arr.cell(cell.signs).rays) else "#e69f00"


figure, panels = plt.subplots(1, 4, figsize=(10, 4.3))
figure.suptitle("Planes xᵢ − xⱼ = c for i < j, and what their cells count")
for ax, (name, (family, offsets, things)) in zip(panels, families.items()):
    arr = family(3)
    ar.plot.section(arr, ar.Ball(2.1), directions=level, color=partial(tint, arr), ax=ax)
    ax.set(xticks=[], yticks=[], title=f"{name}\nc = {offsets}")
    ax.set_xlabel(f"{arr.count_cells()} {things}")
    ax.spines[:].set_visible(False)
figure.supxlabel(
    "the slice x₁ + x₂ + x₃ = 0, with its bounded cells in orange", size=12, color="0.3"
)

# %%
# A *parking function* gives each of n cars a favourite space in a one-way street of n, so that all
# can park by taking the first free space from there on. An *alternating tree* joins the numbers 0
# to n so that each is above all of its neighbours or below them all. Here n is 3.
#
# One polynomial knows both counts
# --------------------------------
# Each arrangement has a *characteristic polynomial* χ. Zaslavsky (1975) proved that its cells
# number ±χ(−1), and those that are bounded in the slice, orange above, ±χ(1). So cells can be
# counted without finding any, which reaches far past what can be drawn.

for name, (family, _, _) in families.items():
    chi = family(3).characteristic_polynomial()
    assert abs(chi(-1)) == len(family(3).cells())
    assert abs(chi(1)) == family(3).essentialize().cells().bounded.sum()
    counts = [family(n).count_cells() for n in range(2, 7)]
    print(f"{name:10} χ = {chi.as_expr().factor()!s:22} cells for 2 to 6 scores: {counts}")

assert ar.families.braid(6).count_cells() == math.factorial(6)
assert ar.families.shi(6).count_cells() == 7**5

# %%
# Mirrors make cells that are all alike
# -------------------------------------
# The nine mirrors of a cube cut the ball into 48 cells, one for each of the cube's symmetries.
# Crossing a mirror turns a left hand into a right, so two colours are enough.

cells = ar.families.coxeter_b(3).cells(ar.Ball())
assert np.allclose(cells.volumes, 4 / 3 * np.pi / 48)

figure, panels = plt.subplots(1, 2, figsize=(10, 5.2), subplot_kw={"projection": "3d"})
figure.suptitle(f"The mirrors of a cube make {len(cells)} equal cells")
for ax, window, explode in zip(panels, (ar.Box(-1, 1), ar.Ball()), (0, 0.45)):
    pieces = cells.arrangement.cells(window)
    hands = np.where(pieces.signs.prod(axis=1) > 0, "#56b4e9", "#fdf3dc")
    ar.plot.cells(pieces, color=hands, explode=explode, ax=ax)
    ax.set_box_aspect((1, 1, 1), zoom=1 + explode)
    ax.view_init(16, -66)
    ax.set_axis_off()

plt.show()

# %%
# Try ``ar.families.catalan``, with c = −1, 0, 1. Divide its count for n = 2, 3, 4, 5 scores by
# n!, and the Catalan numbers 2, 5, 14, 42 appear.
