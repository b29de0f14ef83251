"""The flats of an arrangement, one by one: the nonempty intersections of its hyperplanes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from arrangements._arrays import Ints
from arrangements._combinatorics.deletion_restriction import tallies
from arrangements._combinatorics.vectors import Vectors
from arrangements._exact.numbers import Integer
from arrangements._exact.rows import Hyperplanes, Row, distinct, primitive
from arrangements.errors import LimitError

MAX_FLATS = 1_000_000


def restricted(rows: Sequence[Row], onto: Row) -> tuple[list[Row], Integer]:
    """Rows as functions on a hyperplane, times a positive factor, and that factor.

    The last coordinate in the hyperplane's equation is eliminated, and the others stay as they are.
    """
    gone = max(column for column, entry in enumerate(onto) if entry)
    factor, sign = abs(onto[gone]), 1 if onto[gone] > 0 else -1
    kept = [(column, sign * entry) for column, entry in enumerate(onto) if column != gone]
    return [tuple(factor * row[k] - row[gone] * entry for k, entry in kept) for row in rows], factor


@dataclass(frozen=True, eq=False)
class Flat:
    """A flat, with every hyperplane as a function on it.

    Its coordinates leave out the directions that all hyperplanes share, so the smallest flats are
    points.
    """

    dim: int
    rows: Sequence[Row]  # one for each hyperplane
    holders: frozenset[int]  # the hyperplanes that contain it
    last: int  # the hyperplane that made it from a larger flat, or -1

    @cached_property
    def crossing(self) -> Ints:
        """The hyperplanes that cut it in two."""
        return np.flatnonzero([any(row[1:]) for row in self.rows])

    @cached_property
    def cuts(self) -> Hyperplanes:
        """The arrangement that those make within it."""
        return distinct([self.rows[index] for index in self.crossing.tolist()], self.dim)

    @cached_property
    def makers(self) -> list[list[int]]:
        """For each cut, the hyperplanes that make it, in order."""
        groups: list[list[int]] = [[] for _ in range(len(self.cuts))]
        for plane, cut in zip(self.crossing.tolist(), self.cuts.of_row.tolist()):
            groups[cut].append(plane)
        return groups

    @property
    def own_cuts(self) -> list[int]:
        """The cuts that come after `last`. Every smaller flat is the own cut of just one flat."""
        return [cut for cut, makers in enumerate(self.makers) if makers[0] > self.last]


def flats(planes: Hyperplanes, codimension: int) -> Iterator[Flat]:
    """Each flat of up to some codimension, depth first."""
    vectors = Vectors.coned(planes)
    rank = vectors.width - 1

    def from_here(flat: Flat) -> Iterator[Flat]:
        yield flat
        if rank - flat.dim < codimension:
            for cut in flat.own_cuts:
                rows = [*map(primitive, restricted(flat.rows, flat.cuts.rows[cut])[0])]
                makers = flat.makers[cut]
                yield from from_here(
                    Flat(flat.dim - 1, rows, flat.holders.union(makers), makers[0])
                )

    return from_here(Flat(rank, vectors.rows[1:], frozenset(), -1))


def count_flats(planes: Hyperplanes, codimension: int) -> list[int]:
    """The numbers of flats of codimension 0, 1, ..., unless they are too many to go through."""
    vectors = Vectors.coned(planes)
    for tally, _ in tallies(vectors, vectors.width, codimension):
        if tally.trace() > MAX_FLATS:
            raise LimitError(
                f"faces and posets are limited to {MAX_FLATS:,} flats, and there are more; "
                "face_counts() and whitney_numbers() have no such limit"
            )
    return tally.diagonal()[: codimension + 1].tolist()
