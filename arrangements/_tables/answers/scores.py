"""Numbers that people gave to items: codes for no answer among them, and ranks or ratings."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from arrangements._tables.answers import labels
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import numerals
from arrangements._tables.layout_results import Respondent
from arrangements._tables.responses import Scores
from arrangements._tables.schema.hints import NO_CODES, NONE

Values = list[list[Fraction | None]]
MISSING_CODE = re.compile(r"-(9+[78]?|[78]|66+|77+|88+)|9+[789]|77+|88+")
_SAMPLE = 200  # people, by whom ranks are told from ratings
_BY_CHANCE = 0.1


def holds_scores(survey: Survey, column: int) -> bool:
    return survey.share(column, lambda cell: numerals.is_number(labels.number_in(cell))) >= 0.5


def values_in(survey: Survey, columns: Sequence[int], rows: Iterable[int]) -> Values:
    """Row by row, without the likes of -99 and 999 where they are far off the scale."""
    values = survey.numbers(columns, rows, labels.number_in)
    if NO_CODES in survey.hints.missing:
        return values
    # Equal cells give one object, which is far quicker to count than a Fraction is to hash.
    given = [value for own in values for value in own if value is not None]
    distinct = {id(value): value for value in given}
    whole = {x for x in distinct.values() if x.denominator == 1 and -1e7 < x < 1e7}
    codes = {x for x in whole if MISSING_CODE.fullmatch(str(x)) or x in (-1, 9)}
    scale = set(distinct.values()) - codes
    if not scale:
        return values
    low, high = min(scale), max(scale)
    is_discrete = scale <= whole and low >= 1
    odd = {x for x in codes if x < -1 and (low >= 0 or x < 4 * low - 4 * abs(high))}
    odd |= {x for x in codes if x > 9 and x > 4 * max(high, -low)}
    odd |= codes & {-1} if is_discrete and high > 3 and len(given) > 8 else set()
    odd |= codes & {9} if is_discrete and high <= 7 and len(given) >= 50 else set()
    if not odd:
        if scale <= whole and len(given) > 8 and survey.hints.kind != "ranks":
            _note_kept_code(survey, distinct, given)
        return values
    shown = ",".join(map(str, sorted(odd)))
    survey.table.note(
        f"took {shown.replace(',', ' and ')} for no answer, being far off the scale of the others; "
        f"{survey.spelled('missing', shown)} or {survey.spelled('missing', NONE)} settles it"
    )
    lost = {key for key, value in distinct.items() if value in odd}
    return [[None if id(value) in lost else value for value in own] for own in values]


def _note_kept_code(survey: Survey, distinct: dict[int, Fraction], given: list[Fraction]) -> None:
    """A 9 beside a scale of five, or zeros that fill most of a table, may be no answer too."""
    levels = set(distinct.values())
    zeros = {key for key, value in distinct.items() if not value}
    if 9 in levels and levels <= {1, 2, 3, 4, 5, 9}:
        code = "9"
    elif (
        min(levels) == 0 and max(levels) > 2 and 2 * sum(id(x) in zeros for x in given) > len(given)
    ):
        code = "0"
    else:
        return
    survey.table.note(
        f"{code} may stand for no answer; {survey.spelled('missing', code)} or "
        f"{survey.spelled('missing', NONE)} settles it"
    )


def are_ranks(
    survey: Survey, columns: Sequence[int], questions: Iterable[str], values: Values, items: int
) -> bool:
    """By the user's word, the header's or the cells'; else by whether ratings would look so."""
    if survey.hints.kind:
        return survey.hints.kind == "ranks"
    said = {role for role in ("rank", "rating") for x in questions if labels.speaks_of(role, x)}
    if any(survey.share(column, labels.is_ordinal) > 0.5 for column in columns):
        return True
    flags = f"{survey.spelled('kind', 'ranks')} or {survey.spelled('kind', 'ratings')} settles it"
    titles = {title for column in columns for title in survey.titles[column]}
    is_lowest_best = labels.is_lowest_best(titles, set().union(*map(survey.sample, columns)))
    if is_lowest_best is not None:
        if is_lowest_best != ("rank" in said):
            what = "ranks, the lowest" if is_lowest_best else "ratings, the highest"
            survey.table.note(f"took the numbers for {what} the best, as their words say; {flags}")
        return is_lowest_best
    rows = [[x for x in own if x] for own in values[:_SAMPLE]]
    rows = [sorted(own) for own in rows if len(own) > 1]
    fitting = [own for own in rows if _is_ranking(own, items)]
    is_ranking = bool(rows) and 5 * len(fitting) >= 4 * len(rows)
    if "rank" in said and (is_ranking or "rating" not in said):
        if rows and not is_ranking:
            survey.table.note(
                f"took the numbers for ranks, 1 the best, as the header says; {flags}"
            )
        return True
    if not is_ranking:
        return False
    top = math.ceil(max(own[-1] for own in fitting))
    is_strict = all(len(set(own)) == len(own) for own in fitting)
    logs = sum(_log_chance(len(own), top, is_strict) for own in fitting)
    is_telling = logs + math.log(math.comb(len(rows), len(fitting))) < math.log(_BY_CHANCE)
    longest = max(map(len, fitting))
    if is_telling and "rating" not in said and top <= items and (is_strict or 2 * top > longest):
        survey.table.note(f"took the numbers for ranks, 1 the best, since they look so; {flags}")
        return True
    if is_telling or (is_strict and longest > 2 and top <= items and len(fitting) == len(rows)):
        survey.table.note(
            f"took the numbers for ratings, the highest the best, but they may be ranks; {flags}"
        )
    return False


def _is_ranking(values: list[Fraction], items: int) -> bool:
    """Whether sorted values are all different, or tied as 1 2 2 3, 1 2 2 4 or 1 2.5 2.5 4."""
    # Some of the items that were ranked may have no column.
    if values[0] < 1 or values[-1] > (items if values[0] > 2 else 3 * items // 2):
        return False
    counts = Counter(values)
    if len(counts) == len(values):
        return all(value.denominator == 1 for value in values)
    starts = np.cumsum([1, *counts.values()]).tolist()
    ways = (
        range(1, len(counts) + 1),
        starts[:-1],
        [end - 1 for end in starts[1:]],
        [Fraction(start + end - 1, 2) for start, end in itertools.pairwise(starts)],
    )
    return len(counts) > 1 and any(list(counts) == list(way) for way in ways)


@lru_cache(maxsize=256)
def _log_chance(count: int, top: int, is_strict: bool) -> float:
    """That so many random ratings from 1 to `top` all differ, or else leave no gap from 1 up."""
    if is_strict:
        return sum(math.log(max(top - taken, 1) / top) for taken in range(count))
    levels = np.arange(top + 1)
    chances = (levels == 0).astype(float)  # of using exactly the lowest so many levels
    for _ in range(count):
        chances = (chances + np.roll(chances, 1)) * levels / top
    return math.log(max(chances.sum(), 1e-300))


def as_people(
    survey: Survey,
    people: Sequence[tuple[str | None, int]],
    lines: Sequence[int],
    items: Iterable[Sequence[int]],
    values: Values,
    is_ranking: bool,
) -> list[Respondent]:
    """Among ranks, 0 is the best if each person has it once, and otherwise no rank."""
    zeros = (
        {sum(x is not None and not x for x in own) for own in values if any(own)}
        if is_ranking
        else {0}
    )
    if drops_zeros := not (zeros <= {0} or zeros == {1}):
        survey.table.note("took a rank of 0 for no rank, so it says nothing about its item")
    elif zeros == {1} and not survey.hints.kind:
        survey.table.note(
            f"took 0 for the best rank; if it is no rank, pass {survey.spelled('missing', '0')}"
        )
    found: list[Respondent] = []
    for (name, count), line, own, given in zip(people, lines, items, values):
        kept = sorted(
            (i, x) for i, x in zip(own, given) if x is not None and not (drops_zeros and not x)
        )
        indices = np.array([item for item, _ in kept], dtype=np.int64)
        scores = Scores(
            indices, tuple(x for _, x in kept), line, "ranking" if is_ranking else "ratings"
        )
        found += [(name, scores, count)] if count else []
    return found
