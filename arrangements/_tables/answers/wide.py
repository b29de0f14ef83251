"""A row for each person and a column for each item, with a rank or a rating in it."""

import difflib
import itertools
import re
import statistics
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from arrangements._arrays import Ints
from arrangements._tables.answers import labels, people, scores
from arrangements._tables.answers.counts import valid_among
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import listed, quoted
from arrangements._tables.item_names import parts_of
from arrangements._tables.layout_results import Found, Layout
from arrangements._tables.schema.columns import is_index
from arrangements._tables.schema.kinds import is_summary
from arrangements._tables.schema.table import counts_rows, key_of

Questions = dict[str, dict[int, str]]  # for each question, the item's name in each of its columns
_SEPARATOR = re.compile(r"([ _.:]+)")


def find(survey: Survey, fewest: int = 1) -> Layout | None:
    """If at least so many items have a column."""
    if survey.table.header_line is None or survey.hints.loser:
        return None
    questions = _given(survey) if survey.names.are_given else _guessed(survey)
    if wanted := survey.hints.winner:
        exact = {key: own for key, own in questions.items() if key_of(key) == key_of(wanted)}
        questions = exact or {x: own for x, own in questions.items() if key_of(wanted) in key_of(x)}
    answered = {
        x for own in questions.values() for c, x in own.items() if scores.holds_scores(survey, c)
    }
    named = {name for own in questions.values() for name in own.values()}
    if len(answered if fewest > 1 else named) < fewest:
        return None
    is_sure = survey.names.are_given and len(named) > 1
    return Layout(
        partial(_read, survey, questions),
        is_sure or bool(survey.labelled("person")) or any(questions),
    )


def _given(survey: Survey) -> Questions:
    questions: Questions = defaultdict(dict)
    told = {survey.called(survey.hints.person), survey.called(survey.hints.count)}
    for column in (c for c in survey.columns if c not in told):
        is_scored = scores.holds_scores(survey, column)
        mentions = [survey.names.mentioned(title) for title in survey.titles[column]]
        for found, question in sorted(mentions, key=lambda mention: len(mention[1])):
            is_own = not question and survey.roles[column] != "person"
            if len(found) == 1 and (is_scored or is_own or not survey.sample(column)):
                questions[question][column] = found[0]
                break
    return questions


def _guessed(survey: Survey) -> Questions:
    """Without items: the rows of a question, or else the columns of numbers on one scale."""
    table = survey.table
    if table.options.columns:
        named = [survey.called(label) for label in table.options.columns]
        return {"": {c: x for c, x in zip(named, table.options.columns) if c is not None}}
    if {"p1", "q1"} <= set(table.keys):
        return {}
    other = ("person", "session", "count", "valid", "trial")
    columns = [c for c in survey.columns if survey.roles[c] not in other and survey.titles[c]]
    columns = [c for c in columns if scores.holds_scores(survey, c) or not survey.sample(c)]
    questions: Questions = defaultdict(dict)
    for column in columns:
        parts = [parts_of(title) for title in survey.titles[column]]
        if split := [(question, row) for question, row in parts if question]:
            questions[split[-1][0]][column] = split[-1][1]
    grids = {question: own for question, own in questions.items() if len(own) > 1}
    columns = [c for c in columns if not survey.is_background(c) and not is_index(table, c)]
    if grids and 2 * sum(map(len, grids.values())) > len(columns):
        return grids
    if stems := _by_stems(survey, columns):
        return stems
    columns = _on_one_scale(survey, [c for c in columns if survey.sample(c)])
    if len(columns) < 2:
        return {}
    titles = [survey.titles[c][-1] for c in columns]
    names = without_common_ends(titles)
    question = titles[0].replace(names[0], "", 1).strip(" _.:")
    # "Brand A" and "item 1" are names; "rating_tea" and "How good is tea?" hold one.
    is_question = len(question.split()) > 1 or any(
        labels.speaks_of(x, question) for x in ("rank", "rating")
    )
    return (
        {question: dict(zip(columns, names))} if is_question else {"": dict(zip(columns, titles))}
    )


def _by_stems(survey: Survey, columns: list[int]) -> Questions:
    """Several questions about the same items, as in like_tea, like_cola, buy_tea, buy_cola."""
    for side in 0, -1:
        stems: Questions = defaultdict(dict)
        for column in columns:
            words = _SEPARATOR.split(survey.titles[column][-1])
            if len(words) > 2:
                stems[words[side]][column] = "".join(words[:-2] if side else words[2:])
        lists = {stem: frozenset(own.values()) for stem, own in stems.items() if len(own) > 1}
        for stem, own in lists.items():
            is_asked = key_of(stem) == key_of(survey.hints.winner or "")
            alike = {other: stems[other] for other in lists if lists[other] == own}
            if len(alike) > 1 and (is_asked or labels.role_of(stem) in ("rank", "rating")):
                return alike
    return {}


def _on_one_scale(survey: Survey, columns: list[int]) -> list[int]:
    """Those with the usual numbers, and any such between them, whatever their labels."""
    if len(columns) < 2:
        return []
    usual = statistics.median_low(_sizes(survey, column)[-1] for column in columns)
    rows = len(survey.table.rows)

    def fits(column: int) -> bool:
        sizes = _sizes(survey, column)
        is_count = rows > 3 and column == columns[0] and counts_rows(survey.table.cells(column))
        is_code = (
            rows >= 20 and usual >= 5 and sizes[-1] <= 2 and column in (columns[0], columns[-1])
        )
        is_large = statistics.median_low(sizes) > 2 * max(usual, len(columns))
        return not (is_count or is_code or is_large)

    ends = list(filter(fits, columns)) or [0]
    between = [c for c in survey.columns[ends[0] : ends[-1] + 1] if survey.titles[c]]
    between = [c for c in between if survey.roles[c] != "person" and fits(c)]
    return [c for c in between if scores.holds_scores(survey, c) or not survey.sample(c)]


def _sizes(survey: Survey, column: int) -> list[float]:
    """Roughly, of the distinct numbers at the top of a column, rising."""
    cells = filter(numerals.is_number, map(labels.number_in, set(survey.sample(column))))
    digits = (
        re.match(r"[-+−]?(\d{0,99})", x) for x in cells if not scores.MISSING_CODE.fullmatch(x)
    )
    return sorted(float(match[1] or 0) for match in digits if match) or [0]


def without_common_ends(texts: Sequence[str], start: bool = True, end: bool = True) -> list[str]:
    """Less the whole words with which all of them start or end."""
    if len(set(texts)) < 2:
        return list(texts)
    words = [_SEPARATOR.split(text.rstrip("?")) for text in texts]
    room = min(map(len, words)) - 1
    before = min(_shared(words) * start, room)
    after = min(_shared([own[::-1] for own in words]) * end, room - before)
    return ["".join(own[before : len(own) - after]).strip(" _.:") for own in words]


def _shared(lists: Sequence[Sequence[str]]) -> int:
    """The length of their common start."""
    return len(list(itertools.takewhile(lambda column: len(set(column)) == 1, zip(*lists))))


def _chosen(survey: Survey, questions: Questions) -> tuple[dict[int, str], list[str]]:
    """The columns to read, and their questions. An item can have one column only."""
    filled = {x: own for x, own in questions.items() if any(map(survey.sample, own))} or questions
    seen = [{survey.identity(name) for name in own.values()} for own in filled.values()]
    is_grid = not survey.names.are_given or sum(len(own) > 1 for own in seen) > 1
    if len(filled) == 1 or (len(set().union(*seen)) == sum(map(len, seen)) and not is_grid):
        return {c: x for own in filled.values() for c, x in own.items()}, list(filled)
    first, second, *_ = order = sorted(filled, key=lambda x: (-len(filled[x]), bool(x)))
    flag = survey.spelled("winner")
    if first and len(filled[first]) == len(filled[second]):
        raise survey.table.error(
            f"the items have columns under several questions, {listed(order, 5)}; choose one "
            f"with {flag} and some of its words"
        )
    survey.table.note(
        f"left out the columns under {listed(order[1:], 5)}; {flag} chooses a question"
    )
    return filled[first], [first]


def _check_others(survey: Survey, columns: dict[int, str], items: Sequence[int]) -> None:
    """A column of numbers among those of the items may be an item's, misspelt or not listed."""
    table, names = survey.table, survey.names
    free = [c for c in survey.columns if c not in survey.used and not is_index(table, c)]
    free = [c for c in free if scores.holds_scores(survey, c)]
    if names.are_given or any(parts_of(x)[0] for c in columns for x in survey.titles[c]):
        free = [c for c in free if not survey.is_background(c)]
    free = [c for c in free if not any(names.mentioned(title)[0] for title in survey.titles[c])]
    absent = [key_of(x) for item, x in enumerate(names.names) if item not in items]
    top = max(_sizes(survey, column)[-1] for column in columns)
    doubtful = []
    for column in free:
        if not survey.titles[column]:
            raise table.error(f"column {column + 1} holds numbers, but has no name")
        name = parts_of(survey.titles[column][-1])[1]
        if difflib.get_close_matches(key_of(name)[:200], absent, n=1, cutoff=0.65):
            names.find(name, table.source, table.header_line, "the column")
        is_unexplained = not (names.are_given or survey.is_background(column))
        if is_unexplained or _sizes(survey, column)[0] <= 2 * top:
            doubtful.append(table.labels[column])
    if doubtful and names.are_given:
        table.note(f"left out {listed(doubtful)}, which hold numbers but are not among the items")
    elif doubtful and not table.options.columns and not survey.hints.winner:
        flag = survey.spelled("columns")
        table.note(f"took {listed(doubtful)} for no items; {flag} names the items' columns")


def _without_total(survey: Survey, columns: list[int], rows: Ints) -> Ints:
    """Less a last row that is the sum of the others, and is called so or has no name."""
    if len(rows) < 3:
        return rows
    cells = survey.table.rows[rows[-1]].cells
    others = [cell for column, cell in enumerate(cells) if cell and column not in columns]
    if others and not any(map(is_summary, others)):
        return rows
    *values, last = survey.numbers(columns, rows.tolist(), labels.number_in)
    sums = (sum(filter(None, column)) for column in zip(*values))
    if not any(last) or any(total != (value or 0) for total, value in zip(sums, last)):
        return rows
    survey.table.note(f"left out {survey.shown(rows[-1])}, which is the sum of the rows above it")
    survey.skipped["with totals"] += 1
    return rows[:-1]


def _read(survey: Survey, questions: Questions) -> Found:
    table = survey.table
    for label in () if survey.names.are_given else table.options.columns or ():
        if survey.called(label) is None:
            table.find(label)  # raises
    columns, asked = _chosen(survey, questions)
    if not table.rows:
        raise table.error(f"there are no ratings below the header {listed(table.labels)}")
    survey.use("items", *columns)
    items: list[int] = []
    for name in columns.values():
        item = survey.names.find(name, table.source, table.header_line, "the column")
        if item in items:
            raise table.error(f"two columns rate {quoted(name)}; keep one")
        items.append(item)
    # Beside a bare name, blanks are a person who gave no rating. Elsewhere they are filler.
    is_bare = sum(map(bool, table.keys)) <= len(columns) + 1
    is_kept = np.count_nonzero(survey.filled(list(columns)), axis=1) > 0
    for row in np.flatnonzero(~is_kept) if is_bare else ():
        others = [x for c, x in enumerate(table.rows[row].cells) if c not in columns]
        is_kept[row] = not others or 0 < len(" ".join(others).split()) < 3
    survey.skipped["without an answer"] += int((~is_kept).sum())
    rows = _without_total(survey, list(columns), valid_among(survey, np.flatnonzero(is_kept)))
    who = people.by_rows(survey, rows)
    _check_others(survey, columns, items)
    values = scores.values_in(survey, list(columns), rows.tolist())
    above = [x for c in columns for x in survey.titles[c] if key_of(columns[c]) not in key_of(x)]
    size = max(len(columns), len(survey.names.names))
    is_ranking = scores.are_ranks(survey, list(columns), asked + above, values, size)
    lines = survey.lines[rows].tolist()
    found = scores.as_people(survey, who, lines, itertools.repeat(items), values, is_ranking)
    kind = "ranks" if is_ranking else "ratings"
    return Found(kind, f"{kind}, with a column for each item", found)
