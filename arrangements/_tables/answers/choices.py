"""A row for each answer: a winner and a loser, or the items shown and a choice or two counts."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from arrangements._arrays import Bools, Ints
from arrangements._tables.answers import labels, people, sides
from arrangements._tables.answers.survey import Found, Layout, Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import listed, quoted
from arrangements._tables.schema.columns import is_index

_BLANK, _OTHER = -1, -2  # a choice that is none, and one that names no item


def find(survey: Survey) -> Layout | None:
    stated, codes = sides.stated(survey)
    winner, loser = survey.called(stated), survey.called(survey.hints.loser)
    if (stated and winner is None) or (survey.hints.loser and loser is None):
        return None
    shown = _shown(survey, {winner, loser})
    if winner is not None and loser is not None:
        are_counts = all(
            survey.is_numeric(c) and _naming(survey, c, shown) < 1 for c in (winner, loser)
        )
        if len(shown) == 2 and are_counts:
            return Layout(partial(_two_counts, survey, shown, [winner, loser]))
    is_told = winner is not None or loser is not None
    winner = _best(survey, "winner", loser) if winner is None else winner
    loser = _best(survey, "loser", winner) if loser is None else loser
    if winner is not None and loser is not None and codes is None:
        if (
            len(shown) != 2
            or _naming(survey, winner, shown) > 0.5
            or not _has_codes(survey, winner, shown)
        ):
            return Layout(partial(_winners, survey, winner, loser, shown))
    if len(shown) < 2:
        return None
    if is_told:
        column = winner if stated else loser
        assert column is not None
        return Layout(partial(_choices, survey, shown, column, is_loser=not stated))
    return _by_contents(survey, shown)


def _best(survey: Survey, role: str, taken: int | None) -> int | None:
    """Of `Winner ID` and `Winner Text`, the one that names the items."""
    called = [c for c in survey.labelled(role) if survey.sides[c] is None and c != taken]

    def merit(column: int) -> tuple[float, bool]:
        named = survey.share(column, survey.names.matches) if survey.names.are_given else 0
        return named, bool(survey.sample(column)) and not survey.is_numeric(column)

    return max(called, key=merit, default=None)


def _shown(survey: Survey, taken: set[int | None]) -> list[int]:
    """The columns of the items on offer, each once though it be there by id and by name."""
    columns = [c for c in survey.item_columns if c not in taken]
    columns = [c for c in columns if survey.roles[c] not in ("winner", "loser", "choice", "rank")]
    called = [c for c in columns if survey.roles[c] == "item"]
    if len(called) > 1 and not survey.names.are_given:
        columns = [c for c in columns if c in called or _naming(survey, c, called) > 0.5]
    if len(columns) == 4:
        worded = [c for c in columns if not survey.is_numeric(c)]
        columns = worded if len(worded) == 2 else columns
    is_reversed = [survey.sides[c] for c in columns] == [1, 0]
    return columns[::-1] if is_reversed else columns


def _naming(survey: Survey, column: int, shown: Sequence[int]) -> float:
    """The share of a column's answers that are one of the items shown in their row."""
    rows = survey.first_rows([column, *shown])
    said = [
        (x, rest) for x, *rest in rows if x is not None and (x in rest or not labels.is_tie(str(x)))
    ]
    return sum(x in rest for x, rest in said) / max(len(said), 1)


def _has_codes(survey: Survey, column: int, shown: Sequence[int]) -> bool:
    titles = [survey.table.labels[c] for c in shown]
    return len(shown) == 2 and sides.are_codes(set(survey.sample(column)), titles)


def are_distinct(survey: Survey, columns: Sequence[int]) -> bool:
    """Whether a row seldom has an item twice."""
    rows = [[x for x in row if x is not None] for row in survey.first_rows(columns)]
    return 10 * sum(len(set(row)) < len(row) for row in rows) <= len(rows) + 5 * (len(rows) > 4)


def _by_contents(survey: Survey, shown: list[int]) -> Layout | None:
    free = [c for c in survey.columns if c not in shown and survey.sample(c)]
    numeric = [c for c in free if survey.is_numeric(c)]
    counts = [c for c in numeric if survey.sides[c] is not None and _counts_wins(survey, c)]
    if len(shown) == len(counts) == 2 and {survey.sides[c] for c in counts} == {0, 1}:
        counts.sort(key=lambda column: survey.sides[column] or 0)
        return Layout(partial(_two_counts, survey, shown, counts))
    called = [c for c in free if survey.roles[c] in ("winner", "choice", "loser") or c in counts]
    called += [
        c
        for c in numeric
        if c not in called and survey.sides[c] is not None and _counts_wins(survey, c)
    ]
    fitting = [c for c in called if _naming(survey, c, shown) > 0.5 or _has_codes(survey, c, shown)]
    if fitting or (called and len(shown) == 2):
        column = min(fitting or called, key=lambda c: (survey.roles[c] == "loser", c in numeric))
        rivals = [
            c
            for c in fitting
            if c != column and survey.roles[c] != "loser" and _naming(survey, c, [column]) < 1
        ]
        rivals = [c for c in rivals if (c in numeric) == (column in numeric)]
        is_loser = survey.roles[column] == "loser"
        return Layout(partial(_choices, survey, shown, column, is_loser, is_guess=bool(rivals)))
    for column in reversed(shown if 2 < len(shown) < 12 else []):
        others = [c for c in shown if c != column]
        if _naming(survey, column, others) > 0.9 and are_distinct(survey, others):
            return Layout(partial(_choices, survey, others, column, is_guess=True))
    if len(shown) != 2 or any(map(survey.is_numeric, shown)):
        return None
    free = [
        c
        for c in free
        if survey.roles[c] in (None, "item", "rating") and not survey.is_background(c)
    ]
    free = [c for c in free if not is_index(survey.table, c)]
    coded = [c for c in free if _has_codes(survey, c, shown)]
    coded = [c for c in coded if c not in numeric] or coded
    if len(coded) == 1:
        return Layout(partial(_choices, survey, shown, coded[0], is_guess=True))
    counts = [c for c in free if c in numeric and survey.share(c, numerals.is_whole) == 1]
    if len(counts) == 2:
        return Layout(partial(_two_counts, survey, shown, counts, is_guess=True), False)
    return None


def _counts_wins(survey: Survey, column: int) -> bool:
    label = survey.table.labels[column]
    return any(labels.speaks_of(role, label) for role in ("count", "winner", "choice")) and not (
        labels.speaks_of("loser", label)
    )


def find_bare(survey: Survey) -> Layout | None:
    """Two columns of items, and nothing to say which won."""
    shown = _shown(survey, set())
    if survey.table.header_line is None and len(survey.columns) == 2:
        shown = [0, 1]
    if len(shown) != 2 or survey.hints.winner or survey.hints.loser:
        return None

    def read() -> Found:
        flags = f"{survey.spelled('winner')} and {survey.spelled('loser')}"
        if survey.hints.kind != "answers":
            first = (
                ""
                if survey.table.header_line
                else f"{survey.table.shown(survey.table.rows[0])} is no header: "
            )
            raise survey.table.source.error(
                survey.table.header_line or survey.table.rows[0].line,
                f"{first}{' and '.join(map(survey.label, shown))} may hold items, but no column "
                f"says which won; name the choice with {survey.spelled('winner')}, or the two "
                f"columns with {flags}",
            )
        survey.table.note(f"took {survey.label(shown[0])} for the winner; {flags} settle it")
        return _winners(survey, shown[0], shown[1], [])

    return Layout(read, False)


def _complete(survey: Survey, columns: Sequence[int], roles: Sequence[str], filled: Bools) -> Ints:
    """The rows with two items or more. One alone is a slip, unless the other is marked missing."""
    counts, table = filled.sum(axis=1), survey.table
    is_complete = counts > 1
    lone = np.flatnonzero(counts == 1).tolist()
    seen = (
        {table.rows[row].cells[c] for row in np.flatnonzero(is_complete) for c in columns}
        if lone
        else set()
    )
    unanswered = []
    for row in lone:
        cells = [table.rows[row].cells[column] for column in columns]
        if (cell := cells[filled[row].argmax()]) in seen or survey.names.matches(cell):
            if "" in cells and "" not in survey.hints.missing:
                raise survey.error(
                    row,
                    f"there is no {roles[cells.index('')]} in {table.shown(table.rows[row])}; "
                    f"{survey.spelled('missing', 'blank')} skips such rows",
                )
            unanswered.append(row)
    if unanswered:
        table.note(
            f"left out {len(unanswered):,} of the rows, which name one item only, such as {survey.shown(unanswered[0])}"
        )
    survey.skipped["without an answer"] += int((~is_complete).sum())
    return people.valid_among(survey, np.flatnonzero(is_complete))


def _items(
    survey: Survey, columns: Sequence[int], roles: Sequence[str], filled: Bools
) -> tuple[Ints, Ints]:
    """The rows that hold answers, and their items."""
    if not survey.names.are_given:  # None beside None is a blank, though one alone is an item
        missing = [survey.mapped(column, numerals.is_missing) for column in columns]
        filled = filled & ~np.all(missing, axis=0)[:, None]
    rows = _complete(survey, columns, roles, filled)
    where = np.zeros_like(filled)
    where[rows] = filled[rows]
    return rows, survey.items_in(columns, roles, where)[rows]


def _winners(survey: Survey, winner: int, loser: int, shown: Sequence[int]) -> Found:
    if winner == loser:
        raise survey.table.error(f"{survey.label(winner)} cannot be both winner and loser")
    survey.use("winner", winner)
    survey.use("loser", loser)
    filled = survey.filled([winner, loser])
    # A tie written in place of the winner and the loser does not say between which items.
    said = [
        survey.mapped(c, lambda x: x.casefold() in ("tie", "draw") and not survey.names.matches(x))
        for c in (winner, loser)
    ]
    filled &= ~np.any(said, axis=0)[:, None]
    rows, pairs = _items(survey, [winner, loser], ["winner", "loser"], filled)
    signs, weights = _untied(survey, rows), people.weights_of(survey, rows)
    if len(shown) < 3 or min(_naming(survey, c, shown) for c in (winner, loser)) < 0.9:
        return Found(
            "answers",
            "a winner and a loser",
            people.of_choices(survey, rows, pairs, signs, weights),
        )
    survey.use("items", *shown)
    where = survey.filled(shown) & np.isin(np.arange(len(filled)), rows)[:, None]
    offered = survey.items_in(shown, ["item"] * len(shown), where)[rows]
    places, columns = np.nonzero(
        (offered >= 0) & (offered != pairs[:, :1]) & (offered != pairs[:, 1:])
    )
    middle = offered[places, columns]
    pairs = np.vstack(
        [
            pairs,
            np.column_stack([pairs[places, 0], middle]),
            np.column_stack([middle, pairs[places, 1]]),
        ]
    )
    places = np.concatenate([np.arange(len(rows)), places, places])
    found = people.of_choices(survey, rows[places], pairs, signs[places], weights[places])
    return Found("answers", "the best and the worst of several items", found)


def _untied(survey: Survey, rows: Ints) -> Ints:
    tied = people.flagged(survey, "tie", rows)
    return np.ones(len(rows), dtype=np.int64) if tied is None else (~tied).astype(np.int64)


def _choices(
    survey: Survey,
    shown: Sequence[int],
    column: int,
    is_loser: bool = False,
    is_guess: bool = False,
) -> Found:
    survey.use("items", *shown)
    survey.use("loser" if is_loser else "choice", column)
    if is_guess:
        survey.table.note(
            f"took column {survey.label(column)} for the item that was preferred; "
            f"{survey.spelled('winner')} or {survey.spelled('loser')} settles it"
        )
    rows, items = _items(survey, shown, ["item"] * len(shown), survey.filled(shown))
    untied = _untied(survey, rows)

    def named(cell: str) -> int:
        found = survey.names.matches(cell)
        return (
            found[0]
            if found
            else _BLANK
            if survey.is_blank(cell) or numerals.is_blank(cell)
            else _OTHER
        )

    said = survey.mapped(column, named)[rows]
    is_chosen = (items == said[:, None]) & (items >= 0)
    is_tie = (survey.mapped(column, labels.is_tie)[rows] > 0) & ~is_chosen.any(axis=1) | (
        untied == 0
    )
    is_blank = (survey.mapped(column, survey.is_blank)[rows] > 0) & ~is_chosen.any(axis=1) | (
        said == _BLANK
    )
    is_blank &= ~is_tie
    is_open = ~is_blank & ~is_tie
    strays = rows[is_open & ~is_chosen.any(axis=1)]
    cells = survey.table.cells(column)
    firsts = {cells[row]: row for row in reversed(rows[is_open].tolist())}
    firsts = dict(sorted(firsts.items(), key=lambda entry: entry[1]))
    titles = [survey.table.labels[c] for c in shown]
    is_coded = len(shown) == 2 and (
        2 * len(strays) > is_open.sum() or sides.are_codes(firsts, titles)
    )
    if len(shown) == 2 and (sides.stated(survey)[1] or (len(strays) and is_coded)):
        meanings = sides.meanings(survey, firsts, titles, column)
        signs = survey.mapped(column, lambda cell: meanings.get(cell, 0))[rows] * is_open
        is_chosen, is_tie = np.column_stack([signs > 0, signs < 0]), ~is_blank & (signs == 0)
    elif len(strays):
        offered = listed(survey.table.rows[strays[0]].cells[c] for c in shown)
        raise survey.error(
            strays[0],
            f"the choice {quoted(cells[strays[0]])} is not among {offered}; if it stands for no "
            f"answer, list it in {survey.spelled('missing')}",
        )
    if is_blank.any():
        survey.skipped["without an answer"] += int(is_blank.sum())
    # The chosen item against each of the others; in a tie, the first against the others.
    first = np.where(is_tie, (items >= 0).argmax(axis=1), is_chosen.argmax(axis=1))
    is_other = (items >= 0) & (np.arange(len(shown)) != first[:, None]) & ~is_blank[:, None]
    places, others = np.nonzero(is_other)
    pairs = np.column_stack([items[places, first[places]], items[places, others]])
    signs = np.where(is_tie, 0, -1 if is_loser else 1)[places]
    weights = np.zeros(len(rows))
    weights[~is_blank] = people.weights_of(survey, rows[~is_blank])
    found = people.of_choices(survey, rows[places], pairs, signs, weights[places])
    return Found("answers", f"{'two' if len(shown) == 2 else 'several'} items and a choice", found)


def _two_counts(
    survey: Survey, shown: Sequence[int], counts: Sequence[int], is_guess: bool = False
) -> Found:
    ties = [c for c in survey.labelled("tie") if survey.is_numeric(c)][:1]
    survey.use("items", *shown)
    survey.use("wins", *counts)
    survey.use("tie", *ties)
    if is_guess:
        survey.table.note(
            f"took {' and '.join(map(survey.label, counts))} for how often each of the two items "
            f"won; {survey.spelled('winner')} and {survey.spelled('loser')} settle it"
        )
    rows, items = _items(survey, shown, ["item"] * 2, survey.filled(shown))
    weights = np.nan_to_num(people.counts_in(survey, [*counts, *ties], rows))
    if survey.hints.count or set(weights[:, :2].sum(axis=1).tolist()) <= {0, 1}:
        weights *= people.weights_of(survey, rows)[:, None]  # else such a column is their total
    places, outcomes = np.nonzero(weights)
    signs = np.array([1, -1, 0])[outcomes]
    found = people.of_choices(survey, rows[places], items[places], signs, weights[places, outcomes])
    return Found("answers", "two items and the wins of each", found)
