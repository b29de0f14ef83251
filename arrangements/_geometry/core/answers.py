"""Reading answers: +1 or True for the first of a pair, -1 or False for the second."""

from typing import Any

import numpy as np

from arrangements._arrays import Signs
from arrangements._exact.numbers import as_objects
from arrangements.errors import InputError


def is_missing(value: Any) -> bool:
    """None, NaN, or pandas's NA."""
    if value is None or type(value).__name__ == "NAType":  # which cannot be compared
        return True
    return np.ndim(value) == 0 and bool(value != value)


def parse_answer(answer: Any, name: str = "the answer") -> int:
    """+1 or -1, or 0 for no preference."""
    if isinstance(answer, bool | np.bool_):
        return 1 if answer else -1
    if is_missing(answer):
        return 0
    if np.ndim(answer) == 0:
        if answer in (1, -1):
            return int(answer)
        if answer == 0:
            raise InputError(
                f"{name} is 0, which could mean a tie or the second of the pair. Write None or NaN "
                "for a tie; if the answers are coded 1 and 0, pass `answers == 1`"
            )
    raise InputError(f"{name} is {answer!r}, but must be +1, -1, True, False, None or NaN")


def parse_answers(answers: Any, count: int) -> Signs:
    entries = as_objects(answers, "answers")
    if entries.shape != (count,):
        raise InputError(
            f"answers needs one entry for each of the {count} rows, but has shape {entries.shape}"
        )
    signs = [parse_answer(entry, f"answers[{row}]") for row, entry in enumerate(entries)]
    return np.array(signs, dtype=np.int8)
