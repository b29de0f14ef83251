"""The picture of some cells, or their page to hand out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from arrangements._cli import output_files
from arrangements._geometry.complex import CellComplex
from arrangements._geometry.core.windows import on_sphere
from arrangements._tables import write_csv
from arrangements._tables.read_geometry import Reading
from arrangements._text import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from arrangements._geometry.regions.diagram import TopRegions

_WORDS = {1: ("point", "interval"), 2: ("line", "disc"), 3: ("plane", "ball")}
_FIGURE_INCHES = {1: (9.5, 3.5), 2: (9.5, 8.2), 3: (9.5, 8.2)}
_MOST_EXPLODED = 500  # cells; more, pulled apart, would hide each other


def check_size(cells: CellComplex, path: str) -> None:
    """Before any cell is measured."""
    if is_page(path):
        from arrangements._explorer import static_page

        static_page.check_size(cells)
    else:
        from arrangements.plot._base.arguments import check_drawable
        from arrangements.plot._base.spheres import check_sphere

        check_drawable(cells)
        if on_sphere(cells.window):
            check_sphere(cells)


def write(path: str, cells: CellComplex, reading: Reading) -> None:
    if is_page(path):
        write_page(path, cells, [name + _scaled(reading) for name in axis_names(reading)])
    else:
        output_files.save_picture(draw(cells, reading), path)


def is_page(path: str | None) -> bool:
    return path is not None and output_files.suffix(path) == ".html"


def axis_names(reading: Reading) -> list[str]:
    if reading.kind == "items" and reading.columns:
        return list(reading.columns)
    return [f"x{axis + 1}" for axis in range(reading.arrangement.dim)]


def _scaled(reading: Reading) -> str:
    return f" (scaled by {reading.scaling.name})" if reading.scaling else ""


def write_page(
    path: str, cells: CellComplex, axes: Sequence[str], colours: Sequence[str] | None = None
) -> None:
    from arrangements._explorer import static_page

    write_csv.write_text(path, static_page.page(cells, _title(cells), axes, colours))


def draw(cells: CellComplex, reading: Reading) -> "Axes":
    return draw_titled(cells, reading, _title(cells), color="diameter")


def draw_titled(
    cells: "CellComplex | TopRegions", reading: Reading, title: str, **style: Any
) -> "Axes":
    """`style` is for `plot.cells`."""
    from matplotlib.figure import Figure

    from arrangements import plot
    from arrangements.plot._base.labels import as_label

    dim = reading.arrangement.dim
    figure = Figure(figsize=_FIGURE_INCHES[dim], layout="compressed")
    ax = figure.add_subplot(projection="3d" if dim == 3 else None)
    is_opened = dim == 3 and len(cells) <= _MOST_EXPLODED and not on_sphere(cells.window)
    plot.cells(cells, explode=0.5 * is_opened, ax=ax, **style)
    for axis, name in zip("xyz", axis_names(reading)):
        getattr(ax, f"{axis}axis").set_label_text(
            as_label(name) + _scaled(reading), fontsize=13, parse_math=False, usetex=False
        )
    ax.set_title(title + ", pulled apart" * is_opened, fontsize=15, pad=10)
    return ax


def _title(cells: CellComplex) -> str:
    arrangement = cells.arrangement
    wall, ball = _WORDS[arrangement.dim]
    lines = counted(len(arrangement._hyperplanes), wall)
    if arrangement.items is not None:
        items = counted(len(arrangement.items), "item")
        lines = f"{items}, {counted(len(arrangement._hyperplanes), 'bisector')}"
    window = cells.window
    assert window is not None
    if on_sphere(window):
        surface = "sphere" if arrangement.dim == 3 else "circle"
        return f"{lines}, {counted(len(cells), 'cell')} on the {surface}"
    shape = ball if window._curved_wall(arrangement.dim) else window._kind
    return f"{lines}, {counted(len(cells), 'cell')} in the {shape}"
