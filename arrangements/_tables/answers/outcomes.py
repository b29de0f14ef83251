"""Reading a row for each answer: a winner and a loser, or items with a choice or two counts."""

from collections.abc import Sequence

import numpy as np

from arrangements._arrays import Bools, Ints
from arrangements._tables.answers import labels, people, sides
from arrangements._tables.answers.survey import Found, Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import listed, quoted


def naming(survey: Survey, column: int, shown: Sequence[int]) -> float:
    """The share of a column's answers that are one of the items shown in their row."""
    rows = survey.first_rows([column, *shown])
    said = [
        (x, rest) for x, *rest in rows if x is not None and (x in rest or not labels.is_tie(str(x)))
    ]
    return sum(x in rest for x, rest in said) / max(len(said), 1)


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
            f"left out {len(unanswered):,} of the rows, which name one item only, such as "
            f"{survey.shown(unanswered[0])}"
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


def read_winners(survey: Survey, winner: int, loser: int, shown: Sequence[int]) -> Found:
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
    are_shown = bool(shown) and min(naming(survey, c, shown) for c in (winner, loser)) >= 0.9
    if len(shown) > 1 and survey.names.are_given and not are_shown:
        survey.table.note(
            f"read only {survey.label(winner)} and {survey.label(loser)}, though "
            f"{survey.label(shown[0])} holds items too"
        )
    if len(shown) < 3 or not are_shown:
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


def read_choices(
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
    is_chosen, is_tie = _chosen(survey, shown, column, rows, items)
    is_blank = ~is_chosen.any(axis=1) & ~is_tie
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


def _chosen(
    survey: Survey, shown: Sequence[int], column: int, rows: Ints, items: Ints
) -> tuple[Bools, Bools]:
    """Which of each row's items was chosen, by its name or by a code, and which rows are ties."""
    said = survey.mapped(column, lambda cell: next(iter(survey.names.matches(cell)), -1))[rows]
    is_chosen = (items == said[:, None]) & (items >= 0)
    is_named = is_chosen.any(axis=1)
    is_tie = (said < 0) & (survey.mapped(column, labels.is_tie)[rows] > 0)
    is_tie |= _untied(survey, rows) == 0
    is_blank = survey.mapped(column, lambda x: survey.is_blank(x) or numerals.is_blank(x))[rows] > 0
    is_decided = ~is_tie & (is_named | ~is_blank)
    strays = rows[is_decided & ~is_named]
    firsts = survey.first_seen(column, rows[is_decided])
    titles = [survey.table.labels[c] for c in shown]
    is_coded = len(strays) and (
        2 * len(strays) > is_decided.sum() or sides.are_codes(firsts, titles)
    )
    if len(shown) == 2 and (is_coded or sides.stated(survey)[1]):
        meanings = sides.meanings(survey, firsts, titles, column)
        signs = survey.mapped(column, lambda cell: meanings.get(cell, 0))[rows] * is_decided
        return np.column_stack([signs > 0, signs < 0]), is_tie | (is_decided & (signs == 0))
    for row in strays[:1]:
        cells = survey.table.rows[row].cells
        raise survey.error(
            row,
            f"the choice {quoted(cells[column])} is not among {listed(cells[c] for c in shown)}; "
            f"if it stands for no answer, list it in {survey.spelled('missing')}",
        )
    return is_chosen, is_tie


def read_counts(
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
