"""Voronoi cells and their volumes, beside GEOS in the plane and Qhull in space.

    python benchmarks/top_regions.py

Exits with 1 if a target is missed or an answer differs from the peer's.
"""

import itertools
import sys

from timing import Table, timed

# isort: split
import numpy as np
import shapely
from scipy.spatial import ConvexHull, Delaunay, Voronoi

import arrangements as ar

BOX = ar.Box(0, 1)


def uniform(count, dim):
    return np.random.default_rng(0).random((count, dim))


def ours(items, k=1, window=BOX, polygons=False):
    regions = ar.top_regions(items, k, window, workers=1)
    if polygons:
        regions.polygons()
    return regions.volumes


def geos(items):
    """The areas in no fixed order, by the quickest way to clip."""
    diagram = shapely.voronoi_polygons(
        shapely.multipoints(items), extend_to=shapely.box(0, 0, 1, 1)
    )
    return shapely.area(shapely.clip_by_rect(shapely.get_parts(diagram), 0, 0, 1, 1))


def qhull(items):
    diagram = Voronoi(items)
    corners = [diagram.regions[region] for region in diagram.point_region]
    return [np.inf if -1 in x else ConvexHull(diagram.vertices[x]).volume for x in corners]


def side_by_side(repeats, *works):
    """In turns, so that all meet the same load."""
    rounds = [[timed(work) for work in works] for _ in range(repeats)]
    return [min(results, key=lambda result: result[1]) for results in zip(*rounds)]


def in_the_plane():
    table = Table("items", "ours gives", "ours, s", "GEOS, s", "ratio", "target")
    seconds = {}
    grid = (np.array(list(itertools.product(range(100), repeat=2))) + 0.5) / 100
    for name, items, repeats, target in [
        ("10,000", uniform(10_000, 2), 7, 3),
        ("100,000", uniform(100_000, 2), 2, None),
        ("a grid of 10,000", grid, 2, None),
    ]:
        (peer, theirs), *results = side_by_side(
            repeats,
            lambda items=items: geos(items),
            lambda items=items: ours(items),
            lambda items=items: ours(items, polygons=True),
        )
        seconds[name] = results[0][1]
        for gives, (areas, mine) in zip(["cells, areas", "and Shapely polygons"], results):
            met = np.allclose(np.sort(areas), np.sort(peer), rtol=1e-7, atol=0)
            met &= target is None or mine <= target * theirs
            times = f"{mine:.2f}", f"{theirs:.3f}", f"{mine / theirs:.1f}"
            table.row(name, gives, *times, target or "", met=met)
    growth, scaling = seconds["100,000"] / seconds["10,000"], Table("growth", "ratio", "target")
    scaling.row("100,000 items over 10,000", f"{growth:.1f}", 15, met=growth <= 15)
    return table.passed and scaling.passed


def in_space():
    table = Table("10,000 items in all of 3-space", "ours, s", "Qhull, s", "ratio")
    items = uniform(10_000, 3)
    (regions, mine), (_, theirs) = side_by_side(
        2, lambda: ar.top_regions(items, workers=1), lambda: Voronoi(items)
    )
    # SciPy's Voronoi leaves out some unbounded faces, but its triangulation has them all.
    met = 2 * regions.adjacency_graph().size() == len(Delaunay(items).vertex_neighbor_vertices[1])
    table.row("cells", f"{mine:.2f}", f"{theirs:.2f}", f"{mine / theirs:.1f}", met=met)
    (volumes, mine), (peer, theirs) = side_by_side(
        1, lambda: ours(items, window=None), lambda: qhull(items)
    )
    met = np.allclose(volumes, peer, rtol=1e-5, atol=0)
    table.row("cells, volumes", f"{mine:.2f}", f"{theirs:.2f}", f"{mine / theirs:.1f}", met=met)
    return table.passed


def without_a_peer():
    table = Table("items in a box", "k", "regions", "µs a region, with its volume")
    hexagonal = [[f"{2 * x + y % 2}/30", f"{y}*sqrt(3)/30"] for x in range(15) for y in range(17)]
    for name, items, k in [
        ("10,000 in the plane", uniform(10_000, 2), 3),
        ("1,000 in the plane", uniform(1000, 2), 20),
        ("300 in 4 dimensions", uniform(300, 4), 1),
        ("255 on a hexagonal lattice, with √3", hexagonal, 1),
    ]:
        volumes, seconds = timed(lambda items=items, k=k: ours(items, k))
        each = f"{seconds / len(volumes) * 1e6:,.0f}"
        table.row(name, k, f"{len(volumes):,}", each, met=abs(volumes.sum() - 1) < 1e-9)
    return table.passed


def main():
    ours(uniform(300, 2), 2, polygons=True), ours(uniform(30, 3)), ours([["sqrt(2)"], [0]])
    return int(not all([in_the_plane(), in_space(), without_a_peer()]))


if __name__ == "__main__":
    sys.exit(main())
