"""The best question about two items, found without forming all their pairs.

Two items that stand close together in the ranking at some point have a bisector that passes near
it. So the neighbours in the ranking at the middle of the sample are the pairs that may halve it,
and there are about as many of them as there are items.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements._learning.search.information_gain import Noise, core, information
from arrangements._learning.search.version_space import VersionSpace

Pair = tuple[int, int]

_CANDIDATES = 6000  # that a small catalogue is made to give, by taking more distant neighbours
_SHORTLIST = 48
_REPEAT = 0.8  # what a question is worth for each time that it has been answered


def key(catalogue: ScaledCatalogue, first: int, second: int) -> Pair:
    """What a pair shares with its reverse, and with other items at the same two positions."""
    low, high = sorted((int(catalogue.position_ids[first]), int(catalogue.position_ids[second])))
    return low, high


def best_pair(
    catalogue: ScaledCatalogue,
    items: Ints,
    lifted: Floats,
    noise: Noise | None,
    worth: Mapping[Pair, float],
    width: float,
) -> Pair | None:
    """Of items at distinct positions, the two that tell most about a sample, or None.

    A pair's information is multiplied by its `worth`, if it has one, and by the sample's spread
    across its bisector to the power `width`. That keeps the cell round, so that it also gets small.
    """
    if len(items) < 2 or len(lifted) < 2 or not np.abs(lifted).max() < 1e100:
        return None
    middle, covariance = core(lifted, noise is not None)
    order = items[np.argsort(catalogue.features[items] @ middle)]
    lags = range(1, min(len(order), 2 + _CANDIDATES // len(order)))
    first = np.concatenate([order[:-lag] for lag in lags])
    second = np.concatenate([order[lag:] for lag in lags])
    rows = catalogue.features[second] - catalogue.features[first]
    rows /= np.sqrt(np.einsum("ij,ij->i", rows[:, 1:], rows[:, 1:]))[:, None] + 1e-150
    spreads = np.sqrt(np.abs(np.einsum("ij,ij->i", rows @ covariance, rows))) + 1e-150
    bonus = (spreads / spreads.max()) ** width
    # The information about a normal sample falls off about so with the distance from its middle.
    promise = np.log(bonus) - np.minimum(np.abs(rows @ middle) / spreads, 1e50) ** 2 / 2.2
    count = min(len(rows), _SHORTLIST + len(worth))
    listed = np.argpartition(-promise, count - 1)[:count]
    listed = listed[np.argsort(-promise[listed], kind="stable")]
    factors = np.array([worth.get(key(catalogue, first[k], second[k]), 1.0) for k in listed])
    listed, factors = listed[factors > 0], factors[factors > 0]
    for start in range(0, len(listed), _SHORTLIST):
        some = listed[start : start + _SHORTLIST]
        scores = information(rows[some], lifted, noise) * bonus[some]
        scores *= factors[start : start + _SHORTLIST]
        if scores.max() > 0:
            best = some[scores.argmax()]
            return int(first[best]), int(second[best])
    return None


def worth_of(answered: Collection[Pair], passed: Collection[Pair]) -> dict[Pair, float]:
    """A pass is final. A noisy answer may be asked for again, but a fresh question comes first."""
    worth = {pair: _REPEAT**times for pair, times in Counter(answered).items()}
    return worth | dict.fromkeys(passed, 0.0)


def ambiguous_pair(
    catalogue: ScaledCatalogue,
    items: Ints,
    space: VersionSpace,
    passed: Collection[Pair],
    width: float,
) -> Pair | None:
    """The best pair that the answers leave open and that was not passed. None is exact."""
    sample = space.lifted(catalogue.frame)
    pair = best_pair(catalogue, items, sample, None, worth_of((), passed), width)
    if pair and space.is_cut_by(catalogue.row(*pair)):
        return pair
    for pair in _links(catalogue, items, space, passed):
        if key(catalogue, *pair) not in passed and not space.forces(catalogue.row(*pair)):
            return pair
    return None


def _links(
    catalogue: ScaledCatalogue, items: Ints, space: VersionSpace, passed: Collection[Pair]
) -> Iterator[Pair]:
    """Pairs in their order at a point of the cell. If these are forced or passed, so are all.

    They are the neighbours in that ranking, and the pairs that only passes stand between.
    """
    if len(items) < 2:
        return
    order = catalogue.ranked(space.inner_point(), items)
    first, second = order[:-1], order[1:]
    doubtful = np.arange(len(first))
    if len(first) > 10 * catalogue.dim and (box := space.box()):
        scores, error = catalogue.scores(box[0], order)
        halves = np.array([numbers.rounded(half / catalogue.frame.unit) for half in box[1]])
        slopes = np.abs(np.diff(catalogue.features[order, 1:], axis=0)) + 2.0**-49
        doubtful = np.flatnonzero(~(np.diff(scores) > 1.001 * (slopes @ halves) + 3 * error))
    yield from zip(first[doubtful].tolist(), second[doubtful].tolist())
    passes = Counter(position for pair in passed for position in pair)
    for at in np.flatnonzero(np.isin(catalogue.position_ids[order], list(passes))).tolist():
        reach = 2 * passes[int(catalogue.position_ids[order[at]])] + 1
        for other in range(max(at - reach, 0), min(at + reach + 1, len(order))):
            if abs(other - at) > 1:
                yield int(order[min(at, other)]), int(order[max(at, other)])
