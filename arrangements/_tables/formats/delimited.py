"""Text with fields between separators."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from arrangements._tables.formats.grid import MAX_FIELDS, Grid, Record, Source, gather, quoted
from arrangements._tables.formats.numerals import is_number

# On a tie the earlier wins: a comma may be a decimal mark, and a single space part of a name.
_MARKS = ("\t", ";", ",")
_BETWEEN_SPACES = {
    "  ": re.compile(r'"([^"]*)"(?! ?\S)|(\S+(?: \S+)*)'),
    " ": re.compile(r'"([^"]*)"(?!\S)|(\S+)'),
}
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE_CHARACTERS, _SAMPLE_RECORDS = 300_000, 200


def read_delimited(source: Source, text: str) -> Grid:
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() - 1 :]  # an empty line keeps the numbering
    else:
        separator = _find_separator(text[:_SAMPLE_CHARACTERS])
    if separator not in _BETWEEN_SPACES:
        source.check_size(0, text.count(separator))
    return gather(source, split_records(source, text, separator), separator)


class _Stripped(dict[str, str]):
    """One object for equal cells, since answers repeat a few names a million times."""

    def __missing__(self, cell: str) -> str:
        self[cell] = stripped = cell.strip()
        return stripped


def split_records(source: Source, text: str, separator: str) -> Iterator[Record]:
    line = 1
    stripped = _Stripped().__getitem__
    try:
        for last_line, cells in _split(text, separator, strict=True):
            yield Record(line, tuple(map(stripped, cells)))
            line = last_line + 1
    except csv.Error as error:
        start = next(itertools.islice(io.StringIO(text), line - 1, None)).rstrip()
        trouble = "a field is too long" if "limit" in str(error) else "the quotes do not pair up"
        raise source.error(line, f"{trouble} in {quoted(start)}") from None


def _split(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each record's last line, and its fields."""
    lines = io.StringIO(text)
    if field := _BETWEEN_SPACES.get(separator):
        for number, line in enumerate(lines, 1):
            matches = itertools.islice(field.finditer(line), MAX_FIELDS + 1)  # enough to refuse
            yield number, [match[1] or match[2] or "" for match in matches]
    else:
        trimmed = (line.rstrip(" \n") + "\n" for line in lines)
        reader = csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=strict)
        for cells in reader:
            yield reader.line_num, cells


def _find_separator(sample: str) -> str:
    """The separator under which most records have the same number of fields."""
    rows = {separator: _sample(sample, separator) for separator in (*_MARKS, *_BETWEEN_SPACES)}
    agreeing = {separator: _agreeing(rows[separator]) for separator in rows}
    numbers = {
        separator: sum(is_number(cell.strip()) for row in rows[separator] for cell in row)
        for separator in rows
    }
    mark = max(_MARKS, key=agreeing.__getitem__)
    spaces = max(_BETWEEN_SPACES, key=agreeing.__getitem__)
    # Prose has spaces too, and a number here and there.
    enough = max(numbers[mark], len(rows[spaces]) // 2, 1)
    if agreeing[spaces] > agreeing[mark] and numbers[spaces] >= enough:
        return spaces
    return mark if agreeing[mark] else ","


def _sample(text: str, separator: str) -> list[list[str]]:
    records = (cells for _, cells in _split(text, separator, strict=False) if any(cells))
    try:
        return list(itertools.islice(records, _SAMPLE_RECORDS))
    except csv.Error:
        return []


def _agreeing(rows: list[list[str]]) -> int:
    """How many records share a width above one; none unless the table's end is split too."""
    if not any(len(row) > 1 for row in rows[len(rows) // 2 :]):
        return 0
    return max(Counter(len(row) for row in rows if len(row) > 1).values())
