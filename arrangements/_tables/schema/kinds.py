"""Tables of items, of pairs and of hyperplanes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from arrangements._exact.numbers import RealPoint
from arrangements._tables.formats.grid import Source, listed, quoted
from arrangements._tables.schema.columns import (
    chosen_columns,
    id_column,
    name_column,
    numeric_columns,
)
from arrangements._tables.schema.table import Table, name_in, words_of
from arrangements.errors import LimitError

MAX_DIM = 1000
MAX_ITEMS = 1000  # whose 499,500 bisectors take seconds to form
_MOST_UNCHOSEN = 3  # numeric columns of items that are taken without being asked for
_NUMBERED = re.compile(r"([apq])[ _]?(\d{1,6})")
_SUMMARIES = {
    *("total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt", "mittelwert"),
    *("total general", "somme", "moyenne", "suma", "promedio", "totale", "totaal", "итого", "合计"),
}


@dataclass(frozen=True)
class Rows:
    """A file's numbers: an item, a pair (p, q) or a hyperplane (a, b) in each row."""

    source: Source
    kind: str
    columns: tuple[str, ...]
    values: Sequence[RealPoint]
    lines: Sequence[int]
    names: tuple[str, ...] | None = None
    ids: tuple[str, ...] | None = None

    @property
    def dim(self) -> int:
        width = len(self.columns)
        return {"items": width, "pairs": width // 2, "hyperplanes": width - 1}[self.kind]


def check_dim(source: Source, dim: int) -> None:
    if dim > MAX_DIM:
        raise LimitError(
            f"{source.name}: {dim:,} dimensions are past the limit of {MAX_DIM:,}; "
            "keep only the columns that you need"
        )


def is_summary(name: str) -> bool:
    return " ".join(words_of(name)) in _SUMMARIES


def check_items(source: Source, count: int) -> None:
    if count > MAX_ITEMS:
        raise LimitError(
            f"{source.name}: {count:,} items are past the limit of {MAX_ITEMS:,} "
            "for forming all their bisectors; keep fewer, or in Python use read_items and give "
            "Arrangement.from_items the pairs that you need"
        )


def read_rows(table: Table, *, for_bisectors: bool = False) -> Rows:
    chosen = chosen_columns(table)
    kind = table.options.kind or _kind_by_header(table, chosen)
    if kind == "items":
        if for_bisectors and len(table.rows) > MAX_ITEMS + 1:  # the last may be a total
            check_items(table.source, len(table.rows))
        return _items(table, chosen)
    columns = _columns_by_label(table, kind, chosen) or _columns_by_order(table, kind, chosen)
    return _rows(table, kind, columns)


def _rows(table: Table, kind: str, columns: Sequence[int]) -> Rows:
    labels = tuple(table.labels[column] for column in columns)
    rows = Rows(table.source, kind, labels, (), [row.line for row in table.rows])
    check_dim(table.source, rows.dim)
    return replace(rows, values=table.coordinates(columns))


def _kind_by_header(table: Table, chosen: Sequence[int] | None) -> str:
    if table.header_line is None:
        raise table.source.error(
            table.rows[0].line,
            f"{table.shown(table.rows[0])} is no header; add one, or say what the rows are with "
            f"{table.options.spelled('kind', 'items')}, pairs or hyperplanes",
        )
    if chosen is None and {"winner", "loser"} <= set(table.keys):
        raise table.error("'winner' and 'loser' are answers, not items, pairs or hyperplanes")
    letters = {letter for letter, _ in _numbered(table, chosen)}
    kinds = [kind for kind, own in (("pairs", "pq"), ("hyperplanes", "a")) if letters & set(own)]
    if not kinds:
        return "items"
    if len(kinds) == 1 and _columns_by_label(table, kinds[0], chosen):
        return kinds[0]
    raise table.error(
        f"the columns {listed(table.options.columns or table.labels)} are neither a1 ... an, b "
        f"nor p1 ... pn, q1 ... qn; mend them, or say what they are with "
        f"{table.options.spelled('kind')}"
    )


def _numbered(table: Table, chosen: Sequence[int] | None) -> dict[tuple[str, int], int]:
    """The columns with labels such as p2, by letter and number."""
    keys = table.keys
    matches = ((_NUMBERED.fullmatch(keys[c]), c) for c in chosen or range(len(keys)))
    return {(match[1], int(match[2])): column for match, column in matches if match}


def _columns_by_label(table: Table, kind: str, chosen: Sequence[int] | None) -> list[int] | None:
    """The columns a1 ... an, b or p1 ... pn, q1 ... qn, wherever they stand, if all are there."""
    letters = "pq" if kind == "pairs" else "a"
    numbered = {key: c for key, c in _numbered(table, chosen).items() if key[0] in letters}
    axes = sorted({axis for _, axis in numbered})
    complete = bool(chosen) or axes == list(range(1, len(axes) + 1))
    if not axes or not complete or len(numbered) != len(letters) * len(axes):
        return None
    check_dim(table.source, len(axes))
    columns = [numbered[letter, axis] for letter in letters for axis in axes]
    if kind == "hyperplanes":
        if "b" not in table.keys:
            return None
        columns.append(table.find("b"))
    if chosen and set(chosen) != set(columns):
        return None
    keys = table.keys
    for column in columns:
        if keys.count(keys[column]) > 1:
            raise table.error(f"two columns are called {quoted(keys[column])}; rename one")
    return columns


def _columns_by_order(table: Table, kind: str, chosen: Sequence[int] | None) -> Sequence[int]:
    columns = chosen or numeric_columns(table, name_column(table))
    if len(columns) < 2 or (kind == "pairs" and len(columns) % 2):
        needed = "p1 ... pn, q1 ... qn" if kind == "pairs" else "a1 ... an, b"
        found = listed(table.labels[column] for column in columns) or "none"
        raise table.error(f"{kind} need the numeric columns {needed}, but these are {found}")
    return columns


def _items(table: Table, chosen: Sequence[int] | None) -> Rows:
    if not table.rows:
        raise table.error(f"there are no items below the header {listed(table.labels)}")
    names = name_column(table, chosen or ())
    columns = chosen or numeric_columns(table, names)
    if not columns:
        first = table.rows[0]
        raise table.source.error(first.line, f"{table.shown(first)} holds no coordinates")
    are_axes = [table.keys[c] for c in columns] == [f"x{k + 1}" for k in range(len(columns))]
    is_unclear = not chosen and not are_axes and table.header_line is not None
    if is_unclear and len(columns) > _MOST_UNCHOSEN:
        raise table.error(
            f"there are {len(columns)} numeric columns; choose the coordinates with "
            f"{table.options.spelled('columns')} from {listed(table.labels[c] for c in columns)}"
        )
    rows = _rows(table, "items", columns)
    if (ids := id_column(table, [names, *columns])) is not None:
        rows = replace(rows, ids=tuple(map(name_in, table.cells(ids))))
    is_total = not chosen and len(columns) > 2 and is_summary(rows.columns[-1])
    if is_total and all(sum(row[1:-1], row[0]) == row[-1] for row in cast(Any, rows.values)):
        table.note(
            f"column {quoted(rows.columns[-1])} is the sum of the others; if it is no coordinate, "
            f"choose those with {table.options.spelled('columns')}"
        )
    if names is None:
        return rows
    if table.header_line is None:
        _note_header_of_numbers(table, rows)
    rows = _without_totals(table, replace(rows, names=table.names(names)))
    if rows.names and len(rows.names) > 2 and is_summary(rows.names[0]):
        table.note(f"read {quoted(rows.names[0])} as an item; delete it if it is a summary")
    return rows


def _note_header_of_numbers(table: Table, rows: Rows) -> None:
    """Rising whole numbers far from the values below them may be ages, doses or wavelengths."""
    first, *others = rows.values
    if len(others) < 2 or list(first) != sorted({x for x in first if x.denominator == 1}):
        return
    spans = [(min(column), max(column)) for column in zip(*others)]
    if all(not 2 * low - high <= x <= 2 * high - low for x, (low, high) in zip(first, spans)):
        table.note(
            f"read {table.shown(table.rows[0])} as an item; if it is the header, name the "
            f"coordinates with {table.options.spelled('columns')}"
        )


def _without_totals(table: Table, rows: Rows) -> Rows:
    """Leave out a last row that is a total, and is called so or has no name."""
    assert rows.names is not None
    (*others, last), (*named, name) = rows.values, rows.names
    is_nameless = not name and all(named) and len(others) > 1
    is_called_so = bool(others) and is_summary(name)
    if not (is_nameless or is_called_so or (len(others) > 2 and len(last) > 1)):
        return rows
    where = f"{quoted(name) if name else 'the row without a name'} in "
    where += f"{table.source.line_word} {rows.lines[-1]}"
    sums: Any = (sum(row[axis] for row in others) for axis in range(len(last)))
    is_sum = all(
        1000 * abs(total - value) <= max(value, -value) for total, value in zip(sums, last)
    )
    if is_sum and (is_nameless or is_called_so):
        table.note(f"left out {where}, which is the sum of the rows above it")
        ids = rows.ids and rows.ids[:-1]
        rest = replace(rows, values=others, lines=rows.lines[:-1], names=tuple(named), ids=ids)
        return _without_totals(table, rest) if name and not named[-1] else rest
    # The far corner of a square or a simplex is such a sum too, but of rows with zeros.
    if is_nameless or is_called_so or (is_sum and all(map(all, others))):
        table.note(f"read {where} as an item; delete it if it is a summary")
    return rows
