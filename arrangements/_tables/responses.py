"""Tables of answers to pairs, of winners and losers, and of ratings."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from arrangements._exact.rows import bisector, homogeneous
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.rows import Catalogue
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Record, listed, quoted
from arrangements._tables.item_names import ItemNames
from arrangements._tables.read_geometry import Items
from arrangements._tables.schema.columns import holds_numbers, is_index
from arrangements._tables.schema.kinds import SUMMARIES, Rows, read_rows
from arrangements._tables.schema.table import Table, counts_rows
from arrangements.errors import InputError

_PERSON_LABELS = ("person", "participant", "respondent", "subject", "taster", "judge", "user")
_ANSWERS = {"p": 1, "true": 1, "q": -1, "false": -1, "tie": None}


@dataclass(frozen=True)
class Person:
    """One person's `answers` to the rows of an `arrangement`, or their `ratings` of the items.

    What the file's kind does not have is None, and so is a tie or a missing rating.

    >>> _ = open("answers.csv", "w").write("p1,q1,answer\\n0,1,q\\n0,2,tie\\n")
    >>> ar.read_answers("answers.csv")[0]
    Person(name=None, arrangement=<Arrangement: 2 rows in 1 dimension>, answers=(-1, None),
           ratings=None)
    """

    name: str | None
    arrangement: Arrangement | None = None
    answers: tuple[int | None, ...] | None = None
    ratings: tuple[Fraction | None, ...] | None = None
    _lines: tuple[int, ...] = field(default=(), repr=False, compare=False)


def pairs_in(table: Table) -> tuple[Rows, list[int | None]]:
    """The pairs, and their answers: the column of that name, or without a header the last."""
    last = len(table.labels) - 1
    column = last if table.header_line is None else table.find("answer")
    table.check_calculated([column])
    answers = [_answer(table, row, column) for row in table.rows]
    if blank := sum(map(numerals.is_missing, table.cells(column))):
        table.note(f"took {blank} of the answers, which are missing, for no preference")
    kept = [c for c in range(last + 1) if c not in (column, _person_column(table))]
    narrowed = replace(
        table,
        options=replace(table.options, kind="pairs"),
        labels=tuple(table.labels[c] for c in kept),
        rows=tuple(Record(row.line, tuple(row.cells[c] for c in kept)) for row in table.rows),
    )
    return read_rows(narrowed), answers


def _answer(table: Table, row: Record, column: int) -> int | None:
    cell = row.cells[column]
    if cell.casefold() in _ANSWERS or _is_blank(cell):
        return _ANSWERS.get(cell.casefold())
    value = None
    with suppress(InputError):
        value = numerals.exact(cell.removeprefix("'").replace(",", "."))
    if value is not None and abs(value) == 1:
        return int(value)
    trouble = f"the answer is {quoted(cell)}"
    if numerals.is_error(cell):
        raise table.source.error(row.line, trouble + numerals.FAILED_FORMULA)
    if value == 0:
        trouble += ", which could mean a tie or the second of the pair"
    raise table.source.error(row.line, f"{trouble}; write p, q or tie, or +1 and -1")


def _is_blank(cell: str) -> bool:
    """Whether it stands for no value, which an infinity or a spreadsheet's #REF! does not."""
    failed = "inf" in cell.casefold() or cell.endswith(("!", "E?"))
    return numerals.is_missing(cell) and not failed


def people_of_pairs(
    table: Table, arrangement: Arrangement, answers: Sequence[int | None], used: Collection[str]
) -> list[Person]:
    return [
        Person(name, arrangement[rows], tuple(answers[r] for r in rows), None, _lines(table, rows))
        for name, rows in _rows_by_person(table, {"answer", *used}).items()
    ]


def people_of_winners(table: Table, items: Items, names: ItemNames) -> list[Person]:
    points, pairs = items.exact_points, _named_pairs(table, names)
    apart = [points[winner] != points[loser] for winner, loser in pairs]
    if not all(apart):
        first = table.rows[apart.index(False)]
        table.note(
            f"left out {apart.count(False)} of the answers, whose two items are at one position, "
            f"such as {table.shown(first)} in {table.source.line_word} {first.line}"
        )
    catalogue, people = Catalogue(points, items.names), []
    lifted = {item: homogeneous(points[item]) for item in set().union(*pairs)}
    for name, every in _rows_by_person(table, {"winner", "loser"}).items():
        rows = [row for row in every if apart[row]]
        own = np.array([pairs[row] for row in rows], dtype=np.int64).reshape(-1, 2)
        bisectors = (bisector(lifted[i], lifted[j]) for i, j in own.tolist())
        arrangement = Arrangement._of(len(items.columns), bisectors, catalogue, own)
        people.append(Person(name, arrangement, (1,) * len(rows), None, _lines(table, rows)))
    return people


def _named_pairs(table: Table, names: ItemNames) -> list[tuple[int, int]]:
    roles, pairs = ("winner", "loser"), []
    for row, *both in zip(table.rows, *(table.names(table.find(role)) for role in roles)):
        for role, name in zip(roles, both):
            if not name:
                raise table.source.error(row.line, f"there is no {role} in {table.shown(row)}")
        winner, loser = (
            names.find(name, table.source, row.line, f"the {role}")
            for role, name in zip(roles, both)
        )
        if winner == loser:
            raise table.source.error(row.line, f"{quoted(both[0])} is both winner and loser")
        pairs.append((winner, loser))
    return pairs


def _lines(table: Table, rows: Sequence[int]) -> tuple[int, ...]:
    return tuple(table.rows[row].line for row in rows)


def _person_column(table: Table) -> int | None:
    return next((table.find(label) for label in _PERSON_LABELS if label in table.keys), None)


def _rows_by_person(table: Table, used: Collection[str]) -> dict[str | None, list[int]]:
    """In order of first appearance. Without a column of people, all the rows are one person's."""
    column = _person_column(table)
    if column is None or not table.rows:
        _note_possible_people(table, used)
        return {None: list(range(len(table.rows)))}
    rows: dict[str | None, list[int]] = defaultdict(list)
    for index, (row, name) in enumerate(zip(table.rows, table.names(column))):
        if not name:
            raise table.source.error(row.line, f"there is no person in {table.shown(row)}")
        rows[name].append(index)
    spellings: dict[str, str] = {}
    for name in map(str, rows):
        letters = "".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".,;").split())
        if (other := spellings.setdefault(letters, name)) != name:
            table.note(f"took {quoted(other)} and {quoted(name)} for two people")
    return rows


def _note_possible_people(table: Table, used: Collection[str]) -> None:
    """A column under some other name may be what tells people apart."""
    known = {label.casefold() for label in used}
    for column, key in enumerate(table.keys):
        if key and key not in known and 1 < len(set(table.cells(column))) < len(table.rows):
            table.note(
                f"took all the answers for one person's; if column {quoted(table.labels[column])} "
                "tells people apart, call it 'person'"
            )
            return


def people_of_ratings(table: Table, items: Items, names: ItemNames) -> list[Person]:
    if table.header_line is None:
        first = table.rows[0]
        raise table.source.error(first.line, f"{table.shown(first)} is no header of items' names")
    if not table.rows:
        raise table.error(f"there are no ratings below the header {listed(table.labels)}")
    rated, who = _rated_columns(table, names)
    columns = list(rated.values())
    table.check_calculated(columns)
    filled = [
        Record(row.line, tuple("0" if _is_blank(cell) else cell for cell in row.cells))
        for row in table.rows
    ]
    values = replace(table, rows=tuple(filled)).numbers(columns)
    given = ("",) * len(values) if who is None else table.names(who)
    people = []
    for number, (row, name, scores) in enumerate(zip(table.rows, given, values), 1):
        if name.casefold().rstrip(":") in SUMMARIES:
            table.note(f"read {quoted(name)} as a person; delete that row if it is a summary")
        own = {i: s for (i, c), s in zip(rated.items(), scores) if not _is_blank(row.cells[c])}
        ratings = tuple(map(own.get, range(len(items))))
        people.append(Person(name or str(number), None, None, ratings, (row.line,)))
    return people


def _rated_columns(table: Table, names: ItemNames) -> tuple[dict[int, int], int | None]:
    """The column of each item that has one, and the column of people."""
    header = Record(0, table.labels)
    labels = [replace(table, rows=(header,)).names(c)[0] for c in range(len(table.labels))]
    rated: dict[int, int] = {}
    labelled, texts, indices = [], [], []
    for column, (label, key) in enumerate(zip(labels, table.keys)):
        cells = table.cells(column)
        if names.matches(label) and (holds_numbers(cells) or not any(cells)):
            item = names.find(label, table.source, table.header_line, "the column")
            if rated.setdefault(item, column) != column:
                raise table.error(f"two columns rate {quoted(label)}; keep one")
        elif key in (*_PERSON_LABELS, "name"):
            labelled.append(column)
        elif is_index(table, column):
            indices += [] if counts_rows(cells) and not key else [column]
        elif holds_numbers(cells) and not key:
            raise table.error(f"column {column + 1} holds numbers, but has no name")
        elif names.matches(label):
            table.numbers([column])  # raises, with the first cell that is no number
        elif holds_numbers(cells):
            table.check_calculated([column])
            names.find(label, table.source, table.header_line, "the column")  # raises
        elif any(cells):
            texts.append(column)
    if not rated:
        raise table.error(f"none of the columns {listed(table.labels)} is named after an item")
    who = next(iter(labelled + texts + indices), None)
    if unused := [table.labels[column] for column in texts if column != who]:
        table.note(f"left out the columns that hold no numbers: {listed(unused)}")
    return rated, who
