"""A row for each person, with the items' names from the best down: in columns, or in one cell."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from arrangements._arrays import Ints
from arrangements._tables.answers import choices, labels, people, scores
from arrangements._tables.answers.counts import valid_among
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats.grid import listed, quoted
from arrangements._tables.layout_results import Found, Layout
from arrangements._tables.schema.table import words_of

_TIED = re.compile(r"\s*[=~]\s*")


def find_in_columns(survey: Survey) -> Layout | None:
    columns, is_told = survey.item_columns, survey.hints.kind == "ranks"
    if survey.table.header_line is None and is_told and not columns:
        columns = [c for c in survey.columns if survey.roles[c] is None]
    if len(columns) < 2 or survey.hints.winner or survey.hints.loser:
        return None
    places = {c: _place(survey.titles[c]) for c in columns}
    ends = {c: survey.roles[c] for c in columns if survey.roles[c] in ("winner", "loser")}
    if len(numbered := [c for c in columns if places[c] is not None]) > 1:
        columns = [c for c in columns if c in numbered or c in ends]

    def place(column: int) -> tuple[int, int]:
        """The second worst comes before the worst."""
        end = {"winner": -1, None: 0, "loser": 1}[ends.get(column)]
        number = places[column] or 0 if len(numbered) > 1 or end else 0
        return end, -number if end > 0 else number

    columns = sorted(columns, key=place)
    titles = [title for c in columns for title in survey.titles[c]]
    is_called_so = any(labels.speaks_of(role, x) for role in ("rank", "choice") for x in titles)
    is_called_so |= any(word in ("st", "third") for title in titles for word in words_of(title))
    has_ids = any(map(survey.is_numeric, columns))
    if has_ids and not (is_called_so or survey.table.header_line is None):
        return None
    if not (is_told or is_called_so or len(columns) > 2) or not choices.are_distinct(
        survey, columns
    ):
        return None

    def read() -> Found:
        if has_ids or not (is_told or (is_called_so and len(columns) > 2)):
            survey.table.note(
                f"took {listed((survey.table.labels[c] for c in columns), 4)} for the items in "
                f"order, the best first; if a column holds a choice, name it with "
                f"{survey.spelled('winner')}"
            )
        survey.use("places", *columns)
        filled = survey.filled(columns)
        survey.note_blank_names(columns, ~filled[:, :-1] & filled[:, 1:])  # blanks may end a row
        items = survey.items_in(columns, ["item"] * len(columns), filled)
        orders = [[[item] if item >= 0 else [] for item in own] for own in items.tolist()]
        return _found(survey, orders, "a column for each place")

    return Layout(read, is_called_so or is_told)


def _place(titles: Sequence[str]) -> int | None:
    for word in (word for title in titles[::-1] for word in words_of(title)[::-1]):
        if word in labels.ORDINALS or (word.isdigit() and len(word) < 9):
            return int(word) if word.isdigit() else labels.ORDINALS.index(word) + 1
    return None


def entries_in(cell: str) -> list[list[str]]:
    """The places of `A > B = C`, `A;B;C;` or `["A", "B"]`, each with its names."""
    text = cell[1:-1] if cell[:1] + cell[-1:] in ("[]", "()") else cell
    mark = next((mark for mark in ">;|\n," if mark in text), ">")
    places = (_TIED.split(part) if mark == ">" else [part] for part in text.split(mark))
    names = ([_unquoted(name.strip()) for name in place] for place in places)
    return [place for place in names if any(place)]


def _unquoted(name: str) -> str:
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] in "'\"" else name


def lists_in(survey: Survey, column: int) -> list[list[str]]:
    """The names in each of the first cells, if most of these list several items."""
    cells = survey.sample(column)[:200]
    if survey.is_numeric(column) or survey.roles[column] in ("person", "session"):
        return []
    lists = [[name for place in entries_in(cell) for name in place] for cell in cells]
    if survey.names.are_given:
        fitting = [own for own in lists if sum(bool(survey.names.matches(x)) for x in own) > 1]
    else:
        fitting = [own for own in lists if len(own) > 1 and not survey.is_background(column)]
    return lists if 2 * len(fitting) >= len(lists) else []


def find_in_cells(survey: Survey, *, surely: bool) -> Layout | None:
    """Tick boxes give lists too. A ranking shows by its signs or title, or by having all items."""
    told = survey.called(survey.hints.winner)
    if survey.hints.loser or (survey.hints.winner and told is None):
        return None
    found = {
        c: own for c in (survey.columns if told is None else [told]) if (own := lists_in(survey, c))
    }

    def is_ranking(column: int) -> bool:
        lists = found[column]
        is_whole = len({frozenset(own) for own in lists}) == 1 and len(lists[0]) > 2
        is_whole &= len(set(map(tuple, lists))) > 1 or len(lists[0]) == len(survey.names.names)
        is_called_so = any(labels.speaks_of("rank", title) for title in survey.titles[column])
        return is_whole or is_called_so or survey.share(column, lambda cell: ">" in cell) > 0.5

    is_told = told is not None or survey.hints.kind == "ranks"
    sure = list(filter(is_ranking, found))
    columns = sure or ([] if surely or not (is_told or survey.names.are_given) else list(found))
    if not columns:
        return None

    def read() -> Found:
        column, *others = columns
        if others:
            both = f"{survey.label(column)} and {survey.label(others[0])}"
            raise survey.table.error(
                f"both {both} list items; choose with {survey.spelled('winner')}"
            )
        if not sure and not is_told:
            survey.table.note(
                f"took the lists in {survey.label(column)} for rankings, the best first, though "
                f"they may be ticked boxes; {survey.spelled('kind', 'ranks')} settles it"
            )
        survey.use("ranking", column)
        orders = []
        for line, cells in survey.table.rows:
            find = partial(
                survey.names.find, source=survey.table.source, line=line, role="the item"
            )
            places = [] if survey.is_blank(cells[column]) else entries_in(cells[column])
            orders.append([list(map(find, place)) for place in places])
        return _found(survey, orders, "each in one cell")

    return Layout(read, bool(sure))


def ranks_of(order: Sequence[Sequence[int]]) -> tuple[list[int], list[Fraction | None]]:
    """The items and their ranks. Tied items share the first of their places."""
    items: list[int] = []
    ranks: list[Fraction | None] = []
    for place in order:
        ranks += [Fraction(len(items) + 1)] * len(place)
        items += place
    return items, ranks


def _found(survey: Survey, orders: list[list[list[int]]], how: str) -> Found:
    rows: Ints = np.flatnonzero([any(order) for order in orders])
    survey.skipped["without an answer"] += len(orders) - len(rows)
    rows = valid_among(survey, rows)
    ranked = [ranks_of(orders[row]) for row in rows.tolist()]
    for row, (items, _) in zip(rows.tolist(), ranked):
        if len(set(items)) < len(items):
            twice = next(item for item in items if items.count(item) > 1)
            name = quoted(survey.names.names[twice]) if survey.names.names else "an item"
            raise survey.error(row, f"{name} has two places in one ranking")
    who, lines = people.by_rows(survey, rows), survey.lines[rows].tolist()
    each, ranks = [own for own, _ in ranked], [own for _, own in ranked]
    return Found(
        "ranks",
        f"rankings by name, {how}",
        scores.as_people(survey, who, lines, each, ranks, True),
    )
