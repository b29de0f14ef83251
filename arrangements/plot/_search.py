"""Pictures of a search."""

from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from matplotlib.animation import FuncAnimation
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.ticker import MaxNLocator

from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._exact.numbers import as_floats
from arrangements._learning.search.session import Search
from arrangements._learning.search.state import state_of
from arrangements._text import counted
from arrangements.errors import InputError
from arrangements.plot._base.animation import animate, read_interval
from arrangements.plot._base.canvas import Canvas, read_coordinates
from arrangements.plot._base.clipping import chords
from arrangements.plot._base.labels import MOST_LABELS, TEXT_STYLE
from arrangements.plot._base.polygons import outline_of
from arrangements.plot._base.style import (
    ACCENT,
    BLUE,
    COLORMAP,
    FAINT,
    INK,
    ORANGE,
    PAPER,
    WALL,
    add_key,
)
from arrangements.plot._base.viewport import (
    box_around,
    checked,
    is_drawable,
    padded,
    quietly,
    size_of,
    view_of_window,
)
from arrangements.plot._samples import scatter_draws

_MOST_STOPS = 40  # of the trail in a still picture, each of which takes a sample
_LEAST_NUMBERED = 0.045  # the width of a piece that has room for its number, in views


def search(
    search: Search,
    *,
    truth: Any = None,
    zoom: bool = False,
    coordinates: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the history of a search, and where it now puts the ideal point.

    In the plane, each piece of the window has the number of the answer that ruled it out, and the
    cell is what remains. With noise, the questions are lines under draws from the posterior. On a
    line, each answer has a bar: the cell, or with noise the central 90% of the posterior. Higher
    dimensions are projected on two `coordinates`, with the trail of the draws' mean.

    `truth` is a point to mark. `zoom` closes in on the cell or the posterior.

    >>> search, x = ar.Search(dim=2, rng=0), np.array([0.3, -0.4])
    >>> for _ in range(6):
    ...     query = search.ask()
    ...     search.tell(query, np.linalg.norm(x - query.p) < np.linalg.norm(x - query.q))
    >>> ar.plot.search(search, truth=x).figure.savefig("search.png")
    """
    replay = _Replay(search, truth, zoom, coordinates, ax)
    steps = len(search.history)
    replay.draw(steps, stride=steps // _MOST_STOPS + 1)
    add_key(replay.canvas.ax)
    return replay.canvas.ax


def animate_search(
    search: Search,
    *,
    truth: Any = None,
    zoom: bool = False,
    coordinates: Any = None,
    interval: Any = 600,
    ax: Axes | None = None,
) -> FuncAnimation:
    """Play a search from its start, a frame for each answer, `interval` milliseconds apart.

    Each frame is what `ar.plot.search` draws, with the two points just compared. The search is not
    changed. Keep the animation in a variable for as long as it should play.

    >>> search = ar.Search(dim=2, rng=0)
    >>> for answer in +1, -1, +1:
    ...     search.tell(search.ask(), answer)
    >>> ar.plot.animate_search(search).save("search.gif", writer="pillow", dpi=40)
    """
    pause = read_interval(interval)
    replay = _Replay(search, truth, zoom, coordinates, ax)

    def frame(step: int) -> str:
        replay.draw(step)
        replay.show_question(step)
        return counted(step, "answer")

    animation = animate(replay.canvas.ax, frame, len(search.history), pause)
    add_key(replay.canvas.ax)
    return animation


class _Replay:
    """A search as it stood after any number of its answers."""

    def __init__(self, search: Search, truth: Any, zoom: bool, coordinates: Any, ax: Any) -> None:
        if not isinstance(search, Search):
            raise InputError(f"search must be an ar.Search, not {search!r:.60}")
        dim = search.dim
        self.truth = None if truth is None else as_floats(numbers.real_point(truth, dim, "truth"))
        self.history, self.window, self.zoom = search.history, search.window, zoom
        state = state_of(search)
        self.is_noisy = state.noise is not None
        self.arr, self.signs = state.answers()
        self.earlier = state.restarted()
        self.draws, self.outline = cache(self._draws), cache(self._outline)
        self.view = checked(view_of_window(self.window, dim))
        self.canvas = Canvas(ax, dim, read_coordinates(coordinates, dim))
        if dim > 1:
            self.canvas.window(self.window)
        if (items := search.items) is not None:
            size = 22 if len(items) <= MOST_LABELS else max(1.0, 120 / len(items) ** 0.5)
            style = {"color": "0.35", "linewidths": 0, "zorder": 2.2}
            self.canvas.dots(items, s=size, label="items", gid="items", **style)

    def _draws(self, step: int) -> Floats:
        while len(self.earlier.history) > step:
            self.earlier.undo()
        for query, answer in self.history[len(self.earlier.history) : step]:
            self.earlier.tell(query, answer)
        return self.earlier.samples()

    def _outline(self, step: int) -> Floats:
        answers = [told.answer for told in self.history[:step]]
        with quietly():
            return outline_of(self.arr[:step].cell(answers, self.window))

    def draw(self, step: int, stride: int = 1) -> None:
        canvas = self.canvas
        if canvas.dim == 1:
            self._bars(step)
            return
        is_exact = canvas.dim == 2 and not self.is_noisy
        view = self._view(step, self.outline if is_exact else self.draws)
        if is_exact:
            self._pieces(step, view)
        else:
            if canvas.dim == 2:
                ends = chords(self.arr[:step], self.window, self.view)
                ends = ends[np.isfinite(ends).all(axis=(1, 2)) & (self.signs[:step] != 0)]
                style = {"color": FAINT, "linewidth": 0.8, "zorder": 1}
                canvas.segments(ends, label="questions", gid="questions", **style)
            else:
                means = [self.draws(k).mean(axis=0) for k in [*range(0, step, stride), step]]
                style = {"color": ACCENT, "linewidth": 1.3, "marker": "o", "markersize": 4}
                canvas.line(means, zorder=3, label="mean so far", gid="trail", **style)
            scatter_draws(canvas, self.draws(step))
            label = "posterior" if self.is_noisy else "draws from the cell"
            canvas.line([], color=BLUE, marker="o", markersize=4, linestyle="", label=label)
        if self.truth is not None:
            style = {"marker": "*", "s": 210, "facecolor": INK, "edgecolor": "white"}
            canvas.dots(self.truth, linewidths=0.8, zorder=5, label="truth", gid="truth", **style)
        canvas.frame(view)

    def _view(self, step: int, points_at: Any) -> Floats:
        """The window, or with zoom the latest view that floats can still resolve."""
        for earlier in range(step, 0, -1) if self.zoom else ():
            points = points_at(earlier)
            core = np.quantile(points, [0.1, 0.9], axis=0) if self.is_noisy else box_around(points)
            if is_drawable(core.mean(axis=0) + (core - core.mean(axis=0)) / 100):
                middle, reach = core.mean(axis=0), 1.3 * size_of(core[:, self.canvas.shown])
                if 2 * reach < size_of(self.view):
                    return np.array([middle - reach, middle + reach])
                break
        return self.view

    def _pieces(self, step: int, view: Floats) -> None:
        """Each cell lies on the one before, so what shows of that is what the answer ruled out."""
        canvas, size = self.canvas, size_of(view)
        box = shapely.box(*canvas.place(padded(view)).ravel())
        # Clipped, since Matplotlib cannot fill a polygon that is millions of times the view.
        cells = [
            shapely.multipoints(canvas.place(self.outline(k))).convex_hull & box
            for k in range(step + 1)
        ]
        first = sum(cell.area >= 0.999 * box.area for cell in cells)
        shades = COLORMAP(np.interp(np.arange(step), [first, first + 10], [0.03, 0.62]))
        rings = [shapely.get_coordinates(cell) for cell in cells]
        style: dict[str, Any] = {"edgecolors": WALL, "linewidths": 0.9, "gid": "history"}
        canvas.ax.add_collection(PolyCollection(rings[:-1], facecolors=shades, **style), False)
        canvas.polygon(
            rings[-1], ORANGE if step else PAPER, WALL, 1.2, zorder=2, label="cell", gid="cell"
        )
        frame = shapely.box(*canvas.place(view).ravel())
        for number, (before, after) in enumerate(pairwise(cells), 1):
            piece = (before - after) & frame
            if piece.area > _LEAST_NUMBERED * size * piece.length / 3:
                middle = piece.centroid
                text = TEXT_STYLE | {"bbox": None, "fontsize": 12, "clip_on": True}
                canvas.ax.text(middle.x, middle.y, str(number), **text)

    def _bars(self, step: int) -> None:
        ax, counts = self.canvas.ax, np.arange(step + 1)
        if self.is_noisy:
            ends = np.array([np.quantile(self.draws(k), [0.05, 0.95]) for k in counts.tolist()])
        else:
            ends = np.array([self.outline(k)[:2, 0] for k in counts.tolist()])
        bars = np.stack(np.broadcast_arrays(ends, counts[:, None]), axis=2)
        width = float(np.clip(90 / (len(self.history) + 1), 1, 6))
        label = "90% of the posterior" if self.is_noisy else "cell"
        style: dict[str, Any] = {"color": BLUE, "linewidth": width, "capstyle": "butt"}
        ax.add_collection(LineCollection(list(bars), label=label, gid="history", **style), False)
        ax.scatter(ends.mean(axis=1), counts, s=width**2, marker="|", color=BLUE)  # for tiny ones
        if self.truth is not None:
            style = {"color": INK, "gapcolor": "white", "linewidth": 1, "linestyle": "--"}
            ax.axvline(self.truth[0], label="truth", gid="truth", **style)
        low, high = self._view(step, lambda k: ends[k][:, None])[:, 0]
        spare, last = 0.025 * (high - low), len(self.history)
        ax.set(
            xlim=(low - spare, high + spare),
            ylim=(last + 0.7, -0.7 - 0.12 * last),
            ylabel="answers",
        )
        ax.yaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
        ax.spines[["top", "right"]].set_visible(False)

    def show_question(self, step: int) -> None:
        if not self.history:
            return
        query, answer = self.history[step - 1]
        ends = np.full((2, 2), np.nan)  # with no winner to mark, the key still needs its entries
        if step and answer is not None:
            ends = self.canvas.place([query.p, query.q][::answer])
        ends[:, 1] += step if self.canvas.dim == 1 else 0
        for place, fill, label in zip(ends, (ACCENT, "white"), ("preferred", "rejected")):
            style = {"s": 70, "facecolor": fill, "edgecolor": ACCENT, "linewidths": 1.6}
            self.canvas.ax.scatter(*place, zorder=4, label=label, gid=label, **style)
