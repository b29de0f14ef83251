"""The window given by inequalities. It alone needs the engine, to tell that it is not empty."""

from typing import Any

import numpy as np

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import as_floats
from arrangements._exact.rows import Row, negated, primitive, row_of
from arrangements._geometry.core.feasibility import minimal_conflict
from arrangements._geometry.core.windows import Window
from arrangements._text import counted
from arrangements.errors import InputError


class Polytope(Window):
    """The inside of A x <= b. It may be unbounded, but not flat or empty.

    A row 0·x <= b is no wall: it is passed over if b >= 0, and otherwise leaves nothing.

    >>> ar.Polytope([[-1, 0], [0, -1], [1, 1]], [0, 0, 1])
    <Polytope: 3 inequalities in 2 dimensions>
    """

    __slots__ = ("_b", "_dim", "_normals")
    _kind = "polytope"

    def __init__(self, A: Any, b: Any) -> None:
        normals, self._dim = numbers.matrix(A, "A")
        self._normals, self._b = tuple(normals), numbers.vector(b, "b")
        if len(self._b) != len(normals):
            raise InputError(f"A has {len(normals)} rows, but b has {len(self._b)} entries")
        for index, (normal, level) in enumerate(zip(normals, self._b)):
            if level < 0 and not any(normal):
                raise InputError(
                    f"the polytope is empty: row {index} of A is zero, and b[{index}] is negative"
                )
        walls = self._walls(self._dim)
        if conflict := minimal_conflict(walls, self._dim, None):
            given = [index for index, normal in enumerate(normals) if any(normal)]
            raise InputError(_why_no_inside(walls, conflict, [given[row] for row in conflict]))

    @property
    def A(self) -> Floats:
        """The outward normals, (k, n), rounded to floats.

        >>> ar.Polytope([[1, 2]], [3]).A
        array([[1., 2.]])
        """
        return read_only(np.array([as_floats(row) for row in self._normals]).reshape(-1, self._dim))

    @property
    def b(self) -> Floats:
        """The right-hand sides, (k,), rounded to floats.

        >>> ar.Polytope([[1, 2]], [3]).b
        array([3.])
        """
        return read_only(as_floats(self._b))

    @property
    def dim(self) -> int:
        return self._dim

    def _walls(self, dim: int) -> list[Row]:
        rows = zip(self._normals, self._b)
        return [negated(primitive(row_of(normal, b)[0])) for normal, b in rows if any(normal)]

    def _exact(self) -> tuple[Any, ...]:
        return self._normals, self._b

    def _parameters(self, dim: int) -> dict[str, Any]:
        return {"A": self._normals, "b": self._b}

    def __repr__(self) -> str:
        walls = counted(len(self._b), "inequality", "inequalities")
        return f"<Polytope: {walls} in {counted(self._dim, 'dimension')}>"


def _why_no_inside(walls: list[Row], conflict: list[int], named: list[int]) -> str:
    """Walls that cannot all be positive are zero at any solution, so seek one where they are."""
    while conflict:
        if (rest := _restricted(walls, conflict)) is None:
            return f"the polytope is empty: rows {named} of A x < b cannot all hold"
        walls, conflict = rest, minimal_conflict(rest, len(rest[0]) - 1, None) if rest else []
    return (
        f"the polytope is flat: rows {named} of A x <= b hold only as equations, so it has no "
        "inside; solve them for a coordinate, and drop that coordinate"
    )


def _restricted(walls: list[Row], equations: list[int]) -> list[Row] | None:
    """The walls that still vary where some of them are zero, or None if one is negative there."""
    for index in equations:
        pivot = walls[index]
        if axis := next((k for k in range(1, len(pivot)) if pivot[k]), 0):
            pivot = pivot if pivot[axis] > 0 else negated(pivot)
            walls = [
                primitive([a * pivot[axis] - b * row[axis] for a, b in zip(row, pivot)])
                for row in walls
            ]
    if any(row[0] < 0 and not any(row[1:]) for row in walls):
        return None
    return [row for row in walls if any(row[1:])]
