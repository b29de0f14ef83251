"""Convex pieces in floats alone, whose vertices surround the true piece whatever the rounding.

A vertex has n labels, the half-spaces that made it, and for each a neighbour that shares the other
n - 1. A cut is moved outward by more than any rounding, so a dropped vertex is truly outside the
half-space, and a new one is on or outside each of its labels. That is all the proof needs.

Label sets that pair off in this way span a closed surface, modulo 2, with each face in the hull of
the vertices that bear its label. No face meets a point x strictly inside all the half-spaces, and
the first surface winds round x once. A cut parts the surface in two, and the dropped part cannot
wind round x, as it lies outside the half-space. So the kept part does, and x is in its hull. Even
if rounding has made the piece crooked, no sign has to be exact, and degeneracy is no special case.

The proof is about ideal vertices, made with the same weights but without rounding. With u = 2⁻⁵³
and |xₖ| <= extentₖ, each cut moves the floats at most 5u·extentₖ further from them.
"""

from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.linalg import value_at
from arrangements._kernels.compiler import inline, step
from arrangements._kernels.runtime.primitives import wrapping_multiply

_SCRAMBLE = 0x2545F4914F6CDD1D
_EMPTY, _PAIRED = -1, -2


class OuterPolytopes(NamedTuple):
    """A pool of vertices, in which a piece is a range."""

    labels: Ints  # (capacity, n), rising along each row
    neighbors: Ints  # (capacity, n): the vertex reached by leaving each label
    points: Floats  # (capacity, n)
    values: Floats  # scratch, (capacity,)
    marks: Ints  # scratch, (capacity,)
    slots: Ints  # scratch, (4n·capacity,): a hash table


def pool(capacity: int, dim: int) -> OuterPolytopes:
    return OuterPolytopes(
        np.empty((capacity, dim), dtype=np.int64),
        np.empty((capacity, dim), dtype=np.int64),
        np.empty((capacity, dim)),
        np.empty(capacity),
        np.empty(capacity, dtype=np.int64),
        np.empty(4 * dim * capacity, dtype=np.int64),
    )


@inline
def error_bound(dim: int, depth: int) -> float:
    """After so many cuts, a bound on the error of a row's value over Σ|cₖ|·extentₖ.

    It bounds the distance from a vertex to its ideal too, as no extent is above one.
    """
    return dim * (depth + dim + 8) * 2.0**-50


@step
def cut(hulls: OuterPolytopes, first: int, end: int, plane: Floats, label: int) -> int:
    """Write after a piece its part where a plane is positive, and return the new end.

    The label is above all in use, and there is room for n + 1 times the piece.
    """
    labels, neighbors, points, values, marks, _ = hulls
    dim, made, planes = points.shape[1], end, plane[None]
    for vertex in range(first, end):
        values[vertex] = value_at(planes, 0, points[vertex])
        marks[vertex] = made if values[vertex] > 0 else -1
        made += values[vertex] > 0
    first_made = made
    for vertex in range(first, end):
        copy = marks[vertex]
        if copy < 0:
            continue
        for edge in range(dim):
            other = neighbors[vertex, edge]
            labels[copy, edge], points[copy, edge] = labels[vertex, edge], points[vertex, edge]
            neighbors[copy, edge] = marks[other]
            if marks[other] < 0:
                share = values[vertex] / (values[vertex] - values[other])
                for k in range(dim):
                    start = points[vertex, k]
                    points[made, k] = start + share * (points[other, k] - start)
                    labels[made, k] = labels[vertex, k + (k >= edge)] if k < dim - 1 else label
                neighbors[made, dim - 1], neighbors[copy, edge] = copy, made
                made += 1
    _pair_off(hulls, first_made, made)
    return made


@inline
def _pair_off(hulls: OuterPolytopes, first: int, end: int) -> None:
    """Join the new vertices that share all labels but one. Each such set occurs evenly often."""
    labels, neighbors, slots = hulls.labels, hulls.neighbors, hulls.slots
    old, size = labels.shape[1] - 1, 2
    while size < 2 * old * (end - first):
        size *= 2
    for slot in range(size):
        slots[slot] = _EMPTY
    for vertex in range(first, end):
        total = 0
        for edge in range(old):
            total += _scrambled(labels[vertex, edge])
        for edge in range(old):
            slot = total - _scrambled(labels[vertex, edge]) & size - 1
            while slots[slot] != _EMPTY:
                other, back = slots[slot] >> 4, slots[slot] & 15
                if slots[slot] != _PAIRED and _agree(labels, vertex, edge, other, back):
                    neighbors[vertex, edge], neighbors[other, back] = other, vertex
                    break
                slot = slot + 1 & size - 1
            slots[slot] = vertex << 4 | edge if slots[slot] == _EMPTY else _PAIRED


@inline
def _scrambled(label: int) -> int:
    mixed = wrapping_multiply(label + 1, _SCRAMBLE)
    return (mixed ^ mixed >> 29) >> 20  # 44 bits, so that sums of them cannot overflow


@inline
def _agree(labels: Ints, vertex: int, edge: int, other: int, back: int) -> bool:
    differences = 0
    for k in range(labels.shape[1] - 2):
        differences |= labels[vertex, k + (k >= edge)] ^ labels[other, k + (k >= back)]
    return differences == 0
