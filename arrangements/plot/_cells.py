"""The picture of a tessellation."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colorbar import Colorbar
from matplotlib.colors import Normalize, to_rgba
from matplotlib.ticker import MaxNLocator

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._geometry.complex import CellComplex
from arrangements.errors import InputError, LimitError
from arrangements.plot._choices import Coloring, check_drawable, read_cells, read_color
from arrangements.plot._labels import TEXT_STYLE, as_label, read_labels
from arrangements.plot._look import ACCENT, COLORMAP, INK, WALL
from arrangements.plot._outlines import Outlines, middles, outlines_of
from arrangements.plot._scene import Solids
from arrangements.plot._solids import solids_of
from arrangements.plot._stage import Stage
from arrangements.plot._views import (
    box_around,
    checked,
    quietly,
    size_of,
    view_of_window,
    visible_cells,
)

MAX_SOLIDS = 20_000
_MOST_VECTOR_CELLS = 30_000  # past which a PDF or SVG holds the cells as an image


def cells(
    cells: CellComplex,
    *,
    color: Any = None,
    labels: Any = None,
    highlight: Any = None,
    explode: Any = 0,
    colorbar: bool | str = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the cells of an arrangement in one, two or three dimensions, with its items.

    `color` is "diameter" (the default), "volume", a number for each cell, or Matplotlib colours:
    one, or one for each cell. A cell whose value is not finite is grey. `colorbar` is False for no
    scale, or a text to name it. Unbounded cells are cut off at a box around the items and the
    crossings. `LimitError` is raised past a million cells, or 20,000 solid ones in sight.

    `labels` is a text for each item or for each cell, a dict from cell indices to texts, True for
    the items' names or numbers, or False for none. By default up to 100 items are named. A name
    that finds no room is left out.

    `highlight` is a `Cell`, cell indices or a mask to pick out, or False for none. By default, when
    the colour is the diameter, the widest cell of a plane is outlined and its farthest pair joined.

    `explode` moves each cell outward by that share of its distance from the middle. About 0.5
    opens up a solid tessellation, for which `ax` must have been made with projection="3d".

    >>> p, q = ar.gaussian_pairs(20, 2, rng=0)
    >>> cells = ar.Arrangement.from_pairs(p, q).cells(ar.Ball())
    >>> ax = ar.plot.cells(cells, color="volume", highlight=cells.locate([[0.1, 0.2]]))
    >>> ax.figure.savefig("cells.png")
    >>> ax = ar.plot.cells(ar.families.coxeter_d(3).cells(ar.Ball()), color="w", explode=0.5)
    """
    check_drawable(cells)
    arr, spread = cells.arrangement, numbers.rounded(numbers.rational(explode, "explode"))
    if spread < 0:
        raise InputError(f"explode must be 0 or more, not {explode}")
    coloring, chosen = read_color(cells, color), read_cells(cells, highlight)
    item_labels, cell_labels = read_labels(arr, labels, len(cells), "cells")
    shifts, marked = np.zeros((len(cells), arr.dim)), np.empty((0, arr.dim))
    if arr.dim == 3:
        stage, places, shown = _solid(ax, cells, coloring, chosen, spread, shifts, colorbar)
        if cell_labels:
            stage.label(places, [cell_labels[index] for index in shown])
    else:
        outlines = outlines_of(cells)
        checked(outlines.view)
        outlines = _exploded(outlines, spread, shifts) if spread else outlines
        stage = Stage(ax, arr.dim)
        bar = _add_bar(
            stage.ax, fill(stage, outlines, coloring), coloring, colorbar, outlines.is_cut_off
        )
        outline(stage, outlines, chosen)
        if bar and highlight is None and coloring.measure == "diameter" and arr.dim == 2:
            marked = _mark_widest(stage, bar, cells, outlines, shifts)
        if cell_labels:
            marked = np.vstack([marked, _label_cells(stage, outlines, cell_labels)])
    items = arr.items
    if items is not None and spread:  # each goes with its cell
        homes = np.asarray(cells.locate(items, strict=False))
        items = items + shifts[homes] * (homes >= 0)[:, None]
    stage.items(items, item_labels, marked)
    return stage.ax


def fill(stage: Stage, outlines: Outlines, coloring: Coloring, edge: Any = WALL) -> PolyCollection:
    count, values = len(outlines.corners), coloring.values[outlines.cell]
    paint: dict[str, Any] = {"facecolors": values}
    if coloring.is_scale:
        paint = {"array": np.ma.masked_invalid(values), "cmap": COLORMAP, "norm": _norm(coloring)}
    collection = PolyCollection(
        outlines.corners,
        edgecolors=edge,
        # So that walls take the same share of any picture.
        linewidths=min(1.2, 16 / count**0.5 if stage.dim == 2 else 100 / count),
        rasterized=count > _MOST_VECTOR_CELLS,
        gid="cells",
        **paint,
    )
    stage.ax.add_collection(collection, autolim=False)
    stage.frame(outlines.view, 0 if outlines.is_cut_off else 0.025)
    return collection


def outline(stage: Stage, outlines: Outlines, chosen: Ints) -> None:
    corners = [outlines.corners[i] for i in np.flatnonzero(np.isin(outlines.cell, chosen))]
    if corners:
        style: dict[str, Any] = {"facecolors": "none", "edgecolors": ACCENT, "linewidths": 2.2}
        halo = patheffects.withStroke(linewidth=3.8, foreground="white")
        stage.ax.add_collection(
            PolyCollection(corners, path_effects=[halo], zorder=3, gid="highlight", **style)
        )


def _norm(coloring: Coloring) -> Normalize:
    return Normalize(vmin=0 if coloring.measure else None)


def _add_bar(ax: Axes, scale: Any, coloring: Coloring, wanted: Any, cut: bool) -> Colorbar | None:
    if not (wanted and coloring.is_scale and scale.get_array().count()):
        return None
    pad = 0.09 if ax.name == "3d" else 0.03
    bar = ax.figure.colorbar(scale, ax=ax, shrink=0.72, aspect=26, pad=pad)
    if isinstance(wanted, str):
        bar.set_label(wanted, fontsize=13, parse_math=False)
    elif coloring.measure:
        bar.set_label(f"cell {coloring.measure}{' (grey: unbounded)' * cut}", fontsize=13)
    if not coloring.measure and not np.any(scale.get_array() % 1):
        bar.locator = MaxNLocator(6, integer=True)
    bar.outline.set_visible(False)
    return bar


def _exploded(outlines: Outlines, spread: float, shifts: Floats) -> Outlines:
    """The outlines moved apart. `shifts` is filled in with how far."""
    dim = shifts.shape[1]
    moves = np.zeros((len(outlines.cell), 2))
    moves[:, :dim] = spread * (middles(outlines.corners)[:, :dim] - outlines.view.mean(axis=0))
    shifts[outlines.cell] = moves[:, :dim]
    corners = [ring + move for ring, move in zip(outlines.corners, moves)]
    return replace(outlines, corners=corners, view=box_around(np.concatenate(corners)[:, :dim]))


def _solid(
    ax: Axes | None,
    cells: CellComplex,
    coloring: Coloring,
    chosen: Ints,
    spread: float,
    shifts: Floats,
    colorbar: bool | str,
) -> tuple[Stage, Floats, Ints]:
    """Give the middles and the indices of the cells drawn. `shifts` is filled in."""
    visible, owners, cut = visible_cells(cells)
    assert visible.window is not None
    view = checked(view_of_window(visible.window, 3))
    with quietly():
        is_opaque = coloring.is_scale or (coloring.values[:, 3] == 1).all()
        which = np.flatnonzero(visible.touches_window | bool(spread or not is_opaque))
        if len(which) > MAX_SOLIDS:
            raise LimitError(
                f"{len(which):,} cells in sight are past the limit of {MAX_SOLIDS:,} for a picture "
                "in three dimensions; ar.plot.section draws a slice through them"
            )
        meshes = solids_of(visible, which, size_of(view) * (1 + spread))
        which = which[[mesh is not None for mesh in meshes]]
        if not len(which):
            raise LimitError("the cells are too thin to draw in floats")
        places, shown = visible.centroids[which], owners[which]
    shifts[shown] = spread * (places - view.mean(axis=0))
    solids = [mesh.moved(shift) for mesh, shift in zip(filter(None, meshes), shifts[shown])]
    stage, scale = Stage(ax, 3), ScalarMappable(_norm(coloring), COLORMAP)
    colors = coloring.values[shown]
    if coloring.is_scale:
        scale.set_array(np.ma.masked_invalid(coloring.values[owners]))
        scale.autoscale_None()
        _add_bar(stage.ax, scale, coloring, colorbar, cut is not None)
        colors = scale.to_rgba(np.ma.masked_invalid(colors))
    colors[np.isin(shown, chosen)] = to_rgba(ACCENT)
    order: dict[str, Any] = {"signs": visible.signs[which], "normals": cells.arrangement.normals}
    scene = Solids(solids, colors, width=min(1, 9 / len(solids) ** 0.5), gid="cells", **order)
    stage.ax.add_collection(scene, autolim=False)
    stage.frame(box_around(np.concatenate([solid.corners for solid in solids])))
    return stage, places + shifts[shown], shown


def _mark_widest(
    stage: Stage, bar: Colorbar, cells: CellComplex, outlines: Outlines, shifts: Floats
) -> Floats:
    """Give points along the mark, for labels to avoid."""
    index = int(np.argmax(cells.diameters))
    if not cells.bounded[index]:
        return np.empty((0, 2))
    outline(stage, outlines, np.array([index]))
    pair = cells.farthest_pairs[index] + shifts[index]
    line = join_farthest(stage, pair)
    # Above the colour bar, whose top is this cell's value, the key covers no cell.
    bar.ax.legend(
        [line],
        [f"widest\n{cells.diameters[index]:.3g}"],
        loc="lower left",
        bbox_to_anchor=(0, 1.02),
        fontsize=11,
        frameon=False,
        borderpad=0,
        borderaxespad=0,
        handletextpad=0.4,
    )
    return np.linspace(pair[0], pair[1], 12)


def join_farthest(stage: Stage, pair: Floats, **style: Any) -> Any:
    return stage.line(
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


def _label_cells(stage: Stage, outlines: Outlines, labels: list[Any]) -> Floats:
    """Give the labels' places, for the items' names to avoid."""
    texts = [as_label(labels[index]) for index in outlines.cell]
    named = [index for index, text in enumerate(texts) if text]
    places = middles(outlines.corners)[named]
    for index, (x, y) in zip(named, places):
        size = 11 if len(named) <= 40 else 8
        stage.ax.text(x, y, texts[index], fontsize=size, clip_on=True, **TEXT_STYLE)
    return places[:, : stage.dim]
