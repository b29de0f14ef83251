"""Reading a row for each answer: a winner and a loser, or items with a choice or two counts."""

from collections.abc import Sequence

import numpy as np

from arrangements._arrays import Bools, Ints
from arrangements._tables.answers import labels, people, sides
from arrangements._tables.answers.counts import counts_in, flagged, valid_among, weights_of
from arrangements._tables.answers.sides import name_places, naming
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import listed, quoted
from arrangements._tables.layout_results import Found
from arrangements._tables.schema.hints import code_in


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
        code = table.rows[unanswered[0]].cells[columns[filled[unanswered[0]].argmin()]]
        may_be_item = code and not survey.names.are_given and not survey.hints.missing
        hint = f"; if {code} is an item, pass {survey.spelled('missing', 'none')}"
        table.note(
            f"left out {len(unanswered):,} of the rows, which name one item only, such as "
            f"{survey.shown(unanswered[0])}{hint if may_be_item else ''}"
        )
    survey.skipped["without an answer"] += int((~is_complete).sum())
    return valid_among(survey, np.flatnonzero(is_complete))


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
    for column in winner, loser:
        name_places(survey, column, shown)
    filled = survey.filled([winner, loser])
    # A tie written in place of the winner and the loser does not say between which items.
    said = [
        survey.mapped(c, lambda x: x.casefold() in ("tie", "draw") and not survey.names.matches(x))
        for c in (winner, loser)
    ]
    filled &= ~np.any(said, axis=0)[:, None]
    rows, pairs = _items(survey, [winner, loser], ["winner", "loser"], filled)
    signs, weights = _untied(survey, rows), weights_of(survey, rows)
    are_shown = bool(shown) and min(naming(survey, c, shown) for c in (winner, loser)) >= 0.9
    for column in survey.labelled("choice"):  # a result may say that the two drew
        drew = survey.mapped(column, lambda cell: labels.role_of(cell) == "tie")[rows] > 0
        if drew.any():
            survey.use("tie", column)
            signs[drew] = 0
    if not (are_shown or (survey.hints.winner and survey.hints.loser)):
        _note_more_items(survey, [winner, loser])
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


def _note_more_items(survey: Survey, read: Sequence[int]) -> None:
    named = {cell for column in read for cell in survey.sample(column)}
    for column in (c for c in survey.item_columns if c not in survey.used):
        holds_items = survey.names.are_given or survey.share(column, named.__contains__) >= 0.5
        holds_items |= survey.roles[column] in ("winner", "loser") and survey.sides[column] == 1
        holds_items &= not survey.is_numeric(column)  # as the winner's seed or rank is
        if holds_items and survey.roles[column] != "choice" and naming(survey, column, read) < 0.9:
            survey.table.note(
                f"read only {' and '.join(map(survey.label, read))}, though "
                f"{survey.label(column)} holds items too; if they are places in a ranking, pass "
                f"{survey.spelled('kind', 'ranks')}"
            )
            return


def _untied(survey: Survey, rows: Ints) -> Ints:
    tied = flagged(survey, "tie", rows)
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
    name_places(survey, column, shown)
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
    weights[~is_blank] = weights_of(survey, rows[~is_blank])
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
    if len(shown) == 2 and set(map(code_in, firsts)) == {"1", "2"} and not survey.hints.winner:
        label = survey.table.labels[column]
        survey.table.note(
            f"took 1 and 2 in column {quoted(label)} for items, though they may be sides; "
            f"{survey.spelled('winner', label)} or {survey.spelled('winner', f'{label}=1,2')} "
            "settles it"
        )
    return is_chosen, is_tie


def read_counts(
    survey: Survey,
    shown: Sequence[int],
    counts: Sequence[int],
    is_guess: bool = False,
    is_total: bool = False,
) -> Found:
    """The wins of each item; or those of the first, and the total of the pair."""
    titles = survey.table.labels
    ties = [c for c in survey.columns if labels.is_tie(titles[c]) and c not in (*shown, *counts)]
    ties = [c for c in ties if survey.roles[c] == "tie" or labels.speaks_of("winner", titles[c])]
    ties = list(filter(survey.is_numeric, ties))[:1]
    survey.use("items", *shown)
    survey.use("wins", *counts)
    survey.use("tie", *ties)
    if is_guess:
        survey.table.note(
            f"took {' and '.join(map(survey.label, counts))} for how often each of the two items "
            f"won; {survey.spelled('winner')} and {survey.spelled('loser')} settle it"
        )
    rows, items = _items(survey, shown, ["item"] * 2, survey.filled(shown))
    weights = np.nan_to_num(counts_in(survey, [*counts, *ties], rows))
    if is_total:
        weights[:, 1] -= weights[:, 0] + weights[:, 2:].sum(axis=1)
        for row in rows[weights[:, 1] < 0][:1]:
            raise survey.error(
                row,
                f"{survey.label(counts[1])} is less than the wins; if it is no total, name the two "
                f"counts with {survey.spelled('winner')} and {survey.spelled('loser')}",
            )
    survey.skipped["without an answer"] += int((~weights.any(axis=1)).sum())
    if survey.hints.count or set(weights[:, :2].sum(axis=1).tolist()) <= {0, 1}:
        weights *= weights_of(survey, rows)[:, None]  # else such a column is their total
    places, outcomes = np.nonzero(weights)
    signs = np.array([1, -1, 0])[outcomes]
    found = people.of_choices(survey, rows[places], items[places], signs, weights[places, outcomes])
    return Found("answers", "two items and the wins of each", found)
