"""What the user may say about a table of answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from arrangements._tables.formats import numerals
from arrangements._tables.schema.table import key_of
from arrangements.errors import InputError

KINDS = ("pairs", "answers", "ratings", "ranks", "wins", "preflib")
NONE = "none"  # for a column or a code that the table does not have, whatever it looks like
NO_CODES = "\0"  # which stands for it among the missing codes, since an item may be called none


@dataclass(frozen=True)
class Hints:
    """Keywords of `read_answers`, which are also flags. None means "not said"."""

    kind: str | None = None
    winner: str | None = None
    loser: str | None = None
    person: str | None = None
    count: str | None = None
    missing: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if self.kind is not None and not (isinstance(self.kind, str) and self.kind in KINDS):
            raise InputError(f"kind must be one of {', '.join(KINDS)}, not {self.kind!r}")
        for name in "winner", "loser", "person", "count":
            value = getattr(self, name)
            if value is not None and not (isinstance(value, str) and value.strip()):
                raise InputError(f"{name} must name a column, not {value!r:.40}")


def code_in(cell: str) -> str:
    """A cell as it is compared with a code."""
    return numerals.as_code(key_of(cell))


def missing_codes(missing: Any) -> frozenset[str]:
    """From a number, a list, or one string with commas between the codes."""
    if missing is None:
        return frozenset()
    if isinstance(missing, str):
        missing = [missing, *missing.split(",")]
    codes = missing if isinstance(missing, Iterable) else [missing]
    special = {"blank": "", NONE: NO_CODES}
    return frozenset(special.get(str(code), code_in(str(code))) for code in codes)
