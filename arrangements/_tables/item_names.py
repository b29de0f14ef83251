"""Finding the item that a name in another file stands for."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from arrangements._tables.formats import numerals
from arrangements._tables.formats.grid import Source, quoted
from arrangements._tables.read_geometry import Items
from arrangements._tables.schema.table import key_of, name_in, words_of

_MARKUP = re.compile(r"<[^<>]*>")
_MEDIA = re.compile(r"([^/\\'\"=]+)\.(?:jpe?g|png|gif|bmp|svg|webp|wav|mp[34]|ogg|webm)\b", re.I)
_SPELLED_SYMBOLS = re.compile(r"[ ._-]+")  # R, SPSS and Stata allow no others in a column's name
_PART_OF_QUESTION = re.compile(r"(.*)\[(.+)\]|(.*?) [-–] (.+)", re.DOTALL)
_LONGEST = 500  # characters of a cell or a label in which a name is sought


class ItemNames:
    """The names of given items, or without items those that a table turns out to have."""

    def __init__(self, items: Items | None) -> None:
        self.items = items
        self.names: list[str] = []
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._loose: dict[str, list[int]] = defaultdict(list)
        self._spelled: dict[str, list[int]] = defaultdict(list)
        self._ids: dict[str, list[int]] = defaultdict(list)
        for name in (items and items.names) or ():
            self.add(name)
        for index, key in enumerate((items and items._ids) or ()):
            self._ids[numerals.as_code(key_of(key))].append(index)

    @property
    def are_given(self) -> bool:
        return self.items is not None

    def add(self, name: str) -> int:
        index = len(self.names)
        self.names.append(name)
        self._exact[name].append(index)
        self._loose[numerals.as_code(key_of(name))].append(index)
        self._spelled[spelling_of(name)].append(index)
        return index

    def matches(self, cell: str) -> list[int]:
        """As it is written; else in any letter case; else as an id; else as programs write it."""
        name = name_in(cell)
        if not self.are_given or not name:
            return self._exact.get(numerals.as_code(name), [])
        key = numerals.as_code(key_of(name))
        if found := self._exact.get(name) or self._loose.get(key) or self._ids.get(key):
            return found
        if numerals.is_number(name) or len(name) > _LONGEST:
            return []
        stimulus = media[1] if (media := _MEDIA.search(name)) else _MARKUP.sub("", name)
        spelling = spelling_of(stimulus)
        return self._spelled.get(spelling) or self._ids.get(spelling, []) if spelling else []

    def find(self, cell: str, source: Source, line: int | None, role: str) -> int:
        """The item's index. `role` says what the name is, for the error."""
        found, name = self.matches(cell), name_in(cell)
        if self.items is None:
            return found[0] if found else self.add(numerals.as_code(name))
        if not found:
            close = difflib.get_close_matches(name[:200], self.names, n=1, cutoff=0.65)
            hint = f"; did you mean {quoted(close[0])}?" if close else ""
            if not self.names and not self._ids:
                hint = ", which have no column of names"
            raise source.error(line, f"{role} {quoted(name)} is not among the items{hint}")
        points = self.items._points
        if any(points[other] != points[found[0]] for other in found[1:]):
            message = f"{role} {quoted(name)} is ambiguous, since {len(found)} items have that name"
            raise source.error(line, f"{message}; give them names of their own")
        return found[0]

    def number_by_place(self, cells: Collection[str]) -> int | None:
        """Let whole numbers that name no item count the items' rows, if it shows from where."""
        if self.items is None or self._ids or not all(map(numerals.is_whole, cells)):
            return None
        known = [str(place) for place in range(len(self.items) + 1)]
        given = set(map(numerals.as_code, cells))
        starts = [start for start in (0, 1) if given <= set(known[start:][: len(self.items)])]
        if len(starts) != 1 or any(map(self.matches, cells)):
            return None
        self._ids = {key: [index] for index, key in enumerate(known[starts[0] :][: len(known) - 1])}
        return starts[0]

    def mentioned(self, label: str) -> tuple[list[str], str]:
        """The names of given items in a question, from left to right, and the rest of it."""
        if self.items is None:
            return [], label
        if self.matches(label):
            return [label], ""
        question, part = parts_of(label)
        if question and self.matches(part):
            return ([question, part], "") if self.matches(question) else ([part], question)
        words, found, rest, start = words_of(label[-_LONGEST:]), [], [], 0
        while start < len(words):
            spans = (words[start : start + length] for length in self._lengths)
            span = next((span for span in spans if span in self._by_words), None)
            found += [self._by_words[span]] if span else []
            rest += [] if span else [words[start]]
            start += len(span) if span else 1
        return list(dict.fromkeys(found)), " ".join(rest)

    @cached_property
    def _by_words(self) -> dict[tuple[str, ...], str]:
        """Names that differ only in their signs, as C and C++ do, have to be written whole."""
        names = defaultdict(list)
        for name in self._exact:
            names[words_of(name)].append(name)
        return {words: alike[0] for words, alike in names.items() if words and len(alike) == 1}

    @cached_property
    def _lengths(self) -> list[int]:
        return sorted({len(words) for words in self._by_words}, reverse=True)


def spelling_of(name: str) -> str:
    """What is left of a name as a column of R or SPSS: `Mint.bar` for Mint bar, X12 for 12."""
    key = key_of(unicodedata.normalize("NFKC", name))
    return re.sub(r"^x(?=\d)", "", _SPELLED_SYMBOLS.sub(" ", key).strip())


def parts_of(label: str) -> tuple[str, str]:
    """A question and its row, which forms write as `Question [row]` or `Question - row`."""
    match = _PART_OF_QUESTION.fullmatch(label[-_LONGEST:])
    if not match:
        return "", label
    return (match[1] or match[3] or "").strip(), (match[2] or match[4]).strip()
