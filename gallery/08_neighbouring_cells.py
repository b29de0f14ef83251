"""
Neighbouring cells differ by one answer
=======================================

Join two cells whenever they share a wall. Provided no two comparisons have the same line, stepping
through the wall changes one answer and no other, so in the ranking two adjacent items swap.

This graph has a useful property. The fewest steps between two cells is exactly the number of
comparisons on which they disagree, because a straight walk from one to the other crosses each line
that parts them once, and no other line. For rankings that number is Kendall's distance. So counting
disagreements measures distance on the map, an idea that the bounds on noise will build on.
"""

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
names = np.array(["A", "B", "C", "D"])
arr = ar.Arrangement.from_items([[0.5, 0.2], [-1.3, -2.1], [0.2, 2.7], [3.2, -1.6]], names=names)
cells = arr.cells(ar.Box([-6, -4], [6, 4]))
orders = ["".join(names[cell.ranking]) for cell in cells]
graph = cells.adjacency_graph()

steps = nx.floyd_warshall_numpy(graph)
disagreements = (cells.signs[:, None] != cells.signs).sum(axis=2)
assert np.array_equal(steps, disagreements)

path = nx.shortest_path(graph, orders.index("BACD"), orders.index("DCAB"))
lines = [orders[path[0]]]
for here, there in nx.utils.pairwise(path):
    first, second = names[arr.pairs[graph.edges[here, there]["hyperplane"]]]
    lines.append(f"{orders[there]}   {first}↔{second}")
print(*lines, sep="\n")

figure, (ax, side) = plt.subplots(1, 2, figsize=(10, 5.5), width_ratios=[4.6, 1])
ar.plot.adjacency(cells, highlight=path, labels={i: orders[i] for i in (path[0], path[-1])}, ax=ax)
ax.set_title(f"From a ranking to its reverse in {len(path) - 1} steps")
side.text(0, 0.5, "\n".join(lines), va="center", size=15, family="monospace", linespacing=2.2)
side.set_title("one swap a step", loc="left")
ax.set_axis_off()
side.set_axis_off()

# %%
# A ranking and its reverse disagree on all six pairs, so the orange path crosses each line once.
# Each ring of the graph surrounds a crossing: a ring of four where two lines meet, and of six where
# the three bisectors of a triangle do.
#
# One more dimension, and every order has a cell
# ----------------------------------------------
# Put the four items at the corners of a tetrahedron, and all 24 orders appear. Their graph is the
# skeleton of a solid with six squares and eight hexagons, the *permutohedron*.

corners = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]
bisectors = ar.Arrangement.from_pairs(*np.array(corners)[arr.pairs.T])
solid = bisectors.cells(ar.Ball(2))
skeleton = solid.adjacency_graph()
assert (len(skeleton), skeleton.number_of_edges()) == (24, 36)

figure = plt.figure(figsize=(10, 5.2))
left, right = (figure.add_subplot(1, 2, k, projection="3d") for k in (1, 2))
away = (solid.signs != solid.signs[solid.locate([0.7, -1.5, 0.3])]).sum(axis=1)
ar.plot.cells(solid, color=away, explode=0.4, colorbar="swaps from the palest", ax=left)
ar.plot.adjacency(solid, ax=right)
for ax, title in (left, "24 rankings of four items"), (right, "and their graph"):
    ax.set_box_aspect((1, 1, 1), zoom=1.4)
    ax.view_init(12, -64)
    ax.set_title(title)
    ax.set_axis_off()

plt.show()

# %%
# Try ``nx.is_bipartite(graph)``. It is true of every arrangement: a round trip must cross each line
# an even number of times, so two colours always suffice for the map.
