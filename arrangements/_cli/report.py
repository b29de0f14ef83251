"""What a command has to say, for a person and for a program."""

import json
import math
import textwrap
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from arrangements._text import printable

_LABEL_WIDTH, _WIDTH = 18, 96
_STATUS = {True: 0, False: 1, None: 3}


@dataclass
class Report:
    """Labelled lines of text, and the same facts by JSON key."""

    lines: list[tuple[str, str]] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    status: int = 0

    def add(self, label: str, text: str, /, **facts: Any) -> None:
        """A line, and the facts that it states. An empty label continues the line above."""
        self.lines.append((label, text))
        self.facts.update(facts)

    def conclude(self, holds: bool | None) -> None:
        """Set the exit status by a check's outcome, where None is undecided."""
        self.status = _STATUS[holds]

    def as_text(self) -> str:
        wrapped = (
            textwrap.fill(
                printable(text),
                _WIDTH,
                initial_indent=label.ljust(_LABEL_WIDTH),
                subsequent_indent=" " * _LABEL_WIDTH,
                break_long_words=False,
                break_on_hyphens=False,
            )
            for label, text in self.lines
        )
        return "".join(f"{line}\n" for line in wrapped)

    def as_json(self) -> str:
        return json.dumps(_plain(self.facts), allow_nan=False) + "\n"


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, dict):
        return {key: _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(entry) for entry in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, Fraction):  # by way of Decimal, since str refuses a very long int
        return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")
    return value


def coordinates(point: Any) -> str:
    return f"({', '.join(f'{x:.6g}' for x in point)})"
