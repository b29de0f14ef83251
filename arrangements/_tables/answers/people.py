"""Whose each row is, and how many times it counts."""

import itertools
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from arrangements._arrays import Bools, Floats, Ints
from arrangements._exact import numbers
from arrangements._geometry.core.catalogue import Catalogue
from arrangements._tables.answers import labels
from arrangements._tables.answers.hints import NONE, code_in
from arrangements._tables.answers.survey import Respondent, Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Source, quoted
from arrangements._tables.responses import Choices
from arrangements._tables.schema.columns import is_index
from arrangements._tables.schema.kinds import is_summary
from arrangements._tables.schema.table import counts_rows, name_in, words_of
from arrangements.errors import LimitError

MAX_PEOPLE = 10_000_000
MAX_COUNT = 10**15  # so that floats hold it exactly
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
        if 1 < variety(column) < len(rows):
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
            row, f"there is no person in {survey.table.shown(survey.table.rows[row])}"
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
            is_only = len(free) == 1 and not has_people and not is_index(survey.table, column)
            if (is_called_so or is_only) and not _numbers_rows(survey.sample(column)):
                survey.table.note(
                    f"counted each row once; if column {survey.label(column)} counts the answers, "
                    f"name it with {survey.spelled('count')}"
                )
                return


def _changes(cells: Sequence[str]) -> int:
    return sum(a != b for a, b in itertools.pairwise(cells))


def _numbers_rows(cells: Sequence[str]) -> bool:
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
        called = [
            c
            for c in called
            if not (survey.table.keys[c] == "n" and _numbers_rows(survey.sample(c)))
        ]
        if of_people:  # whose weight may be that of their bodies
            called = [c for c in called if not survey.is_background(c)]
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


def flagged(survey: Survey, role: str, rows: Ints) -> Bools | None:
    """A column of yes or no with this role, for these rows. A blank is no."""

    def meaning(cell: str) -> int:
        word = "".join(words_of(code_in(cell)))
        if word in labels.YES or (role == "tie" and labels.is_tie(cell)):
            return 1
        return 0 if word in labels.NO or survey.is_blank(cell) else -1

    for column in filter(survey.sample, survey.labelled(role)):
        survey.use(role, column)
        marks = survey.mapped(column, meaning)[rows]
        for row in rows[marks < 0][:1]:
            cell = quoted(survey.table.rows[row].cells[column])
            raise survey.error(row, f"column {survey.label(column)} is {cell}, not true or false")
        return marks > 0
    return None


def valid_among(survey: Survey, rows: Ints) -> Ints:
    valid = flagged(survey, "valid", rows)
    if valid is None or valid.all():
        return rows
    survey.skipped["marked as not valid"] += int((~valid).sum())
    survey.table.note(f"left out {(~valid).sum():,} of the rows, which are marked as not valid")
    return rows[valid]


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
    return next(iter(first + [c for c in distinct if c not in indices] + indices + named), None)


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
