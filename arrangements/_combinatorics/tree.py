"""Driving the counting kernel: its arrays, its progress, and a new prime after bad luck."""

import itertools
import math
import random
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from arrangements import _kernels as kernels
from arrangements._arrays import Ints
from arrangements._combinatorics.vectors import Vectors
from arrangements._exact.rows import dot

if TYPE_CHECKING:
    from arrangements._kernels.counting import Proof, Tree

BUDGET = 2**21  # products between two returns to Python: some hundredths of a second


def tallies(vectors: Vectors, first_counted: int, last_flat: int) -> Iterator[tuple[Ints, float]]:
    """Walk the tree, giving the tally so far and the share done. Only the last tally is whole.

    Entry [c, c] is the number of flats of codimension c, for c <= last_flat. From first_counted
    on, entry [c, c + k] adds up the k-th Whitney numbers of the arrangements within those flats,
    so that row c sums to the number of faces of codimension c. No tally exceeds the whole one.
    """
    if vectors.width == 1:
        yield np.ones((1, 1), dtype=np.int64), 1.0
        return
    counting, share = kernels.counting, 0.0
    for which in itertools.count():
        proof = _proof(vectors, which)
        tree = _root(vectors, proof, first_counted, last_flat)
        depth = 0 if tree.lists[0, :, 0].all() else counting.UNLUCKY
        while depth >= 0:
            share = max(share, _share(tree, depth))
            yield tree.tally, share
            depth = counting.walk(tree, proof, depth, BUDGET)
        if depth == counting.FINISHED:
            yield tree.tally, 1.0
            return


def _proof(vectors: Vectors, which: int) -> "Proof":
    modular, width = kernels.modular, vectors.width
    bits = np.array([math.log2(dot(row, row)) / 2 for row in vectors.rows])
    enough = max(np.sort(bits)[-width:].sum() + 1, (which + 1) * modular.PRIME_BITS)
    return kernels.counting.Proof(
        modular.pack(vectors.rows, width, enough),
        bits,
        np.ascontiguousarray(vectors.pairs, dtype=np.int64),
        np.empty((width, 2), dtype=np.int64),
        vectors.is_central,
        which,
    )


def _root(vectors: Vectors, proof: "Proof", first_counted: int, last_flat: int) -> "Tree":
    count, width = len(vectors.rows), vectors.width
    tree = kernels.counting.Tree(
        lists=np.empty((width - 1, count, width), dtype=np.int64),
        names=np.tile(np.arange(count, dtype=np.int64), (width - 1, 1)),
        stack=np.zeros((width - 1, 5), dtype=np.int64),
        path=np.zeros(width, dtype=np.int64),
        keys=np.empty(count, dtype=np.int64),
        slots=np.empty(8 * count, dtype=np.int64),
        tally=np.zeros((width, width), dtype=np.int64),
        first_counted=first_counted,
        last_flat=last_flat,
    )
    # Vandermonde's matrix on distinct nodes is invertible, so mixing by it keeps every dependence.
    prime = int(proof.integers.primes[proof.which, kernels.modular.PRIME])
    nodes = random.Random(prime).sample(range(prime), width)
    mixing = [[pow(node, power, prime) for power in range(width)] for node in nodes]
    tree.lists[0] = [[dot(row, weights) % prime for weights in mixing] for row in vectors.rows]
    tree.tally[0, 0] = 1
    kernels.counting.enter(tree, 0, count, 0)
    return tree


def _share(tree: "Tree", depth: int) -> float:
    """A guess at the share done, from how subtrees grow when nothing coincides."""
    done, weight = 0.0, 1.0
    for level, (size, following, stop, _, anchor) in enumerate(tree.stack[: depth + 1].tolist()):
        rank = len(tree.stack) - level
        flats = 0.0 if stop <= size else 1 - 0.5**rank if anchor >= tree.first_counted else 1.0
        before, after = (
            (1 - flats) * min(child / size, 1) ** rank
            + flats * (1 - min(2 - child / size, 1) ** rank)
            for child in (following - (level < depth), following)
        )
        done += weight * before
        weight *= after - before
    return min(done, 1.0)
