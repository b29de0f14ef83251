"""The volume and the diameter of a polytope, with no rounding."""

import functools
import math
from fractions import Fraction

import numpy as np

from arrangements._exact.linear import absolute_determinant
from arrangements._exact.numbers import (
    Real,
    RealPoint,
    as_floats,
    exponent,
    ratio,
    squared_distance,
)
from arrangements._exact.rows import dot
from arrangements._geometry.measures.vertex_enumeration import ExactPolytope
from arrangements.errors import LimitError

MAX_FACES = 300_000  # that the volume passes through
MAX_PAIRS = 10**9  # of vertices, for the diameter


def volume(polytope: ExactPolytope) -> Real:
    """Each face is the union of pyramids from its first vertex over its facets (Lasserre, 1983).

    A face is named by the rows that hold it. Its measure is taken so that the height of a pyramid
    is a row's value, and no length is needed. At a vertex that leaves 1 / det of the normals.
    """
    rows, dim = polytope.rows, polytope.system.dim
    bases = [frozenset(basis) for basis in polytope.bases.tolist()]
    known: dict[frozenset[int], Real] = {}

    @functools.cache
    def height(row: int, vertex: int) -> Real:
        generator = polytope.generator(vertex)
        return ratio(dot(rows[row], generator), generator[0])

    def measure(face: frozenset[int], around: list[int]) -> Real:
        if face not in known:
            if len(known) >= MAX_FACES:
                raise LimitError(
                    f"an exact volume is limited to {MAX_FACES:,} faces; `volume` has no such limit"
                )
            known[face] = of_vertex(face) if len(face) == dim else of_pyramids(face, around)
        return known[face]

    def of_vertex(face: frozenset[int]) -> Real:
        return ratio(1, absolute_determinant([rows[row][1:] for row in face]))

    def of_pyramids(face: frozenset[int], around: list[int]) -> Real:
        apex, *others = (vertex for vertex in around if face <= bases[vertex])
        facets = frozenset().union(*(bases[vertex] for vertex in others)) - bases[apex]
        parts = (
            height(row, apex) * measure(face | {row}, others) for row in facets if height(row, apex)
        )
        return sum(parts, Fraction(0))

    return measure(frozenset(), list(range(len(bases)))) / math.factorial(dim)


def farthest_pair(polytope: ExactPolytope) -> tuple[RealPoint, RealPoint]:
    """Floats rule out most pairs of vertices, and the rest are compared exactly."""
    points = list(dict.fromkeys(polytope.points))
    if len(points) ** 2 > MAX_PAIRS:
        raise LimitError(
            f"an exact diameter is limited to {math.isqrt(MAX_PAIRS):,} vertices; use `diameter`"
        )
    offsets = [[x - start for x, start in zip(point, points[0])] for point in points]
    unit = Fraction(2) ** max(exponent(x) for offset in offsets for x in offset if x)
    local = np.array([as_floats(x / unit for x in offset) for offset in offsets])

    def squares(index: int) -> np.ndarray:
        return np.square(local[: index + 1] - local[index]).sum(axis=1)

    reaches = np.array([squares(index).max() for index in range(len(points))])
    least = reaches.max() * (1 - 1e-12)
    rivals = (
        (points[one], points[other])
        for one in np.flatnonzero(reaches >= least).tolist()
        for other in np.flatnonzero(squares(one) >= least).tolist()
    )
    return max(rivals, key=lambda pair: squared_distance(*pair))
