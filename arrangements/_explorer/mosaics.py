"""Thousands of cells, packed as flat arrays for page/mosaic.js."""

import base64
from typing import Any

import numpy as np

from arrangements._arrays import Floats, Signs
from arrangements._explorer.frames import ARC_TOLERANCE, Frame
from arrangements._geometry.complex import CellComplex

Scene = dict[str, Any]

MOST_SIGNS_SHOWN = 48
_GRAIN = 30_000  # whole numbers from the frame's centre to its edge


def outlines(cells: CellComplex, frame: Frame) -> Scene:
    """Cell i is the ring of corners that stops at ends[i]."""
    import shapely

    polygons = cells.polygons(tolerance=ARC_TOLERANCE * frame.reach)
    corners = frame.local(shapely.get_coordinates(polygons)).clip(-1, 1)
    return {
        "grain": _GRAIN,
        "corners": _packed(np.rint(corners * _GRAIN), "<i2"),
        "ends": _packed(np.cumsum(shapely.get_num_coordinates(polygons)), "<u4"),
        "lines": frame.lines(cells.arrangement),
    }


def details(cells: CellComplex) -> Scene:
    """What hovering shows. The signs spell out the ranking, if there is one."""
    arrangement = cells.arrangement
    pairs = None if cells[0].ranking is None else arrangement.pairs
    is_legible = pairs is not None or len(arrangement) <= MOST_SIGNS_SHOWN
    return {
        "areas": _packed(cells.volumes, "<f8"),
        "diameters": _packed(cells.diameters, "<f8"),
        "rows": len(arrangement),
        "signs": _packed(np.packbits(cells.signs > 0, axis=1), "u1") if is_legible else None,
        "pairs": None if pairs is None else pairs.tolist(),
    }


def shaded_by_diameter(cells: CellComplex) -> Scene:
    """On a scale of square roots, since most cells are small."""
    widest = float(cells.diameters.max())
    return _shaded(np.sqrt(cells.diameters / widest), "diameter", [0, widest / 4, widest])


def shaded_by_swaps(cells: CellComplex, signs: Signs) -> Scene:
    """By the number of pairs that each cell orders against these signs. Fewer is stronger."""
    swaps = np.count_nonzero(cells.signs * signs < 0, axis=1)
    most = max(int(swaps.max()), 1)
    strengths = 1 - np.sqrt(swaps / most)
    return _shaded(strengths, "pairs swapped", [most, round(most / 4), 0])


def _shaded(strengths: Floats, title: str, ticks: list[float]) -> Scene:
    return {"shades": _packed(np.rint(255 * strengths), "u1"), "title": title, "ticks": ticks}


def _packed(array: Any, kind: str) -> str:
    return base64.b64encode(array.astype(kind).tobytes()).decode()
