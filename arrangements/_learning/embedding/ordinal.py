"""Points that keep the order of lists of neighbours.

A list says that its owner is nearer to each neighbour than to any later one, or to any item that is
not listed. Only these triplets are fitted, never the similarities, so the embedding is non-metric.
The loss is heavy-tailed, as in t-distributed stochastic triplet embedding: it gives up on a triplet
that few dimensions cannot hold instead of bending the map to it.
"""

import math
from dataclasses import dataclass

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._kernels.statistics import triplet_loss
from arrangements._progress import Report

_ROUNDS, _TRIPLETS_PER_ITEM, _LEAST_TRIPLETS = 120, 25, 2000  # the last two in each round
_FIRST_RATE = 0.2
_JITTER = 0.01  # parts equal texts, and fills the dimensions that the first map leaves empty
_TESTED_TRIPLETS = 200_000


@dataclass(frozen=True)
class Neighbors:
    """Each item's list, (k, count), nearest first. An entry of similarity 0 says nothing."""

    indices: Ints
    similarities: Floats

    @property
    def counts(self) -> Ints:
        return np.count_nonzero(self.similarities > 0, axis=1)

    def triplets(self, anchors: Ints, ranks: Ints, fars: Ints) -> tuple[Ints, Ints, Ints]:
        """Those of the candidates that the lists imply, as anchors, near items and far items."""
        implied = np.empty(len(anchors), dtype=np.bool_)
        triplet_loss.mark_implied(self.indices, self.similarities, anchors, ranks, fars, implied)
        return anchors[implied], self.indices[anchors, ranks][implied], fars[implied]


def arrange(
    neighbors: Neighbors, start: Floats, rng: np.random.Generator, report: Report
) -> Floats:
    """The fitted points, centred on the origin, with the farthest at distance 1."""
    size, counts = len(start), neighbors.counts
    points = np.ascontiguousarray(start - start.mean(axis=0))
    points /= max(points.std(), 1e-9)
    points += rng.normal(scale=_JITTER, size=points.shape)
    batch = max(_TRIPLETS_PER_ITEM * size, _LEAST_TRIPLETS)
    for turn in range(_ROUNDS):
        anchors, fars = rng.integers(size, size=(2, batch))
        ranks = (counts[anchors] * rng.random(batch) ** 2).astype(
            np.int64
        )  # the nearest most often
        rate = _FIRST_RATE * (1 - turn / _ROUNDS)
        triplet_loss.descend(points, *neighbors.triplets(anchors, ranks, fars), rate)
        report((turn + 1) / _ROUNDS)
    return _standing(points)


def _standing(points: Floats) -> Floats:
    """Turned so that the longest axis is the diagonal, and no column seems to be in other units."""
    from scipy.fft import idct

    centred = points - points.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    turned = idct(centred @ axes, norm="ortho", axis=1)
    return turned / np.linalg.norm(turned, axis=1).max()


def order_kept(neighbors: Neighbors, points: Floats, rng: np.random.Generator) -> float:
    """The share of a sample of the lists' triplets that hold in the map; nan if there is none."""
    anchors, fars = rng.integers(len(points), size=(2, _TESTED_TRIPLETS))
    ranks = rng.integers(neighbors.indices.shape[1], size=_TESTED_TRIPLETS)
    anchors, nears, fars = neighbors.triplets(anchors, ranks, fars)
    margins = sum((x[anchors] - x[fars]) ** 2 - (x[anchors] - x[nears]) ** 2 for x in points.T)
    return float(np.mean(margins > 0)) if len(anchors) else math.nan


def neighbors_kept(neighbors: Neighbors, points: Floats) -> float:
    """The share of listed neighbours that are also among as many nearest points in the map."""
    from scipy.spatial import KDTree

    tree, kept = KDTree(points), 0
    for point, listed, count in zip(points, neighbors.indices, neighbors.counts):
        kept += len(set(listed[:count]).intersection(np.ravel(tree.query(point, count + 1)[1])))
    total = int(neighbors.counts.sum())
    return kept / total if total else math.nan
