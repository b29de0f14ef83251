"""One way to draw, whether the space is a line, a plane, solid, or seen in projection."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._geometry.arrangement import window_as_cell
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.windows import Window
from arrangements.errors import InputError, LimitError
from arrangements.plot._base.artists3d import Segments3D, Solids
from arrangements.plot._base.labels import MOST_LABELS, label_points
from arrangements.plot._base.meshes import solid_of
from arrangements.plot._base.polygons import outline_of
from arrangements.plot._base.style import ACCENT, INK, PAPER, WALL, axes_for, is_dark
from arrangements.plot._base.viewport import (
    box_around,
    checked,
    curved_wall,
    cut_off,
    padded,
    quietly,
    size_of,
    view_of_cell,
    view_of_window,
)

_FIGURE_INCHES = {1: (9, 3), 2: (8, 7), 3: (8, 7)}
_MOST_AVOIDED = 150  # lines, past which a label has to cover some
_BAND = 1.9  # the height of a picture of the line, over that of the band that stands for it


def read_coordinates(coordinates: Any, dim: int) -> list[int]:
    """The two coordinates to show, by default the first; on a line, the only one."""
    if dim == 1:
        return [0]
    if coordinates is None:
        return [0, 1]
    given = list(coordinates) if np.iterable(coordinates) else []
    shown = [numbers.whole(axis, "an entry of coordinates") for axis in given]
    if len(shown) != 2 or shown[0] == shown[1] or max(shown) >= dim:
        raise InputError(f"coordinates must be two of 0 to {dim - 1}, not {coordinates!r}")
    return shown


def check_dimension(dim: int, name: str) -> None:
    if dim > 3:
        raise InputError(
            f"up to three dimensions can be drawn, but {name} has {dim}; "
            "ar.plot.section draws a slice through any number"
        )


class Canvas:
    """Axes that take points of the space. `shown` lists the coordinates that they show."""

    ax: Any  # Matplotlib has no types for its three-dimensional Axes

    def __init__(self, ax: Axes | None, dim: int, shown: list[int] | None = None) -> None:
        self.dim, self.shown = dim, shown or list(range(dim))
        self.is_solid = len(self.shown) == 3
        self.ax = axes_for(ax, _FIGURE_INCHES[len(self.shown)], self.is_solid)
        if self.is_solid:
            self.ax.computed_zorder = False
            self.ax.set_proj_type("ortho")
            return
        if is_dark(self.ax.get_facecolor()).any():  # walls and marks are dark in any style
            self.ax.set_facecolor("white")
        if len(self.shown) < dim:
            for axis, coordinate in zip((self.ax.xaxis, self.ax.yaxis), self.shown):
                axis.set_label_text(axis.get_label_text() or f"coordinate {coordinate}")

    def place(self, points: Any) -> Floats:
        """Points of the space as the Axes take them. The line lies at height 0."""
        seen = np.reshape(points, (-1, self.dim))[:, self.shown]
        return np.column_stack([seen, np.zeros(len(seen))]) if self.dim == 1 else seen

    def dots(self, points: Any, **style: Any) -> Any:
        unshaded = {"depthshade": False} if self.is_solid else {}
        return self.ax.scatter(*self.place(points).T, **unshaded | style)

    def line(self, points: Any, **style: Any) -> Any:
        return self.ax.plot(*self.place(points).T, **style)[0]

    def segments(self, ends: Floats, **style: Any) -> Any:
        """`ends` is (k, 2, n)."""
        if self.is_solid:
            return self.ax.add_collection(Segments3D(ends, **style), autolim=False)
        lines = LineCollection(list(self.place(ends).reshape(-1, 2, 2)), **style)
        return self.ax.add_collection(lines, autolim=False)

    def farthest_pair(self, pair: Floats, **style: Any) -> Any:
        return self.line(
            pair,
            color=INK,
            gapcolor="white",
            linestyle=(0, (3, 2)),
            linewidth=1.3,
            marker="o",
            markersize=6,
            markerfacecolor=ACCENT,
            zorder=4,
            gid="farthest pair",
            **style,
        )

    def region(self, cell: Cell, fill: Any, *, glass: bool = True, **style: Any) -> Floats:
        """Draw a bounded cell of up to three dimensions, and give its corners."""
        edge, width = style.pop("edge", WALL), style.pop("width", 1.2)
        if cell.dim < 3:
            corners = outline_of(cell)
            self.polygon(
                corners[:, self.shown] if cell.dim == 2 else corners, fill, edge, width, **style
            )
            return corners[:, : cell.dim]
        solid = solid_of(cell)
        if solid is None:
            raise LimitError("the cell is too thin to draw in floats")
        if self.is_solid:
            mesh = Solids([solid], [fill], glass=glass, edge=edge, width=width, **style)
            self.ax.add_collection(mesh, autolim=False)
        else:
            self.polygon(_hull(self.place(solid.corners)), fill, edge, width, **style)
        return solid.corners

    def close_up(self, cell: Cell, held: Floats, fill: Any, **style: Any) -> None:
        """Draw a cell of up to three dimensions, and frame it with the `held` points."""
        with quietly():
            if cell.is_bounded:
                corners = self.region(cell, fill, **style)
                self.frame(box_around(np.vstack([corners, held])), 0.04)
                return
            view = view_of_cell(cell, held)
            # A flat picture is cut out of sight, so that no cut passes for a wall.
            self.region(cut_off(cell, view if self.is_solid else padded(view)), fill, **style)
            self.frame(view, 0)

    def polygon(self, corners: Floats, fill: Any, edge: Any, width: float, **style: Any) -> None:
        style |= {"facecolor": fill, "edgecolor": edge, "linewidth": width, "joinstyle": "round"}
        self.ax.add_patch(Polygon(corners, **style))

    def window(self, window: Window) -> Floats:
        """Draw a bounded window, or its shadow, and give the view that holds it."""
        view = checked(view_of_window(window, self.dim))
        style: dict[str, Any] = {"zorder": 0.5, "gid": "window"}
        if len(self.shown) == 2:
            self.polygon(self._shadow(window, view), PAPER, WALL, 1, **style)
        else:
            self.region(window_as_cell(window, self.dim), PAPER, edge="0.45", width=0.9, **style)
        return view

    def _shadow(self, window: Window, view: Floats) -> Floats:
        ends = self.place(view)
        if ball := curved_wall(window, self.dim):
            angles = np.linspace(0, 2 * np.pi, 721)
            circle = np.column_stack([np.cos(angles), np.sin(angles)])
            return ends.mean(axis=0) + ball.radius * circle
        if window._bounding_box(self.dim):  # known without vertices only where it is the window
            return np.column_stack([ends[[0, 1, 1, 0], 0], ends[[0, 0, 1, 1], 1]])
        return _hull(self.place(window_as_cell(window, self.dim).vertices))

    def items(self, points: Floats | None) -> None:
        if points is not None:
            size = 70 if len(points) <= MOST_LABELS else 12
            self.dots(points, s=size, facecolor=INK, edgecolor="white", zorder=5, gid="items")

    def label(
        self, points: Any, names: Sequence[Any], keep_clear: Any = (), lines: Any = ()
    ) -> None:
        """Names never cover the points of `keep_clear`, and seldom a few `lines`, (k, 2, n)."""
        if len(names):
            few = lines if self.dim == 2 and len(lines) <= _MOST_AVOIDED else ()
            label_points(self.ax, self.place(points), names, self.place(keep_clear), few)

    def frame(self, view: Floats, margin: float = 0.025) -> None:
        """Show the view at one scale, with a margin that is a share of its size."""
        ax, (low, high) = self.ax, checked(view[:, self.shown])
        size = size_of(view[:, self.shown])
        spare = np.maximum(margin * size, (0.2 * size - (high - low)) / 2)  # for a sliver
        for name, start, end in zip("xyz", low - spare, high + spare):
            getattr(ax, f"set_{name}lim")(start, end)
        if self.is_solid:
            ax.set_box_aspect(high - low + 2 * spare)
            for axis in ax.xaxis, ax.yaxis, ax.zaxis:
                axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
                axis.set_pane_color((0.975, 0.98, 0.985))
            ax.grid(False)
            return
        ax.spines[["top", "right"]].set_visible(False)
        if self.dim == 1:
            ax.set(ylim=(-_BAND, _BAND), yticks=[])
            ax.spines["left"].set_visible(False)
        else:
            ax.set_aspect("equal")
            for axis in ax.xaxis, ax.yaxis:
                axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))


def _hull(points: Floats) -> Floats:
    return shapely.get_coordinates(shapely.multipoints(points).convex_hull)
