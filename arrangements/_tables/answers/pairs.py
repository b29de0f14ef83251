"""A row for each answer, with the coordinates of its two points."""

from dataclasses import replace
from functools import partial

import numpy as np

from arrangements._arrays import Ints
from arrangements._geometry.arrangement import Arrangement
from arrangements._tables import read_geometry
from arrangements._tables.answers import labels, people, sides
from arrangements._tables.answers.counts import flagged, valid_among, weights_of
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Record, quoted
from arrangements._tables.layout_results import Found, Layout, Points
from arrangements._tables.schema.hints import code_in
from arrangements._tables.schema.kinds import read_rows
from arrangements._tables.schema.scaling import rounded_to
from arrangements._tables.schema.table import words_of

_CODES = {"1": 1, "-1": -1, "true": 1, "false": -1}


def find(survey: Survey, *, by_labels: bool) -> Layout | None:
    """By the labels p1 and q1, or else by a column `answer` beside others of numbers."""
    table, is_told = survey.table, survey.hints.kind == "pairs"
    label = sides.stated(survey)[0] or survey.hints.loser
    called = [c for c in survey.labelled("choice", "winner") if survey.sides[c] is None]
    column = survey.called(label or "answer")
    if column is None and not label:
        column = next(iter(called), None) if survey.has_header else survey.columns[-1]
    firsts = {("p", "1"), ("q", "1")} <= set(map(words_of, table.labels))
    if by_labels:
        is_found = firsts and column is not None
    else:
        numeric = [c for c in survey.columns if c != column and survey.is_numeric(c)]
        is_found = "answer" in table.keys and len(numeric) > 1 and not survey.names.are_given
        is_found &= not any(
            survey.roles[c] == "item" and not survey.is_numeric(c) for c in survey.columns
        )
    return Layout(partial(_read, survey, column)) if is_found or is_told else None


def _read(survey: Survey, column: int | None) -> Found:
    table = survey.table
    if survey.names.are_given:
        raise table.error(f"pairs hold their own points, so drop {survey.spelled('items')}")
    column = table.find(survey.hints.winner or "answer") if column is None else column
    survey.use("choice", column)
    rows = np.arange(len(table.rows))
    taken = {column, *survey.labelled("person", "tie", "valid")}
    taken |= {c for c in survey.labelled("count") if survey.sides[c] is None}
    kept = [c for c in survey.columns if c not in taken]
    placed = [c for c in kept if words_of(table.labels[c])[:1] in (("p",), ("q",))] or kept
    if len(rows):
        rows = np.flatnonzero(survey.filled([column, *placed]).any(axis=1))
    survey.skipped["without an answer"] += len(table.rows) - len(rows)
    rows = valid_among(survey, rows)
    signs = _signs(survey, column, rows)
    if (tied := flagged(survey, "tie", rows)) is not None:
        signs[tied] = 0
    records = (table.rows[row] for row in rows.tolist())
    narrowed = replace(
        table,
        options=replace(table.options, kind="pairs"),
        labels=tuple(table.labels[c] for c in kept),
        rows=tuple(Record(line, tuple([cells[c] for c in kept])) for line, cells in records),
    )
    pairs, options = read_rows(narrowed), table.options
    survey.use("points", *(c for c in kept if table.labels[c] in pairs.columns))
    if options.decimals is not None:
        pairs = replace(pairs, values=rounded_to(int(options.decimals), pairs.values))
    arrangement, scaling = read_geometry.arrange_pairs(pairs, options)
    ends = [end for row in pairs.values for end in (row[: pairs.dim], row[pairs.dim :])]
    ends = list(map(scaling.applied, ends)) if scaling else ends
    space = Arrangement.from_items(ends, []) if ends else arrangement
    found = people.of_choices(survey, rows, np.arange(len(rows)), signs, weights_of(survey, rows))
    return Found("pairs", "two points and a choice", found, Points(arrangement, space, scaling))


def _signs(survey: Survey, column: int, rows: Ints) -> Ints:
    cells, stated = survey.table.cells(column), sides.stated(survey)[1]
    firsts = survey.first_seen(column, rows)
    blank = {x for x in firsts if numerals.is_blank(x) or code_in(x) in survey.hints.missing}
    known, worded = dict.fromkeys(blank, 0), sides.worded(set(firsts) - blank, ("p", "q"))
    for cell in (cell for cell in firsts if cell not in blank):
        sign = (stated or _CODES).get(
            code_in(cell), None if stated and not labels.is_tie(cell) else worded[cell]
        )
        if sign is not None:
            known[cell] = sign
            continue
        trouble = f"the answer is {quoted(cell)}"
        if numerals.is_error(cell):
            raise survey.error(firsts[cell], trouble + numerals.FAILED_FORMULA)
        if code_in(cell) in labels.NO:
            trouble += ", which could mean a tie or the second of the pair"
        codes = survey.spelled("winner", f"{survey.table.labels[column]}=FIRST,SECOND,TIE")
        raise survey.error(
            firsts[cell], f"{trouble}; write p, q or tie, or +1 and -1, or pass {codes}"
        )
    if count := sum(cells[row] in blank for row in rows.tolist()):
        survey.table.note(f"took {count} of the answers, which are missing, for no preference")
    signs = np.array([known[cells[row]] for row in rows.tolist()], dtype=np.int64)
    return -signs if survey.hints.loser and not survey.hints.winner else signs
