"""Finding the item that a name in another file stands for."""

import difflib
from collections import defaultdict

from arrangements._tables.formats.grid import Source, quoted
from arrangements._tables.read_geometry import Items
from arrangements._tables.schema.table import key_of


class ItemNames:
    """A name matches as it is written, or failing that in any letter case and spacing."""

    def __init__(self, items: Items) -> None:
        self._points = items.exact_points
        self._exact, self._loose = defaultdict(list), defaultdict(list)
        for index, name in enumerate(items.names or ()):
            self._exact[name].append(index)
            self._loose[key_of(name)].append(index)

    def matches(self, name: str) -> list[int]:
        return (self._exact.get(name) or self._loose.get(key_of(name), [])) if name else []

    def find(self, name: str, source: Source, line: int | None, role: str) -> int:
        """The item's index. `role` says what the name is, for the error."""
        found = self.matches(name)
        if not found:
            close = difflib.get_close_matches(name[:200], list(self._exact), n=1, cutoff=0.65)
            hint = f"; did you mean {quoted(close[0])}?" if close else ""
            raise source.error(line, f"{role} {quoted(name)} is not among the items{hint}")
        if any(self._points[other] != self._points[found[0]] for other in found[1:]):
            message = f"{role} {quoted(name)} is ambiguous, since {len(found)} items have that name"
            raise source.error(line, f"{message}; give them names of their own")
        return found[0]
