"""What the reader of a layout gives back."""

from collections.abc import Callable
from typing import NamedTuple

from arrangements._geometry.arrangement import Arrangement
from arrangements._tables.responses import Choices, Scores
from arrangements._tables.schema.scaling import Scaling

Respondent = tuple[str | None, Choices | Scores, int]  # a name, responses, and for how many people


class Points(NamedTuple):
    """The pairs of a table that has coordinates of its own."""

    pairs: Arrangement
    space: Arrangement
    scaling: Scaling | None


class Found(NamedTuple):
    kind: str
    layout: str  # in words, for a report
    people: list[Respondent]
    points: Points | None = None


class Layout(NamedTuple):
    read: Callable[[], Found]
    is_sure: bool = True  # False if a table of something else could look the same


class Summary(NamedTuple):
    """How a file was read."""

    layout: str
    used: dict[str, list[str]]  # the labels, by role
    dropped: list[str]
    skipped: dict[str, int]  # rows, by reason
    sheet: str | None = None
