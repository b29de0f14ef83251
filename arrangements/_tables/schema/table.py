"""A header and its rows, found in a grid, and the rows' cells as names or exact numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from arrangements._exact.numbers import Point
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Grid, Record, Source, Uncalculated, listed, quoted
from arrangements._tables.schema.options import Options
from arrangements._text import counted
from arrangements.errors import InputError, _warn

NAME_LABELS = ("name", "names", "item", "items", "label", "title")
# What a spreadsheet would run as a formula, behind any apostrophes that already guard it.
FORMULA = re.compile(r"'*[-=+@\t\r]")
_UNNAMED = re.compile(r"unnamed: \d+|\.\.\.\d+")  # an index that pandas or R has read and saved
_SAMPLE_RECORDS = 200


@dataclass(frozen=True)
class Table:
    """Rows that are all as wide as the header. An unnamed column has the label ""."""

    source: Source
    options: Options
    labels: tuple[str, ...]
    rows: tuple[Record, ...]
    header_line: int | None  # None if there is no header, and the labels are x1, x2, ...
    separator: str | None

    @cached_property
    def keys(self) -> list[str]:
        """The labels as they are compared."""
        return [key_of(label) for label in self.labels]

    def cells(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows]

    def check_calculated(self, columns: Sequence[int]) -> None:
        """Refuse a formula without a value. In a column that is not used, it does no harm."""
        if self.separator is None:
            for row in self.rows:
                self.source.check_calculated(row.line, (row.cells[c] for c in columns))

    def note_errors(self, column: int, outcome: str) -> None:
        if failed := [row for row in self.rows if numerals.is_error(row.cells[column])]:
            more = f" and {len(failed) - 1:,} more" if len(failed) > 1 else ""
            self.note(
                f"column {quoted(self.labels[column])} has {quoted(failed[0].cells[column])} in "
                f"{self.source.line_word} {failed[0].line}{more}, {outcome}"
                + numerals.FAILED_FORMULA
            )

    def error(self, message: str) -> InputError:
        """An error about the header."""
        return self.source.error(self.header_line, message)

    def note(self, message: str) -> None:
        _warn(f"{self.source.name}: {message}")

    def shown(self, record: Record) -> str:
        return _shown(record, self.separator)

    def find(self, label: str) -> int:
        """The one column with this label, in any letter case."""
        found = [column for column, key in enumerate(self.keys) if key == key_of(label)]
        if len(found) > 1:
            found = [column for column in found if self.labels[column] == label] or found
        if len(found) > 1:
            raise self.error(f"{len(found)} columns are called {quoted(label)}; rename one")
        if not found:
            others = listed(filter(None, self.labels))
            raise self.error(f"there is no column {quoted(label)}, only {others}")
        return found[0]

    def names(self, column: int) -> tuple[str, ...]:
        """A column as text, without the apostrophe that keeps a name from being a formula."""
        self.check_calculated([column])
        self.note_errors(column, "which was taken for a name")
        bare = (
            cell.removeprefix("'" if FORMULA.match(cell) else "") for cell in self.cells(column)
        )
        return tuple(unicodedata.normalize("NFC", name.replace("\xa0", " ")) for name in bare)

    def numbers(self, columns: Sequence[int]) -> list[Point]:
        """Some columns as exact numbers, row by row."""
        self.check_calculated(columns)
        mark = self.options.decimal_mark or self._decimal_mark(columns)
        points = []
        for row in self.rows:
            point = []
            for column in columns:
                try:
                    point.append(numerals.exact(row.cells[column], mark))
                except InputError as error:
                    context = "" if row.cells[column] else f" in {self.shown(row)}"
                    message = f"column {quoted(self.labels[column])} {error}{context}"
                    raise self.source.error(row.line, message) from None
            points.append(tuple(point))
        return points

    def _decimal_mark(self, columns: Sequence[int]) -> str:
        cells = [row.cells[column] for row in self.rows for column in columns]
        commas = numerals.typed_with(",", cells)
        if not commas:
            return "point"
        if both := numerals.typed_with(".", commas):
            return "point" if both[0].rindex(".") > both[0].rindex(",") else "comma"
        if points := numerals.typed_with(".", cells):
            doubt = f"has a comma, but {quoted(points[0])} has a point"
        elif self.separator != ";" and all(map(numerals.could_be_thousands, commas)):
            doubt = "may have a decimal comma or a comma between thousands"
        else:
            return "comma"
        line = next(row.line for row in self.rows if commas[0] in (row.cells[c] for c in columns))
        point, comma = (self.options.spelled("decimal_mark", mark) for mark in ("point", "comma"))
        raise self.source.error(line, f"{quoted(commas[0])} {doubt}; pass {point} or {comma}")


def key_of(label: str) -> str:
    key = " ".join(unicodedata.normalize("NFC", label).casefold().split())
    return "" if _UNNAMED.fullmatch(key) else key


def find_table(grid: Grid, options: Options) -> Table:
    """Skip any titles, take the header, and refuse rows that do not fit it."""
    position = _header_position(grid.records, options)
    first = grid.records[position]
    if not _is_data(first, options):
        return table_below(grid, position, options)
    labels = tuple(f"x{column + 1}" for column in range(len(first.cells)))
    fitted = tuple(_fitted_row(row, labels, grid) for row in grid.records)
    return Table(grid.source, options, labels, fitted, None, grid.separator)


def table_below(grid: Grid, position: int, options: Options) -> Table:
    """The table whose header is the record at this position."""
    header, rows = grid.records[position], grid.records[position + 1 :]
    grid.source.check_calculated(header.line, header.cells)
    labels = _column_labels(header, rows, grid.separator)
    _note_skipped_numbers(grid, position)
    fitted = tuple(_fitted_row(row, labels, grid) for row in rows)
    return Table(grid.source, options, labels, fitted, header.line, grid.separator)


def _header_position(records: Sequence[Record], options: Options) -> int:
    """The first record that spans the table, or the one above it if that one is already data."""
    sample = records[:_SAMPLE_RECORDS]
    body = sample[len(sample) // 2 :]
    width = max(len(record.cells) for record in body)
    filled = Counter(column for record in body for column, cell in enumerate(record.cells) if cell)
    usual = {column for column, count in filled.items() if 2 * count > len(body)}
    for position, record in enumerate(sample):
        named = {column for column, cell in enumerate(record.cells) if cell}
        needed = usual if record.cells[0] else usual - {0}
        if needed <= named and max(named) < width and not _is_comment(record):
            if not _is_data(record, options) and not _is_first_row(record):
                return position
            return max(position - 1, 0)
        if _is_first_row(record):
            return max(position - 1, 0)
    return 0


def _is_comment(record: Record) -> bool:
    return record.cells[0].startswith("#")


def _is_first_row(record: Record) -> bool:
    """Whether it is a row of values, however short or incomplete, and so no title or header."""
    first, *rest = record.cells
    if numerals.is_number(first):
        return bool(rest) and all(numerals.is_number(c) or numerals.is_missing(c) for c in rest)
    return sum(map(bool, rest)) > 1 and all(map(numerals.is_missing, rest))


def _is_data(record: Record, options: Options) -> bool:
    """Whether it holds numbers, and nothing shows these to be the names of columns."""
    keys = {key_of(cell) for cell in record.cells}
    if options.columns and keys.issuperset(map(key_of, options.columns)):
        return False
    counting = ("", *map(str, range(len(record.cells) - 1)))  # a pandas frame without labels
    if record.cells == counting or key_of(record.cells[0]) in ("name", "item", "id"):
        return False
    return any(map(numerals.is_number, record.cells))


def _column_labels(
    header: Record, rows: Sequence[Record], separator: str | None
) -> tuple[str, ...]:
    labels = tuple(map(str, header.cells))
    widths = {len(row.cells) for row in rows}
    if labels[0] == "#" and widths == {len(labels) - 1}:  # NumPy's savetxt
        return labels[1:]
    # R's write.table gives the row names no label. Between commas, decimal commas look the same.
    if separator != "," and widths == {len(labels) + 1} and all(row.cells[-1] for row in rows):
        firsts = [row.cells[0] for row in rows]
        if counts_rows(firsts) or not any(map(numerals.is_number, firsts)):
            return ("", *labels)
    return (labels[0].removeprefix("# "), *labels[1:])


def counts_rows(cells: Sequence[str]) -> bool:
    """Whether a column is 0, 1, 2, ... or 1, 2, 3, ..."""
    return any(
        all(cell == str(number) for number, cell in enumerate(cells, start)) for start in (0, 1)
    )


def _note_skipped_numbers(grid: Grid, position: int) -> None:
    for record in grid.records[:position]:
        has_values = any(numerals.is_number(c) or type(c) is Uncalculated for c in record.cells)
        if has_values and not _is_comment(record):
            skipped = _shown(record, grid.separator)
            _warn(f"{grid.source.at(record.line)}: skipped {skipped}, which is above the header")


def _fitted_row(row: Record, labels: tuple[str, ...], grid: Grid) -> Record:
    """The row, less or plus empty fields at its end."""
    if grid.separator is None and all(type(cell) is Uncalculated for cell in row.cells if cell):
        grid.source.check_calculated(row.line, row.cells)
    width = len(labels)
    if len(row.cells) == width:
        return row
    if any(row.cells[width:]) or any(labels[len(row.cells) :]):
        fields = counted(len(row.cells), "field")
        message = f"{_shown(row, grid.separator)} has {fields}, but the table has {width}"
        if len(row.cells) > width and grid.separator == ",":
            message += "; put quotes around a name or number that holds a comma"
        raise grid.source.error(row.line, message)
    return Record(row.line, (row.cells + ("",) * width)[:width])


def _shown(record: Record, separator: str | None) -> str:
    return quoted((separator or ",").join(record.cells))
