"""Cells of text that remember where they stood, whatever the file's format."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from arrangements.errors import InputError, LimitError

MAX_ROWS = 2_000_000
MAX_FIELDS = 10_000_000


class Stored(str):
    """A number that the file held as a number, so that no decimal mark is in doubt."""

    __slots__ = ()


class Uncalculated(str):
    """A workbook's formula, for which the file holds no value."""

    address: str  # such as B2


class Record(NamedTuple):
    line: int  # where it starts, counting from 1
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """A file as messages name it."""

    name: str
    line_word: str = "line"

    def at(self, line: int | None) -> str:
        return self.name if line is None else f"{self.name}, {self.line_word} {line}"

    def error(self, line: int | None, message: str) -> InputError:
        return InputError(f"{self.at(line)}: {message}")

    def check_calculated(self, line: int, cells: Iterable[str]) -> None:
        for cell in cells:
            if isinstance(cell, Uncalculated):
                raise self.error(
                    line,
                    f"cell {cell.address} has the formula {quoted(cell)}, but no calculated value; "
                    "open the workbook in a spreadsheet, recalculate it and save it, or write "
                    "values in place of the formulas",
                )

    def check_size(self, rows: int, fields: int) -> None:
        if rows > MAX_ROWS or fields > MAX_FIELDS:
            raise LimitError(
                f"{self.name}: the table is past the limit of {MAX_ROWS:,} rows or "
                f"{MAX_FIELDS:,} fields; keep only the rows and columns that you need"
            )


@dataclass(frozen=True)
class Grid:
    """The records of a file that are not blank; there is at least one."""

    source: Source
    records: tuple[Record, ...]
    separator: str | None = None  # None unless the file is text
    sheet: str | None = None  # in a workbook that has several


def gather(source: Source, records: Iterable[Record], separator: str | None = None) -> Grid:
    """Keep the records that hold something, stopping at the limits."""
    kept, fields = [], 0
    for count, record in enumerate(records, 1):
        fields += len(record.cells)
        if any(record.cells):
            kept.append(record)
        if count > MAX_ROWS or fields > MAX_FIELDS:
            source.check_size(count, fields)
    if not kept:
        raise source.error(1, "the file is empty")
    return Grid(source, tuple(kept), separator)


def quoted(text: str, longest: int = 60) -> str:
    """The user's text for a message: short, on one line, with no control codes."""
    return repr(str(text) if len(text) <= longest else f"{text[: longest - 3]}...")


def listed(texts: Iterable[str], most: int = 15) -> str:
    shown = [quoted(text) for text in texts]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")
