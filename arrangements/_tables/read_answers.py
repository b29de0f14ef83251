"""`read_answers`: what one person or a panel answered or rated."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._exact.signs import read_points
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.windows import Ball
from arrangements._storage.atomic import PathLike
from arrangements._tables import read_geometry, responses
from arrangements._tables.formats import delimited, sources
from arrangements._tables.formats.grid import Grid, Record, Source, gather, quoted
from arrangements._tables.item_names import ItemNames
from arrangements._tables.read_geometry import Items
from arrangements._tables.responses import Person
from arrangements._tables.schema.options import Options, column_names
from arrangements._tables.schema.scaling import Scaling, rounded_to
from arrangements._tables.schema.table import Table, find_table, key_of, table_below
from arrangements._text import counted
from arrangements.errors import InputError

KINDS = ("pairs", "answers", "ratings")
_SAMPLE_RECORDS = 200  # among which the header is sought


@dataclass(frozen=True)
class Panel:
    """The people in a file, as `read_answers` gives them: iterate, or index by name or position.

    `kind` is "pairs", "answers" or "ratings", `columns` names the coordinates, and `items` is None
    for pairs.

    >>> _ = open("answers.csv", "w").write("person,p1,q1,answer\\nAda,0,1,p\\nBo,0,1,q\\n")
    >>> panel = ar.read_answers("answers.csv")
    >>> panel, panel["Bo"].answers
    (<Panel: pairs of 2 people>, (-1,))
    """

    kind: str
    columns: tuple[str, ...]
    items: Items | None
    _space: Arrangement  # no rows, but the points that the default window holds
    _people: tuple[Person, ...]
    _scaling: Scaling | None
    _source: Source = field(compare=False)

    @property
    def window(self) -> Ball:
        """The ball that `arrangements locate` uses: about the items or scaled pairs, else the unit.

        >>> _ = open("answers.csv", "w").write("p1,q1,answer\\n10,30,p\\n")
        >>> ar.read_answers("answers.csv", scale="range").window
        Ball(radius=0.51, center=[0.5])
        """
        return self._space.default_window

    def unscaled(self, x: Any) -> Floats:
        """A point, or a table of points, taken back from `scale=` to the file's own units.

        >>> _ = open("answers.csv", "w").write("p1,q1,answer\\n10,30,p\\n")
        >>> ar.read_answers("answers.csv", scale="range").unscaled([0.25])
        array([15.])
        """
        points, scaling = read_points(x, len(self.columns), "x"), self._scaling
        result = points.rounded.copy()
        if scaling:
            for index in range(len(result)):
                parts = zip(scaling.origin, scaling.unit, points.exact(index))
                result[index] = [numbers.rounded(start + step * y) for start, step, y in parts]
        return read_only(result[0] if points.single else result)

    def __len__(self) -> int:
        return len(self._people)

    def __iter__(self) -> Iterator[Person]:
        return iter(self._people)

    def __getitem__(self, who: int | str) -> Person:
        if not isinstance(who, str):
            return self._people[who]
        found = [person for person in self._people if person.name == who]
        if len(found) != 1:
            raise InputError(f"{len(found)} people of this panel are called {quoted(who)}")
        return found[0]

    def __repr__(self) -> str:
        return f"<Panel: {self.kind} of {counted(len(self), 'person', 'people')}>"


def read_answers(
    path: PathLike,
    items: Items | PathLike | None = None,
    *,
    kind: str | None = None,
    columns: str | Iterable[str] | None = None,
    scale: str | None = None,
    decimals: int | None = None,
    decimal_mark: str | None = None,
) -> Panel:
    """The people in a table, each ready for `estimate` or `estimate_from_ratings`.

    The header tells the `kind`: `p1 ... pn, q1 ... qn, answer` for "pairs", `winner, loser` for
    "answers", and the items' names for "ratings". A column `person` tells people apart. The last
    two kinds need `items`: a file, or what `read_items` gave. The other keywords are those of
    `read`, and apply to the file that holds the coordinates.

    >>> _ = open("items.csv", "w").write("name,sweet\\ntea,0\\nmilk,4\\ncola,10\\n")
    >>> _ = open("answers.csv", "w").write("winner,loser\\nmilk,tea\\nmilk,cola\\n")
    >>> (person,) = ar.read_answers("answers.csv", "items.csv")
    >>> ar.estimate(person.arrangement, person.answers)
    <Estimate [4.5] by chebyshev>
    """
    options = Options(None, column_names(columns), scale, decimals, decimal_mark)
    return panel_in(path, items, kind, options)


def panel_in(
    path: PathLike, items: Items | PathLike | None, kind: str | None, options: Options
) -> Panel:
    if kind is not None and not (isinstance(kind, str) and kind in KINDS):
        raise InputError(f"kind must be one of {', '.join(KINDS)}, not {kind!r}")
    catalogue = _read_items(path, items, options)
    names = None if catalogue is None else ItemNames(catalogue)
    table, told = _table(path, options, names)
    kind = kind or told or ("ratings" if catalogue else None)
    if kind is None:
        raise table.source.error(
            table.header_line or table.rows[0].line,
            f"{table.shown(_first_record(table))} is no header of answers: pairs need an 'answer' "
            f"column, and 'winner', 'loser' or ratings need {options.spelled('items')}",
        )
    if kind == "pairs":
        if catalogue is not None:
            raise table.error(f"pairs hold their own points, so drop {options.spelled('items')}")
        return _of_pairs(table)
    if catalogue is None or names is None:
        raise table.error(f"{kind} name their items; give those with {options.spelled('items')}")
    if catalogue.names is None:
        raise table.error(f"{kind} name their items, but the items have no column of names")
    read = responses.people_of_winners if kind == "answers" else responses.people_of_ratings
    people = tuple(read(table, catalogue, names))
    space = Arrangement.from_items(catalogue.exact_points, [])
    return Panel(
        kind, catalogue.columns, catalogue, space, people, catalogue._scaling, table.source
    )


def _first_record(table: Table) -> Record:
    return table.rows[0] if table.header_line is None else Record(table.header_line, table.labels)


def _read_items(path: PathLike, items: Items | PathLike | None, options: Options) -> Items | None:
    if isinstance(items, Items):
        for name in "columns", "scale", "decimals":
            if getattr(options, name) is not None:
                raise InputError(f"the items are already read, so give {name}= to read_items")
    elif items is not None:
        if sources.source_of(items) == sources.source_of(path) == sources.source_of("-"):
            raise InputError("standard input can hold the answers or the items, but not both")
        return read_geometry.items_in(items, options)
    return items


def _table(path: PathLike, options: Options, names: ItemNames | None) -> tuple[Table, str | None]:
    """The table, and its kind if a header tells it.

    Answers need hold no number and an item's name may be one, so the header is found by its words.
    """
    usual = next(grids := _grids(path))
    for grid in itertools.chain([usual], grids):
        for position, record in enumerate(grid.records[:_SAMPLE_RECORDS]):
            if kind := _kind_headed_by(record, names):
                return table_below(grid, position, options), kind
    return replace(find_table(usual, replace(options, columns=None)), options=options), None


def _grids(path: PathLike) -> Iterator[Grid]:
    """The file's cells, and then those between runs of spaces, which words alone do not betray."""
    source = sources.source_of(path)
    content = read_geometry.content_of(source, path)
    grid = content if isinstance(content, Grid) else delimited.read_delimited(source, content)
    yield grid
    if isinstance(content, str) and all(len(record.cells) == 1 for record in grid.records[-3:]):
        for spaces in "  ", " ":
            yield gather(source, delimited.split_records(source, content, spaces), spaces)


def _kind_headed_by(record: Record, names: ItemNames | None) -> str | None:
    """A header with a slip in it still counts, so that the error names the slip."""
    keys = {key_of(cell.removeprefix("# ")) for cell in record.cells} - {""}
    items = sum(bool(names and names.matches(cell)) for cell in record.cells)
    roles = keys & {"winner", "loser"}
    if len(roles) == 2 or (roles and len(keys) > 1 and not items):
        return "answers"
    if "answer" in keys and len(keys) > 2 and not items:
        return "pairs"
    return "ratings" if items > 1 else None


def _of_pairs(table: Table) -> Panel:
    options, (rows, answers) = table.options, responses.pairs_in(table)
    if options.decimals is not None:
        rows = replace(rows, values=rounded_to(int(options.decimals), rows.values))
    arrangement, scaling = read_geometry.arrange_pairs(rows, options)
    space = arrangement[:0]
    if scaling:  # scaled points are not about the origin, as the unit ball presumes
        ends = (end for row in rows.values for end in (row[: rows.dim], row[rows.dim :]))
        space = Arrangement.from_items(list(map(scaling.applied, ends)), [])
    people = responses.people_of_pairs(table, arrangement, answers, rows.columns)
    axes = tuple(f"x{axis + 1}" for axis in range(rows.dim))
    return Panel("pairs", axes, None, space, tuple(people), scaling, table.source)
