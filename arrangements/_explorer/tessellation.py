"""The first view: items, their bisectors, and the cell of an ideal point."""

import functools
from fractions import Fraction

from arrangements import theory
from arrangements._exact.numbers import Point
from arrangements._explorer import mosaics
from arrangements._explorer.frames import Frame
from arrangements._explorer.mosaics import Scene
from arrangements._explorer.state import State, numbers_in, quoted, written
from arrangements._explorer.stock import MAX_ITEMS, Stock, as_name
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.complex import CellComplex

_IDEAL = (Fraction(23, 100), Fraction(11, 100))  # where it starts, in the frame


def scene(state: State, stock: Stock, draft: bool) -> Scene:
    state.allow("frame", "item", "ideal", "snap", "shade")
    *center, reach = state.point("frame", (*stock.frame.center, stock.frame.reach))
    frame = Frame(tuple(center), reach)
    frame.check()
    points, names = _items(state, stock, frame)
    ideal = state.point("ideal", tuple(x + share * reach for x, share in zip(center, _IDEAL)))
    frame.check_holds(ideal, "the ideal point")
    shade = state.choice("shade", ("swaps", "diameter"), "swaps")

    cells, outlines, counts = _tessellation(points, frame)
    if shade == "swaps":
        shading = mosaics.shaded_by_swaps(cells, cells.arrangement.signs(ideal))
    else:
        shading = mosaics.shaded_by_diameter(cells)
    return {
        "frame": frame.described(frame.box, stock.to_drag.axes if frame == stock.frame else "xy"),
        # Measuring every cell takes longer than finding them, so it waits for the drag to end.
        "mosaic": outlines | shading | {"details": None if draft else mosaics.details(cells)},
        "items": [{"at": at, "name": name} for at, name in zip(frame.points(points), names)],
        "most_items": MAX_ITEMS,
        "ideal": frame.points(ideal),
        "home": _home(cells, ideal),
        "counts": counts,
    }


def _items(state: State, stock: Stock, frame: Frame) -> tuple[tuple[Point, ...], list[str]]:
    start = stock.to_drag
    default = [f"{written(point)},{name}" for point, name in zip(start.points, start.names)]
    points, names = [], []
    for text in state.texts("item", default, MAX_ITEMS):
        fields = text.split(",", 2)
        points.append(numbers_in(",".join(fields[:2]), 2, "item"))
        names.append(as_name("".join(fields[2:])) or f"item {len(names)}")
        frame.check_holds(points[-1], quoted(names[-1]))
    if state.flag("snap"):
        grid = frame.grid
        points = [tuple(round(x / grid) * grid for x in point) for point in points]
    return tuple(points), names


@functools.lru_cache(maxsize=2)  # for a drag of the ideal point, and for the end of any drag
def _tessellation(points: tuple[Point, ...], frame: Frame) -> tuple[CellComplex, Scene, Scene]:
    arrangement = Arrangement.from_items(points)
    cells = arrangement.cells(frame.box, workers=1)
    lines = len(arrangement._hyperplanes)
    counts = {
        "cells": arrangement.count_cells(workers=1),
        "in_view": len(cells),
        "lines": lines,
        "positions": len(set(points)),
        "buck": theory.buck(lines, 2),
        "coombs": theory.rankings(len(set(points)), 2),
    }
    return cells, mosaics.outlines(cells, frame), counts


def _home(cells: CellComplex, ideal: Point) -> Scene | None:
    """The ideal point's cell, unless the point is on a line or on the frame."""
    index = int(cells.locate(ideal, strict=False))
    if index < 0:
        return None
    cell = cells[index]
    assert cell.ranking is not None
    ranking = cell.ranking.tolist()
    return {"cell": index, "ranking": ranking, "area": cell.volume, "diameter": cell.diameter}
