"""A header and its rows, and the rows' cells as names or exact numbers."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from arrangements._exact.numbers import Point, RealPoint, in_one_field
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Record, Source, listed, quoted
from arrangements._tables.schema.options import Options
from arrangements.errors import InputError, _warn

NAME_LABELS = ("name", "names", "item", "items", "label", "title")
# What a spreadsheet would run as a formula, behind any apostrophes that already guard it.
FORMULA = re.compile(r"'*[-=+@\t\r]")
_UNNAMED = re.compile(r"unnamed: \d+|\.\.\.\d+")  # an index that pandas or R has read and saved
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"\d+|[^\W\d_]+")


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
        """Not to be changed, since it is kept for the next call."""
        if column not in self._columns:
            self._columns[column] = [row.cells[column] for row in self.rows]
        return self._columns[column]

    @cached_property
    def _columns(self) -> dict[int, list[str]]:
        return {}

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
        return shown(record, self.separator)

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
        return tuple(map(name_in, self.cells(column)))

    def numbers(self, columns: Sequence[int]) -> list[Point]:
        """Some columns as rational numbers, row by row. 12% is 12."""
        return self._read(columns, numerals.exact)

    def coordinates(self, columns: Sequence[int]) -> list[RealPoint]:
        """The same for numbers that may be irrational."""
        return in_one_field(self._read(columns, numerals.real), f"{self.source.name}'s numbers")

    def _read(self, columns: Sequence[int], read: Callable[[str, str], Any]) -> list[Any]:
        self.check_calculated(columns)
        typed = [self._typed(column) for column in columns]
        mark = self.options.decimal_mark or self._decimal_mark(columns, typed)
        known: dict[tuple[type, str], Any] = {}
        points = []
        for row in self.rows:
            point = []
            for column in columns:
                cell = row.cells[column]
                if (value := known.get((type(cell), cell))) is None:
                    value = known[type(cell), cell] = self._number(row, column, mark, read)
                point.append(value)
            points.append(tuple(point))
        return points

    def _number(self, row: Record, column: int, mark: str, read: Callable[[str, str], Any]) -> Any:
        try:
            return read(numerals.without_percent_sign(row.cells[column]), mark)
        except InputError as error:
            context = "" if row.cells[column] else f" in {self.shown(row)}"
            message = f"column {quoted(self.labels[column])} {error}{context}"
            raise self.source.error(row.line, message) from None

    def _typed(self, column: int) -> list[str]:
        """The distinct cells without their percent signs, if all or none of them have one."""
        cells = list(dict.fromkeys(self.cells(column)))
        if not (marked := next(filter(numerals.is_percentage, cells), None)):
            return cells
        for cell in cells:
            if numerals.is_number(cell) and not numerals.is_percentage(cell) and cell.strip("0.,"):
                raise self.source.error(
                    self._line_with(cell, [column]),
                    f"column {quoted(self.labels[column])} has {quoted(cell)} among percentages "
                    f"such as {quoted(marked)}; write all of them with the sign, or none",
                )
        return list(map(numerals.without_percent_sign, cells))

    def _line_with(self, text: str, columns: Sequence[int]) -> int:
        bare = numerals.without_percent_sign
        return next(row.line for row in self.rows if text in (bare(row.cells[c]) for c in columns))

    def _decimal_mark(self, columns: Sequence[int], typed: Sequence[list[str]]) -> str:
        cells = [cell for column in typed for cell in column]
        commas, points = (numerals.typed_with(mark, cells) for mark in ",.")
        if both := numerals.typed_with(".", commas):
            return "point" if both[0].rindex(".") > both[0].rindex(",") else "comma"
        mark, other, marked = ("comma", "point", commas) if commas else ("point", "comma", points)
        is_foreign = (self.separator == ";") == (mark == "point")
        if commas and points:
            doubt, is_grave = f"has a comma, but {quoted(points[0])} has a point", True
        elif marked and all(numerals.could_be_thousands(cell, other) for cell in marked):
            doubt = f"may have a decimal {mark} or a {mark} between thousands"
            is_mixed = any(
                numerals.typed_with("," if commas else ".", column)
                and any(len(cell) == 3 and cell.isdigit() for cell in column)
                for column in typed
            )  # as 1.250 beside 980
            is_grave = is_foreign and bool(commas or is_mixed)
            if not (is_grave or is_mixed or (is_foreign and len(marked) > 1)):
                return mark
        else:
            return mark
        line = self._line_with(marked[0], columns)
        point, comma = (self.options.spelled("decimal_mark", mark) for mark in ("point", "comma"))
        message = f"{quoted(marked[0])} {doubt}; pass {point} or {comma}"
        if is_grave:
            raise self.source.error(line, message)
        _warn(f"{self.source.at(line)}: {message}. It was read with a decimal {mark}")
        return mark


def name_in(cell: str) -> str:
    """Without the apostrophe that keeps it from being a formula."""
    bare = cell.removeprefix("'" if FORMULA.match(cell) else "")
    return unicodedata.normalize("NFC", bare.replace("\xa0", " "))


@lru_cache(maxsize=2**14)
def words_of(label: str) -> tuple[str, ...]:
    """In lower case, without accents: `Élève_ID2` and `eleveId 2` have the same three."""
    letters = _ACCENT.sub("", unicodedata.normalize("NFKD", label))
    return tuple(_WORD.findall(_CAMEL_CASE.sub(" ", letters).casefold()))


def key_of(label: str) -> str:
    key = " ".join(unicodedata.normalize("NFC", label).casefold().split())
    return "" if _UNNAMED.fullmatch(key) else key


def counts_rows(cells: Sequence[str]) -> bool:
    """Whether a column is 0, 1, 2, ... or 1, 2, 3, ..."""
    return any(
        all(cell == str(number) for number, cell in enumerate(cells, start)) for start in (0, 1)
    )


def shown(record: Record, separator: str | None) -> str:
    return quoted((separator or ",").join(record.cells))
