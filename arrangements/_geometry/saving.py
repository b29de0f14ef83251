"""Arrangements and complexes in files. docs/formats.md describes the format."""

from __future__ import annotations

from typing import Any

from arrangements._exact.numbers import is_rational
from arrangements._geometry.core.encoding import encode, encode_window
from arrangements._geometry.core.row_map import RowMap
from arrangements._geometry.core.rows import OrderedRows
from arrangements._kernels.enumeration.bsp_tree import Nodes
from arrangements._storage.archive import write_archive
from arrangements._storage.atomic import PathLike

ARRANGEMENT, CELLS = "arrangements.arrangement", "arrangements.cells"
VERSIONS = {ARRANGEMENT: 2, CELLS: 2}  # the newest that can be read


def save_arrangement(arr: OrderedRows, path: PathLike) -> None:
    write_archive(path, ARRANGEMENT, _version(arr), _describe(arr), {})


def save_cells(row_map: RowMap, nodes: Nodes, path: PathLike) -> None:
    body = _describe(row_map.arrangement) | {"window": encode_window(row_map.system.window)}
    arrays = {"order": row_map.system.order.astype("<i4"), "tree": nodes.astype("<i4", copy=False)}
    version = 2 if row_map.system.on_sphere else _version(row_map.arrangement)
    write_archive(path, CELLS, version, body, arrays)


def _version(arr: OrderedRows) -> int:
    """The oldest that can hold it, so that earlier releases open all that they can."""
    items = arr._catalogue.points if arr._catalogue else ()
    return 1 if arr._field is None and is_rational(items) else 2


def _describe(arr: OrderedRows) -> dict[str, Any]:
    return {
        "dim": arr.dim,
        "rows": encode(arr._exact_rows),
        "items": None if arr._catalogue is None else encode(arr._catalogue.points),
        "names": arr.names,
        "pairs": None if arr._pairs is None else arr._pairs.tolist(),
    }
