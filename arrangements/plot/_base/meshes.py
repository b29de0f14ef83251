"""Bounded cells of three dimensions as meshes of flat faces."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import HalfspaceIntersection, QhullError

from arrangements._arrays import Bools, Floats, Ints
from arrangements._exact.rows import unit_rows
from arrangements._geometry.cell import Cell
from arrangements._geometry.complex import CellComplex
from arrangements._geometry.core.windows import Window
from arrangements.plot._base.viewport import FloatBall, arrangement_of, curved_wall

_FACET = 0.022  # the width of a face that stands for part of a sphere, in widths of the picture
_THINNEST = 1e-10  # inradius over diameter: a thinner cell cannot be meshed in floats
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


@dataclass(frozen=True)
class Solid:
    """Each face's corners, one face after another. An edge runs from each corner to the next."""

    corners: Floats  # (corners, 3)
    face: Ints  # for each corner, its face
    following: Ints  # for each corner, the next one round its face
    across: Ints  # for each corner, the face on the other side of its edge
    normals: Floats  # (faces, 3), outward
    is_curved: Bools  # for each face, whether it stands for part of a sphere

    def moved(self, shift: Floats) -> "Solid":
        return replace(self, corners=self.corners + shift)


def solid_of(cell: Cell, size: float | None = None) -> Solid | None:
    """The mesh for a picture `size` wide, by default the cell's own. None if it is too thin."""
    arr, rows = arrangement_of(cell), cell.facets
    sides = cell.signs[rows, None] * arr._unit[rows]
    ball = curved_wall(cell.window, 3) if cell.touches_window else None
    shape = cell.chebyshev_center, cell.inradius, cell.diameter
    return _mesh(np.vstack([sides, walls_of(cell.window, 3)]), ball, *shape, size or cell.diameter)


def solids_of(cells: CellComplex, which: Ints, size: float) -> list[Solid | None]:
    planes, walls = cells.arrangement._unit, walls_of(cells.window, 3)
    ball = curved_wall(cells.window, 3)
    return [
        _mesh(
            np.vstack([cells.signs[i, cells.facets[i], None] * planes[cells.facets[i]], walls]),
            ball if cells.touches_window[i] else None,
            cells.chebyshev_centers[i],
            cells.inradii[i],
            cells.diameters[i],
            size,
        )
        for i in which.tolist()
    ]


def walls_of(window: Window | None, dim: int) -> Floats:
    """Rows (c0, c) with c of length one, and c0 + c·x > 0 inside."""
    return unit_rows(window._walls(dim) if window else [], dim)


def _mesh(
    sides: Floats,
    ball: FloatBall | None,
    center: Floats,
    inradius: float,
    diameter: float,
    size: float,
) -> Solid | None:
    if not inradius > _THINNEST * diameter:
        return None
    normals, gaps = -sides[:, 1:], sides[:, 0] + sides[:, 1:] @ center
    if ball is not None:
        spoke = center - ball.center
        tangents = _tangents(spoke, ball.radius, diameter, _FACET * size)
        normals = np.vstack([normals, tangents])
        gaps = np.concatenate([gaps, ball.radius - tangents @ spoke])
    gaps = np.maximum(gaps, inradius)  # as they are, but for rounding
    try:
        hull = HalfspaceIntersection(np.column_stack([normals, -gaps / diameter]), np.zeros(3))
    except QhullError:
        return None
    vertex = np.repeat(np.arange(len(hull.dual_facets)), [len(x) for x in hull.dual_facets])
    used, face = np.unique(np.concatenate(hull.dual_facets), return_inverse=True)
    order = np.lexsort((_angles(hull.intersections[vertex], face, normals[used]), face))
    vertex, face = vertex[order], face[order]
    following = np.arange(1, len(face) + 1)
    last = np.flatnonzero(np.diff(face, append=-1))
    following[last] = [0, *last[:-1] + 1]
    edges, twins = vertex * len(face) + vertex[following], vertex[following] * len(face) + vertex
    by_edge = np.argsort(edges)
    across = face[by_edge[np.searchsorted(edges[by_edge], twins) % len(face)]]
    corners = center + diameter * hull.intersections[vertex]
    return Solid(corners, face, following, across, normals[used], used >= len(sides))


def _angles(corners: Floats, face: Ints, normals: Floats) -> Floats:
    """Of each corner about the middle of its face, anticlockwise as seen from outside."""
    sums = np.column_stack([np.bincount(face, column) for column in corners.T])
    spokes = corners - (sums / np.bincount(face)[:, None])[face]
    first, second = axes_across(normals)
    return np.arctan2((spokes * second[face]).sum(axis=1), (spokes * first[face]).sum(axis=1))


def axes_across(normals: Floats) -> tuple[Floats, Floats]:
    """Two unit vectors that make a right-handed frame with each unit normal."""
    first = np.cross(normals, np.eye(3)[np.abs(normals).argmin(axis=-1)])
    first /= np.linalg.norm(first, axis=-1, keepdims=True)
    return first, np.cross(normals, first)


def _tangents(spoke: Floats, radius: float, reach: float, spacing: float) -> Floats:
    """Even directions over the cap of the sphere that is within reach of a point.

    Tangent planes, unlike chords, keep every cell of the ball, however near its edge.
    """
    length = float(np.linalg.norm(spoke))
    step = min(spacing, reach / 3) / radius
    angle = np.arcsin(reach / length) + step if reach < length else np.pi
    depth = 2 * np.sin(min(angle, np.pi) / 2) ** 2  # of the cap
    count = int(np.clip(2 * np.pi * depth / step**2, 30, 20_000))
    drops, turns = depth * (np.arange(count) + 0.5) / count, _GOLDEN_ANGLE * np.arange(count)
    widths = np.sqrt(drops * (2 - drops))
    pole = spoke / length if length else np.array([0.0, 0, 1])
    local = np.column_stack([widths * np.cos(turns), widths * np.sin(turns), 1 - drops])
    return local @ np.array([*axes_across(pole), pole])
