"""Build the cells, count and measure them, check Theorem 2, and draw them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from arrangements._cli import inputs, outputs, sharing, space, terminal, widest
from arrangements._cli.report import Report
from arrangements._geometry.complex import CellComplex
from arrangements._geometry.windows import Ball, Box
from arrangements._tables import cell_tables, writing
from arrangements._tables.ine import as_ine
from arrangements._tables.reading import Reading
from arrangements._text import counted, number
from arrangements.errors import InputError, TooManyCellsError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_CELLS = 20_000_000  # below the default in Python, since every cell is measured too
MAX_CELLS_IN_SPACE = 10**9  # by the bounds; past it the count in space is left to `count`
_SUFFIXES = ("", ".csv", ".txt", ".geojson", ".json", ".npz", ".ine")
_FIGURE_INCHES = (9.5, 8.2)


def add_arguments(parser: ArgumentParser) -> None:
    inputs.add_file(parser)
    add_survey_arguments(parser)


def add_survey_arguments(parser: ArgumentParser) -> None:
    inputs.add_window(parser)
    sharing.add_arguments(parser)
    parser.add_argument(
        "--plot", metavar="PICTURE", help="draw the plane: .png, .pdf, .svg, or .html to hover over"
    )
    parser.add_argument(
        "--out",
        metavar="FILE",
        help="write the cells (.csv, .geojson in the plane, .npz) or the hyperplanes (.ine)",
    )
    parser.add_argument(
        "--max-cells",
        metavar="N",
        type=inputs.count,
        default=MAX_CELLS,
        help="refuse to list more cells than this (default: 2e7)",
    )


def run(arguments: Namespace) -> Report:
    check_outputs(arguments, [arguments.file])
    reading = inputs.read(arguments)
    report, cells = survey(reading, arguments)
    if is_page(arguments.plot):
        axes = [name + _scaled(reading) for name in _axis_names(reading)]
        write_page(arguments.plot, cells, axes)
    elif arguments.plot:
        outputs.save_picture(draw(cells, reading), arguments.plot)
    if arguments.plot:
        report.add("Picture", arguments.plot, plot=arguments.plot)
    return report


def check_outputs(arguments: Namespace, sources: list[str]) -> None:
    outputs.check_suffix("--plot", arguments.plot, outputs.PICTURE_SUFFIXES)
    outputs.check_suffix("--out", arguments.out, _SUFFIXES)
    outputs.check_paths({"--plot": arguments.plot, "--out": arguments.out}, sources)


def survey(reading: Reading, arguments: Namespace) -> tuple[Report, CellComplex]:
    """All but the picture."""
    arrangement = reading.arrangement
    if arrangement.dim != 2 and (arguments.plot or _is_geojson(arguments.out)):
        raise InputError(
            f"{'--plot' if arguments.plot else 'GeoJSON'} is for the plane, but {reading.name} has "
            f"{counted(arrangement.dim, 'dimension')}; choose two with --columns"
        )
    window = inputs.window(arguments, arrangement)
    with sharing.options(arguments) as options:
        cells = _listed(reading, window, max_cells=arguments.max_cells, **options)
        if is_page(arguments.plot):
            from arrangements._explorer.handout import check_size

            check_size(cells)
        elif arguments.plot:
            from arrangements.plot._choices import check_drawable

            check_drawable(cells)
        countable = space.most_cells(arrangement) <= MAX_CELLS_IN_SPACE
        in_space = arrangement.count_cells(**options) if countable else None
    report = inputs.report_on(reading)
    report.facts.update(cells_in_space=in_space)
    space.report_count(report, arrangement, in_space)
    inputs.report_window(report, window, arrangement.dim)
    report.add("Cells in window", number(len(cells)), cells_in_window=len(cells))
    widest.report_widest(report, cells)
    if arguments.out:
        _write(arguments.out, cells, reading)
        report.add("Wrote", arguments.out, out=arguments.out)
    return report, cells


def _listed(reading: Reading, window: Ball | Box, max_cells: int, **options: Any) -> CellComplex:
    try:
        return reading.arrangement.cells(window, max_cells=max_cells, **options)
    except TooManyCellsError:
        raise TooManyCellsError(
            f"{reading.name}: the window holds too many cells to list, more than "
            f"{number(max_cells)}; `arrangements verify` checks Theorem 2 without listing them. "
            "Or choose a smaller --ball or --box, or raise --max-cells"
        ) from None


def is_page(path: str | None) -> bool:
    return path is not None and outputs.suffix(path) == ".html"


def _is_geojson(path: str | None) -> bool:
    return path is not None and outputs.suffix(path) in (".geojson", ".json")


def _write(path: str, cells: CellComplex, reading: Reading) -> None:
    if outputs.suffix(path) == ".npz":
        cells.save(path)
    elif outputs.suffix(path) == ".ine":
        writing.write_text(path, as_ine(reading.arrangement))
    else:
        write = cell_tables.write_geojson if _is_geojson(path) else cell_tables.write_csv
        write(path, cells, _axis_names(reading), terminal.wants_progress())


def _axis_names(reading: Reading) -> list[str]:
    if reading.kind == "items" and reading.columns:
        return list(reading.columns)
    return [f"x{axis + 1}" for axis in range(reading.arrangement.dim)]


def _scaled(reading: Reading) -> str:
    return f" (scaled by {reading.scaling.name})" if reading.scaling else ""


def write_page(
    path: str, cells: CellComplex, axes: Sequence[str], colours: Sequence[str] | None = None
) -> None:
    from arrangements._explorer import handout

    writing.write_text(path, handout.page(cells, _title(cells), axes, colours))


def draw(cells: CellComplex, reading: Reading) -> "Axes":
    from matplotlib.figure import Figure

    from arrangements import plot
    from arrangements.plot._labels import as_label

    ax = Figure(figsize=_FIGURE_INCHES, layout="compressed").add_subplot()
    plot.cells(cells, color="diameter", ax=ax)
    for axis, name in zip((ax.xaxis, ax.yaxis), _axis_names(reading)):
        axis.set_label_text(
            as_label(name) + _scaled(reading), fontsize=13, parse_math=False, usetex=False
        )
    ax.set_title(_title(cells), fontsize=15, pad=10)
    return ax


def _title(cells: CellComplex) -> str:
    arrangement = cells.arrangement
    lines = counted(len(arrangement._hyperplanes), "line")
    if arrangement.items is not None:
        items = counted(len(arrangement.items), "item")
        lines = f"{items}, {counted(len(arrangement._hyperplanes), 'bisector')}"
    shape = "disc" if isinstance(cells.window, Ball) else "box"
    return f"{lines}, {counted(len(cells), 'cell')} in the {shape}"
