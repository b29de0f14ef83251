"""Run `cells` on some named colours, and draw the picture."""

import itertools
import os
from argparse import ArgumentParser, Namespace

import numpy as np

from arrangements._cli import cells, outputs
from arrangements._cli.report import Report
from arrangements._geometry.arrangement import Arrangement
from arrangements._tables.reading import Reading

COLOURS = (
    *("crimson", "darkorange", "gold", "olivedrab", "limegreen", "turquoise"),
    *("steelblue", "royalblue", "darkorchid", "hotpink", "sienna", "wheat"),
)
_STEM = "arrangements-demo"
_MARK = "The demo of arrangements"  # in the picture's metadata, to know it again
_SRGB_TO_XYZ = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
)


def add_arguments(parser: ArgumentParser) -> None:
    cells.add_survey_arguments(parser)


def run(arguments: Namespace) -> Report:
    mark = _MARK if arguments.plot is None else None
    if mark:
        arguments.plot = _free_name()
    cells.check_outputs(arguments, [])
    items = [[f"{x:.1f}" for x in chroma(name)] for name in COLOURS]
    arrangement = Arrangement.from_items(items, names=COLOURS)
    reading = Reading("named colours in CIELAB", "items", ("a*", "b*"), arrangement)
    report, listed = cells.survey(reading, arguments)
    ax = cells.draw(listed, reading)
    ax.set(xlabel="a* (green to red)", ylabel="b* (blue to yellow)")
    for dots in ax.collections:
        if dots.get_gid() == "items":
            dots.set(facecolor=COLOURS, edgecolor="0.1", linewidth=1.2, sizes=[160])
    outputs.save_picture(ax, arguments.plot, mark)
    report.add("Picture", os.path.abspath(arguments.plot), plot=arguments.plot)
    report.add(
        "",
        "Each cell holds the tastes that rank these colours in one order, the nearest first. "
        "For your own table: arrangements cells FILE --plot PICTURE",
    )
    return report


def chroma(colour: str) -> tuple[float, float]:
    """The CIE 1976 coordinates a* and b* of an sRGB colour, with sRGB's own white."""
    from matplotlib.colors import to_rgb

    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    shares = _SRGB_TO_XYZ @ linear / _SRGB_TO_XYZ.sum(axis=1)
    x, y, z = np.where(shares > (6 / 29) ** 3, np.cbrt(shares), shares * 841 / 108 + 4 / 29)
    return 500 * (x - y), 200 * (y - z)


def _free_name() -> str:
    """The first name that is unused, or that holds an earlier picture of the demo."""
    names = (f"{_STEM}{f'-{n}' if n > 1 else ''}.png" for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name) or _is_ours(name))


def _is_ours(name: str) -> bool:
    if not os.path.isfile(name) or not os.access(name, os.R_OK | os.W_OK):
        return False
    with open(name, "rb") as file:
        return f"Title\0{_MARK}".encode() in file.read(1000)
