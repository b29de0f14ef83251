"""The H-representation of cdd and lrs, whose row c0 c stands for c0 + c·x >= 0."""

import io
import math
import re
from collections.abc import Iterator
from fractions import Fraction

from arrangements._exact.numbers import MAX_DIGITS
from arrangements._geometry.arrangement import Arrangement
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Source, quoted
from arrangements._tables.schema.kinds import Rows, check_dim
from arrangements.errors import InputError, LimitError, _warn

_FLAGS = re.IGNORECASE | re.MULTILINE
_BEGIN = re.compile(r"^[ \t]*begin(?=[ \t]*$|[ \t]+[\d*]+[ \t]+\d+[ \t]+[a-z])", _FLAGS)
_POINTS = re.compile(r"^[ \t]*(V-representation|hull[ \t]*$)", _FLAGS)
_NONNEGATIVE = re.compile(r"^[ \t]*nonnegative[ \t]*$", _FLAGS)
# lrs writes stars for a number of rows that it does not know yet.
_SIZE = re.compile(r"(\d{1,9}|\*+) (\d{1,9}) (integer|rational|real)", re.IGNORECASE)

Words = Iterator[tuple[int, str]]  # each with its line


def is_ine(source: Source, text: str) -> bool:
    return source.name.lower().endswith((".ine", ".ext")) or bool(_BEGIN.search(text))


def read_ine(source: Source, text: str) -> Rows:
    """The rows as hyperplanes. An equation (`linearity`) is a hyperplane like any other."""
    begin = _BEGIN.search(text)
    if not text.strip():
        raise source.error(1, "the file is empty")
    if not begin:
        first = text.lstrip().partition("\n")[0]
        raise source.error(1, f"no line from {quoted(first)} on is the 'begin' of an .ine file")
    if points := _POINTS.search(text):
        raise source.error(
            text.count("\n", 0, points.start()) + 1,
            f"{quoted(points[1])} lists points, not hyperplanes; convert it with cdd or lrs",
        )
    if _NONNEGATIVE.search(text):
        _warn(f"{source.name}: 'nonnegative' adds no rows; only the rows listed are read")
    line = text.count("\n", 0, begin.start()) + 1
    words = _words(text[begin.end() :], line)
    size = [next(words, (line, "")) for _ in range(3)]
    line, stated = size[0][0], " ".join(word for _, word in size)
    if not (match := _SIZE.fullmatch(stated)) or int(match[2]) < 2:
        raise source.error(line, f"{quoted(stated.strip())} is not a size such as '6 4 rational'")
    count, width = None if "*" in match[1] else int(match[1]), int(match[2])
    check_dim(source, width - 1)
    entries, lines = _entries(source, words, line)
    if len(entries) % width or count not in (None, len(entries) // width):
        raise source.error(line, f"{quoted(stated)} does not fit the {len(entries)} numbers below")
    return _rows(source, entries, lines, width)


def _words(text: str, first_line: int) -> Words:
    for line, content in enumerate(io.StringIO(text), first_line):
        if not re.match(r"\s*(#|%|\*(?!\*+\s+\d+\s))", content):
            yield from ((line, word[0]) for word in re.finditer(r"\S+", content))


def _entries(source: Source, words: Words, line: int) -> tuple[list[Fraction], list[int]]:
    entries: list[Fraction] = []
    lines: list[int] = []
    for line, word in words:
        if word.lower() == "end":
            return entries, lines
        source.check_size(0, len(entries))
        try:
            if "," in word:
                raise InputError(f"is {quoted(word)}, but an .ine file has no commas")
            entries.append(numerals.exact(word))
        except InputError as error:
            raise source.error(line, f"an entry {error}") from None
        lines.append(line)
    raise source.error(line, "the file stops before 'end'")


def _rows(source: Source, entries: list[Fraction], lines: list[int], width: int) -> Rows:
    values, kept, skipped = [], [], []
    for start in range(0, len(entries), width):
        constant, *normal = entries[start : start + width]
        if any(normal):
            values.append((*normal, -constant))
            kept.append(lines[start])
        else:
            skipped.append(lines[start])
    if skipped:
        more = f", and {len(skipped) - 1} more like it" if len(skipped) > 1 else ""
        _warn(f"{source.at(skipped[0])}: skipped a row with a zero normal{more}")
    columns = (*(f"a{axis}" for axis in range(1, width)), "b")
    return Rows(source, "hyperplanes", columns, values, kept)


def as_ine(arrangement: Arrangement) -> str:
    """The rows exactly, each with its + side as the side that the inequality allows."""
    if arrangement._field is not None:
        raise InputError(
            "an .ine file holds only rational numbers, but these rows are irrational; "
            "save as .npz instead"
        )
    longest = max(
        (
            x.numerator.bit_length() + x.denominator.bit_length()
            for row in arrangement.exact_rows
            for x in row
        ),
        default=0,
    )
    if longest * math.log10(2) + 4 > MAX_DIGITS:  # it could not be read again
        raise LimitError(f"a number is past the limit of {MAX_DIGITS} digits; save as .npz instead")
    rows = [" ".join(map(str, (-row[-1], *row[:-1]))) for row in arrangement.exact_rows]
    size = f"{len(rows)} {arrangement.dim + 1} rational"
    return "\n".join(["arrangement", "H-representation", "begin", size, *rows, "end", ""])
