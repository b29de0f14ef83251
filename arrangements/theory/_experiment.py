"""The result of an experiment: a table with a title."""

import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arrangements._arrays import read_only
from arrangements._text import at_least, between
from arrangements.errors import InputError

_FLOORS, _CEILINGS = ("lower_bound", "volume_bound"), ("upper_bound", "bound", "epsilon")
_ACROSS = 2  # the unit ball, from which on a ceiling is vacuous


@dataclass(frozen=True, eq=False)
class Experiment:
    """A bound beside what was measured. It prints as a table, and `result[name]` is a column.

    `table` is a read-only structured array with one record a setting, ready for
    `pandas.DataFrame`. `note` says how to read it.

    >>> result = ar.theory.experiments.flips(2, [0.1, 1], m=100, rng=0)
    >>> result.columns
    ('sigma', 'measured', 'standard_error', 'exact', 'bound')
    >>> result["bound"].round(3)
    array([0.05 , 0.354])
    """

    title: str
    table: NDArray[np.void]
    note: str

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns.

        >>> ar.theory.experiments.separation(m=100, rng=0).columns[:3]
        ('distance', 'lower_bound', 'measured')
        """
        return self.table.dtype.names or ()

    def __getitem__(self, column: str) -> NDArray[Any]:
        if column not in self.columns:
            raise _ColumnError(f"there is no column {column!r}, only {', '.join(self.columns)}")
        return self.table[column]

    def __repr__(self) -> str:
        cells = [[name, *(_shown(x, name) for x in self[name].tolist())] for name in self.columns]
        aligned = [[cell.rjust(max(map(len, column))) for cell in column] for column in cells]
        return "\n".join([self.title, *map("  ".join, zip(*aligned)), textwrap.fill(self.note, 88)])


class _ColumnError(InputError, KeyError):
    """A column that is not there: a bad value, and what Python expects of a bad key."""


def tabulate(title: str, note: str, rows: list[dict[str, Any]]) -> Experiment:
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    table = np.empty(len(rows), dtype=[(name, column.dtype) for name, column in columns.items()])
    for name, column in columns.items():
        table[name] = column
    return Experiment(title, read_only(table), note)


def _shown(value: float, column: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if column in _CEILINGS:
        return between(value, value, _ACROSS, digits=4)[1]
    return at_least(value, 4) if column in _FLOORS else f"{value:.4g}"
