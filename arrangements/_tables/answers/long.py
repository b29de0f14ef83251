"""A row for each rank or rating: a person, an item and a number."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from arrangements._arrays import Bools, Ints
from arrangements._tables.answers import labels, people, scores
from arrangements._tables.answers.counts import valid_among, weights_of
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats.grid import listed
from arrangements._tables.layout_results import Found, Layout
from arrangements._tables.schema.columns import is_index
from arrangements._tables.schema.hints import code_in


def find(survey: Survey) -> Layout | None:
    told = survey.called(survey.hints.winner)
    if survey.hints.loser or (survey.hints.winner and told is None):
        return None
    item = _column_of_items(survey, told)
    if item is None:
        return None
    free = [c for c in survey.columns if c != item and survey.roles[c] not in ("person", "session")]
    numeric = [c for c in free if scores.holds_scores(survey, c) and not is_index(survey.table, c)]
    if survey.hints.person == "columns" and survey.called("columns") is None:
        return Layout(partial(_transposed, survey, item, numeric)) if numeric else None
    marks = [c for c in free if survey.roles[c] in ("winner", "choice") and survey.is_yes_or_no(c)]
    plain = [
        c for c in numeric if survey.roles[c] in (None, "choice") and not survey.is_background(c)
    ]
    rated, placed = ([c for c in numeric if survey.roles[c] == role] for role in ("rating", "rank"))
    # An order or a position may be that of serving, which a rank is not.
    ranked = [c for c in placed if "ran" in survey.table.keys[c]]
    asked = {"ranks": ranked or placed, "ratings": rated or plain}.get(survey.hints.kind or "")
    tiers = marks, asked, rated + ranked, placed and placed + plain
    called = [told] if told is not None else next(filter(None, tiers), [])
    if not called and not survey.names.are_given and len(plain) != 1:
        return None
    if not (values := called or plain):
        return None
    return Layout(partial(_read, survey, item, values), bool(called or survey.labelled("person")))


def _column_of_items(survey: Survey, told: int | None) -> int | None:
    columns = [
        c for c in survey.item_columns if c != told and survey.roles[c] in (None, "item", "session")
    ]
    if not survey.names.are_given and not any(survey.roles[c] == "item" for c in columns):
        free = [c for c in survey.columns if survey.roles[c] is None and survey.sample(c)]
        columns = [c for c in free if not survey.is_numeric(c) and not survey.is_background(c)]
        if survey.hints.person == "columns":
            return 0
        if survey.table.keys[-2:] == ["name", "value"] and len(survey.columns) > 2:
            return survey.columns[-2]  # as tidyr lengthens a table
        # A person has many rows here, while beside a column for each item there is one.
        whose = [survey.sample(c) for c in survey.labelled("person", "session")] or list(
            map(survey.sample, columns)
        )
        if not any(len(set(cells)) < len(cells) for cells in whose):
            return None
        columns = columns[-1:] if len(columns) <= 2 - bool(survey.labelled("person")) else []
    columns = [c for c in columns if survey.sides[c] is None or not survey.is_numeric(c)]
    called = [c for c in columns if survey.roles[c] == "item"] or columns
    called = [c for c in called if not survey.is_numeric(c)] or called
    return called[0] if len(called) == 1 else None


def _read(survey: Survey, item: int, values: list[int]) -> Found:
    table = survey.table
    if len(values) > 1:
        raise table.error(
            f"each row names an item, and any of {listed(table.labels[c] for c in values)} may "
            f"hold its rating; choose with {survey.spelled('winner')}, or if each is a person, "
            f"pass {survey.spelled('person', 'columns')}"
        )
    (column,) = values
    survey.use("items", item)
    survey.use("scores", column)
    where = survey.filled([item])
    survey.note_blank_names([item], ~where & survey.filled([column]))
    survey.skipped["without an answer"] += int((~where).sum())
    rows = valid_among(survey, np.flatnonzero(where))
    where[:, 0] = np.isin(np.arange(len(where)), rows)
    items = survey.items_in([item], ["item"], where)[rows, 0]
    if not len(rows):
        raise table.error(f"there are no ratings below the header {listed(table.labels)}")
    names, whose = people.grouped(survey, rows, _column_of_people(survey, rows, items))
    is_mark = survey.roles[column] != "rating" and survey.is_yes_or_no(column)
    if is_mark:
        worst = list(filter(survey.is_yes_or_no, survey.labelled("loser")))[:1]
        survey.use("scores", *worst)
        best, *others = (
            survey.mapped(c, lambda cell: code_in(cell) in labels.YES)[rows]
            for c in (column, *worst)
        )
        given: list[Fraction | None] = list(map(Fraction, (best - sum(others)).tolist()))
    else:
        given = [own[0] for own in scores.values_in(survey, [column], rows.tolist())]
    is_repeated = _repeats(whose, items)
    chosen = best > 0 if is_mark else None
    sets = _sets(survey, rows, whose, items, chosen) if is_repeated or is_mark else None
    groups = _places(whose if sets is None else sets)
    rated = [[given[place] for place in own] for own in groups]
    size = len(survey.names.names) or len(set(items.tolist()))
    titles = [x for x in survey.titles[column] if x.casefold() != "value"]  # as melting names it
    is_ranking = not is_mark and scores.are_ranks(survey, [column], titles, rated, size)
    if sets is not None and (is_mark or is_ranking):
        return _of_sets(survey, names, whose, rows, items, groups, given, is_ranking)
    groups = _places(whose)
    own_items = [items[own].tolist() for own in groups]
    rated = [[given[place] for place in own] for own in groups]
    if is_repeated:
        table.note(
            f"took the mean where a person has an item several times; if a column tells those rows "
            f"apart as people, name it with {survey.spelled('person')}"
        )
        own_items, rated = map(list, zip(*map(_means, own_items, rated)))
    lines = [int(survey.lines[rows[own[0]]]) for own in groups]
    found = scores.as_people(survey, [(x, 1) for x in names], lines, own_items, rated, is_ranking)
    kind = "ranks" if is_ranking else "ratings"
    return Found(kind, f"{kind}, with a row for each person and item", found)


def _repeats(groups: Ints, items: Ints) -> bool:
    return len(np.unique(groups * (items.max() + 1) + items)) < len(items)


def _places(groups: Ints) -> list[list[int]]:
    order = np.argsort(groups, kind="stable")
    return [own.tolist() for own in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)]


def _numbered(survey: Survey, column: int, rows: Ints) -> Ints:
    seen: dict[str, int] = {}
    return survey.mapped(column, lambda cell: seen.setdefault(cell, len(seen)))[rows]


def _column_of_people(survey: Survey, rows: Ints, items: Ints) -> int | None:
    """Failing a label, the column within whose values no item comes twice."""
    column = people.column_of_people(survey, rows)
    if column is not None or survey.hints.person or not _repeats(0 * items, items):
        return column
    for column in (
        c for c in survey.columns if c not in survey.used and survey.roles[c] != "trial"
    ):
        groups = _numbered(survey, column, rows)
        if 2 * len(np.unique(groups)) <= len(rows) and not _repeats(groups, items):
            flag = survey.spelled("person")
            survey.table.note(f"took each {survey.label(column)} for a person; {flag} settles it")
            return column
    return None


def _sets(
    survey: Survey, rows: Ints, whose: Ints, items: Ints, chosen: Bools | None
) -> Ints | None:
    """For each row, the set that was shown together: by a label, or by one choice in each."""
    called = survey.labelled("trial")
    for column in called + ([] if chosen is None else survey.labelled(None, "choice", "session")):
        sets = whose * len(survey.lines) + _numbered(survey, column, rows)
        distinct = np.unique(sets)
        is_set = column in called or np.array_equal(np.sort(sets[chosen]), distinct)
        if is_set and 2 * len(distinct) <= len(rows) and not _repeats(sets, items):
            survey.use("set", column)
            return sets
    return None


def _means(
    items: Sequence[int], values: Sequence[Fraction | None]
) -> tuple[list[int], list[Fraction]]:
    given = defaultdict(list)
    for item, value in zip(items, values):
        if value is not None:
            given[item].append(value)
    return list(given), [statistics.mean(own) for own in given.values()]


def _of_sets(
    survey: Survey,
    names: list[str | None],
    whose: Ints,
    rows: Ints,
    items: Ints,
    sets: list[list[int]],
    given: list[Fraction | None],
    is_ranking: bool,
) -> Found:
    """Marks or ranks within small sets say nothing across them, so they are answers to pairs."""
    better = [
        (a, b) if (x < y) == is_ranking else (b, a)
        for own in sets
        for a, b in itertools.combinations(own, 2)
        if (x := given[a]) is not None and (y := given[b]) is not None and x != y
    ]
    places = np.array(better, dtype=np.int64).reshape(-1, 2)
    first, ones = places[:, 0], np.ones(len(places), dtype=np.int64)
    answers = rows[first], items[places], ones, weights_of(survey, rows)[first]
    found = people.split(survey, [(name, 1) for name in names], whose[first], *answers)
    return Found("answers", "a row for each item of each set shown", found)


def _transposed(survey: Survey, item: int, columns: list[int]) -> Found:
    survey.use("items", item)
    survey.use("people", *columns)
    where = survey.filled([item])
    survey.note_blank_names([item], ~where & survey.filled(columns).any(axis=1, keepdims=True))
    rows = np.flatnonzero(where)
    items = survey.items_in([item], ["item"], where)[rows, 0]
    if _repeats(0 * items, items):
        raise survey.table.error("with a column for each person, an item can have one row only")
    values = [list(own) for own in zip(*scores.values_in(survey, columns, rows.tolist()))]
    is_ranking = scores.are_ranks(survey, columns, (), values, len(items))
    who = [(survey.table.labels[column], 1) for column in columns]
    lines, each = [survey.table.header_line or 1] * len(who), itertools.repeat(items.tolist())
    kind = "ranks" if is_ranking else "ratings"
    found = scores.as_people(survey, who, lines, each, values, is_ranking)
    return Found(kind, f"{kind}, with a column for each person", found)
