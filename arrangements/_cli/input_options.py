"""The options that say what to read and in which window, and their lines in a report."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ArgumentGroup
from contextlib import suppress
from fractions import Fraction

from arrangements._cli.report import Report
from arrangements._exact import numbers
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.sphere import Sphere
from arrangements._geometry.core.windows import Ball, Box, Window
from arrangements._tables.formats import numerals
from arrangements._tables.read_geometry import Reading, read_file
from arrangements._tables.schema.options import DECIMAL_MARKS, KINDS, SCALES, Options, column_names
from arrangements._text import counted, number
from arrangements.errors import InputError, LimitError

_LARGEST = Fraction(10**300)
_MOST_COLUMNS = 12  # that a report names one by one


def add_file(parser: ArgumentParser, optional: bool = False) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?" if optional else None,
        help="items, pairs or hyperplanes: CSV or other text, .xlsx, .npy, .ine or a saved .npz; "
        "- is standard input",
    )
    group = parser.add_argument_group("reading the file")
    group.add_argument("--kind", choices=KINDS, help="what a row is (default: by the header)")
    add_format(group)
    add_coordinates(group)


def add_format(group: _ArgumentGroup) -> None:
    """How to get a table out of a file."""
    group.add_argument("--sheet", help="of a workbook, by its name or from 1")
    group.add_argument("--encoding", help="of text that is neither Unicode nor Windows-1252")


def add_coordinates(group: _ArgumentGroup) -> None:
    """How to read a table's numbers."""
    group.add_argument("--columns", metavar="A,B", help="the numeric columns to use")
    group.add_argument("--scale", choices=SCALES, help="rescale columns that are in unlike units")
    group.add_argument("--decimals", metavar="D", type=int, help="round numbers to D places")
    group.add_argument("--decimal-mark", choices=DECIMAL_MARKS, help="settles what 1,234 is")


def options(arguments: Namespace, kind: str | None = None) -> Options:
    """From the flags of `add_format` and `add_coordinates`."""
    units = arguments.scale, arguments.decimals, arguments.decimal_mark
    place = arguments.sheet, arguments.encoding
    return Options(kind, column_names(arguments.columns), *units, *place, as_flags=True)


def read(arguments: Namespace) -> Reading:
    return read_file(arguments.file, options(arguments, arguments.kind))


def report_on(reading: Reading) -> Report:
    """A report that starts with what was read."""
    arrangement, columns, report = reading.arrangement, reading.columns, Report()
    rows, distinct = len(arrangement), len(arrangement._hyperplanes)
    count = rows if arrangement.items is None else len(arrangement.items)
    report.add(
        "Input",
        f"{reading.name}: {counted(count, reading.kind.removesuffix('s'))} "
        f"in {counted(arrangement.dim, 'dimension')}",
        kind=reading.kind,
        columns=columns,
        dim=arrangement.dim,
    )
    if columns:
        named = columns if len(columns) <= _MOST_COLUMNS else (*columns[:3], "...", columns[-1])
        scaled = f" (scaled by {reading.scaling.name})" if reading.scaling else ""
        report.add("Columns", ", ".join(named) + scaled)
    report.add(
        "Hyperplanes",
        f"{number(rows)}, {'all' if distinct == rows else number(distinct)} distinct",
        scale=reading.scaling.name if reading.scaling else "none",
        hyperplanes=rows,
        distinct_hyperplanes=distinct,
    )
    return report


def add_window(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("window (default: the unit ball, or one around the points)")
    shapes = group.add_mutually_exclusive_group()
    shapes.add_argument("--ball", metavar="R", help="a ball of this radius")
    shapes.add_argument(
        "--box", nargs=2, metavar=("LOW", "HIGH"), help="a box; each corner is a number or X,Y"
    )
    shapes.add_argument(
        "--sphere", metavar="R", help="a sphere of directions, for rows through the origin"
    )
    group.add_argument(
        "--center", metavar="X,Y", help="of the ball (default: the origin, or the items' mean)"
    )


def window(arguments: Namespace, arrangement: Arrangement) -> Window:
    dim = arrangement.dim
    if arguments.sphere is not None:
        if arguments.center is not None:
            raise InputError("--center goes with --ball, not with --sphere")
        size = positive(arguments.sphere, "--sphere")
        _check_measurable(size, (size,))
        return Sphere(size)
    if arguments.box:
        if arguments.center is not None:
            raise InputError("--center goes with --ball, not with --box")
        lower, upper = (_point(corner, dim, "--box") for corner in arguments.box)
        box = Box(lower, upper)
        _check_measurable(max(high - low for low, high in zip(lower, upper)), lower + upper)
        return box
    radius, center = arrangement.default_window._exact()
    if arguments.ball is not None:
        radius = positive(arguments.ball, "--ball")
    if arguments.center is not None:
        center = _point(arguments.center, dim, "--center")
    ball = Ball(radius, center)
    _check_measurable(radius, ball._exact_center(dim))
    return ball


def refuse_sphere(arguments: Namespace, what: str) -> None:
    if arguments.sphere is not None:
        raise InputError(f"{what} cannot take --sphere; choose --ball or --box")


def _check_measurable(size: Fraction, place: numbers.Point) -> None:
    if size < 1 / _LARGEST or max(size, *map(abs, place)) > _LARGEST:
        raise LimitError(
            "the window is past the limits of 1e-300 and 1e300, so its cells cannot be measured "
            "in floats; rescale the numbers, or use `arrangements count`"
        )


def report_window(report: Report, window: Window, dim: int) -> None:
    # The mean of centred floats is their rounding error, which is 0 beside the radius.
    least = window._parameters(dim).get("radius", Fraction(0)) / 10**12
    words = window._in_words(dim, lambda x: f"{numbers.rounded(x) if abs(x) > least else 0:.6g}")
    report.add("Window", words, window={window._kind: window._parameters(dim)})


def count(text: str) -> int:
    """The type of an argument that counts something, as in 1000 or 1e9."""
    with suppress(InputError):
        value = numerals.exact(text)
        if value.denominator == 1 and value >= 0:
            return value.numerator
    raise ArgumentTypeError(f"{text!r:.40} is not a whole number, 0 or more")


def positive(text: str, flag: str) -> Fraction:
    return numbers.positive(_number(text, flag), flag)


def _number(text: str, flag: str) -> Fraction:
    if "," in text:
        raise InputError(f"{flag} takes one number, with a decimal point, not {text!r}")
    try:
        return numerals.exact(text.strip())
    except InputError as error:
        raise InputError(f"{flag} {error}") from None


def _point(text: str, dim: int, flag: str) -> numbers.Point:
    point = tuple(_number(part, flag) for part in text.split(","))
    if len(point) not in (1, dim):
        raise InputError(f"{flag} has {len(point)} coordinates in {text}, but the space has {dim}")
    return point * (dim // len(point))
