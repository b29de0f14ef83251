"""Whose each row is."""

import itertools
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from arrangements._arrays import Bools, Floats, Ints
from arrangements._geometry.core.catalogue import Catalogue
from arrangements._tables.answers import labels
from arrangements._tables.answers.counts import numbers_rows, weights_of
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Source, quoted
from arrangements._tables.layout_results import Respondent
from arrangements._tables.responses import Choices
from arrangements._tables.schema.columns import is_index
from arrangements._tables.schema.hints import NONE
from arrangements._tables.schema.kinds import is_summary
from arrangements._tables.schema.table import counts_rows, name_in
from arrangements.errors import LimitError

MAX_PEOPLE = 10_000_000
_PLAINEST = ("person", "participant", "respondent", "subject", "taster", "judge", "user")


def column_of_people(survey: Survey, rows: Ints) -> int | None:
    """In a table in which a person has many rows."""
    if survey.hints.person:
        return survey.asked("person")
    keys, places = survey.table.keys, rows.tolist()

    def variety(column: int) -> int:
        return len(set(map(survey.table.cells(column).__getitem__, places)) - {""})

    survey.table.check_calculated(survey.labelled("person"))
    called = {c: count for c in survey.labelled("person") if (count := variety(c))}
    # A response's id is a person's only in a table with a row for each person.
    once = [c for c in called if "response" in keys[c] and called[c] == len(rows)]
    called = {c: count for c, count in called.items() if c not in once}
    flag = survey.spelled("person")
    if called:
        best = min(called, key=lambda c: (*_PLAINEST, keys[c]).index(keys[c]))
        if called[finest := max(called, key=called.__getitem__)] > called[best]:
            survey.table.note(
                f"told people apart by {survey.label(best)}, though {survey.label(finest)} has "
                f"more; {flag} chooses the column"
            )
        return best
    for column in survey.labelled("session"):
        if 1 < variety(column) < len(rows) and survey.mapped(column, bool)[rows].all():
            survey.table.note(f"took each {survey.label(column)} for a person; {flag} settles it")
            return column
    return None


def grouped(survey: Survey, rows: Ints, column: int | None) -> tuple[list[str | None], Ints]:
    """The people in order of first appearance, and whose each of these rows is."""
    if column is None or not len(rows):
        return [None], np.zeros(len(rows), dtype=np.int64)
    survey.use("person", column)
    if survey.table.separator is None:
        survey.table.note_errors(column, "which was taken for a name")
    every = survey.table.cells(column)
    cells = [every[row] for row in rows.tolist()]
    if "" in cells:
        row = rows[cells.index("")]
        raise survey.error(
            row,
            f"there is no person in {survey.table.shown(survey.table.rows[row])}; fill it in, or "
            f"pool the answers with {survey.spelled('person', NONE)}",
        )
    people: dict[str, int] = {}
    known = {x: people.setdefault(name_in(x), len(people)) for x in dict.fromkeys(cells)}
    note_alike(survey, people, "people")
    return list(people), np.fromiter(map(known.__getitem__, cells), np.int64, len(cells))


def note_alike(survey: Survey, names: Iterable[str], what: str) -> None:
    spellings: dict[str, str] = {}
    for name in names:
        letters = "".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".,;").split())
        if (other := spellings.setdefault(letters, name)) != name:
            survey.table.note(f"took {quoted(other)} and {quoted(name)} for two {what}")


def _note_unused(survey: Survey, rows: Ints, has_people: bool) -> None:
    """A column under some other name may tell people apart, or count the answers."""
    free = [c for c in survey.columns if c not in survey.used and survey.table.keys[c]]
    free = [c for c in free if survey.roles[c] not in ("winner", "loser", "item", "trial")]
    free = [c for c in free if not is_summary(survey.table.labels[c])]
    places = rows.tolist()
    varying = [c for c in free if len(set(map(survey.table.cells(c).__getitem__, places))) > 1]
    whole = [c for c in varying if survey.share(c, numerals.is_whole) == 1]
    if not has_people and not survey.hints.person:
        for column in sorted(varying, key=lambda c: _changes(survey.sample(c))):
            cells = list(filter(None, survey.table.cells(column)))
            if 1 < len(set(cells)) < len(cells) and (
                column in whole or not survey.is_numeric(column)
            ):
                counts = f", or if it counts the answers, with {survey.spelled('count')}"
                survey.table.note(
                    f"took all the answers for one person's; if column {survey.label(column)} "
                    f"tells people apart, name it with {survey.spelled('person')}"
                    + counts
                    * (column in whole and "count" not in survey.used.values())
                )
                return
    if not survey.hints.count and not {"count", "wins"} & set(survey.used.values()):
        for column in whole:
            is_called_so = labels.speaks_of("count", survey.table.labels[column])
            if survey.roles[column] == "count" and survey.sides[column] is None:
                continue  # `weights_of` has judged it
            is_only = len(free) == 1 and not has_people and not is_index(survey.table, column)
            if (is_called_so or is_only) and not numbers_rows(survey.sample(column)):
                survey.table.note(
                    f"counted each row once; if column {survey.label(column)} counts the answers, "
                    f"name it with {survey.spelled('count')}"
                )
                return


def _changes(cells: Sequence[str]) -> int:
    return sum(a != b for a, b in itertools.pairwise(cells))


def by_rows(survey: Survey, rows: Ints) -> list[tuple[str, int]]:
    """A name and a count of people for each row, in a table with a row for each person."""
    counts = weights_of(survey, rows, of_people=True)
    for row in rows[counts % 1 > 0][:1]:
        raise survey.error(row, "the row stands for some people, so its count must be whole")
    check_people(survey.table.source, float(counts.sum()))
    column = survey.asked("person") if survey.hints.person else _column_of_names(survey)
    given = [""] * len(survey.lines)
    if column is not None:
        survey.use("person", column)
        given = list(survey.table.names(column))
    people, start = [], 1
    for row, count in zip(rows.tolist(), counts.astype(np.int64).tolist()):
        if summary := next(filter(is_summary, (given[row], survey.table.rows[row].cells[0])), None):
            survey.table.note(
                f"read {quoted(summary)} as a person; delete that row if it is a summary"
            )
        people.append((given[row] or str(start), count))
        start += count
    return people


def _column_of_names(survey: Survey) -> int | None:
    free = [c for c in survey.columns if c not in survey.used and any(survey.table.cells(c))]
    called = [c for role in ("person", "session") for c in free if survey.roles[c] == role]
    named = [c for c in called if survey.roles[c] == "person" or not survey.is_numeric(c)]
    texts = [c for c in free if not survey.is_numeric(c) and not survey.is_background(c)]
    indices = [c for c in free if is_index(survey.table, c)]
    indices = [c for c in indices if survey.table.keys[c] or not counts_rows(survey.table.cells(c))]
    # Of a column that is not called so, and has one value twice, the values are no names.
    distinct = [c for c in named + texts if len(set(survey.sample(c))) == len(survey.sample(c))]
    first = [c for c in named if survey.roles[c] == "person"]
    others = [c for c in distinct if c not in indices] + indices + named
    if len(free) == 1 and "items" in survey.used.values() and not survey.is_numeric(free[0]):
        others += free  # a date, say, is all that tells these ratings apart
    return next(iter(first + others), None)


def check_people(source: Source, count: float) -> None:
    if count > MAX_PEOPLE:
        raise LimitError(
            f"{source.name}: the counts stand for {count:,.12g} people, past the limit of "
            f"{MAX_PEOPLE:,}; divide them all by one number"
        )


def of_choices(
    survey: Survey, rows: Ints, pairs: Ints, signs: Ints, weights: Floats
) -> list[Respondent]:
    """From answers in any order of people. A row may give several."""
    distinct, places = np.unique(rows, return_inverse=True)
    column = column_of_people(survey, distinct)
    names, whose = grouped(survey, distinct, column)
    _note_unused(survey, distinct, column is not None)
    return split(survey, [(name, 1) for name in names], whose[places], rows, pairs, signs, weights)


def split(
    survey: Survey,
    people: Sequence[tuple[str | None, int]],
    whose: Ints,
    rows: Ints,
    pairs: Ints,
    signs: Ints,
    weights: Floats,
) -> list[Respondent]:
    """Each person's own answers, less those that say nothing."""
    kept = weights > 0
    if pairs.ndim == 2:
        pairs, signs = np.where(signs[:, None] < 0, pairs[:, ::-1], pairs), np.abs(signs)
        kept &= _left_out(survey, rows, kept & (pairs[:, 0] == pairs[:, 1]), "are the same")
        if items := survey.names.items:
            apart = Catalogue(items._points, None).are_apart(pairs)
            kept &= _left_out(survey, rows, kept & ~apart, "are at one position")
    if np.any(weights[kept] % 1) and (survey.names.are_given or pairs.ndim == 1):
        survey.table.note(
            "some weights are not whole, so to estimate a person's point they are rounded to "
            "numbers of answers; multiply them by the number of answers that they stand for"
        )
    order = np.flatnonzero(kept)[np.argsort(whose[kept], kind="stable")]
    ends = np.searchsorted(whose[order], np.arange(len(people) + 1)).tolist()
    parts = pairs[order], signs[order].astype(np.int8), weights[order], survey.lines[rows[order]]
    return [
        (name, Choices(parts[0][a:b], parts[1][a:b], parts[2][a:b], parts[3][a:b]), count)
        for (name, count), a, b in zip(people, ends, ends[1:])
        if count
    ]


def _left_out(survey: Survey, rows: Ints, lost: Bools, why: str) -> Bools:
    if lost.any():
        survey.skipped[f"whose two items {why}"] += int(lost.sum())
        survey.table.note(
            f"left out {lost.sum():,} of the answers, whose two items {why}, such as "
            f"{survey.shown(rows[lost][0])}"
        )
    return ~lost
