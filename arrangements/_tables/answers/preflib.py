"""The orders of PrefLib (Mattei and Walsh, 2013), in its format since 2022 and the one before.

Each line of both has a count of voters and their order, the best first, with ties in braces:

    # NUMBER VOTERS: 5              3
    # ALTERNATIVE NAME 1: tea       1,tea
    ...                             ...
                                    5,5,2      voters, the sum of the counts, distinct orders
    3: 2,{1,3}                      3,2,{1,3}
"""

import re
from collections.abc import Iterator

import numpy as np

from arrangements._tables.answers.orderings import ranks_of
from arrangements._tables.answers.people import check_people
from arrangements._tables.formats.grid import Source, quoted
from arrangements._tables.item_names import ItemNames
from arrangements._tables.layout_results import Found, Respondent
from arrangements._tables.responses import Scores
from arrangements.errors import _warn

_ORDERS = ("soc", "soi", "toc", "toi", "cat")
_GRAPHS = ("wmd", "pwg", "tog", "mjg", "wmg")
_NEW = re.compile(
    r'^"?#\s*(ALTERNATIVE\sNAME\s\d+|NUMBER\sALTERNATIVES)\s*:', re.MULTILINE | re.IGNORECASE
)
_OLD = re.compile(r"\s*\d+[ ,]*\n+\s*[01] *,(?! *\d+ *,).+\n+\s*[12] *,.+\n")
_FIELD = re.compile(r"#\s*([A-Z][A-Z ]*?)\s*(\d*)\s*:\s*(.*)", re.IGNORECASE)
_PLACE = r"(?:\d{1,9}|\{\s*(?:\d{1,9}\s*(?:,\s*\d{1,9}\s*)*+)?\})"
_ORDER = re.compile(rf"(\d{{1,30}})\s*(?:[:,]\s*({_PLACE}(?:\s*,\s*{_PLACE})*+)?)?")
Lines = Iterator[tuple[int, str]]
Alternatives = dict[int, tuple[str, int]]  # by number: the name, and its line


def is_preflib(source: Source, text: str, kind: str | None) -> bool:
    if kind not in (None, "ranks"):
        return kind == "preflib"
    has_suffix = source.name.lower().rpartition(".")[2] in (*_ORDERS[:4], *_GRAPHS)
    return has_suffix or bool(_NEW.search(text[:100_000]) or _OLD.match(text[:100_000]))


def read(source: Source, text: str, names: ItemNames) -> Found:
    text = text.replace("\xa0", " ")
    stripped = ((n, line.strip().rstrip(",; \t")) for n, line in enumerate(text.split("\n"), 1))
    lines = [(n, x[1:-1] if x[0] == x[-1] == '"' else x) for n, x in stripped if x]
    source.check_size(len(lines), text.count(","))
    if not lines:
        raise source.error(1, "the file is empty")
    is_new = any(line.startswith("#") for _, line in lines[:5]) and not lines[0][1].isdigit()
    _check_type(source, source.name.rpartition(".")[2].lower())
    alternatives, fields, orders = (_new if is_new else _old)(source, lines)
    _check_type(source, kind := fields.get("DATA TYPE", "").lower())
    if kind == "cat":
        _warn(f"{source.name}: took the categories for places in a ranking, the best first")
    items = _items(source, alternatives, names)
    people: list[Respondent] = []
    voters = 0
    for line, content in orders:
        if not (match := _ORDER.fullmatch(content)):
            raise source.error(
                line, f"{quoted(content)} is no count and order, such as '3: 2,{{1,3}}'"
            )
        places = [list(map(int, re.findall(r"\d+", x))) for x in re.findall(_PLACE, match[2] or "")]
        numbers, ranks = ranks_of(places)
        if unknown := set(numbers) - set(items):
            raise source.error(line, f"there is no alternative {min(unknown)} in the header")
        ranked = {items[number]: rank for number, rank in zip(numbers, ranks) if rank}
        if len(ranked) < len(numbers):
            raise source.error(line, f"{quoted(content)} gives an alternative two places")
        order = sorted(ranked)
        scores = Scores(
            np.array(order, dtype=np.int64), tuple(map(ranked.__getitem__, order)), line, "ranking"
        )
        people += [(str(voters + 1), scores, int(match[1]))] if int(match[1]) else []
        voters += int(match[1])
        check_people(source, voters)
    if not people:
        raise source.error(lines[-1][0], "there are no orders below the header")
    if fields.get("NUMBER VOTERS", str(voters)) != str(voters):
        stated = quoted(fields["NUMBER VOTERS"])
        _warn(f"{source.name}: the header has {stated} voters, but the orders have {voters:,}")
    return Found("preflib", "PrefLib's orders", people)


def _check_type(source: Source, kind: str) -> None:
    if kind in _GRAPHS:
        raise source.error(
            None,
            f"this is a graph of PrefLib's ({kind}); its soc, soi, toc and toi files have orders",
        )


def _new(
    source: Source, lines: list[tuple[int, str]]
) -> tuple[Alternatives, dict[str, str], Lines]:
    alternatives, fields = {}, {}
    for line, content in lines:
        if match := _FIELD.fullmatch(content):
            if match[1].upper() == "ALTERNATIVE NAME" and 0 < len(match[2]) < 10:
                alternatives[int(match[2])] = match[3] or match[2], line
            else:
                fields[match[1].upper()] = match[3]
    count = fields.get("NUMBER ALTERNATIVES", "")
    if not alternatives and count.isdecimal() and len(count) < 7:
        alternatives = {number: (str(number), 1) for number in range(1, int(count) + 1)}
    return alternatives, fields, (entry for entry in lines if not entry[1].startswith("#"))


def _old(
    source: Source, lines: list[tuple[int, str]]
) -> tuple[Alternatives, dict[str, str], Lines]:
    line, first = lines[0]
    if not re.fullmatch(r"\d{1,9}", first) or len(lines) < int(first) + 2:
        raise source.error(line, f"{quoted(first)} starts neither of PrefLib's formats")
    alternatives, count = {}, int(first)
    for line, content in lines[1 : count + 1]:
        if not (match := re.fullmatch(r'(\d{1,9})(?:\s*,\s*(?:"([^"]*)"|(.*)))?', content)):
            raise source.error(line, f"{quoted(content)} is no number and name of an alternative")
        alternatives[int(match[1])] = (match[2] or match[3] or match[1]).strip(), line
    line, totals = lines[count + 1]
    if not (match := re.fullmatch(r"(\d+)\s*,\s*\d+\s*,\s*\d+", totals)):
        raise source.error(line, f"{quoted(totals)} is not the numbers of voters, votes and orders")
    return alternatives, {"NUMBER VOTERS": match[1]}, iter(lines[count + 2 :])


def _items(source: Source, alternatives: Alternatives, names: ItemNames) -> dict[int, int]:
    """Alternatives are told apart by number, so two may have one name."""
    items = {}
    for number, (name, line) in alternatives.items():
        if not names.are_given and names.matches(name):
            name = f"{name} ({number})"
        items[number] = names.find(name, source, line, "the alternative")
    return items
