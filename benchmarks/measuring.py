"""The inradius, diameter and volume of every cell, beside `linprog` and Qhull on each.

    python benchmarks/measuring.py

Times are CPU seconds on one thread, once the cells are listed. The peers are given the signs of
every 20th cell, and must agree. Exits with 1 if (3, 60) is less than 20 times as fast.
"""

import sys

from timing import Table, gaussian, timed  # isort: skip

import numpy as np
from scipy.optimize import linprog
from scipy.spatial import ConvexHull, HalfspaceIntersection, distance

import arrangements as ar

WINDOW, NAMES = ar.Box(-1, 1), ("inradii", "diameters", "volumes")


def by_peers(arr, signs):
    axes = np.eye(arr.dim)
    normals = np.vstack([-arr.normals * signs[:, None], axes, -axes])
    offsets = np.r_[-arr.offsets * signs, np.ones(2 * arr.dim)]
    cost = np.r_[np.zeros(arr.dim), -1]
    ball = linprog(cost, np.c_[normals, np.ones(len(normals))], offsets, bounds=(None, None)).x
    vertices = HalfspaceIntersection(np.c_[normals, -offsets], ball[:-1]).intersections
    return ball[-1], distance.pdist(vertices).max(), ConvexHull(vertices).volume


def main():
    gaussian(2, 5).cells(WINDOW).compute(*NAMES)  # compile
    table = Table("(n, m)", "cells in the box", "ours, µs a cell", "peers", "ratio", "target")
    for dim, m, target in [(2, 300, 0), (3, 60, 20), (4, 24, 0)]:
        arr = gaussian(dim, m)
        cells = arr.cells(WINDOW)
        _, ours = timed(lambda cells=cells: cells.compute(*NAMES))
        sample = cells.signs[::20]
        expected, theirs = timed(lambda a=arr, s=sample: [by_peers(a, signs) for signs in s])
        found = np.column_stack([getattr(cells, name)[::20] for name in NAMES])
        ours, theirs = 1e6 * ours / len(cells), 1e6 * theirs / len(sample)
        table.row(
            *(f"({dim}, {m})", f"{len(cells):,}", f"{ours:.0f}", f"{theirs:,.0f}"),
            *(f"{theirs / ours:.0f}", target or ""),
            met=theirs >= target * ours and np.allclose(found, expected, rtol=1e-6, atol=0),
        )
    return 0 if table.passed else 1


if __name__ == "__main__":
    sys.exit(main())
