"""Formats that hold numbers as numbers: Excel's .xlsx and NumPy's .npy."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from arrangements._exact import numbers
from arrangements._tables.formats import formulas
from arrangements._tables.formats.grid import (
    Grid,
    Record,
    Source,
    Stored,
    Uncalculated,
    gather,
    listed,
)
from arrangements._tables.formats.numerals import is_number
from arrangements._tables.formats.sources import MAX_BYTES
from arrangements.errors import ArrangementError, LimitError, _ignoring

WORKBOOK_MAGIC = b"PK\x03\x04"
ARRAY_MAGIC = b"\x93NUMPY"


def read_sheets(file: Source, content: bytes, wanted: str | int | None = None) -> Iterator[Grid]:
    """The wanted sheet of a workbook, or one by one the visible sheets that are not empty.

    A formula gives the value that was last calculated.
    """
    source, is_empty = Source(file.name, "row"), True
    with _intact(source):
        book, awaits = _opened(source, content)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible if wanted is None else [_sheet(source, book.worksheets, wanted)]:
        with _intact(source):
            records = list(_filled_rows(source, sheet, awaits))
        if records:
            is_empty, width = False, max(len(record.cells) for record in records)
            padded = (Record(line, cells + ("",) * (width - len(cells))) for line, cells in records)
            yield replace(gather(source, padded), sheet=sheet.title if len(visible) > 1 else None)
    if is_empty:
        raise source.error(1, f"the {'file' if wanted is None else 'sheet'} is empty")


def sheet_of_numbers(sheets: Iterator[Grid]) -> Grid:
    """The first with a table of numbers, which passes over a cover; else with any number."""
    passed = []
    for sheet in sheets:
        if _has_table(sheet):
            return sheet
        passed.append(sheet)
    return max(passed, key=lambda x: any(is_number(c) for row in x.records for c in row.cells))


def _has_table(sheet: Grid) -> bool:
    """Whether two rows have numbers below a label, or several each. A formula may be a number."""
    labelled: set[int] = set()
    rows = 0
    for record in sheet.records:
        cells = list(enumerate(record.cells))
        numeric = {c for c, cell in cells if type(cell) is Uncalculated or is_number(cell)}
        rows = rows + 1 if len(numeric) > 1 or numeric & labelled else 0
        labelled |= {c for c, cell in cells if cell} - numeric
        if rows > 1:
            return True
    return False


@contextmanager
def _intact(source: Source) -> Iterator[None]:
    try:
        with _ignoring():  # of styles and extensions, which are not read
            yield
    except ArrangementError:
        raise
    except Exception:  # a damaged archive fails in many ways, from zlib up to openpyxl
        raise source.error(
            None, "the file is a zip archive, but no intact .xlsx workbook or saved arrangement"
        ) from None


def _opened(source: Source, content: bytes) -> tuple[Any, bool]:
    """The workbook, and whether it awaits calculation."""
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise LimitError(
                f"{source.name}: unpacked, it is past the limit of {MAX_BYTES // 10**6} MB; "
                "save the table as CSV"
            )
        awaits = formulas.awaits_calculation(archive)
    return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True), awaits


def _sheet(source: Source, sheets: list[Any], wanted: str | int) -> Any:
    """By its name in any letter case, or else by its place, from 1."""
    known = {str(place): sheet for place, sheet in enumerate(sheets, 1)}
    if isinstance(wanted, str):
        known |= {sheet.title.casefold().strip(): sheet for sheet in sheets}
    if (key := str(wanted).casefold().strip()) not in known:
        titles = listed(sheet.title for sheet in sheets)
        raise source.error(None, f"there is no sheet {wanted!r:.60}, only {titles}")
    return known[key]


def _filled_rows(source: Source, sheet: Any, awaits: bool) -> Iterator[Record]:
    sheet.reset_dimensions()  # some programs state the sheet's extent wrongly
    fields, uncalculated = 0, formulas.uncalculated(sheet, awaits)
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        fields += len(values) or 1
        source.check_size(0, fields)
        cells = tuple(map(_as_typed, values))
        if waiting := uncalculated.get(line):
            cells = tuple(waiting.get(column, cell) for column, cell in enumerate(cells, 1))
        if any(cells):
            yield Record(line, cells)


def _as_typed(value: Any) -> str:
    """A float's shortest decimal is what was typed, since Excel takes only 15 digits."""
    if type(value) in (int, float):
        return Stored(repr(value))
    return "" if value is None else str(value).strip()


def read_array(file: Source, content: bytes) -> Grid:
    """An array's rows. Only a structured array has a header."""
    source = Source(file.name, "row")
    try:
        with _ignoring():  # of old or odd headers
            array = np.load(io.BytesIO(content), allow_pickle=False)
    except Exception:  # the header is Python source, and fails in as many ways
        raise source.error(None, "the .npy file is damaged, or holds Python objects") from None
    header = array.dtype.names
    if array.ndim not in ((1,) if header else (1, 2)) or not array.nbytes:
        raise source.error(None, f"the array has shape {array.shape}, but must be (rows, columns)")
    source.check_size(len(array), array.size)
    rows = array if header else array.reshape(len(array), -1)
    records = [Record(line, tuple(map(_as_stored, row))) for line, row in enumerate(rows, 1)]
    return gather(source, [Record(0, header), *records] if header else records)


def _as_stored(value: Any) -> str:
    """A float is its binary value, as everywhere in Python."""
    if isinstance(value, np.floating | np.bool_) and np.isfinite(value):
        return Stored(numbers.rational(value, "an entry"))
    return str(value).strip()
