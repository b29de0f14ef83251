"""Solids on three-dimensional Axes, painted in their true order from any side.

Matplotlib sorts faces by their mean depth, which lets a far face cover a near one. Cells allow an
exact order: a line of sight crosses each hyperplane at most once, so a cell can hide another only
if fewer hyperplanes separate it from the eye. In a parallel projection this stays true when each
cell is moved outward in proportion to a point inside it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba, to_rgba_array

from arrangements._arrays import Floats, Signs
from arrangements.plot._base.meshes import Solid
from arrangements.plot._base.style import WALL

_LIGHT = np.array([-0.36, 0.66, 0.66])  # to the right, upward and toward the eye
_SHADOW = np.array([0.08, 0.2, 0.36])  # blue, as black would muddy the colours
_DARKEST = 0.55  # the share of its colour that a face turned from the light keeps


def projected(ax: Any, points: Floats) -> Floats:
    """Where points of space fall in the flat data coordinates of the Axes."""
    image = np.column_stack([points, np.ones(len(points))]) @ ax.get_proj().T
    return image[:, :2] / image[:, 3:]


def _camera(ax: Any) -> Floats:
    """Unit vectors to the right, upward and toward the eye."""
    right, up, away = (row / np.linalg.norm(row) for row in ax.get_proj()[:3, :3])
    eye = np.cross(right, up)
    return np.array([right, up, -np.sign(eye @ away) * eye / np.linalg.norm(eye)])


class Segments3D(LineCollection):
    """Segments, (k, 2, 3), which fade with distance so that the eye can tell front from back."""

    def __init__(self, ends: Floats, *, color: Any, **style: Any) -> None:
        super().__init__([], color=color, **style)
        self.ends, self._color = ends, to_rgba(color)

    def do_3d_projection(self) -> float:
        """Matplotlib calls this before each drawing."""
        if len(self.ends):
            nearness = self.ends.mean(axis=1) @ _camera(self.axes)[2]
            order = np.argsort(nearness)
            colors = np.tile(self._color, (len(order), 1))
            colors[:, 3] = np.interp(nearness[order], nearness[order[[0, -1]]], [0.18, 1])
            flat = projected(self.axes, self.ends[order].reshape(-1, 3))
            self.set(segments=flat.reshape(-1, 2, 2), color=colors)
        return 0.0


class Solids(PolyCollection):
    """Convex solids, with a colour each. Glass shows its far faces and all its edges.

    `signs` has each solid's side of the hyperplanes that have these `normals`.
    """

    def __init__(
        self,
        solids: Sequence[Solid],
        colors: Any,
        *,
        signs: Signs | None = None,
        normals: Floats | None = None,
        glass: bool = False,
        edge: Any = WALL,
        width: float = 1.2,
        **style: Any,
    ) -> None:
        super().__init__([], capstyle="round", joinstyle="round", **style)
        self.solids, self._signs, self._normals = solids, signs, normals
        self._glass, self._edge, self._width = glass, to_rgba(edge), width
        faces = np.cumsum([0, *(len(solid.normals) for solid in solids)])
        corners = np.cumsum([0, *(len(solid.corners) for solid in solids)])
        self._all = Solid(
            np.concatenate([solid.corners for solid in solids]),
            np.concatenate([solid.face + start for solid, start in zip(solids, faces)]),
            np.concatenate([solid.following + start for solid, start in zip(solids, corners)]),
            np.concatenate([solid.across + start for solid, start in zip(solids, faces)]),
            np.concatenate([solid.normals for solid in solids]),
            np.concatenate([solid.is_curved for solid in solids]),
        )
        self._owner = np.repeat(np.arange(len(solids)), np.diff(faces))  # of each face
        self._colors = to_rgba_array(colors)[self._owner]
        self._view = np.empty(0)  # the projection that the paths were made for
        self.set_facecolor(self._colors[:1].tolist())  # for a legend

    def do_3d_projection(self) -> float:
        """Matplotlib calls this before each drawing."""
        mesh, camera = self._all, _camera(self.axes)
        view = projected(self.axes, np.eye(4, 3))
        if np.array_equal(view, self._view):
            return 0.0
        self._view = view
        flat = projected(self.axes, mesh.corners)
        is_front = mesh.normals @ camera[2] > 0
        faces = np.flatnonzero(is_front != self._glass)
        firsts = np.searchsorted(mesh.face, np.arange(len(is_front) + 1))
        rings = np.insert(flat, firsts[1:], flat[firsts[:-1]], axis=0)  # each ends where it starts
        starts = (firsts + np.arange(len(firsts))).tolist()
        shapes = [rings[starts[face] : starts[face + 1]] for face in faces.tolist()]
        lit = (1 + (-1 if self._glass else 1) * mesh.normals[faces] @ (_LIGHT @ camera)) / 2
        darkest = 0.84 if self._glass else _DARKEST
        fills = self._colors[faces]
        kept = np.minimum(darkest + 1.1 * (1 - darkest) * lit, 1)[:, None]
        fills[:, :3] = kept * fills[:, :3] + (1 - kept) * _SHADOW

        near, far = is_front[mesh.face], is_front[mesh.across]
        is_crease = ~(mesh.is_curved[mesh.face] & mesh.is_curved[mesh.across])
        is_shown = is_crease & (near | far | self._glass) | (near != far)
        edges = np.flatnonzero(is_shown & (mesh.face < mesh.across))
        shapes += list(np.stack([flat[edges], flat[mesh.following[edges]]], axis=1))
        is_near = (near | far)[edges]
        strokes = np.where(is_near[:, None], self._edge, to_rgba(self._edge, 0.25))

        owners = self._owner[np.concatenate([faces, mesh.face[edges]])]
        layers = np.concatenate([np.zeros(len(faces)), 1 + is_near])
        order = np.lexsort((layers, owners, -self._walls_before(camera[2])[owners]))
        self.set_verts([shapes[index] for index in order.tolist()], closed=False)
        # A face is rimmed in its own colour, or the background would show along its seams.
        self.set(
            facecolor=np.vstack([fills, 0 * strokes])[order],
            edgecolor=np.vstack([fills, strokes])[order],
            linewidth=np.where(layers, self._width, min(0.5, self._width))[order],
        )
        return 0.0

    def _walls_before(self, eye: Floats) -> Floats:
        """For each solid, how many hyperplanes lie between it and the eye."""
        if self._signs is None or self._normals is None:
            return np.zeros(len(self.solids))
        return (self._signs * np.sign(self._normals @ eye).astype(np.int8) < 0).sum(axis=1)
