"""A table of answers while it is read: its columns' contents, and what became of each."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from arrangements._arrays import Bools, Ints
from arrangements._tables.answers import labels
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Record, listed, quoted
from arrangements._tables.item_names import ItemNames
from arrangements._tables.layout_results import Summary
from arrangements._tables.schema.hints import NO_CODES, NONE, Hints, code_in
from arrangements._tables.schema.table import Table, key_of
from arrangements.errors import InputError

_SAMPLE = 1000  # filled cells of a column, by which it is recognised


@dataclass(eq=False)
class Survey:
    table: Table
    names: ItemNames
    hints: Hints
    titles: list[tuple[str, ...]]  # of each column, from all the rows of the header
    skipped: Counter[str]
    used: dict[int, str] = field(default_factory=dict)
    _samples: dict[int, list[str]] = field(default_factory=dict)

    @property
    def columns(self) -> range:
        return range(len(self.titles))

    @property
    def has_header(self) -> bool:
        return self.table.header_line is not None

    @cached_property
    def lines(self) -> Ints:
        return np.array([row.line for row in self.table.rows], dtype=np.int64)

    def spelled(self, name: str, value: str = "") -> str:
        return self.table.options.spelled(name, value)

    def label(self, column: int) -> str:
        return quoted(self.table.labels[column] or f"column {column + 1}")

    def error(self, row: int, message: str) -> InputError:
        return self.table.source.error(self.table.rows[row].line, message)

    def shown(self, row: int) -> str:
        record = self.table.rows[row]
        return f"{self.table.shown(record)} in {self.table.source.line_word} {record.line}"

    def use(self, role: str, *columns: int) -> None:
        self.table.check_calculated(columns)
        self.used |= dict.fromkeys(columns, role)

    def rewrite(self, cells: Iterable[tuple[int, int, str]]) -> None:
        """Put texts at these rows and columns."""
        rows = list(self.table.rows)
        for row, column, text in cells:
            line, own = rows[row]
            rows[row] = Record(line, (*own[:column], text, *own[column + 1 :]))
            self._samples.pop(column, None)
        self.table = replace(self.table, rows=tuple(rows))

    def append(self, titles: Sequence[str], cells: Iterable[Sequence[str]]) -> None:
        """Add columns, whose cells are given row by row."""
        rows = tuple(
            Record(line, (*own, *more)) for (line, own), more in zip(self.table.rows, cells)
        )
        self.table = replace(self.table, labels=(*self.table.labels, *titles), rows=rows)
        self.titles += [(title,) for title in titles]
        for stale in "roles", "sides", "item_columns":
            self.__dict__.pop(stale, None)

    def summary(self, layout: str) -> Summary:
        used: dict[str, list[str]] = {}
        for column, role in sorted(self.used.items()):
            used.setdefault(role, []).append(self.table.labels[column] or f"column {column + 1}")
        dropped = [x for c, x in enumerate(self.table.labels) if x and c not in self.used]
        return Summary(layout, used, dropped, dict(+self.skipped))

    def called(self, label: str | None) -> int | None:
        """The one column with this title, if there is one."""
        found = [c for c in self.columns if label and key_of(label) in map(key_of, self.titles[c])]
        exact = [c for c in found if label in self.titles[c]] if len(found) > 1 else found
        return exact[0] if len(exact) == 1 else None

    def asked(self, hint: str) -> int | None:
        """The column that the user named, which has to exist."""
        label = getattr(self.hints, hint)
        column = self.called(label)
        return self.table.find(label) if column is None and label not in (None, NONE) else column

    @cached_property
    def roles(self) -> list[str | None]:
        """By the user's word, else by the labels. Those made up for want of a header have none."""
        roles = [
            next(filter(None, map(labels.role_of, own)), None) if self.has_header else None
            for own in self.titles
        ]
        for role in "person", "count":
            if label := getattr(self.hints, role):
                column = self.called(label)
                for other in self.columns:
                    if roles[other] == role and self.sides[other] is None:
                        roles[other] = None
                if column is not None:
                    roles[column] = role
        return roles

    @cached_property
    def sides(self) -> list[int | None]:
        return [labels.side_of(x) if self.has_header else None for x in self.table.labels]

    def labelled(self, *roles: str | None) -> list[int]:
        """The columns with these roles, unless they are used already."""
        return [c for c in self.columns if self.roles[c] in roles and c not in self.used]

    def is_background(self, column: int) -> bool:
        return any(map(labels.is_background, self.titles[column]))

    def is_blank(self, cell: str) -> bool:
        """Whether it is no answer. An item may well be called None or NA."""
        if not cell or code_in(cell) in self.hints.missing:
            return True
        if not numerals.is_blank(cell):
            return False
        return not self.names.matches(cell) if self.names.are_given else cell.casefold() != "none"

    def sample(self, column: int) -> list[str]:
        """The first cells that hold something."""
        if column not in self._samples:
            filled = filter(None, (row.cells[column] for row in self.table.rows))
            cells = list(itertools.islice(filled, _SAMPLE))
            blank = set(filter(self.is_blank, set(cells)))
            self._samples[column] = [cell for cell in cells if cell not in blank]
        return self._samples[column]

    def share(self, column: int, test: Callable[[str], object]) -> float:
        cells = Counter(self.sample(column))
        return sum(count for cell, count in cells.items() if test(cell)) / max(cells.total(), 1)

    def is_numeric(self, column: int) -> bool:
        return self.share(column, lambda x: numerals.is_number(labels.number_in(x))) > 0.5

    def is_yes_or_no(self, column: int) -> bool:
        return self.share(column, lambda cell: code_in(cell) in labels.YES | labels.NO) == 1

    def identity(self, cell: str) -> int | str:
        """The same for two cells that name one item."""
        found = self.names.matches(cell) if self.names.are_given else []
        return found[0] if found else code_in(cell)

    def first_rows(self, columns: Sequence[int]) -> list[list[int | str | None]]:
        """The items in some columns, for the first rows that have several."""
        rows = ([row.cells[c] for c in columns] for row in self.table.rows)
        head = list(itertools.islice((x for x in rows if sum(map(bool, x)) > 1), _SAMPLE))
        known = {x: None if self.is_blank(x) else self.identity(x) for x in set().union(*head)}
        return [[known[cell] for cell in row] for row in head]

    @cached_property
    def item_columns(self) -> list[int]:
        """Those whose cells name items: given ones, or else the same as in another column."""
        free = [c for c in self.columns if self.roles[c] not in ("person", "count", "tie", "valid")]
        called = [c for c in free if self.roles[c] in ("item", "winner", "loser", "choice", "rank")]
        texts = [c for c in free if self.sample(c) and not self.is_numeric(c)]
        if self.names.are_given:
            # Small numbers are as likely to be ratings or codes as ids, unless the label tells.
            numbered = [c for c in free if c not in texts and self.sample(c)]
            ids = [c for c in numbered if c in called or self.share(c, lambda x: len(x) > 2) == 1]
            named = [c for c in texts + ids if self.share(c, self.names.matches) >= 0.5]
            return sorted(named) or [
                c for c in called if self.roles[c] == "item" and self.sample(c)
            ]
        items = [c for c in called if self.roles[c] == "item" and self.sample(c)]
        texts = [c for c in texts if c in called or not self.is_background(c)]
        codes = labels.YES | labels.NO | {"left", "right"}
        values = {c: set(map(code_in, set(self.sample(c)))) - codes for c in texts}
        seen = Counter(itertools.chain.from_iterable(values.values()))
        sharing = {c for c in texts if any(seen[value] > 1 for value in values[c])}
        worded = [c for c in items if c in texts]
        return sorted(sharing.union(worded if len(worded) > 1 else items))

    def mapped(self, column: int, meaning: Callable[[str], int]) -> Ints:
        """A number for each row, worked out once for each distinct cell."""
        cells = self.table.cells(column)
        known = {cell: meaning(cell) for cell in dict.fromkeys(cells)}
        return np.fromiter(map(known.__getitem__, cells), np.int64, len(cells))

    def first_seen(self, column: int, rows: Ints) -> dict[str, int]:
        """The distinct cells in these rows, in order, each with its first row."""
        cells, firsts = self.table.cells(column), dict[str, int]()
        for row in rows.tolist():
            firsts.setdefault(cells[row], row)
        return firsts

    def filled(self, columns: Sequence[int]) -> Bools:
        """(rows, columns): where there is something. A missing code may be an item's id too."""

        def is_filled(cell: str) -> bool:
            return not self.is_blank(cell) or (
                self.names.are_given and bool(self.names.matches(cell))
            )

        def is_written(cell: str) -> bool:
            return bool(cell) and code_in(cell) not in self.hints.missing

        def test_for(column: int) -> Callable[[str], bool]:
            """With no missing codes, NA among names is a name."""
            is_literal = NO_CODES in self.hints.missing and not self.names.are_given
            is_text = is_literal and self.sample(column) and not self.is_numeric(column)
            return is_written if is_text else is_filled

        return np.column_stack([self.mapped(column, test_for(column)) for column in columns]) > 0

    def note_blank_names(self, columns: Sequence[int], where: Bools) -> None:
        """`where` marks cells taken for blank, although their rows call for an item there."""
        if self.names.are_given or self.hints.missing:
            return
        for row, side in np.argwhere(where).tolist():
            if cell := self.table.rows[row].cells[columns[side]]:
                self.table.note(
                    f"took {cell} for no item, as in {self.shown(row)}; if it is an item's name, "
                    f"pass {self.spelled('missing', 'none')}"
                )
                return

    def items_in(self, columns: Sequence[int], roles: Sequence[str], where: Bools) -> Ints:
        """(rows, columns): the items that the cells name, and -1 outside `where`."""
        cells = np.array([self.table.cells(c) for c in columns], dtype=object).T[where].tolist()
        distinct = dict.fromkeys(cells)
        if (start := self.names.number_by_place(distinct)) is not None:
            self.table.note(
                f"took the numbers in {listed(self.table.labels[c] for c in columns)} for the "
                f"items' rows, from {start}; a column 'id' among the items would settle it"
            )
        source, known = self.table.source, {}
        for cell in distinct:
            try:
                known[cell] = self.names.find(cell, source, None, "")
            except InputError:
                row, side = np.argwhere(where)[cells.index(cell)]
                self.names.find(cell, source, self.table.rows[row].line, f"the {roles[side]}")
        items = np.full(where.shape, -1, dtype=np.int64)
        items[where] = np.fromiter(map(known.__getitem__, cells), np.int64, len(cells))
        return items

    def numbers(
        self,
        columns: Sequence[int],
        rows: Iterable[int],
        number_in: Callable[[str], str] = lambda cell: cell,
    ) -> list[list[Fraction | None]]:
        """Row by row, with None for a blank or a missing code."""
        records = [self.table.rows[row] for row in rows]
        cells = {record.cells[c] for record in records for c in columns}
        blank = {x for x in cells if numerals.is_blank(x) or code_in(x) in self.hints.missing}
        changed = {x: y for x in cells if (y := "0" if x in blank else number_in(x)) != x}
        narrow = replace(
            self.table,
            labels=tuple(self.table.labels[c] for c in columns),
            rows=tuple(
                Record(line, tuple([changed.get(own[c], own[c]) for c in columns]))
                for line, own in records
            ),
        )
        try:
            values = narrow.numbers(range(len(columns)))
        except InputError as error:
            if not str(error).endswith("not a number"):
                raise
            hint = f"if it stands for no answer, list it in {self.spelled('missing')}"
            raise InputError(f"{error}; {hint}") from None
        return [
            [None if record.cells[c] in blank else value for c, value in zip(columns, own)]
            for record, own in zip(records, values)
        ]
