"""Finding the header in a grid, and the rows that belong to it."""

import re
from collections import Counter
from collections.abc import Sequence

from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Grid, Record, Uncalculated
from arrangements._tables.schema.options import Options
from arrangements._tables.schema.table import Table, counts_rows, key_of, shown
from arrangements._text import counted
from arrangements.errors import _warn

SAMPLE_RECORDS = 200  # among which the header is sought
_YEAR = re.compile(r"(1[89]|20)\d\d")


def find_table(grid: Grid, options: Options) -> Table:
    """Skip any titles, take the header, and refuse rows that do not fit it."""
    position = header_position(grid.records, options)
    if position is None:
        return table_without_header(grid, options)
    return table_below(grid, position, options)


def table_without_header(grid: Grid, options: Options) -> Table:
    labels = tuple(f"x{column + 1}" for column in range(len(grid.records[0].cells)))
    fitted = tuple(_fitted_row(row, labels, grid) for row in grid.records)
    return Table(grid.source, options, labels, fitted, None, grid.separator)


def table_below(grid: Grid, position: int, options: Options) -> Table:
    """The table whose header is the record at this position."""
    header, rows = grid.records[position], grid.records[position + 1 :]
    grid.source.check_calculated(header.line, header.cells)
    labels = _column_labels(header, rows, grid.separator)
    _note_skipped_numbers(grid, position)
    if grid.separator is None or any(len(row.cells) != len(labels) for row in rows):
        rows = tuple(_fitted_row(row, labels, grid) for row in rows)
    return Table(grid.source, options, labels, rows, header.line, grid.separator)


def header_position(records: Sequence[Record], options: Options) -> int | None:
    """None if the table starts with its values."""
    sample = records[:SAMPLE_RECORDS]
    position = _first_position(sample, options)
    return None if _is_data(sample[position:], options) else position


def _first_position(sample: Sequence[Record], options: Options) -> int:
    """The first record that spans the table, or the one above it if that one is already data."""
    body = sample[len(sample) // 2 :]
    width = max(len(record.cells) for record in body)
    filled = Counter(column for record in body for column, cell in enumerate(record.cells) if cell)
    usual = {column for column, count in filled.items() if 2 * count > len(body)}
    for position, record in enumerate(sample):
        named = {column for column, cell in enumerate(record.cells) if cell}
        needed = usual if record.cells[0] else usual - {0}
        if needed <= named and max(named) < width and not is_comment(record):
            if not _is_data(sample[position:], options) and not _is_first_row(record):
                return position
            return max(position - 1, 0)
        if _is_first_row(record):
            return max(position - 1, 0)
    return 0


def is_comment(record: Record) -> bool:
    return record.cells[0].startswith("#")


def _is_first_row(record: Record) -> bool:
    """Whether it is a row of values, however short or incomplete, and so no title or header."""
    first, *rest = record.cells
    if numerals.is_number(first):
        return bool(rest) and all(numerals.is_number(c) or numerals.is_missing(c) for c in rest)
    return sum(map(bool, rest)) > 1 and all(map(numerals.is_missing, rest))


def _is_data(records: Sequence[Record], options: Options) -> bool:
    """Whether the first holds numbers, and nothing shows these to be the names of columns."""
    record, *below = records
    keys = {key_of(cell) for cell in record.cells}
    if options.columns and keys.issuperset(map(key_of, options.columns)):
        return False
    counting = ("", *map(str, range(len(record.cells) - 1)))  # a pandas frame without labels
    if record.cells == counting or key_of(record.cells[0]) in ("name", "item", "id"):
        return False
    numeric = [c for c, cell in enumerate(record.cells) if numerals.is_number(cell)]
    years = [record.cells[c] for c in numeric]
    if below and years and numeric[0] and all(map(_YEAR.fullmatch, years)):
        values = (row.cells[c] for row in below for c in numeric if c < len(row.cells))
        return len(set(years)) < len(years) or any(len(x) == 4 and x.isdigit() for x in values)
    return bool(numeric)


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


def _note_skipped_numbers(grid: Grid, position: int) -> None:
    for record in grid.records[:position]:
        has_values = any(numerals.is_number(c) or type(c) is Uncalculated for c in record.cells)
        if has_values and not is_comment(record):
            skipped = shown(record, grid.separator)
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
        message = f"{shown(row, grid.separator)} has {fields}, but the table has {width}"
        if len(row.cells) > width and grid.separator == ",":
            message += "; put quotes around a name or number that holds a comma"
        raise grid.source.error(row.line, message)
    return Record(row.line, (row.cells + ("",) * width)[:width])
