"""The picture of one cell."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from arrangements._arrays import Floats
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.windows import refuse_sphere
from arrangements.errors import InputError
from arrangements.plot._base.canvas import Canvas, check_dimension
from arrangements.plot._base.style import ACCENT, BLUE, GREEN, INK, TINT, add_key
from arrangements.plot._base.viewport import box_around, checked

# Each is smaller than the one before, so that centres which coincide all show.
_CENTERS = {
    "chebyshev": ("chebyshev_center", "Chebyshev centre", "o", 190, BLUE),
    "centroid": ("centroid", "centroid", "s", 95, ACCENT),
    "minimax": ("minimax_center", "minimax centre", "^", 100, GREEN),
    "analytic": ("analytic_center", "analytic centre", "P", 80, INK),
}


def cell(
    cell: Cell,
    *,
    centers: str | Sequence[str] = ("chebyshev", "centroid", "minimax", "analytic"),
    diameter: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw one cell of up to three dimensions, close up, with its centres and its diameter.

    `centers` names those to mark, and may be empty. The Chebyshev centre comes with its inscribed
    ball. An unbounded cell is cut off near its corners, and what it does not have is left out.
    In three dimensions, `ax` must have been made with projection="3d".

    >>> ax = ar.plot.cell(triangle, centers=["chebyshev", "minimax"])
    >>> [text.get_text() for text in ax.get_legend().texts]
    ['Chebyshev centre', 'minimax centre', 'inradius 1', 'diameter 5']
    """
    if not isinstance(cell, Cell):
        raise InputError(f"cell must be a Cell, such as arr.cell_at(x), not {cell!r:.60}")
    check_dimension(cell.dim, "cell")
    refuse_sphere(cell.window, "ar.plot.cell")
    names = list(centers) if np.iterable(centers) and not isinstance(centers, str) else [centers]
    if not all(isinstance(name, str) and name in _CENTERS for name in names):
        raise InputError(f"centers must be a list of some of {', '.join(_CENTERS)}: {centers!r}")
    held = np.empty((0, cell.dim))
    if cell.is_bounded:
        checked(box_around(cell.farthest_pair))  # before there is a figure to leave open
    elif np.isfinite(cell.inradius):
        held = cell.chebyshev_center + np.array([[-1], [1]]) * cell.inradius
    canvas = Canvas(ax, cell.dim)
    canvas.close_up(cell, held, TINT, width=1.6, gid="cell")
    if not cell.is_bounded:
        canvas.line([], color=TINT, linewidth=9, label="unbounded, and cut off")
    elif canvas.is_solid and ax is None:  # look at it from the side, not along its length
        x, y, _ = np.subtract(*cell.farthest_pair)
        canvas.ax.view_init(azim=np.clip(np.degrees(np.arctan2(y, x)) % 180 - 90, -75, 75))
    for name, (attribute, label, marker, size, color) in _CENTERS.items():
        if name in names and np.isfinite(point := getattr(cell, attribute)).all():
            style: dict[str, Any] = {"s": size, "facecolor": color, "edgecolor": "white"}
            canvas.dots(
                point, marker=marker, linewidths=0.8, zorder=5, label=label, gid=name, **style
            )
    if "chebyshev" in names and np.isfinite(cell.inradius) and cell.dim > 1:
        rim = cell.chebyshev_center + cell.inradius * _great_circles(cell.dim)
        label = f"inradius {cell.inradius:.3g}"
        canvas.line(rim, color=BLUE, linewidth=1.4, zorder=3, label=label, gid="inscribed ball")
    if diameter and cell.is_bounded:
        canvas.farthest_pair(cell.farthest_pair, label=f"diameter {cell.diameter:.3g}")
    add_key(canvas.ax)
    return canvas.ax


def _great_circles(dim: int) -> Floats:
    """The unit circle, or the three in the coordinate planes with gaps between them."""
    angles = np.append(np.linspace(0, 2 * np.pi, 181), np.nan)
    circle = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    return circle[:-1, :2] if dim == 2 else np.vstack([np.roll(circle, k, 1) for k in range(3)])
