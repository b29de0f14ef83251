"""The cells of the line or the plane as lists of corners, cut off where they are unbounded."""

from dataclasses import dataclass

import numpy as np
import shapely

from arrangements._arrays import Floats, Ints
from arrangements._geometry.cell import Cell
from arrangements._geometry.complex import CellComplex
from arrangements.plot._base.viewport import box_around, curved_wall, quietly, visible_cells

_ARC_TOLERANCE = 1e-4  # of the radius: a tenth of a pixel in a large picture


@dataclass(frozen=True)
class Outlines:
    """What is in view of the cells. An interval of the line is a band from height -1 to 1."""

    corners: list[Floats]
    cell: Ints  # for each outline, its index among the cells
    view: Floats  # the lowest and the highest corner
    is_cut_off: bool


def outlines_of(cells: CellComplex) -> Outlines:
    visible, owners, view = visible_cells(cells)
    dim = cells.arrangement.dim
    if dim == 1:
        corners = list(bands(visible.farthest_pairs[..., 0]))
    else:
        with quietly():
            corners = _corners(visible)
    if view is None:
        return Outlines(corners, owners, box_around(np.concatenate(corners)[:, :dim]), False)
    return Outlines(corners, owners, view, is_cut_off=True)


def outline_of(cell: Cell) -> Floats:
    """For one bounded cell, whose arcs stay smooth when it fills the picture."""
    if cell.dim == 1:
        return bands(cell.farthest_pair.T)[0]
    tolerance = None
    if ball := curved_wall(cell.window, 2):
        tolerance = max(_ARC_TOLERANCE * cell.diameter / 2, 1e-11 * ball.radius)
    return shapely.get_coordinates(cell._polygon(tolerance, valid=False))


def bands(ends: Floats) -> Floats:
    """A closed rectangle for each interval."""
    across = np.sort(ends, axis=1)[:, [0, 1, 1, 0, 0]]
    return np.stack([across, np.broadcast_to([-1.0, -1, 1, 1, -1], across.shape)], axis=2)


def middles(corners: list[Floats]) -> Floats:
    """The centroid of each outline, or the middle of one that is too thin to have an area."""
    owners = np.repeat(np.arange(len(corners)), [len(ring) for ring in corners])
    rings = shapely.linearrings(np.concatenate(corners), indices=owners)
    polygons, bounds = shapely.polygons(rings), shapely.bounds(rings)
    found = (bounds[:, :2] + bounds[:, 2:]) / 2
    has_area = shapely.area(polygons) > 1e-14 * np.abs(bounds).max(axis=1) * shapely.length(rings)
    found[has_area] = shapely.get_coordinates(shapely.centroid(polygons[has_area]))
    return np.asarray(found)


def _corners(cells: CellComplex) -> list[Floats]:
    ball = curved_wall(cells.window, 2)
    tolerance = _ARC_TOLERANCE * ball.radius if ball else None
    polygons = cells._polygons(tolerance, valid=False)  # a sliver is still drawn, as a line
    points = shapely.get_coordinates(polygons)
    ends = np.cumsum(shapely.get_num_coordinates(polygons)).tolist()
    return [points[start:end] for start, end in zip([0, *ends], ends)]
