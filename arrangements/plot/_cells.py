"""The picture of a tessellation of the plane."""

from typing import Any

import numpy as np
import shapely
from matplotlib import colormaps, patheffects
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colorbar import Colorbar
from matplotlib.colors import ListedColormap, Normalize

from arrangements._arrays import Floats, Ints
from arrangements._geometry.complex import CellComplex
from arrangements.errors import InputError, LimitError
from arrangements.plot._labels import TEXT_STYLE, as_label, label_points
from arrangements.plot._outlines import Outlines, outlines_of

MAX_CELLS = 1_000_000
_MEASURES = {"diameter": ("diameters", "cell diameter"), "volume": ("volumes", "cell area")}
_ACCENT = "#d55e00"  # the vermilion of Okabe and Ito (2008), far from every fill
_WALL = "#14263f"
# ColorBrewer's YlGnBu darkens steadily, so it reads without hue. Its darkest end would hide walls.
_COLORMAP = ListedColormap(colormaps["YlGnBu"](np.linspace(0.02, 0.8, 256))).with_extremes(
    bad="0.88"
)
_MOST_LABELS = 100  # that are shown without being asked for
_MOST_VECTOR_CELLS = 30_000  # past which a PDF or SVG holds the cells as an image


def cells(
    cells: CellComplex,
    *,
    color: Any = None,
    labels: Any = None,
    highlight: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the cells of an arrangement in the plane, with its items.

    `color` is "diameter" (the default), "volume", or a number for each cell. A cell whose value is
    not finite is grey. Unbounded cells are cut off at a box around the items and the crossings.
    `LimitError` is raised past a million cells.

    `labels` is a text for each item or for each cell, True for the items' names or numbers, or
    False for none. By default up to 100 items are named. A name that finds no room is left out.

    `highlight` is a `Cell`, cell indices or a mask to outline, or False for none. By default, when
    the colour is the diameter, the widest cell is outlined and its farthest pair joined.

    >>> p, q = ar.gaussian_pairs(20, 2, rng=0)
    >>> cells = ar.Arrangement.from_pairs(p, q).cells(ar.Ball())
    >>> ax = ar.plot.cells(cells, color="volume", highlight=cells.locate([[0.1, 0.2]]))
    >>> ax.figure.savefig("cells.png")
    """
    check_drawable(cells)
    color = "diameter" if color is None else color
    values, meaning = _values(cells, color)
    item_labels, cell_labels = _read_labels(cells, labels)
    chosen = _read_highlight(cells, highlight)
    outlines = outlines_of(cells)
    if not (np.isfinite(outlines.view).all() and np.diff(outlines.view, axis=0).all()):
        raise LimitError("the window is too large, too small or too far off to draw in floats")
    ax = _new_axes() if ax is None else ax
    bar = _fill(ax, outlines, values, meaning)
    _outline(ax, outlines, chosen)
    marked = np.empty((0, 2))
    if bar and highlight is None and isinstance(color, str) and color == "diameter":
        marked = _mark_widest(ax, bar, cells, outlines)
    if cell_labels:
        marked = np.vstack([marked, _label_cells(ax, outlines, cell_labels)])
    if (items := cells.arrangement.items) is not None:
        size = 70 if len(items) <= _MOST_LABELS else 12
        x, y = items.T
        ax.scatter(x, y, s=size, facecolor="0.1", edgecolor="white", zorder=5, gid="items")
        if item_labels:
            label_points(ax, items, item_labels, marked)
    _frame(ax, outlines)
    return ax


def check_drawable(cells: CellComplex) -> None:
    if not isinstance(cells, CellComplex):
        raise InputError(f"cells must be what arr.cells(window) returns, not {cells!r:.60}")
    if cells.arrangement.dim != 2:
        raise InputError(f"only the plane is drawn, but cells has dim {cells.arrangement.dim}")
    if len(cells) > MAX_CELLS:
        raise LimitError(
            f"{len(cells):,} cells are past the limit of {MAX_CELLS:,} for a picture, which has "
            "hardly a pixel for each; take a smaller window or fewer rows"
        )


def _new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.subplots(figsize=(8, 7), layout="compressed")[1]


def _values(cells: CellComplex, color: Any) -> tuple[Floats, str]:
    if isinstance(color, str) and color in _MEASURES:
        measure, meaning = _MEASURES[color]
        return getattr(cells, measure), meaning
    try:
        values = np.asarray(color, dtype=float)
    except (TypeError, ValueError):
        values = np.empty(0)
    if values.shape != (len(cells),):
        raise InputError(
            f"color must be 'diameter', 'volume' or {len(cells)} numbers, one for each cell"
        )
    return values, ""


def _read_labels(cells: CellComplex, labels: Any) -> tuple[list[Any], list[Any]]:
    """The labels of the items, and those of the cells."""
    items, names = cells.arrangement.items, cells.arrangement.names
    count = 0 if items is None else len(items)
    if labels is None or isinstance(labels, bool | np.bool_):
        wanted = count <= _MOST_LABELS if labels is None else labels
        return list(names or range(count)) if wanted else [], []
    given = list(labels) if np.iterable(labels) and not isinstance(labels, str) else None
    if given is None or len(given) not in (count, len(cells)):
        raise InputError(
            f"labels must be True, False, or a text for each of the {count} items "
            f"or of the {len(cells)} cells"
        )
    return (given, []) if len(given) == count else (_read_labels(cells, None)[0], given)


def _read_highlight(cells: CellComplex, highlight: Any) -> Ints:
    if highlight is None or highlight is False:
        return np.empty(0, dtype=np.int64)
    if hasattr(highlight, "signs"):
        signs = highlight.signs
        if signs.shape != cells.signs.shape[1:]:
            raise InputError("highlight is no cell of this arrangement")
        return np.flatnonzero(((cells.signs == signs) | (signs == 0)).all(axis=1))
    try:
        picked = np.atleast_1d(highlight)
        return np.arange(len(cells))[picked if picked.size else slice(0)].ravel()
    except (IndexError, ValueError):
        raise InputError(
            f"highlight must be a Cell, or indices or a mask for the {len(cells)} cells"
        ) from None


def _fill(ax: Axes, outlines: Outlines, values: Floats, meaning: str) -> Colorbar | None:
    shown = np.ma.masked_invalid(values[outlines.cell])
    count = len(outlines.corners)
    collection = PolyCollection(
        outlines.corners,
        array=shown,
        cmap=_COLORMAP,
        norm=Normalize(vmin=0 if meaning else None),
        edgecolors=_WALL,
        linewidths=min(1.2, 16 / count**0.5),  # so that walls take the same share of any picture
        rasterized=count > _MOST_VECTOR_CELLS,
        gid="cells",
    )
    ax.add_collection(collection)
    if not shown.count():
        return None
    bar = ax.figure.colorbar(collection, ax=ax, shrink=0.72, aspect=26, pad=0.03)
    grey = " (grey: unbounded)" if meaning and outlines.is_cut_off else ""
    bar.set_label(meaning + grey, fontsize=13)
    bar.outline.set_visible(False)
    return bar


def _outline(ax: Axes, outlines: Outlines, chosen: Ints) -> None:
    corners = [outlines.corners[i] for i in np.flatnonzero(np.isin(outlines.cell, chosen))]
    if corners:
        style: dict[str, Any] = {"facecolors": "none", "edgecolors": _ACCENT, "linewidths": 2.2}
        halo = patheffects.withStroke(linewidth=3.8, foreground="white")
        ax.add_collection(
            PolyCollection(corners, path_effects=[halo], zorder=3, gid="highlight", **style)
        )


def _mark_widest(ax: Axes, bar: Colorbar, cells: CellComplex, outlines: Outlines) -> Floats:
    """Give points along the mark, for labels to avoid."""
    index = int(np.argmax(cells.diameters))
    if not cells.bounded[index]:
        return np.empty((0, 2))
    _outline(ax, outlines, np.array([index]))
    pair = cells.farthest_pairs[index]
    (line,) = ax.plot(
        *pair.T,
        color="0.1",
        gapcolor="white",
        linestyle=(0, (3, 2)),
        linewidth=1.3,
        marker="o",
        markersize=6,
        markerfacecolor=_ACCENT,
        zorder=4,
        gid="farthest pair",
    )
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


def _label_cells(ax: Axes, outlines: Outlines, labels: list[Any]) -> Floats:
    """Give the labels' places, for the items' names to avoid."""
    places = []
    for corners, index in zip(outlines.corners, outlines.cell):
        if len(corners) > 3 and (label := as_label(labels[index])):
            middle = shapely.Polygon(corners).centroid
            ax.text(middle.x, middle.y, label, fontsize=9, clip_on=True, **TEXT_STYLE)
            places.append((middle.x, middle.y))
    return np.reshape(places, (-1, 2))


def _frame(ax: Axes, outlines: Outlines) -> None:
    low, high = outlines.view
    margin = 0 if outlines.is_cut_off else 0.025 * (high - low).max()
    ax.set_xlim(low[0] - margin, high[0] + margin)
    ax.set_ylim(low[1] - margin, high[1] + margin)
    ax.set_aspect("equal")
    ax.spines[["top", "right"]].set_visible(False)
