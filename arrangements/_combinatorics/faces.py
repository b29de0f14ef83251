"""Sign vectors of faces. The faces in a flat are the cells of the arrangement within it."""

from collections.abc import Callable, Sequence

import numpy as np

from arrangements._arrays import Signs
from arrangements._combinatorics.deletion_restriction import tallies
from arrangements._combinatorics.flats import Flat, count_flats, flats
from arrangements._combinatorics.vectors import Vectors
from arrangements._exact.numbers import ratio
from arrangements._exact.rows import Hyperplanes, Row
from arrangements._progress import Progress, reporting
from arrangements.errors import LimitError

MAX_FACES = 10_000_000
MAX_SIGNS = 1_000_000_000  # faces times rows, a byte each

CellLister = Callable[[int, Sequence[Row]], Signs]  # a dimension and rows, to the cells' signs


def count_faces(planes: Hyperplanes, dim: int, rows: int, most: int = MAX_FACES) -> int:
    """How many faces have some dimension, unless their signs for the rows are too many to hold."""
    vectors, codimension = Vectors.coned(planes), planes.dim - dim
    if codimension >= vectors.width:
        return 0
    count_flats(planes, codimension)
    for tally, _ in tallies(vectors, codimension, codimension):
        count = int(tally[codimension].sum())
        if count > most or count * rows > MAX_SIGNS:
            kind = "faces" if codimension else "cells"
            raise LimitError(
                f"this is limited to {most:,} {kind} and {MAX_SIGNS:,} signs in all, but there are "
                f"at least {count:,} {kind}, of {rows:,} signs each; "
                "face_counts() has no such limit"
            )
    return count


def face_signs(planes: Hyperplanes, dim: int, list_cells: CellLister, progress: Progress) -> Signs:
    """The faces of one dimension, in the caller's rows and in lexicographic order."""
    rows = len(planes.of_row)
    signs = np.empty((count_faces(planes, dim, rows), rows), dtype=np.int8)
    with reporting(progress, "Listing faces") as report:
        if not signs.size:
            return signs
        wanted = dim - planes.dim + Vectors.coned(planes).width - 1  # as a Flat measures it
        done = 0
        for flat in flats(planes, planes.dim - dim - (wanted == 0)):
            if flat.dim == max(wanted, 1):
                block = _on_line(flat, wanted) if flat.dim == 1 else _cells(flat, list_cells)
                signs[done : done + len(block)] = block[:, planes.of_row] * planes.facing
                done += len(block)
                report(done / len(signs))
        if done != len(signs):
            raise RuntimeError("the faces listed differ from their count")
        signs += 1  # so that they sort as bytes
        signs.view(f"V{signs.shape[1]}").sort(axis=0)
        signs -= 1
    return signs


def _cells(flat: Flat, list_cells: CellLister) -> Signs:
    return _for_all_planes(flat, list_cells(flat.dim, flat.cuts.rows))


def _on_line(line: Flat, dim: int) -> Signs:
    """The edges of a line, or its own vertices: the order of its cuts gives their signs."""
    cuts = line.cuts.rows
    order = sorted(range(len(cuts)), key=lambda cut: ratio(-cuts[cut][0], cuts[cut][1]))
    places = 2 * np.argsort(order) + 1  # the edges have the even places between
    faces = places[line.own_cuts] if dim == 0 else 2 * np.arange(len(cuts) + 1)
    slopes = np.array([1 if slope > 0 else -1 for _, slope in cuts], dtype=np.int8)
    return _for_all_planes(line, np.sign(faces[:, None] - places).astype(np.int8) * slopes)


def _for_all_planes(flat: Flat, of_cuts: Signs) -> Signs:
    """Signs for a flat's cuts, spread to every hyperplane. The others have one sign all over it."""
    signs = np.empty((len(of_cuts), len(flat.rows)), dtype=np.int8)
    signs[:] = [(row[0] > 0) - (row[0] < 0) for row in flat.rows]
    signs[:, flat.crossing] = of_cuts[:, flat.cuts.of_row] * flat.cuts.facing
    return signs
