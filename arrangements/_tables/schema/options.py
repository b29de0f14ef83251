"""What the user may say about a file."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from arrangements._exact import numbers
from arrangements.errors import InputError

KINDS = ("items", "pairs", "hyperplanes")
SCALES = ("none", "range", "sd")
DECIMAL_MARKS = ("point", "comma")


@dataclass(frozen=True)
class Options:
    """The keywords of `read`, which are also flags of the commands. None means "not said"."""

    kind: str | None = None
    columns: tuple[str, ...] | None = None
    scale: str | None = None
    decimals: int | None = None
    decimal_mark: str | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    is_beside_answers: bool = False  # so the encoding was given for another file, and may not apply
    as_flags: bool = False  # how messages spell an option

    def __post_init__(self) -> None:
        for name, choices in ("kind", KINDS), ("scale", SCALES), ("decimal_mark", DECIMAL_MARKS):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, str) and value in choices):
                raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        if self.decimals is not None:
            name = "--decimals" if self.as_flags else "decimals"
            if numbers.whole(self.decimals, name) > numbers.MAX_DIGITS:
                raise InputError(f"{name} is past the limit of {numbers.MAX_DIGITS}")
        if self.columns is not None and not (self.columns and all(self.columns)):
            raise InputError(f"{self.spelled('columns')} must name columns, such as x,y")
        if isinstance(self.sheet, bool) or not isinstance(self.sheet, str | Integral | None):
            raise InputError(f"sheet must be a name, or a number from 1, not {self.sheet!r:.40}")
        try:
            "a".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, TypeError, ValueError):
            message = f"{self.spelled('encoding')} takes a name such as cp1251 or shift_jis"
            raise InputError(f"{message}, not {self.encoding!r:.40}") from None

    def spelled(self, name: str, value: str = "") -> str:
        """An option as this user would type it."""
        if name == "sheet" and self.is_beside_answers:
            return "--items-sheet" if self.as_flags else "sheet= of read_items"
        if self.as_flags:
            return f"--{name.replace('_', '-')} {value}".rstrip()
        return f"{name}={value!r}" if value else f"{name}="


def column_names(columns: Any) -> tuple[str, ...] | None:
    """The names in a list, or in one string with commas between them."""
    if columns is None:
        return None
    if not isinstance(columns, Iterable):
        raise InputError(f"columns must be a list of column names, not {columns!r}")
    names = columns.split(",") if isinstance(columns, str) else columns
    return tuple(str(name).strip() for name in names)
