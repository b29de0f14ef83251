"""Codes for which item was preferred. Of two, the first is +1, the second -1 and a tie 0."""

from collections.abc import Collection, Sequence
from string import ascii_lowercase

import numpy as np

from arrangements._tables.answers import labels
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import listed, quoted
from arrangements._tables.schema.hints import code_in
from arrangements._tables.schema.table import words_of

_RESULTS = {"1-0": 1, "0-1": -1, "1/2-1/2": 0, "½-½": 0, ">": 1, "<": -1}
_RESULTS |= {"a>b": 1, "b<a": 1, "b>a": -1, "a<b": -1, "a=b": 0}
_RESULTS |= {"win": 1, "won": 1, "loss": -1, "lose": -1, "lost": -1}
_HALVES = {"0.5", "0,5", ".5", "1/2"}
_DRAWS = {"d", "t", "x"}  # beside codes for both sides
_KEYS = ("fj", "zm", "ei", "dk", "al", "qp", "ad", "sk")  # under the left hand and the right


def stated(survey: Survey) -> tuple[str | None, dict[str, int] | None]:
    """The column and the codes in `winner="COLUMN=FIRST,SECOND,TIE"`. The column is optional."""
    text = survey.hints.winner
    if text is None or survey.called(text) is not None or "=" not in text:
        return text, None
    label, _, codes = text.rpartition("=")
    groups = zip((1, -1, 0), codes.split(","))
    return label or None, {code_in(x): sign for sign, group in groups for x in group.split("|")}


def _in_words(cell: str, sides: Sequence[str]) -> int | None:
    """By the labels of the two columns, else by words such as `left` and `B`."""
    words, (first, second) = set(words_of(cell)), (set(words_of(label)) for label in sides)
    own = first - second, second - first
    if numerals.is_number(cell):
        return None
    if (result := cell.casefold().replace(" ", "").replace(">>", ">")) in _RESULTS:
        return _RESULTS[result]
    if labels.is_tie(cell):
        return 0
    if labels.speaks_of("loser", cell) or "not" in words or len(words) > 4:
        return None
    initials = tuple({word[0] for word in side} for side in own)
    for ours, theirs in own, initials, (labels.FIRST - {"p"}, labels.SECOND - {"q"}):
        if bool(words & ours) != bool(words & theirs):
            return 1 if words & ours else -1
    return 0 if words == {"d"} and "home" in first else None


def worded(cells: Collection[str], sides: Sequence[str]) -> dict[str, int | None]:
    """Letters stand for sides only if they make a pair: beside a, l is a key and not the left."""
    signs = {cell: _in_words(cell, sides) for cell in cells}
    letters = {x.casefold(): sign for x, sign in signs.items() if len(x) == 1 and x.isalpha()}
    if None in letters.values() or len(set(letters.values())) < len(letters):
        return {x: None if x.casefold() in letters else sign for x, sign in signs.items()}
    return signs


def are_codes(cells: Collection[str], sides: Sequence[str]) -> bool:
    """Whether `meanings` could make something of all these cells."""
    rest = {code_in(cell) for cell, sign in worded(cells, sides).items() if sign is None}
    known = {"-1", "0", "1", "2", "3", *_HALVES}, labels.YES | labels.NO, *map(set, _KEYS)
    known += {"1", "2", *_DRAWS}, {"w", "l", *_DRAWS}
    return bool(cells) and any(rest <= codes for codes in known)


def meanings(
    survey: Survey, cells: dict[str, int], sides: Sequence[str], column: int | None
) -> dict[str, int]:
    """The sign of each cell, which is given with its first row. The column is None for many."""
    label = "" if column is None else survey.table.labels[column]
    codes = stated(survey)[1]
    signs, doubt = worded(cells, sides), False
    if codes is not None:
        signs = {cell: None if sign else sign for cell, sign in signs.items()}
        codes = dict.fromkeys(_HALVES, 0) | codes
    elif set(map(code_in, cells)) == {"l"} and labels.side_of(sides[0]) is None:
        signs, codes, doubt = dict.fromkeys(cells), {"w": 1, "l": -1}, True  # a loss, or the left
    elif {1, -1} <= set(signs.values()):
        codes = dict.fromkeys(_DRAWS, 0)
    else:
        codes, doubt = _usual(survey, {code_in(x) for x in cells if signs[x] is None}, sides, label)
    found = {cell: signs[cell] or codes.get(code_in(cell), signs[cell]) for cell in cells}
    subject = "the questions have" if column is None else f"column {quoted(label)} has"
    for cell, row in cells.items():
        if found[cell] is None:
            if numerals.is_error(cell):
                raise survey.error(row, f"the answer is {quoted(cell)}{numerals.FAILED_FORMULA}")
            raise survey.error(
                row,
                f"{subject} {listed(dict.fromkeys([cell, *cells]), 6)}, and it is unclear which "
                f"item {quoted(cell)} stands for; give the codes with "
                f"{survey.spelled('winner', f'{label}=FIRST,SECOND,TIE')}, or list it in "
                f"{survey.spelled('missing')}",
            )
    if doubt:
        seen = set(map(code_in, cells))
        first, second, tie = (
            "|".join(x for x in codes if codes[x] == sign and x in seen and "," not in x)
            or next((x for x in codes if codes[x] == sign != 0), "")
            for sign in (1, -1, 0)
        )
        stating = survey.spelled("winner", f"{label}={first},{second},{tie}".rstrip(","))
        survey.table.note(
            f"{subject} codes: took {first} for {quoted(sides[0])} and {second} for "
            f"{quoted(sides[1])}{f', and {tie} for a tie' * bool(tie)}; {stating} settles it, and "
            "so does another order"
        )
    return {cell: sign for cell, sign in found.items() if sign is not None}


def _usual(
    survey: Survey, codes: set[str], sides: Sequence[str], label: str
) -> tuple[dict[str, int], bool]:
    """What such codes mean as a rule, and whether they are used in the other way as well."""
    side, words = labels.side_of(label), set(words_of(label))
    yes_or_no = {code: 1 if code in labels.YES else -1 for code in sorted(codes)}
    yes_or_no |= {"1": 1, "0": -1} | dict.fromkeys(_HALVES, 0)
    is_binary = codes <= labels.YES | labels.NO | _HALVES
    is_claim = "win" in words or any(
        labels.speaks_of(x, label) for x in ("winner", "loser", "count")
    )
    if is_binary and side is not None and is_claim:  # as in left_chosen
        return {code: -sign if side else sign for code, sign in yes_or_no.items()}, False
    numbered = [[word for word in words_of(own) if word.isdigit()] for own in sides]
    if numbered == [["0"], ["1"]] and codes <= {"0", "1", "2"}:
        return {"0": 1, "1": -1, "2": 0}, "2" in codes
    draws = dict.fromkeys(_DRAWS, 0)
    if codes <= {"1", "2"} or codes - _DRAWS == {"1", "2"}:
        return {"1": 1, "2": -1} | draws, codes == {"1"}
    if "w" in codes and codes <= {"w", "l", *_DRAWS}:
        return {"w": 1, "l": -1} | draws, False
    if ("2" in codes and codes <= {"1", "2", "0"}) or codes <= {"1", "2", "3"}:
        return {"1": 1, "2": -1, "0": 0, "3": 0}, True
    if codes <= {"1", "-1", "0"} and "-1" in codes:  # where minus may well mean left
        return {"1": 1, "-1": -1, "0": 0}, "left" in words_of(sides[0])
    if codes <= {"0", "1"} and ("trial_type" in survey.table.keys or words & {"button", "index"}):
        return {"0": 1, "1": -1}, True  # jsPsych counts its buttons from 0
    is_result = words & {"win", "won", "result", "outcome", "score"}
    if is_binary and (is_result or not codes <= {"0", "1", "f"}):
        return yes_or_no, True
    for keys in _KEYS:
        if codes <= set(keys):
            return dict(zip(keys, (1, -1))), True
    # A stray cell among good codes is the one to name.
    return ({"1": 1, "2": -1} if {"1", "2"} <= codes and len(codes) == 3 else {}), False


def naming(survey: Survey, column: int, shown: Sequence[int]) -> float:
    """The share of a column's answers that are one of the items shown in their row."""
    rows = survey.first_rows([column, *shown])
    said = [
        (x, rest) for x, *rest in rows if x is not None and (x in rest or not labels.is_tie(str(x)))
    ]
    return sum(x in rest for x, rest in said) / max(len(said), 1)


def holds_places(survey: Survey, column: int, shown: Sequence[int]) -> bool:
    """Whether it says which of more than two items, as 3 or C does, and not by their names."""
    places = {"0", *_places(shown)}
    is_coded = len(shown) > 2 and survey.share(column, lambda cell: code_in(cell) in places) >= 0.5
    return is_coded and naming(survey, column, shown) < 0.9


def _places(shown: Sequence[int]) -> dict[str, int]:
    return {str(n): c for n, c in enumerate(shown, 1)} | dict(zip(ascii_lowercase, shown))


def name_places(survey: Survey, column: int, shown: Sequence[int]) -> None:
    """Put the item in place of its number or letter."""
    if not holds_places(survey, column, shown):
        return
    places = _places(shown)
    found = survey.mapped(column, lambda x: -1 if survey.is_blank(x) else places.get(code_in(x), 0))
    for cell, row in survey.first_seen(column, np.flatnonzero(found >= 0)).items():
        if code_in(cell) not in places:
            raise survey.error(
                row,
                f"column {survey.label(column)} is {quoted(cell)}, but the items count from 1 to "
                f"{len(shown)}; if it stands for no answer, list it in {survey.spelled('missing')}",
            )
    rows = enumerate(zip(survey.table.rows, found.tolist()))
    survey.rewrite((n, column, row.cells[c]) for n, (row, c) in rows if c >= 0)
