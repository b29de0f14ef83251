"""CPU seconds to draw about 100,000 cells to a PNG, beside bare Matplotlib on the same polygons.

    python benchmarks/plotting.py

Our time runs from freshly listed cells to the file, so it includes finding their diameters and
their corners. Matplotlib is handed the corners and the values, and draws one PolyCollection with a
colour bar. Exits with 1 if a ratio is above 3. Solids have no peer, and are timed alone.
"""

import io
import sys
from functools import partial

from timing import Table, gaussian, timed

# isort: split
import shapely
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

import arrangements as ar

TARGET_RATIO, REPEATS = 3, 3


def save(figure):
    figure.savefig(io.BytesIO(), format="png", dpi=100)


def new_axes(projection=None):
    return Figure(figsize=(8, 7), layout="constrained").add_subplot(projection=projection)


def ours(arr, window, projection=None, **options):
    cells = arr.cells(window)
    return timed(lambda: save(ar.plot.cells(cells, ax=new_axes(projection), **options).figure))[1]


def bare(corners, values):
    ax = new_axes()
    tiles = PolyCollection(corners, array=values, edgecolors="k", linewidths=0.05)
    ax.add_collection(tiles)
    ax.autoscale()
    ax.set_aspect("equal")
    ax.figure.colorbar(tiles)
    save(ax.figure)


def main():
    table = Table("window", "lines", "cells", "ours", "bare Matplotlib", "ratio")
    for name, window, m in ("disc", ar.Ball(), 705), ("square", ar.Box(-1, 1), 665):
        arr = gaussian(2, m)
        cells = arr.cells(window)
        corners = [shapely.get_coordinates(polygon) for polygon in cells.polygons(1e-4)]
        peer = partial(bare, corners, cells.diameters)
        turns = [(ours(arr, window), timed(peer)[1]) for _ in range(REPEATS)]
        mine, theirs = map(min, zip(*turns))
        figures = f"{mine:.2f}", f"{theirs:.2f}", f"{mine / theirs:.2f}"
        table.row(name, m, f"{len(cells):,}", *figures, met=mine <= TARGET_RATIO * theirs)
    solids = Table("solids in a ball", "planes", "cells", "ours")
    for name, m, explode in ("exploded", 12, 0.5), ("exploded", 25, 0.5), ("whole", 50, 0):
        arr = gaussian(3, m)
        seconds = min(ours(arr, ar.Ball(), "3d", explode=explode) for _ in range(REPEATS))
        solids.row(name, m, f"{arr.count_cells(ar.Ball()):,}", f"{seconds:.2f}")
    return 0 if table.passed else 1


if __name__ == "__main__":
    sys.exit(main())
