"""`cells --top K`: the regions of the top k items, and each item's share of the window."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

import numpy as np

from arrangements._cli import figures, input_options, output_files, parallel_options, terminal
from arrangements._cli.report import Report
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.regions.diagram import TopRegions
from arrangements._geometry.regions.sites import Sites
from arrangements._geometry.regions.top_regions import find_regions
from arrangements._tables import read_geometry, write_regions
from arrangements._tables.formats import sources
from arrangements._tables.read_geometry import Reading
from arrangements._text import counted, number
from arrangements.errors import InputError, LimitError

_GEOJSON = (".geojson", ".json")
_MOST_SHARES = 10  # that the report names
_MOST_NAMED = 30  # regions in a picture
_MOST_EXPLODED = 500  # regions; more, pulled apart, would hide each other


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("favourites, for any number of items")
    group.add_argument(
        "--top",
        metavar="K",
        type=input_options.count,
        help="find where the same K items are the nearest, and each item's share of the window",
    )
    group.add_argument("--ordered", action="store_true", help="the order of those K counts too")


def run(arguments: Namespace) -> Report:
    _check_flags(arguments)
    reading, sites = _read(arguments)
    has = f"but {reading.name} has {counted(sites.dim, 'dimension')}"
    if sites.dim != 2 and arguments.out and output_files.suffix(arguments.out) in _GEOJSON:
        raise InputError(f"GeoJSON is for the plane, {has}; choose two with --columns")
    if sites.dim > 3 and arguments.plot:
        raise InputError(f"--plot is for up to three dimensions, {has}; choose them with --columns")
    if arguments.top > len(sites.distinct):
        places = counted(len(sites.distinct), "distinct position")
        raise InputError(f"--top is {arguments.top}, but the items of {reading.name} have {places}")
    window = input_options.window(arguments, reading.arrangement)
    with parallel_options.options(arguments) as options:
        given = sites, arguments.top, window, arguments.ordered
        regions = find_regions(*given, most=arguments.max_cells, **options)
    if arguments.plot:
        from arrangements.plot._regions import check_size

        check_size(regions)
    report = input_options.report_on(reading)
    # No pairs were formed, so there are no hyperplanes to speak of.
    report.lines = [line for line in report.lines if line[0] != "Hyperplanes"]
    del report.facts["hyperplanes"], report.facts["distinct_hyperplanes"]
    input_options.report_window(report, window, sites.dim)
    facts = {"regions": len(regions), "top": arguments.top, "ordered": arguments.ordered}
    report.add("Regions", f"{number(len(regions))}, by the {_top(regions)}", **facts)
    _report_shares(report, regions)
    if arguments.out:
        is_geojson = output_files.suffix(arguments.out) in _GEOJSON
        write = write_regions.write_geojson if is_geojson else write_regions.write_csv
        write(arguments.out, regions, figures.axis_names(reading), terminal.wants_progress())
        report.add("Wrote", arguments.out, out=arguments.out)
    if arguments.plot:
        _draw(arguments.plot, regions, reading)
        report.add("Picture", arguments.plot, plot=arguments.plot)
    return report


def _check_flags(arguments: Namespace) -> None:
    if arguments.top is None:
        raise InputError("--ordered goes with --top K")
    if arguments.top == 0:
        raise InputError("--top must be at least 1")
    for flag in "exact", "scheduler", "sphere":
        if getattr(arguments, flag, None):
            raise InputError(f"--{flag} does not go with --top")
    output_files.check_suffix("--top with --plot", arguments.plot, output_files.PICTURE_SUFFIXES)
    output_files.check_suffix("--top with --out", arguments.out, ("", ".csv", ".txt", *_GEOJSON))
    output_files.check_paths({"--plot": arguments.plot, "--out": arguments.out}, [arguments.file])


def _read(arguments: Namespace) -> tuple[Reading, Sites]:
    """The reading has the items, and no rows."""
    options = input_options.options(arguments, arguments.kind)
    if sources.is_saved(arguments.file):
        reading = read_geometry.read_file(arguments.file, options)
        _check_kind(reading.name, reading.kind)
        catalogue = reading.arrangement._catalogue
        assert catalogue is not None
        sites = Sites(catalogue.points, catalogue.names)
        return replace(reading, arrangement=reading.arrangement[:0]), sites
    rows = read_geometry._rows_in(arguments.file, options)
    _check_kind(rows.source.name, rows.kind)
    items = read_geometry._items(rows, options)
    sites = Sites(items.exact_points or np.empty((0, rows.dim)), items.names)
    bare = Arrangement._of_items(sites.dim, sites.catalogue, np.empty((0, 2), dtype=np.int64))
    return Reading(rows.source.name, rows.kind, rows.columns, bare, items._scaling), sites


def _check_kind(name: str, kind: str) -> None:
    if kind != "items":
        raise InputError(f"--top needs items, but {name} holds {kind}")


def _top(regions: TopRegions) -> str:
    k = regions.tops.shape[1]
    return "nearest item" if k == 1 else f"{k} nearest items{' in order' * regions._ordered}"


def _report_shares(report: Report, regions: TopRegions) -> None:
    try:
        regions.compute("volumes", progress=terminal.wants_progress())
        shares, errors = regions.shares.tolist(), regions.share_errors.tolist()
    except LimitError as error:
        report.add("Shares", f"not found: {error}", shares=None)
        return
    names = regions.names or [str(item) for item in range(len(shares))]
    is_estimate = any(errors)
    entries = [
        {"name": name, "share": share} | ({"error": error} if is_estimate else {})
        for name, share, error in zip(names, shares, errors)
    ]
    k = regions.tops.shape[1]
    place = "the nearest" if k == 1 else f"among the {k} nearest"
    estimated = ", estimated with a standard error" * is_estimate
    report.add("Shares", f"of the window in which each is {place}{estimated}", shares=entries)
    for item in np.argsort(-regions.shares, kind="stable")[:_MOST_SHARES].tolist():
        error_text = f" ± {100 * errors[item]:.2g}%" if is_estimate else ""
        name = names[item] if regions.names else f"item {item}"
        report.add("", f"{shares[item]:7.2%}{error_text}  {name}")
    if len(shares) > _MOST_SHARES:
        report.add("", f"and {number(len(shares) - _MOST_SHARES)} more; --json gives them all")


def _labels(regions: TopRegions) -> dict[int, str] | None:
    """Past the favourite, the items alone do not show whose a region is."""
    (count, dim), k = regions.items.shape, regions.tops.shape[1]
    if k == 1 or dim == 3 or len(regions) > _MOST_NAMED:
        return None
    names, joint = regions.names or range(count), " > " if regions._ordered else ", "
    tops = enumerate(regions.tops.tolist())
    return {index: joint.join(str(names[item]) for item in top) for index, top in tops}


def _draw(path: str, regions: TopRegions, reading: Reading) -> None:
    from matplotlib.figure import Figure

    from arrangements import plot
    from arrangements.plot._base.labels import as_label

    count, dim = regions.items.shape
    figure = Figure(figsize=figures._FIGURE_INCHES[dim], layout="compressed")
    ax = figure.add_subplot(projection="3d" if dim == 3 else None)
    is_opened = dim == 3 and len(regions) <= _MOST_EXPLODED
    plot.cells(regions, labels=_labels(regions), explode=0.5 * is_opened, ax=ax)
    for axis, name in zip("xyz", figures.axis_names(reading)):
        getattr(ax, f"{axis}axis").set_label_text(
            as_label(name) + figures._scaled(reading), fontsize=13, parse_math=False, usetex=False
        )
    title = f"{counted(count, 'item')}, {counted(len(regions), 'region')} by the {_top(regions)}"
    ax.set_title(title + ", pulled apart" * is_opened, fontsize=15, pad=10)
    output_files.save_picture(ax, path)
