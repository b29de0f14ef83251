"""The window given by inequalities. It alone needs the engine, to tell that it is not empty."""

from typing import Any

import numpy as np

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._exact.rows import Row, negated, primitive, row_of
from arrangements._geometry.feasibility import minimal_conflict
from arrangements._geometry.precision import as_floats
from arrangements._geometry.windows import Window
from arrangements._text import counted
from arrangements.errors import InputError


class Polytope(Window):
    """The inside of A x <= b. It may be unbounded, but not flat or empty.

    >>> ar.Polytope([[-1, 0], [0, -1], [1, 1]], [0, 0, 1])
    <Polytope: 3 inequalities in 2 dimensions>
    """

    __slots__ = ("_b", "_dim", "_normals")

    def __init__(self, A: Any, b: Any) -> None:
        normals, self._dim = numbers.matrix(A, "A")
        self._normals, self._b = tuple(normals), numbers.vector(b, "b")
        if len(self._b) != len(normals):
            raise InputError(f"A has {len(normals)} rows, but b has {len(self._b)} entries")
        for index, normal in enumerate(normals):
            if not any(normal):
                raise InputError(f"row {index} of A is zero, so it is no wall")
        if conflict := minimal_conflict(self._walls(self._dim), self._dim, None):
            raise InputError(
                f"the polytope is empty or flat: rows {conflict} of A x < b cannot all hold"
            )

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
        return [negated(primitive(row_of(*wall)[0])) for wall in zip(self._normals, self._b)]

    def _exact(self) -> tuple[Any, ...]:
        return self._normals, self._b

    def __repr__(self) -> str:
        walls = counted(len(self._b), "inequality", "inequalities")
        return f"<Polytope: {walls} in {counted(self._dim, 'dimension')}>"
