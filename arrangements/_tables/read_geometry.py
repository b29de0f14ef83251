"""The one reader behind `read`, `read_items` and every command."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint
from arrangements._exact.results import published
from arrangements._geometry.arrangement import Arrangement
from arrangements._storage.atomic import PathLike
from arrangements._tables import ine
from arrangements._tables.formats import binary, sources
from arrangements._tables.formats.delimited import read_delimited
from arrangements._tables.formats.grid import Grid, Source, quoted
from arrangements._tables.schema.header import find_table
from arrangements._tables.schema.kinds import Rows, check_items, read_rows
from arrangements._tables.schema.options import Options, column_names
from arrangements._tables.schema.scaling import Scaling, rounded_to, scaling_of, unlike_columns
from arrangements._tables.schema.table import Table
from arrangements._text import counted
from arrangements.errors import InputError, _warn


@dataclass(frozen=True)
class Items:
    """Named points, as `read_items` gives them.

    `names` is None if the file has none, and `columns` names the coordinates.

    >>> _ = open("items.csv", "w").write("name,x\\ntea,0.1\\ncoffee,2\\n")
    >>> items = ar.read_items("items.csv")
    >>> items, items.exact_points[0]
    (<Items: 2 in 1 dimension>, (Fraction(1, 10),))
    """

    names: tuple[str, ...] | None
    columns: tuple[str, ...]
    _points: tuple[RealPoint, ...]
    _scaling: Scaling | None = None
    _ids: tuple[str, ...] | None = field(default=None, compare=False)

    @cached_property
    def exact_points(self) -> tuple[tuple[Any, ...], ...]:
        """The positions as Fractions, or as SymPy numbers if any is irrational.

        >>> _ = open("items.csv", "w").write("x,y\\n1/4,sqrt(8)\\n")
        >>> ar.read_items("items.csv").exact_points
        ((1/4, 2*sqrt(2)),)
        """
        field = numbers.field_of(self._points)
        return self._points if field is None else published(self._points, field)

    @cached_property
    def points(self) -> Floats:
        """The positions rounded to floats, (k, n).

        >>> _ = open("items.csv", "w").write("x,y\\n1/4,2\\n")
        >>> ar.read_items("items.csv").points
        array([[0.25, 2.  ]])
        """
        return read_only(np.array([list(map(numbers.rounded, x)) for x in self._points]))

    def __len__(self) -> int:
        return len(self._points)

    def __repr__(self) -> str:
        return f"<Items: {len(self):,} in {counted(len(self.columns), 'dimension')}>"


@dataclass(frozen=True)
class Reading:
    """An arrangement, and what a report says about where it came from."""

    name: str
    kind: str
    columns: tuple[str, ...]  # none for a saved arrangement
    arrangement: Arrangement
    scaling: Scaling | None = None


def read(
    path: PathLike,
    *,
    kind: str | None = None,
    columns: str | Iterable[str] | None = None,
    scale: str | None = None,
    decimals: int | None = None,
    decimal_mark: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> Arrangement:
    """The arrangement in a table (text, .xlsx or .npy), an .ine file or a saved file.

    The header tells the `kind`: `a1 ... an, b` for "hyperplanes", `p1 ... pn, q1 ... qn` for
    "pairs", and any other for "items". `columns` picks the numeric columns by name. Numbers are
    exact as typed, unless rounded to `decimals` places. `scale` is "range" or "sd", for columns in
    unlike units. `decimal_mark`, "point" or "comma", settles a number such as 1,234. `sheet` is a
    name, or a number from 1. `encoding` is for text that is neither Unicode nor Windows-1252. The
    path "-" is standard input.

    >>> _ = open("drinks.csv", "w").write("name;sweet;bitter\\ntea;0,1;0,4\\ncola;0,9;0,1\\n")
    >>> arr = ar.read("drinks.csv")
    >>> arr.names, arr.exact_rows
    (('tea', 'cola'), ((Fraction(-4, 5), Fraction(3, 10), Fraction(-13, 40)),))
    """
    options = Options(kind, column_names(columns), scale, decimals, decimal_mark, sheet, encoding)
    return read_file(path, options).arrangement


def read_items(
    path: PathLike,
    *,
    kind: str | None = None,
    columns: str | Iterable[str] | None = None,
    scale: str | None = None,
    decimals: int | None = None,
    decimal_mark: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> Items:
    """The items in a table, without forming their bisectors. The keywords are those of `read`.

    The result has `names` (None if the table has none), `columns`, `points` in floats and
    `exact_points` in Fractions. The only `kind` is "items".

    >>> _ = open("towns.csv", "w").write("town,east,north\\nAsh,0,10\\nElm,4,30\\nOak,1,50\\n")
    >>> items = ar.read_items("towns.csv", scale="range")
    >>> items.names, items.points.tolist()
    (('Ash', 'Elm', 'Oak'), [[0.0, 0.0], [1.0, 0.5], [0.25, 1.0]])
    """
    if kind is not None and not (isinstance(kind, str) and kind == "items"):
        raise InputError(
            f"kind must be 'items' here, not {kind!r:.40}; read takes pairs and hyperplanes, and "
            "read_answers takes answers and ratings"
        )
    options = Options(kind, column_names(columns), scale, decimals, decimal_mark, sheet, encoding)
    return items_in(path, options)


def items_in(path: PathLike, options: Options) -> Items:
    options = replace(options, kind="items")
    if not sources.is_saved(path):
        return _items(_rows_in(path, options), options)
    arrangement = _saved(path, options).arrangement
    assert arrangement._catalogue is not None
    columns = tuple(f"x{axis + 1}" for axis in range(arrangement.dim))
    return Items(arrangement.names, columns, tuple(arrangement._catalogue.points))


def read_file(path: PathLike, options: Options) -> Reading:
    if sources.is_saved(path):
        return _saved(path, options)
    rows = _rows_in(path, options, for_bisectors=True)
    build = {"items": _arrange_items, "pairs": arrange_pairs, "hyperplanes": _arrange_hyperplanes}[
        rows.kind
    ]
    return Reading(rows.source.name, rows.kind, rows.columns, *build(rows, options))


def read_unpaired(path: PathLike, options: Options, wanted_by: str) -> Reading:
    """Items with none of their bisectors, so that there may be any number of them."""
    if sources.is_saved(path):
        reading = _saved(path, options)
        _check_holds_items(reading.name, reading.kind, wanted_by)
        return replace(reading, arrangement=reading.arrangement[:0])
    rows = _rows_in(path, options)
    _check_holds_items(rows.source.name, rows.kind, wanted_by)
    items = _items(rows, options)
    bare = Arrangement.from_items(items._points or np.empty((0, rows.dim)), [], names=items.names)
    return Reading(rows.source.name, rows.kind, rows.columns, bare, items._scaling)


def _check_holds_items(name: str, kind: str, wanted_by: str) -> None:
    if kind != "items":
        raise InputError(f"{wanted_by} needs items, but {name} holds {kind}")


def read_table(path: PathLike, options: Options) -> Table:
    """The header and rows of any table, for readers of further kinds."""
    source = sources.source_of(path)
    return find_table(_grid(source, content_of(source, path, options), options), options)


def content_of(source: Source, path: PathLike, options: Options) -> Iterator[Grid] | str:
    """Text, or a workbook's sheets, or an array's one grid.

    The format is told by the first bytes, since standard input has no suffix.
    """
    content = sources.read_bytes(path)
    if content.startswith(binary.WORKBOOK_MAGIC):
        return binary.read_sheets(source, content, options.sheet)
    if options.sheet is not None:
        raise source.error(None, f"this is no workbook, so drop {options.spelled('sheet')}")
    if content.startswith(binary.ARRAY_MAGIC):
        return iter([binary.read_array(source, content)])
    shared = options.is_beside_answers
    return sources.decode(source, content, options.encoding, unless_unicode=shared)


def note_sheet(grid: Grid, options: Options) -> None:
    if grid.sheet is not None and options.sheet is None:
        choice = f"{options.spelled('sheet')} chooses another"
        _warn(f"{grid.source.name}: read only the sheet {quoted(grid.sheet)}; {choice}")


def _grid(source: Source, content: Iterator[Grid] | str, options: Options) -> Grid:
    if isinstance(content, str):
        return read_delimited(source, content)
    note_sheet(grid := binary.sheet_of_numbers(content), options)
    return grid


def _rows_in(path: PathLike, options: Options, *, for_bisectors: bool = False) -> Rows:
    source = sources.source_of(path)
    content = content_of(source, path, options)
    if isinstance(content, str) and ine.is_ine(source, content):
        _check_fixed(source, "an .ine file", "hyperplanes", options, ["columns"])
        rows = ine.read_ine(source, content)
    else:
        table = find_table(_grid(source, content, options), options)
        rows = read_rows(table, for_bisectors=for_bisectors)
    if options.decimals is None:
        return rows
    return replace(rows, values=rounded_to(int(options.decimals), rows.values))


def _saved(path: PathLike, options: Options) -> Reading:
    from arrangements._geometry.loading import load_arrangement

    source, arrangement = sources.source_of(path), load_arrangement(path)
    kind = "hyperplanes" if arrangement.items is None else "items"
    useless = ["columns", "scale", "decimals", "sheet"]
    _check_fixed(source, "a saved arrangement", kind, options, useless)
    return Reading(source.name, kind, (), arrangement)


def _check_fixed(
    source: Source, what: str, kind: str, options: Options, useless: Sequence[str]
) -> None:
    """Refuse options that a format with a fixed meaning would ignore."""
    if options.kind not in (None, kind):
        raise source.error(None, f"this is {what} of {kind}, not of {options.kind}")
    for name in useless:
        if getattr(options, name) not in (None, "none"):
            raise source.error(None, f"{options.spelled(name)} does not apply to {what}")


def _is_map(rows: Rows) -> bool:
    """Whether it is as `unfold` writes it: x1 ... xn about their mean, which share one unit."""
    if any(label != f"x{axis}" for axis, label in enumerate(rows.columns, 1)):
        return False
    columns: Any = zip(*rows.values)
    return numbers.is_rational(rows.values) and all(
        abs(sum(column)) * 10**9 <= max(column) for column in columns
    )


def _items(rows: Rows, options: Options) -> Items:
    if options.scale is None and (unlike := unlike_columns(rows.values)) and not _is_map(rows):
        wide, narrow, ratio = unlike
        _warn(
            f"{rows.source.name}: {quoted(rows.columns[wide])} spreads "
            f"{numbers.shown(round(ratio, 1))} times as far as {quoted(rows.columns[narrow])}, "
            f"so it dominates distances; if their units differ, pass "
            f"{options.spelled('scale', 'range')} or {options.spelled('scale', 'sd')}"
        )
    scaling = scaling_of(rows.values, options.scale)
    points = map(scaling.applied, rows.values) if scaling else rows.values
    return Items(rows.names, rows.columns, tuple(points), scaling, rows.ids)


def _arrange_items(rows: Rows, options: Options) -> tuple[Arrangement, Scaling | None]:
    check_items(rows.source, len(rows.values))
    items = _items(rows, options)
    return Arrangement.from_items(items._points, names=items.names), items._scaling


def arrange_pairs(rows: Rows, options: Options) -> tuple[Arrangement, Scaling | None]:
    p, q = [row[: rows.dim] for row in rows.values], [row[rows.dim :] for row in rows.values]
    for line, first, second in zip(rows.lines, p, q):
        if first == second:
            message = f"p and q are both {_shown(first, options)}, so they have no bisector"
            raise rows.source.error(line, message)
    if scaling := scaling_of(p + q, options.scale):
        p, q = list(map(scaling.applied, p)), list(map(scaling.applied, q))
    nothing = np.empty((0, rows.dim))
    return Arrangement.from_pairs(p or nothing, q or nothing), scaling


def _arrange_hyperplanes(rows: Rows, options: Options) -> tuple[Arrangement, None]:
    if options.scale not in (None, "none"):
        message = f"{options.spelled('scale')} applies to items and pairs, not to hyperplanes"
        raise rows.source.error(None, message)
    normals = [row[:-1] for row in rows.values]
    for line, normal in zip(rows.lines, normals):
        if not any(normal):
            message = f"the normal is {_shown(normal, options)}, so the row is no hyperplane"
            raise rows.source.error(line, message)
    return Arrangement(normals or np.empty((0, rows.dim)), [row[-1] for row in rows.values]), None


def _shown(point: RealPoint, options: Options) -> str:
    rounding = "" if options.decimals is None else " after rounding"
    return f"({', '.join(map(numbers.shown, point[:8]))}{', ...' * (len(point) > 8)}){rounding}"
