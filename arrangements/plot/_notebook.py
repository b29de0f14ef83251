"""The picture that a notebook shows for cells, unasked."""

import io

from matplotlib.figure import Figure

from arrangements._geometry.complex import CellComplex
from arrangements._geometry.core.windows import on_sphere
from arrangements._text import counted
from arrangements.errors import ArrangementError, _ignoring
from arrangements.plot._cells import cells as draw_cells

# For each dimension, the most cells and rows that draw in about a second, and the size in inches.
_MOST_CELLS = {1: 2_000, 2: 20_000, 3: 300}
_MOST_ROWS = 2_000
_INCHES = {1: (6, 2.2), 2: (6, 4.8), 3: (6, 4.8)}


def png_of(cells: CellComplex) -> bytes | None:
    """None where a picture would be slow or cannot be drawn. Pyplot never hears of the figure."""
    arr, picture = cells.arrangement, io.BytesIO()
    if len(cells) > _MOST_CELLS.get(arr.dim, 0) or len(arr) > _MOST_ROWS:
        return None
    if arr.items is not None and len(arr.items) > 10 * _MOST_ROWS:
        return None
    figure = Figure(figsize=_INCHES[arr.dim], layout="constrained")
    ax = figure.add_subplot(projection="3d" if arr.dim == 3 else None)
    with _ignoring():
        try:
            is_solid = arr.dim == 3 and not on_sphere(cells.window)
            draw_cells(cells, explode=0.4 * is_solid, ax=ax)
            ax.set_title(counted(len(cells), "cell"))
            figure.savefig(picture, format="png", dpi=100, bbox_inches="tight")
        except ArrangementError:
            return None
    return picture.getvalue()
