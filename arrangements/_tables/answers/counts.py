"""How many times a row counts: by its weight, and by the marks of ties and invalid rows."""

from collections.abc import Sequence

import numpy as np

from arrangements._arrays import Bools, Floats, Ints
from arrangements._exact import numbers
from arrangements._tables.answers import labels
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import quoted
from arrangements._tables.schema.hints import NONE, code_in
from arrangements._tables.schema.table import words_of

MAX_COUNT = 10**15  # so that floats hold it exactly


def numbers_rows(cells: Sequence[str]) -> bool:
    """Whether it mostly goes up by one, as the numbers of trials do."""
    whole = [int(numerals.as_code(x)) for x in cells if numerals.is_whole(x) and len(x) < 20]
    return len(whole) > 3 and 4 * sum(np.diff(np.array(whole, dtype=object)) == 1) >= 3 * len(whole)


def counts_in(survey: Survey, columns: Sequence[int], rows: Ints) -> Floats:
    """(rows, columns), with NaN for a blank. A percentage is a share of one answer."""
    values = survey.numbers(columns, rows.tolist())
    rounded = [[np.nan if x is None else numbers.rounded(x) for x in own] for own in values]
    counts = np.array(rounded, dtype=np.float64).reshape(len(rows), len(columns))
    for row, place in np.argwhere((counts < 0) | (counts > MAX_COUNT))[:1]:
        cell = survey.table.rows[rows[row]].cells[columns[place]]
        raise survey.error(
            rows[row],
            f"column {survey.label(columns[place])} is {quoted(cell)}, but a count is from 0 to "
            f"10^15; if it stands for none, list it in {survey.spelled('missing')}",
        )
    return counts / [100 if survey.share(c, numerals.is_percentage) else 1 for c in columns]


def weights_of(survey: Survey, rows: Ints, *, of_people: bool = False) -> Floats:
    """From the column of counts, if there is one."""
    column = survey.asked("count")
    if not survey.hints.count:
        called = [c for c in survey.labelled("count") if survey.sides[c] is None]
        called = [c for c in called if survey.is_numeric(c)]
        if of_people:  # whose weight may be that of their bodies
            called = [c for c in called if not survey.is_background(c)]
        called = [c for c in called if not _is_something_else(survey, c)]
        if len(called) > 1:
            raise survey.table.error(
                f"both {survey.label(called[0])} and {survey.label(called[1])} may count the "
                f"answers; choose with {survey.spelled('count')}"
            )
        column = next(iter(called), None)
    if column is None:
        return np.ones(len(rows))
    survey.use("count", column)
    weights = counts_in(survey, [column], rows)[:, 0]
    for row in rows[np.isnan(weights)][:1]:
        if not survey.hints.missing:
            hint = f"{survey.spelled('count', NONE)} counts each row once"
            raise survey.error(row, f"column {survey.label(column)} has no count; {hint}")
    return np.nan_to_num(weights)


def _is_something_else(survey: Survey, column: int) -> bool:
    """Whether a column that is called a count numbers the trials, or tells of the person."""
    if numbers_rows(survey.sample(column)):
        if survey.table.keys[column] == "n":
            return True
        why = "numbers the rows"
    elif survey.is_background(column) and _is_personal(survey, column):
        why = "has one value for each person"
    else:
        return False
    survey.table.note(
        f"counted each row once, since column {survey.label(column)} {why}; if it counts the "
        f"answers, name it with {survey.spelled('count')}"
    )
    return True


def _is_personal(survey: Survey, column: int) -> bool:
    cells = survey.table.cells(column)
    whose = map(survey.table.cells, survey.labelled("person"))
    return len(set(cells)) > 1 and any(
        len(set(zip(own, cells))) == len(set(own)) < len(own) for own in whose
    )


def flagged(survey: Survey, role: str, rows: Ints) -> Bools | None:
    """A column of yes or no with this role, for these rows. A blank is no."""

    def meaning(cell: str) -> int:
        word = "".join(words_of(code_in(cell)))
        if word in labels.YES or (role == "tie" and labels.is_tie(cell)):
            return 1
        return 0 if word in labels.NO or survey.is_blank(cell) else -1

    for column in filter(survey.sample, survey.labelled(role)):
        marks, label = survey.mapped(column, meaning)[rows], survey.label(column)
        strays = survey.first_seen(column, rows[marks < 0])
        is_other = 2 * (marks < 0).sum() >= marks.size > 0 or any(map(numerals.is_number, strays))
        if is_other or survey.table.keys[column] in ("same", "both"):  # as in "same brand"
            survey.table.note(
                f"did not use column {label}; one that marks the rows is called {quoted(role)}, "
                "and holds true or false"
            )
            continue
        for cell, row in strays.items():
            raise survey.error(
                row,
                f"column {label} is {quoted(cell)}, not true or false; if it stands for no, list "
                f"it in {survey.spelled('missing')}",
            )
        survey.use(role, column)
        return marks > 0
    return None


def valid_among(survey: Survey, rows: Ints) -> Ints:
    valid = flagged(survey, "valid", rows)
    if valid is None or valid.all():
        return rows
    survey.skipped["marked as not valid"] += int((~valid).sum())
    survey.table.note(f"left out {(~valid).sum():,} of the rows, which are marked as not valid")
    return rows[valid]
