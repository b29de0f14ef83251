"""What the tree of splits tells: each cell's half-spaces and neighbours, and a point's cell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from arrangements._arrays import Ints, Signs
from arrangements._exact.rows import dot, homogeneous
from arrangements._exact.signs import Points
from arrangements._geometry.core import cell_queries
from arrangements._geometry.core.halfspaces import System, Trails
from arrangements._geometry.core.row_map import Layout
from arrangements._geometry.core.windows import inside
from arrangements._kernels.enumeration import bsp_tree, traversal
from arrangements.errors import InputError

if TYPE_CHECKING:
    from arrangements._kernels.enumeration.bsp_tree import Tree

_POINTS = 1 << 19  # located between returns to Python


def trails(system: System, tree: Tree, cells: Ints) -> Trails:
    ends = np.empty(len(cells) + 1, dtype=np.int64)
    bsp_tree.trails(tree, cells, system.fixed, ends, ends[:0])
    sides = np.empty(ends[-1], dtype=np.int64)
    bsp_tree.trails(tree, cells, system.fixed, ends, sides)
    return Trails(ends, sides)


def in_batches(system: System, tree: Tree) -> Iterator[tuple[slice, Trails]]:
    """All the cells, in batches that take a fraction of a second to measure."""
    size = 1 << max(16 - 2 * system.dim, 0)
    for first in range(0, len(tree.leaves), size):
        end = min(first + size, len(tree.leaves))
        yield slice(first, end), trails(system, tree, np.arange(first, end, dtype=np.int64))


def facets(system: System, tree: Tree) -> tuple[Ints, Ints]:
    """Every cell and half-space that bounds it, sorted by both."""
    owners, sides = [], []
    for cells, batch in in_batches(system, tree):
        mask = cell_queries.facet_mask(system, batch)
        owners.append(np.repeat(np.arange(cells.start, cells.stop), np.diff(batch.ends))[mask])
        sides.append(batch.sides[mask])
    owner, side = np.concatenate(owners), np.concatenate(sides)
    order = np.lexsort((side, owner))
    return owner[order], side[order]


def adjacent(layout: Layout, tree: Tree, row_signs: Signs) -> tuple[Ints, Ints, Ints]:
    """Each pair of cells that share a facet, once, and its row."""
    owners, sides = facets(layout.system, tree)
    cells, walls = owners[sides & 1 == 0], sides[sides & 1 == 0] >> 1
    neighbors = np.empty_like(cells)
    signs = np.ascontiguousarray(row_signs[:, layout.first])  # first rows face as their hyperplanes
    bsp_tree.across(tree, signs, cells, walls, neighbors)
    return cells, neighbors, layout.first[walls]


def locate(layout: Layout, tree: Tree, points: Points, strict: bool) -> Ints:
    """The cell of each point, or -1.

    A point strictly inside each half-space of a cell's trail is in that cell, so no other row
    needs a test.
    """
    system, unit = layout.system, layout.system.unit_hyperplanes
    held = inside(system.window, points)
    nodes = np.zeros(len(held), dtype=np.int64)
    for first in range(0, len(nodes), _POINTS):
        batch = slice(first, first + _POINTS)
        bsp_tree.descend(tree, unit, points.rounded[batch], nodes[batch])
    for index in np.flatnonzero(held & (tree.rows[nodes] != traversal.CELL)).tolist():
        nodes[index] = _descend_exactly(system, tree, points, index, nodes[index])
    found = np.where(held & (tree.rows[nodes] == traversal.CELL), tree.links[nodes], -1)
    if strict and (found < 0).any():
        index = int(np.argmin(found))
        row = layout.first[tree.rows[nodes[index]]] if held[index] else None
        trouble = "is not inside the window" if row is None else f"lies on row {row}"
        raise InputError(f"point {index} {trouble}, so it is in no cell; strict=False gives -1")
    return found.astype(np.int64)


def _descend_exactly(system: System, tree: Tree, points: Points, index: int, node: int) -> int:
    point = homogeneous(points.exact(index))
    while tree.rows[node] != traversal.CELL:
        value = dot(system.rows[tree.rows[node]], point)
        if value == 0:
            break
        node = node + 1 if value > 0 else tree.links[node]
    return node
