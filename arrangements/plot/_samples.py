"""Pictures of samples, and of the walk that makes them."""

from typing import Any

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.axes import Axes

from arrangements._arrays import Floats
from arrangements._geometry.arrangement import window_as_cell
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.windows import Window, check_window, refuse_sphere
from arrangements._geometry.sampling.hit_and_run import Path
from arrangements.errors import InputError
from arrangements.plot._base.animation import animate, read_interval
from arrangements.plot._base.canvas import Canvas, read_coordinates
from arrangements.plot._base.style import ACCENT, BLUE, FAINT, INK, PAPER, add_key
from arrangements.plot._base.viewport import (
    box_around,
    checked,
    checked_finite,
    cut_off,
    is_drawable,
    padded,
    view_of_cell,
)

_MOST_VECTOR_POINTS = 20_000  # past which a PDF or SVG holds them as an image
_MOST_CHORDS = 30  # of the latest steps: more would hide the walk


def samples(
    points: Any,
    region: Cell | Window | None = None,
    *,
    coordinates: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw points, (k, n), such as those of `hit_and_run`, or the walk of `hit_and_run_path`.

    `region` is the cell or window to draw around them. A walk shows its last 30 chords.

    Points of a line make a histogram, and a walk on it is drawn step by step. Three dimensions are
    drawn solid unless `ax` is flat or `coordinates` is given. Otherwise the picture is a projection
    on two `coordinates`, by default the first; above three dimensions a cell has no outline in it.

    >>> ax = ar.plot.samples(ar.hit_and_run(triangle, 500, rng=0), triangle)
    >>> ax = ar.plot.samples(ar.hit_and_run_path(triangle, 20, rng=0), triangle)
    >>> ax.figure.savefig("walk.png")
    """
    if isinstance(points, Path):
        canvas = _set_stage(points.points, region, coordinates, ax, len(points.chords))
        _walk(canvas, points, len(points.chords))
        add_key(canvas.ax)
        return canvas.ax
    table = _read_table(points)
    canvas = _set_stage(table, region, coordinates, ax)
    if canvas.dim > 1:
        scatter_draws(canvas, table)
    elif len(table):
        bins = int(np.clip(len(table) ** 0.5, 1, 60))
        view = box_around(table)
        low, high = (view if is_drawable(view) else checked(padded(table)))[:, 0]
        style = {"color": BLUE, "edgecolor": "white", "gid": "draws"}
        canvas.ax.hist(table[:, 0], bins, range=(low, high), density=True, **style)
        canvas.ax.set_ylabel("density")
    return canvas.ax


def animate_walk(
    path: Path,
    region: Cell | Window | None = None,
    *,
    coordinates: Any = None,
    interval: Any = 200,
    ax: Axes | None = None,
) -> FuncAnimation:
    """Play what `hit_and_run_path` returns, a frame for each step, `interval` milliseconds apart.

    The rest is as in `samples`. Keep the animation in a variable for as long as it should play.

    >>> walk = ar.plot.animate_walk(ar.hit_and_run_path(triangle, 3, rng=0), triangle)
    >>> walk.save("walk.gif", writer="pillow", dpi=40)
    """
    if not isinstance(path, Path):
        raise InputError(f"path must be what ar.hit_and_run_path returns, not {path!r:.60}")
    pause, steps = read_interval(interval), len(path.chords)
    canvas = _set_stage(path.points, region, coordinates, ax, steps)
    animation = animate(canvas.ax, lambda step: _walk(canvas, path, step), steps, pause)
    add_key(canvas.ax)
    return animation


def scatter_draws(canvas: Canvas, points: Floats) -> None:
    """The more points, the smaller and fainter each."""
    count = max(1, len(points))
    canvas.dots(
        points,
        s=float(np.clip(400 / count**0.5, 1.5, 30)),
        alpha=float(np.clip(18 / count**0.5, 0.08, 0.85)),
        color=BLUE,
        linewidths=0,
        zorder=2.5,
        rasterized=count > _MOST_VECTOR_POINTS,
        gid="draws",
    )


def _read_table(points: Any) -> Floats:
    try:
        table = np.asarray(points, dtype=float)
    except (TypeError, ValueError, OverflowError):
        table = np.empty(0)
    if table.ndim != 2 or not table.shape[1] or not np.isfinite(table).all():
        raise InputError(
            "points must be a table of finite numbers, (k, n), or what ar.hit_and_run_path returns"
        )
    return checked_finite(table)


def _set_stage(
    points: Floats, region: Any, coordinates: Any, ax: Any, steps: int | None = None
) -> Canvas:
    dim = points.shape[1]
    if isinstance(region, Cell):
        refuse_sphere(region.window, "a picture of samples")
    if isinstance(region, Window):
        check_window(region, dim, "a picture of samples")
        region = region if window_as_cell(region, dim).is_bounded else window_as_cell(region, dim)
    elif region is not None and not isinstance(region, Cell):
        raise InputError(f"region must be a Cell, a window or None, not {region!r:.60}")
    elif region is not None and region.dim != dim:
        raise InputError(f"region has {region.dim} dimensions, but the points have {dim}")
    is_solid = dim == 3 and coordinates is None and getattr(ax, "name", "3d") == "3d"
    canvas = Canvas(ax, dim, None if is_solid else read_coordinates(coordinates, dim))
    if dim == 1:
        _set_line(canvas.ax, region, points, steps)
    elif isinstance(region, Window):
        canvas.frame(box_around(np.vstack([canvas.window(region), points])))
    elif region is not None and dim <= 3:
        canvas.close_up(region, points, PAPER, zorder=0.5, gid="cell")
    else:
        canvas.frame(padded(points if len(points) else np.zeros((1, dim))))
    return canvas


def _set_line(ax: Axes, region: Cell | Window | None, points: Floats, steps: int | None) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    if region is not None:
        cell = region if isinstance(region, Cell) else window_as_cell(region, 1)
        if not cell.is_bounded:
            view = view_of_cell(cell, points)
            ax.set_xlim(*view[:, 0])
            cell = cut_off(cell, padded(view))
        ends = cell.farthest_pair
        ax.axvspan(ends.min(), ends.max(), facecolor=PAPER, edgecolor=FAINT, zorder=0, gid="cell")
    if steps is not None:
        ax.set(ylim=(1.05 * steps + 0.5, -0.14 * steps - 0.5), ylabel="step")


def _walk(canvas: Canvas, path: Path, step: int) -> str:
    """The walk up to a step."""
    points, chords = path.points[: step + 1], path.chords[max(0, step - _MOST_CHORDS) : step]
    if canvas.dim == 1:
        places = np.column_stack([points[:, 0], np.arange(step + 1)])
    else:
        places = canvas.place(points)
        canvas.segments(chords[:-1], color=FAINT, linewidth=0.7, zorder=1, gid="chords")
        last = chords[-1:].reshape(-1, canvas.dim)
        canvas.line(last, color=ACCENT, linewidth=1.8, zorder=3, label="chord", gid="chord")
    fine = min(1.0, 8 / (len(path.chords) + 1) ** 0.5)
    style = {"linewidth": 1.3 * fine, "marker": "o", "markersize": 1.5 + 3 * fine, "mew": 0}
    canvas.ax.plot(*places.T, color=BLUE, zorder=2, label="walk", gid="walk", **style)
    for index, label, marker, color in (0, "start", "s", INK), (-1, "latest", "o", ACCENT):
        mark = {"marker": marker, "markersize": 9, "markeredgecolor": "white", "linestyle": ""}
        canvas.ax.plot(*places[[index]].T, color=color, zorder=4, label=label, gid=label, **mark)
    return f"step {step}"
