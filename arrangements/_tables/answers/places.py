"""A column that says which of the items shown in its row: by name, or by number or letter."""

from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np

from arrangements._tables.answers import labels
from arrangements._tables.answers.hints import code_in
from arrangements._tables.answers.survey import Survey
from arrangements._tables.formats.grid import quoted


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
