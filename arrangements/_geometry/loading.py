"""Arrangements and complexes from the files that `saving` writes."""

from typing import Any

import numpy as np

from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.complex import CellComplex
from arrangements._geometry.core.encoding import decode, decode_window
from arrangements._geometry.core.row_map import map_all_rows
from arrangements._geometry.enumeration.bsp_tree import linked
from arrangements._geometry.saving import CELLS, VERSIONS
from arrangements._storage.archive import read_archive, refusing_damage
from arrangements._storage.atomic import PathLike


def load_arrangement(path: PathLike) -> Arrangement:
    """The arrangement in a file of either kind."""
    _, body, _ = read_archive(path, VERSIONS)
    with refusing_damage(path):
        return _arrangement(body)


def load_cells(path: PathLike) -> CellComplex:
    """The complex that `CellComplex.save` wrote, with its cells in the same order.

    A damaged file, or one from a newer release, is refused by name.

    >>> ar.families.braid(3).cells(ar.Ball()).save("braid.npz")
    >>> ar.load_cells("braid.npz")
    <CellComplex: 6 cells of 3 rows in 3 dimensions, in Ball(radius=1)>
    """
    _, body, arrays = read_archive(path, {CELLS: VERSIONS[CELLS]})
    with refusing_damage(path):
        arr = _arrangement(body)
        window = decode_window(body["window"], arr.dim)
        order, nodes = arrays["order"].astype(np.int64), arrays["tree"].astype(np.int32).ravel()
        count = len(arr._hyperplanes)
        is_sound = np.array_equal(np.sort(order), np.arange(count))
        tree = linked(nodes) if is_sound and -1 <= nodes.min() <= nodes.max() < count else None
        if tree is None:
            raise ValueError("its tree of cells does not fit its rows")
        return CellComplex(map_all_rows(arr, window, order), tree)


def _arrangement(body: dict[str, Any]) -> Arrangement:
    dim = body["dim"]
    rows = np.array(decode(body["rows"]), dtype=object).reshape(-1, dim + 1)
    arr = Arrangement(rows[:, :-1], rows[:, -1])
    if body["items"] is None:
        return arr
    items = np.array(decode(body["items"]), dtype=object).reshape(-1, dim)
    from_items = Arrangement.from_items(items, body["pairs"], names=body["names"])
    if from_items._exact_rows != arr._exact_rows:
        raise ValueError("its rows are not the bisectors of its items")
    return from_items
