"""
Beyond the plane, cells are still convex, and far more numerous
===============================================================

With three features, a comparison is a plane and a cell is a convex solid. With ten, nothing can be
drawn whole, but nothing else changes: an answer is still a half-space, and the same calls work.

There are two ways to look. In three dimensions, pull the cells apart. In any number, cut through
them with a plane: each hyperplane leaves a line on it, and each cell that it meets leaves a
polygon.
"""

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
ball = ar.Ball()
solid = ar.Arrangement.from_pairs(*ar.gaussian_pairs(4, 3, variance=0.1, rng=17)).cells(ball)

arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(20, 10, rng=0))
ideal = np.array([0.3, -0.2] + [0.1] * 8)
home = arr.cell_at(ideal, ball)


def disagreements(cell):
    return np.sum(cell.signs != home.signs)


figure = plt.figure(figsize=(10, 5.2))
left, right = figure.add_subplot(1, 2, 1, projection="3d"), figure.add_subplot(1, 2, 2)
tints = np.resize(["#f6c667", "#8ecbf0", "#fdf3dc", "#e3a9cb", "#ef9a62"], len(solid))
ar.plot.cells(solid, color=tints, explode=0.6, ax=left)
left.set_box_aspect(left.get_box_aspect(), zoom=1.45)
left.set_title(f"3 dimensions: 4 planes, {len(solid)} cells")
left.set_axis_off()

scale = "answers unlike the star's"
features = [0, 1]
plane = {"through": ideal, "directions": np.eye(10)[features]}
ar.plot.section(arr, ball, **plane, color=disagreements, colorbar=scale, ax=right)
right.plot(*ideal[features], "*", color="#d55e00", markersize=16, markeredgecolor="white")
right.set(xlabel=f"feature {features[0]}", ylabel=f"feature {features[1]}")
right.set_title("10 dimensions: a slice, 20 hyperplanes")

# %%
# The slice holds the other eight features at the star's values. It is exact, but it is a keyhole:
# 20 lines can show at most 211 cells, of the hundreds of thousands that are there.

print(f"in all of space: {arr.count_cells():,} cells; in a slice, at most {ar.theory.buck(20, 2)}")

# %%
# One cell needs none of the others
# ---------------------------------
# Listing cells soon becomes hopeless, since m hyperplanes in n dimensions make about mⁿ/n! of them
# once m is large. But one person's cell is found from their answers alone. Here is one cell of 200
# planes, and then one of 300 hyperplanes in 50 dimensions, whose inscribed ball can still be found.

planes = ar.Arrangement.from_pairs(*ar.gaussian_pairs(200, 3, rng=0))
cell = planes.cell_at([0.1, 0, 0], ball)
ax = ar.plot.cell(cell, centers=["chebyshev", "centroid"])
ax.figure.set_size_inches(9, 6)
ax.set_title(f"One of {planes.count_cells():,} cells in space, with {len(cell.facets)} facets")

vast = ar.Arrangement.from_pairs(*ar.gaussian_pairs(300, 50, rng=0))
print(f"50 dimensions: one of fewer than 10^{len(str(ar.theory.buck(300, 50)))} cells", end=" ")
print(f"holds a ball of radius about {vast.cell_at(np.zeros(50), ball).inradius:.3f}")

plt.show()

# %%
# Run this as a script and drag the solids to turn them. Then try another slice, with
# ``features = [2, 7]``: the same cell shows quite another outline.
