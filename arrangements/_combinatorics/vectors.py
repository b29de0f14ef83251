"""An arrangement as integer vectors that span their space, which is all that counting needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from arrangements._arrays import Ints
from arrangements._exact.linear import independent, null_space
from arrangements._exact.rows import Hyperplanes, Row, content, dot, primitive


@dataclass(frozen=True, eq=False)
class Vectors:
    """Rows, no two proportional, of full column rank. The first is the hyperplane at infinity."""

    rows: list[Row]
    pairs: Ints  # for each row, two items that it bisects, or (-1, -1)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def is_central(self) -> bool:
        """Whether the hyperplanes share a point, so that it takes infinity to span the space."""
        return len(self.rows) == self.width or len(independent(self.rows[1:])[0]) < self.width

    @classmethod
    def spanning(cls, rows: Sequence[Row], pairs: Ints) -> Self:
        """Rows with the same dependences, less spare columns and each column's common factor."""
        columns = independent(rows)[1]
        common = [(column, content([row[column] for row in rows])) for column in columns]
        return cls([primitive([row[k] // factor for k, factor in common]) for row in rows], pairs)

    @classmethod
    def coned(cls, planes: Hyperplanes) -> Self:
        infinity = (1,) + (0,) * planes.dim
        return cls.spanning([infinity, *planes.rows], np.vstack([[-1, -1], planes.pairs]))

    def deconed(self) -> Self | None:
        """If the hyperplanes share a point, their normals, with the first sent to infinity."""
        if len(self.rows) == 1 or not self.is_central:
            return None
        return self.spanning([row[1:] for row in self.rows[1:]], self.pairs[1:])

    def factors(self) -> list[Self]:
        """The arrangements of which this is the product: their normals span independent spaces."""
        if len(self.rows) == self.width:
            return [type(self)([(1, 0), (0, 1)], np.full((2, 2), -1))] * (self.width - 1)
        # Two rows are in one factor if their coordinates in a basis link them, infinity apart.
        axes = dual_basis([self.rows[index] for index in independent(self.rows)[0]])[1:]
        factor_of = list(range(len(axes)))
        an_axis_of = []
        for row in self.rows[1:]:
            used = [index for index, axis in enumerate(axes) if dot(axis, row)]
            linked = {factor_of[index] for index in used}
            factor_of = [min(linked) if factor in linked else factor for factor in factor_of]
            if not any(factor_of):
                return [self]
            an_axis_of.append(used[0])
        members = {factor: [0] for factor in factor_of}
        for index, axis in enumerate(an_axis_of, start=1):
            members[factor_of[axis]].append(index)
        return [
            self.spanning([self.rows[index] for index in part], self.pairs[part])
            for part in members.values()
        ]


def dual_basis(basis: Sequence[Row]) -> list[Row]:
    """For each row of an invertible matrix, a vector that is orthogonal to all the others."""
    size = len(basis)
    beside = [(*row, *(int(i == k) for k in range(size))) for i, row in enumerate(basis)]
    return [vector[:size] for vector in null_space(beside, 2 * size)]
