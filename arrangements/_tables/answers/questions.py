"""A row for each person and a column for each pair of items, as forms write it."""

import re
from collections import Counter
from functools import partial

import numpy as np

from arrangements._tables.answers import choices, labels, people, sides
from arrangements._tables.answers.counts import valid_among
from arrangements._tables.answers.survey import Survey
from arrangements._tables.answers.wide import without_common_ends
from arrangements._tables.formats.grid import listed, quoted
from arrangements._tables.item_names import parts_of
from arrangements._tables.layout_results import Found, Layout
from arrangements._tables.schema.hints import code_in
from arrangements._tables.schema.table import key_of, words_of

_VERSUS = re.compile(r"[ _.](?:or|vs\.?|versus|v\.?|oder|ou|o|of|eller|или)[ _.]", re.IGNORECASE)
_MARKS = (_VERSUS, *map(re.compile, (r" [-–/|] ", ":", "/", "_", "-")))
_LEAD = re.compile(r".*[:?]\s+(?=\S)|^¿", re.DOTALL)  # as in "Which is better: ", before the two
_SIDES = ("the first item", "the second")
Pairs = dict[int, tuple[str, str]]


def find(survey: Survey) -> Layout | None:
    """Questions whose titles name the two items."""
    label, codes = sides.stated(survey)
    if (survey.hints.winner and survey.hints.loser) or survey.table.header_line is None:
        return None
    pairs = _given_pairs(survey) if survey.names.are_given else _guessed_pairs(survey)
    if wanted := label or survey.hints.loser:
        asking = [c for c in pairs if any(key_of(wanted) in key_of(x) for x in survey.titles[c])]
        pairs = {column: pairs[column] for column in asking}
    answered = [c for c in pairs if survey.sample(c)]
    named = [c for c in answered if _names_one(survey, c, pairs[c])]
    coded = [c for c in answered if sides.are_codes(set(survey.sample(c)), ("", ""))]
    fewest = 1 if survey.names.are_given and named and len(survey.item_columns) < 2 else 2
    fitting = answered if codes else {*named, *coded}
    if len(fitting) < fewest or 2 * len(fitting) < len(answered):
        return None
    return Layout(partial(_read, survey, pairs))


def find_untitled(survey: Survey) -> Layout | None:
    """Questions called Q1, Q2 and so on, whose items show only in the answers."""
    columns = [c for c in survey.item_columns if not survey.is_numeric(c)]
    if len(columns) < 3 or survey.hints.winner or survey.hints.loser:
        return None
    said = {c: _answers(survey, c) for c in columns}
    if any(len(own) > 2 for own in said.values()) or choices.are_distinct(survey, columns):
        return None

    def read() -> Found:
        if unanimous := [survey.table.labels[c] for c in columns if len(said[c]) < 2]:
            survey.table.note(
                f"left out {listed(unanimous)}: all chose the same item there, and nothing tells "
                "the other one; put both names in the header"
            )
        return _read(survey, {c: (own[0], own[1]) for c, own in said.items() if len(own) == 2})

    return Layout(read, False) if any(len(own) == 2 for own in said.values()) else None


def _answers(survey: Survey, column: int) -> list[str]:
    cells = dict.fromkeys(survey.table.cells(column))
    said = (cell for cell in cells if not survey.is_blank(cell) and not labels.is_tie(cell))
    return list({survey.identity(cell): cell for cell in said}.values())


def _names_one(survey: Survey, column: int, pair: tuple[str, str]) -> bool:
    both = set(map(survey.identity, pair))
    return survey.share(column, lambda cell: survey.identity(cell) in both) > 0


def _given_pairs(survey: Survey) -> Pairs:
    pairs = {}
    for column in survey.columns:
        for title in survey.titles[column]:
            found = survey.names.mentioned(title)[0]
            if len(found) > 2:  # an item may be called as a word of the question is
                found = found[-2:] if _VERSUS.search(title) else []
            if len(found) == 2:
                pairs[column] = found[0], found[1]
    # A question about an item that is not among the given ones has to be named, not dropped.
    return (_guessed_pairs(survey) if pairs else {}) | pairs


def _guessed_pairs(survey: Survey) -> Pairs:
    """By the word or the sign between two names, and by the answers, which spell them."""
    for mark in _MARKS:
        titles = {}
        for column in survey.columns:
            for title in survey.titles[column]:
                core = _LEAD.sub("", parts_of(title)[1] if title.endswith("]") else title)
                if len(mark.findall(core)) == 1 or (mark is _VERSUS and mark.search(core)):
                    titles[column] = core.rstrip("?.: ")
        if len(titles) < 2:
            continue
        halves = [mark.split(title, maxsplit=1) for title in titles.values()]
        said = Counter(x for c in titles if not survey.is_numeric(c) for x in survey.sample(c))
        spoken = [name for name, _ in reversed(said.most_common())]  # the usual spelling last
        firsts, seconds = (_trimmed([x[side] for x in halves], spoken, side) for side in (0, 1))
        seen = Counter(map(code_in, firsts + seconds))
        pairs = {c: (a, b) for c, a, b in zip(titles, firsts, seconds) if a and b}
        # A question such as "Male or female?" shares no item with the others.
        linked = {c: pair for c, pair in pairs.items() if max(seen[code_in(x)] for x in pair) > 1}
        is_chain = len(pairs) < 3 or set(map(code_in, firsts)) & set(map(code_in, seconds))
        if spoken and any(_names_one(survey, c, pair) for c, pair in pairs.items()):
            return linked if 2 * len(linked) > len(pairs) else pairs
        if linked and (mark is _VERSUS or (is_chain and len(pairs) > 2)):
            return linked
    return {}


def _trimmed(halves: list[str], spoken: list[str], side: int) -> list[str]:
    """Without the question's own words before the first item, or after the second."""
    by_words = {words_of(name): name for name in spoken}
    names = []
    for half, guess in zip(halves, without_common_ends(halves, start=not side, end=bool(side))):
        words = words_of(half)
        spans = (words[: len(words) - cut] if side else words[cut:] for cut in range(len(words)))
        # "Green tea" may be an item that nobody chose, beside "tea" that some did.
        fewest = len(words_of(guess)) if len(set(halves)) > 1 else 1
        span = next((span for span in spans if span in by_words and len(span) >= fewest), None)
        names.append(by_words[span] if span else guess.strip())
    return names


def _note_wording(survey: Survey, pairs: Pairs) -> None:
    """A form may ask which is worse, or ask several things about one pair."""
    asked: dict[frozenset[int | str], tuple[int, set[str]]] = {}
    winner, loser = survey.spelled("winner"), survey.spelled("loser")
    for column, pair in pairs.items():
        words = set(words_of(survey.titles[column][-1])) - set(words_of(" ".join(pair)))
        words = {word for word in words if not word.isdigit()}
        other, own = asked.setdefault(frozenset(map(survey.identity, pair)), (column, words))
        if own != words:
            doubt = f"read both {survey.label(other)} and {survey.label(column)}; {winner}"
        elif labels.valence_of(words) < 0:
            doubt = f"took the answer to {survey.label(column)} for the better; {winner} or {loser}"
        else:
            continue
        survey.table.note(f"{doubt} with some of a question's words settles it")
        return


def _read(survey: Survey, pairs: Pairs) -> Found:
    table, columns = survey.table, sorted(pairs)
    survey.use("questions", *columns)
    if not (sides.stated(survey)[0] or survey.hints.loser):
        _note_wording(survey, {c: pair for c, pair in pairs.items() if survey.titles[c]})
    find = partial(survey.names.find, source=table.source, line=table.header_line, role="the item")
    items = np.array([[find(name) for name in pairs[column]] for column in columns])
    filled, stated = survey.filled(columns), sides.stated(survey)[1]
    known: list[dict[str, int]] = []
    codes: dict[str, int] = {}
    for place, column in enumerate(columns):
        both = list(map(survey.identity, pairs[column]))
        firsts = survey.first_seen(column, np.flatnonzero(filled[:, place]))
        named = {x: 1 - 2 * both.index(y) for x in firsts if (y := survey.identity(x)) in both}
        named |= {cell: 0 for cell in firsts if cell not in named and labels.is_tie(cell)}
        rest = {cell: row for cell, row in firsts.items() if cell not in named}
        if rest and not stated and not sides.are_codes(firsts, ("", "")):
            cell, row = next(iter(rest.items()))
            if any(named.values()) or survey.names.matches(cell):
                raise survey.error(
                    row,
                    f"the answer {quoted(cell)} to {survey.label(column)} is neither of its items; "
                    f"if it stands for no answer, list it in {survey.spelled('missing')}",
                )
        known.append({} if rest or stated else named)
        codes = (firsts if rest or stated else {}) | codes
    meanings = sides.meanings(survey, codes, _SIDES, None) if codes else {}
    signs = np.column_stack(
        [survey.mapped(c, partial(_sign, own or meanings)) for c, own in zip(columns, known)]
    )
    signs *= -1 if survey.hints.loser else 1
    rows = valid_among(survey, np.flatnonzero(filled.any(axis=1)))
    survey.skipped["without an answer"] += int((~filled.any(axis=1)).sum())
    whose, places = np.nonzero(filled[rows])
    answers = items[places], signs[rows[whose], places], np.ones(len(whose))
    found = people.split(survey, people.by_rows(survey, rows), whose, rows[whose], *answers)
    return Found("answers", "a column for each pair of items", found)


def _sign(meanings: dict[str, int], cell: str) -> int:
    return meanings.get(cell, 0)
