"""The extreme rays of cones: in floats with a bound on their error, and exactly.

Which rows meet in each ray is decided by the engine. A cone that holds lines has its rays at right
angles to them.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._exact.linear import null_space
from arrangements._exact.numbers import RealPoint
from arrangements._exact.rows import Row, distinct, dot, negated, unit_rows
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.measures.vertex_enumeration import batches

EPSILON = 2.0**-52
MAX_ERROR = 1e-11  # a ray that floats place worse than this is placed exactly, and then rounded


class Rays(NamedTuple):
    """Those of cone i are vectors[ends[i]:ends[i + 1]]. A ray may be listed more than once."""

    ends: Ints
    vectors: Floats  # of length one
    errors: Floats  # for each cone, a bound on the distance from each vector to the true one

    def of(self, cone: int) -> Floats:
        return self.vectors[self.ends[cone] : self.ends[cone + 1]]

    def grouped(self, cones: Ints) -> Iterator[tuple[Ints, Floats]]:
        """Places among some cones that have equally many rays, and those rays, (k, count, n)."""
        counts = np.diff(self.ends)[cones]
        for count in np.unique(counts).tolist():
            alike = np.flatnonzero(counts == count)
            yield alike, self.vectors[self.ends[cones[alike], None] + np.arange(count)]


def _bases(system: HalfspaceSystem, batch: CellBatch) -> tuple[Ints, Ints]:
    """For each ray, its cone, and the half-spaces whose hyperplanes meet in it."""
    owners, bases = [], []
    for first, shapes in batches(system, batch):
        counts = np.diff(shapes.vertex_ends[: len(shapes.kinds) + 1])
        cones = first + np.repeat(np.arange(len(counts)), counts)
        places = np.sort(shapes.bases[: len(cones)], axis=1)
        is_ray = places[:, 0] == 0  # it lies at infinity; the other vertices are the apex
        owners.append(cones[is_ray])
        bases.append(batch.halfspaces[batch.ends[cones[is_ray], None] + places[is_ray, 1:]])
    return np.concatenate(owners), np.concatenate(bases)


def _exact_ray(system: HalfspaceSystem, basis: Ints, constraints: Ints) -> Row:
    normals = [row[1:] for row in system.rows_of(basis)]
    (line,) = null_space([*normals, *system.lines], system.dim)
    ray = (0, *line)
    side = next(filter(None, (dot(row, ray) for row in system.rows_of(constraints))))
    return ray if side > 0 else negated(ray)


def exact_rays(system: HalfspaceSystem, constraints: Ints) -> list[Row]:
    """Those of one cone, without repeats, as points at infinity."""
    if not system.rank:
        return []
    _, bases = _bases(system, CellBatch.single(constraints))
    facets = np.union1d(bases, bases) if system.rank > 1 else constraints
    return list(distinct([_exact_ray(system, x, facets) for x in bases], system.dim).rows)


def unit_rays(system: HalfspaceSystem, batch: CellBatch) -> Rays:
    """For a system that has a row."""
    (owners, bases), dim = _bases(system, batch), system.dim
    ends = np.searchsorted(owners, np.arange(batch.size + 1))
    vectors, errors = np.empty((len(owners), dim)), np.full(len(owners), np.inf)
    if system.rank == dim > 1:
        normals = inward_normals(system, bases)
        vectors, errors = _null_vectors(normals)
        # No normal of a cone is negative on its rays, so their sum tells a ray from its opposite.
        inward = np.add.reduceat(normals.sum(axis=1), ends[:-1])[owners]
        terms = (dim - 1) * np.diff(ends)[owners]
        heights = np.einsum("ij,ij->i", inward, vectors)
        vectors[heights < 0] *= -1
        errors[~(np.abs(heights) > 2 * terms * (errors + (terms + dim) * EPSILON))] = np.inf
    for ray in np.flatnonzero(~(errors <= MAX_ERROR)).tolist():
        exact = _exact_ray(system, bases[ray], batch.of(owners[ray]))
        vectors[ray], errors[ray] = unit_rows([exact], dim)[0, 1:], 2 * EPSILON
    return Rays(ends, vectors, np.maximum.reduceat(errors, ends[:-1]))


def inward_normals(system: HalfspaceSystem, halfspaces: Ints) -> Floats:
    return system.unit_hyperplanes[halfspaces >> 1, 1:] * (1 - 2 * (halfspaces & 1))[..., None]


def _null_vectors(normals: Floats) -> tuple[Floats, Floats]:
    """A unit vector at right angles to each n - 1 unit normals, and a bound on its error.

    The sine of its angle with the true line is at most the true residual over the least singular
    value. The rest allows for the rounding of the normals, the residual and that value.
    """
    dim = normals.shape[2]
    with np.errstate(all="ignore"):
        if dim == 3:
            vectors = np.cross(normals[:, 0], normals[:, 1])
            sines = np.linalg.norm(vectors, axis=1)
            vectors, least = vectors / sines[:, None], sines / np.sqrt(2)
        else:
            _, singular, axes = np.linalg.svd(normals)
            vectors, least = axes[:, -1], singular[:, -1]
        residuals = np.linalg.norm(np.einsum("ijk,ik->ij", normals, vectors), axis=1)
        stretch = np.abs(np.linalg.norm(vectors, axis=1) - 1)
        errors = 1.1 * (residuals + (dim + 2) * np.sqrt(dim) * EPSILON / 2) / least
        return vectors, errors + stretch + dim * EPSILON


def precise_unit(ray: Row, bits: int) -> tuple[Fraction, ...]:
    """The unit vector along a ray, to within 2^-bits."""
    close = [numbers.approximation(numbers.ratio(x, 1), bits + 4) for x in ray[1:]]
    length = numbers.square_root(sum((x * x for x in close), Fraction(0)), bits + 4)
    return tuple(x / length for x in close)


def corners(system: HalfspaceSystem, constraints: Ints) -> list[Row]:
    """Where a cell's edges meet the sphere, sorted. A cone with one line has that as its edge."""
    if system.rank == system.dim:
        found = exact_rays(system, constraints)
    elif system.rank == system.dim - 1:
        line = (0, *system.lines[0])
        found = [line, negated(line)]
    else:
        return []
    return sorted(found, key=lambda ray: unit_rows([ray], system.dim)[0].tolist())


def exact_corner(ray: Row, radius: Fraction) -> RealPoint:
    """Each coordinate takes a square root of its own."""
    from arrangements._exact.algebraic.functions import root

    square = dot(ray, ray)
    sizes = (root(numbers.ratio(x * x, square) * radius**2) for x in ray[1:])
    return tuple(-size if x < 0 else size for x, size in zip(ray[1:], sizes))
