"""Flats ordered by inclusion, and cells by their distance from one of them."""

from typing import TYPE_CHECKING

import numpy as np

from arrangements._arrays import Ints, Signs
from arrangements._combinatorics.flats import count_flats, flats
from arrangements._exact.rows import Hyperplanes
from arrangements._progress import Progress, reporting

if TYPE_CHECKING:
    import networkx

MAX_REGIONS = 1_000_000  # in a poset of regions


def intersection_poset(planes: Hyperplanes, progress: Progress) -> "networkx.DiGraph":
    """The covers among flats, from larger to smaller, each flat named by the rows that hold it."""
    import networkx

    counts = count_flats(planes, planes.dim)
    rank, parents = len(counts) - 1, max(1, sum(counts[:-1]))
    rows_of: list[list[int]] = [[] for _ in range(len(planes))]
    for row, plane in enumerate(planes.of_row.tolist()):
        rows_of[plane].append(row)
    names: dict[frozenset[int], frozenset[int]] = {}  # so that all edges share one copy of a set

    def name(holders: frozenset[int]) -> frozenset[int]:
        rows = frozenset(row for plane in holders for row in rows_of[plane])
        return names.setdefault(rows, rows)

    poset = networkx.DiGraph()
    poset.add_node(frozenset(), dim=planes.dim, mobius=1)
    with reporting(progress, "Listing flats") as report:
        for done, flat in enumerate(flats(planes, rank - 1)):
            larger = name(flat.holders)
            for makers in flat.makers:
                smaller = name(flat.holders.union(makers))
                poset.add_node(smaller, dim=planes.dim - rank + flat.dim - 1)
                poset.add_edge(larger, smaller)
            report(done / parents)
        _add_mobius(poset)
    return poset


def _add_mobius(poset: "networkx.DiGraph") -> None:
    """Weisner's theorem: μ(X) = -Σ μ(Y), over the Y that X covers and a fixed row of X misses."""
    mobius = {frozenset[int](): 1}
    for flat in sorted(poset, key=len)[1:]:
        fixed = min(flat)
        mobius[flat] = -sum(mobius[larger] for larger in poset.pred[flat] if fixed not in larger)
        poset.nodes[flat]["mobius"] = mobius[flat]


def distances(planes: Hyperplanes, cells: Signs, base: Signs) -> Ints:
    """How many distinct hyperplanes separate each cell from the base."""
    blocks = np.array_split(cells, 1 + cells.size // 2**24)
    return np.concatenate([(block != base)[:, planes.first].sum(axis=1) for block in blocks])


def poset_of_regions(adjacency: "networkx.Graph", distance: Ints) -> "networkx.DiGraph":
    """The graph of neighbouring cells, with each edge pointing away from the base."""
    import networkx

    poset, steps = networkx.DiGraph(), distance.tolist()
    poset.add_nodes_from((cell, {"distance": far}) for cell, far in enumerate(steps))
    for first, second, wall in adjacency.edges(data="hyperplane"):
        poset.add_edge(*sorted((first, second), key=steps.__getitem__), hyperplane=wall)
    return poset
