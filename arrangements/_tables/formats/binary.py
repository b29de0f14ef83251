"""Formats that hold numbers as numbers: Excel's .xlsx and NumPy's .npy."""

import io
import zipfile
from collections.abc import Iterator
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
    quoted,
)
from arrangements._tables.formats.numerals import is_number
from arrangements._tables.formats.sources import MAX_BYTES
from arrangements.errors import ArrangementError, LimitError, _ignoring, _warn

WORKBOOK_MAGIC = b"PK\x03\x04"
ARRAY_MAGIC = b"\x93NUMPY"


def read_workbook(file: Source, content: bytes) -> Grid:
    """One sheet of a workbook. A formula gives the value that was last calculated."""
    source = Source(file.name, "row")
    try:
        with _ignoring():  # of styles and extensions, which are not read
            records, sheet, several = _table_sheet(source, content)
    except ArrangementError:
        raise
    except Exception:  # a damaged archive fails in many ways, from zlib up to openpyxl
        raise source.error(
            None, "the file is a zip archive, but no intact .xlsx workbook or saved arrangement"
        ) from None
    if several:
        _warn(f"{source.name}: read only the sheet {quoted(sheet)}")
    width = max((len(record.cells) for record in records), default=0)
    padded = (Record(line, cells + ("",) * (width - len(cells))) for line, cells in records)
    return gather(source, padded)


def _table_sheet(source: Source, content: bytes) -> tuple[list[Record], str, bool]:
    """The first visible sheet with a number, which passes over a cover, else with any text."""
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise LimitError(
                f"{source.name}: unpacked, it is past the limit of {MAX_BYTES // 10**6} MB; "
                "save the table as CSV"
            )
        awaits = formulas.awaits_calculation(archive)
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    found: tuple[list[Record], str] = [], ""
    for sheet in sheets:
        records = list(_filled_rows(source, sheet, awaits))
        # Rows of formulas may be numbers too, while one alone may be the date on a cover.
        waiting = sum(Uncalculated in map(type, record.cells) for record in records)
        if waiting > 1 or any(is_number(cell) for record in records for cell in record.cells):
            return records, sheet.title, len(sheets) > 1
        found = found if found[0] else (records, sheet.title)
    return *found, len(sheets) > 1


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
