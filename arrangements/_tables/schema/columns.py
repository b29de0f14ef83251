"""Which columns of a table are coordinates, and which one holds the names."""

import re
from collections.abc import Sequence

from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Uncalculated, listed, quoted
from arrangements._tables.schema.table import NAME_LABELS, Table, counts_rows, words_of

_INDEX_LABELS = ("index", "#", "no", "no.", "nr", "nr.", "row")  # which may be measures as well
_ID_WORDS = {"id", "itemid", "uid", "uuid"}
_NUMBERINGS = {"no", "nr", "num", "number", "code", "index"}  # as in "item no"
_THINGS = {"item", "sample", "stimulus", "product"}
_SERIALS = {"s", "sl", "sr", "serial", "lfd"}
_AXIS_LABEL = re.compile(r"[a-z]\d*")


def chosen_columns(table: Table) -> list[int] | None:
    """The columns that the user asked for, if any."""
    if table.options.columns is None:
        return None
    chosen = [table.find(label) for label in table.options.columns]
    if len(set(chosen)) < len(chosen):
        raise table.error(f"{table.options.spelled('columns')} names a column twice")
    return chosen


def name_column(table: Table, taken: Sequence[int] = ()) -> int | None:
    """A column labelled as names, else the first of text, else an index of more than a count."""
    keys = table.keys
    free = [c for c in range(len(keys)) if c not in taken and any(table.cells(c))]
    labelled = [c for label in NAME_LABELS for c in free if keys[c] == label]
    if labelled:
        return labelled[0]
    named = [c for c in free if not is_index(table, c)]
    texts = [c for c in named if _holds_text(table.cells(c), leftmost=c == named[0])]
    indices = [c for c in free if is_index(table, c) and not counts_rows(table.cells(c))]
    worded = [c for c in indices if not all(map(numerals.is_number, table.cells(c)))]
    constant = [c for c in texts if len(table.rows) > 1 and len(set(table.cells(c))) == 1]
    return next(iter(worded + [c for c in texts if c not in constant] + indices + constant), None)


def numeric_columns(table: Table, names: int | None) -> list[int]:
    """Every other column with a number in it, so that one typo cannot hide a coordinate."""
    keys = table.keys
    others = [c for c in range(len(keys)) if c != names and not is_index(table, c)]
    numeric = [c for c in others if holds_numbers(table.cells(c))]
    table.check_calculated(numeric)
    for column in numeric:
        if not keys[column]:
            raise table.error(f"column {column + 1} holds numbers, but has no name")
        counting = len(table.rows) > 3 and counts_rows(table.cells(column))
        # R calls the row numbers X when it reads its own file.
        if counting and (column < (names or 0) or not _AXIS_LABEL.fullmatch(keys[column])):
            table.note(
                f"column {quoted(table.labels[column])} only counts the rows; if it is no "
                f"coordinate, choose the others with {table.options.spelled('columns')}"
            )
    for column in set(range(len(keys))) - {*others, names}:
        if keys[column] in _INDEX_LABELS and column and not counts_rows(table.cells(column)):
            table.note(
                f"took column {quoted(table.labels[column])} for an index; if it is a coordinate, "
                f"name it in {table.options.spelled('columns')}"
            )
    unused = [table.labels[c] for c in others if c not in numeric and keys[c]]
    if numeric and unused:
        table.note(f"left out the columns that hold no numbers: {listed(unused)}")
    return numeric


def is_index(table: Table, column: int) -> bool:
    """Whether it only tells the rows apart."""
    keys, words = table.keys, words_of(table.labels[column])
    if keys[column] == "id" or not any(keys[: column + 1]):
        return True
    is_id = bool(words) and bool({words[0], words[-1]} & _ID_WORDS)
    is_numbering = len(words) == 2 and words[0] in _THINGS | _SERIALS and words[1] in _NUMBERINGS
    is_numbering |= keys[column] in {"code", *_THINGS} and not column and len(keys) > 2
    is_on_grid = keys[column] == "row" and bool({"col", "column", "seat"} & set(keys))
    if not (is_id or is_numbering or keys[column] in _INDEX_LABELS) or is_on_grid:
        return False
    numbers = list(filter(numerals.is_number, table.cells(column)))
    return all(map(numerals.is_whole, numbers)) and (is_id or len(set(numbers)) == len(numbers))


def id_column(table: Table, taken: Sequence[int | None]) -> int | None:
    """An index by which another file may refer to the rows, unless a program just added it."""
    free = (c for c in range(len(table.labels)) if c not in taken and is_index(table, c))
    return next((c for c in free if table.keys[c] or not counts_rows(table.cells(c))), None)


def holds_numbers(cells: Sequence[str]) -> bool:
    if any(map(numerals.is_number, cells)):
        return True
    filled = [cell for cell in cells if cell]
    return bool(filled) and all(
        numerals.resembles_number(cell) or numerals.is_missing(cell) for cell in filled
    )


def _holds_text(cells: Sequence[str], *, leftmost: bool) -> bool:
    """Whether most cells are words. Only where names usually stand may some be numbers."""
    if not leftmost:
        return not holds_numbers(cells)
    present = [c for c in cells if type(c) is Uncalculated or not numerals.is_missing(c)]
    return 2 * sum(map(numerals.resembles_number, present)) < len(present)
