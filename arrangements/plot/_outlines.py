"""The cells of the plane as lists of corners, cut off where they are unbounded."""

import warnings
from dataclasses import dataclass

import numpy as np
import shapely

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._exact.rows import unit_rows
from arrangements._geometry.complex import CellComplex
from arrangements._geometry.inequalities import Polytope
from arrangements._geometry.windows import Ball, Box
from arrangements.errors import NearDegenerateWarning

_ARC_TOLERANCE = 1e-4  # of the radius: a tenth of a pixel in a large picture
_FEW_LINES = 12  # up to which the view holds every crossing, and past which only most
_SAMPLE_LINES = 200


@dataclass(frozen=True)
class Outlines:
    """What is in view of the cells."""

    corners: list[Floats]
    cell: Ints  # for each outline, its index among the cells
    view: Floats  # the lowest and the highest corner
    is_cut_off: bool


def outlines_of(cells: CellComplex) -> Outlines:
    if cells.bounded.all():
        corners = _corners(cells)
        every = np.concatenate(corners)
        view = np.array([every.min(axis=0), every.max(axis=0)])
        return Outlines(corners, np.arange(len(cells)), view, is_cut_off=False)
    view = _view(cells)
    with warnings.catch_warnings():  # the box is ours, so a near miss of it is no news
        warnings.simplefilter("ignore", NearDegenerateWarning)
        visible = cells.arrangement.cells(_within(view, cells.window))
    index = {signs.tobytes(): i for i, signs in enumerate(np.packbits(cells.signs > 0, axis=1))}
    owners = [index[signs.tobytes()] for signs in np.packbits(visible.signs > 0, axis=1)]
    return Outlines(_corners(visible), np.array(owners), view, is_cut_off=True)


def _corners(cells: CellComplex) -> list[Floats]:
    tolerance = _ARC_TOLERANCE * cells.window.radius if isinstance(cells.window, Ball) else None
    polygons = cells.polygons(tolerance=tolerance)
    ends = np.cumsum(shapely.get_num_coordinates(polygons))
    return np.split(shapely.get_coordinates(polygons), ends[:-1])


def _within(view: Floats, window: object) -> Box | Polytope:
    if not isinstance(window, Polytope):
        return Box(*view)
    normals = [*window._normals, (-1, 0), (0, -1), (1, 0), (0, 1)]
    return Polytope(normals, [*window._b, *-view[0], *view[1]])


def _view(cells: CellComplex) -> Floats:
    """A box around the items and the place where the lines cross."""
    arrangement = cells.arrangement
    walls = cells.window._walls(2) if cells.window else []
    rows = arrangement._hyperplanes.rows
    lines = unit_rows([*rows[:: len(rows) // _SAMPLE_LINES + 1], *walls], 2)
    points = _landmarks(lines)
    if len(lines) > _FEW_LINES:
        points = np.quantile(points, [0.1, 0.9], axis=0)
    if arrangement.items is not None:
        points = np.vstack([points, arrangement.items])
    if walls:  # the view must meet the window
        points = np.vstack([points, [numbers.rounded(x) for x in cells[0].exact_point]])
    low, high = points.min(axis=0), points.max(axis=0)
    size = (high - low).max()
    if size <= 1e-12 * np.abs(points).max():  # all is at one point
        size = max(np.abs(points).max(), 1.0)
    reach = np.maximum(high - low, 0.6 * size) / 2 + 0.2 * size
    return np.array([(low + high) / 2 - reach, (low + high) / 2 + reach])


def _landmarks(lines: Floats) -> Floats:
    """Where the lines cross, or if they are all parallel, a point on each."""
    first, second = np.triu_indices(len(lines), 1)
    crossings = np.cross(lines[first], lines[second])
    crossings = crossings[np.abs(crossings[:, 0]) > 1e-9]
    if len(crossings):
        return crossings[:, 1:] / crossings[:, :1]
    return -lines[:, :1] * lines[:, 1:] if len(lines) else np.zeros((1, 2))
