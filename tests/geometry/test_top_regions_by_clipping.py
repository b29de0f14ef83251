"""Top-k regions of awkward floats, against a box clipped in Fractions for every possible top."""

import itertools
import math
import pickle
import random
from fractions import Fraction

import pytest

import arrangements as ar

pytestmark = [
    pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning"),
    pytest.mark.filterwarnings("ignore:items at one position"),
]

# Each moves a point (x, y) of a small lattice.
KINDS = {
    "lattice": lambda rng, x, y: (x, y),
    "an ulp off": lambda rng, x, y: [(t + 1) * (1 + rng.randint(-1, 1) * 2**-52) for t in (x, y)],
    "clusters": lambda rng, x, y: [rng.choice([1, 2]) + t * 2**-51 for t in (x, y)],
    "nearly collinear": lambda rng, x, y: (0.1 * (x + 4 * y), 0.3 * (x + 4 * y)),
    "nearly cocircular": lambda rng, x, y: (1 + math.cos(x + 4 * y), 1 + math.sin(x + 4 * y)),
    "residue": lambda rng, x, y: (x or rng.choice([1e-25, 1e-300]), y),
    "outliers": lambda rng, x, y: (x * rng.choice([1, 1, 1e18, -1e70]), y),
}


def edges(ring):
    return list(zip(ring, ring[1:] + ring[:1]))


def area(ring):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in edges(ring)) / 2


def clipped(ring, near, far):
    lead = {x: sum((t - q) ** 2 - (t - p) ** 2 for t, p, q in zip(x, near, far)) for x in ring}
    kept = []
    for a, b in edges(ring):
        kept += [a] * (lead[a] >= 0)
        if lead[a] * lead[b] < 0:
            kept.append(tuple(s + (t - s) * lead[a] / (lead[a] - lead[b]) for s, t in zip(a, b)))
    return kept


def rings_of(items, k, ordered, low, high):
    points, rings = [tuple(map(Fraction, x)) for x in items], {}
    distinct = [i for i, x in enumerate(points) if points.index(x) == i]
    for top in (itertools.permutations if ordered else itertools.combinations)(distinct, k):
        ring = [(low, low), (high, low), (high, high), (low, high)]
        pairs = [(i, j) for i in top for j in distinct if j not in top]
        for near, far in pairs + list(itertools.pairwise(top)) * ordered:
            ring = clipped(ring, points[near], points[far])
        if area(ring) > 0:
            rings[top] = ring
    return rings


@pytest.mark.parametrize(("k", "ordered"), [(1, False), (2, False), (3, True)])
@pytest.mark.parametrize("kind", KINDS)
def test_regions_are_the_clipped_boxes(kind, k, ordered):
    rng = random.Random(f"{kind} {k}")
    items = [KINDS[kind](rng, rng.randrange(4), rng.randrange(4)) for _ in range(6)]
    low, high = Fraction(rng.choice([-1, 1])), Fraction(rng.choice([2, 4, 10**20]))
    rings = rings_of(items, k, ordered, low, high)
    regions = ar.top_regions(items, k, ar.Box(low, high), ordered=ordered)
    assert list(map(tuple, regions.tops.tolist())) == list(rings)
    assert regions.volumes == pytest.approx([float(area(x)) for x in rings.values()], 1e-6, 1e-290)
    for index, ring in enumerate(rings.values()):
        cell = pickle.loads(pickle.dumps(regions[index]))
        assert set(cell.exact_vertices) == set(ring)
        assert regions.locate([sum(x) / len(ring) for x in zip(*ring)]) == index
        assert (regions.locate(ring, strict=False) == -1).all()
