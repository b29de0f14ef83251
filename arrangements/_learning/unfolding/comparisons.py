"""A panel's answers as arrays, and the ways to hide a third of them."""

from dataclasses import dataclass, replace

import numpy as np

from arrangements._arrays import Bools, Floats, Ints

FOLDS = 3
PAIRS_PER_SCORE = 8  # a long ranking is thinned to this many pairs for each item
MOST_REPEATS = 100  # of one pair by one person; heavier counts make the fit swing and diverge
_ENOUGH_TRIPLES, _MOST_INSPECTED = 200, 50_000  # real people's choices cycle in a few per cent


@dataclass(frozen=True, eq=False)
class Pairs:
    """Paired comparisons, each with the number of answers that it counts for."""

    shape: tuple[int, int]  # people, items
    person: Ints
    winner: Ints
    loser: Ints
    weight: Floats

    @property
    def size(self) -> int:
        return len(self.person)

    def only(self, kept: Bools) -> "Pairs":
        ends = self.winner[kept], self.loser[kept]
        return Pairs(self.shape, self.person[kept], *ends, self.weight[kept])

    def pairs(self, rng: np.random.Generator) -> "Pairs":
        """All of them, since each is an answer of its own."""
        return self

    def of(self, person: int) -> tuple[Ints, Ints]:
        """One person's winners and losers."""
        own = self.person == person
        return self.winner[own], self.loser[own]

    def folds(self, rng: np.random.Generator) -> Ints:
        """A fold for each row. A person's answers about one pair stay together."""
        _, firsts, rows = np.unique(self._keys(), return_index=True, return_inverse=True)
        person = self.person[firsts]
        starts = rng.integers(FOLDS, size=self.shape[0])
        return ((_shuffled_places(person, rng) + starts[person]) % FOLDS)[rows]

    def _keys(self) -> Ints:
        """The same for one person's answers about one pair, either way round."""
        low, high = np.minimum(self.winner, self.loser), np.maximum(self.winner, self.loser)
        return (self.person * self.shape[1] + low) * self.shape[1] + high

    def capped(self) -> "Pairs":
        """With each person's count for a pair scaled down to `MOST_REPEATS`, if it is more."""
        rows = np.unique(self._keys(), return_inverse=True)[1]
        excess = np.maximum(np.bincount(rows, self.weight) / MOST_REPEATS, 1)
        return replace(self, weight=self.weight / excess[rows])

    def never_cycle(self) -> bool:
        """Whether nobody's answers form a cycle, though many triples of items gave the chance."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import connected_components

        some = np.argsort(self.person, kind="stable")[:_MOST_INSPECTED]
        ends = self.person[some] * self.shape[1] + np.array([self.winner[some], self.loser[some]])
        keys, slots = np.unique(ends.ravel(), return_inverse=True)
        beats = csr_array((np.ones(len(some)), tuple(slots.reshape(2, -1))), (len(keys),) * 2)
        beats = beats.sign()
        if connected_components(beats, connection="strong")[0] < len(keys):
            return False
        return bool((beats @ beats).multiply(beats).sum() >= _ENOUGH_TRIPLES)

    def as_orders(self) -> "Orders | None":
        """The rankings, if each person's pairs are exactly those of one, ties allowed."""
        people, items = self.shape
        ends = self.person * items + np.array([self.winner, self.loser])
        keys, slots = np.unique(ends.ravel(), return_inverse=True)
        won, lost = slots.reshape(2, -1)
        wins, person = np.bincount(won, minlength=len(keys)), keys // items
        if np.any(self.weight != 1) or np.any(wins[won] <= wins[lost]):
            return None
        if len(np.unique(won * len(keys) + lost)) < len(won):
            return None
        sizes = np.bincount(person, minlength=people)
        ties = np.unique(person * items + wins, return_counts=True)[1]
        if sizes.max() < 3 or sizes @ sizes - ties @ ties != 2 * len(won):
            return None
        return Orders(self.shape, person, keys % items, wins.astype(float))


@dataclass(frozen=True, eq=False)
class Orders:
    """Rankings or ratings. Only the order of one person's scores counts, and higher is better."""

    shape: tuple[int, int]  # people, items
    person: Ints
    item: Ints
    score: Floats

    @property
    def size(self) -> int:
        """The length of `pairs`, if there were no ties."""
        lengths = np.bincount(self.person)
        return int(lengths @ np.minimum(lengths - 1, 2 * PAIRS_PER_SCORE)) // 2

    def only(self, kept: Bools) -> "Orders":
        return Orders(self.shape, self.person[kept], self.item[kept], self.score[kept])

    def pairs(self, rng: np.random.Generator) -> Pairs:
        """The untied pairs: all those of a short ranking, and a balanced sample of a long one.

        Pairs that share an item share its error, so each counts for less than an answer. The weight
        makes the variance of a random order's score equal to its information, as in a true
        likelihood. It is 3 / (k + 1) for all the pairs of k items, and less with ties.
        """
        places = _shuffled_places(self.person, rng)
        order = np.lexsort((places, self.person))
        sizes, places = np.bincount(self.person)[self.person[order]], places[order]
        ends = []
        for lag in range(1, PAIRS_PER_SCORE + 1):  # each item meets the next few on a circle
            at = np.flatnonzero((2 * lag < sizes) | ((2 * lag == sizes) & (places < lag)))
            ends.append(order[np.array([at, at - places[at] + (places[at] + lag) % sizes[at]])])
        first, second = np.hstack(ends)
        ahead = self.score[first] > self.score[second]
        won, lost = np.where(ahead, [first, second], [second, first])
        untied = np.flatnonzero(self.score[first] != self.score[second])
        kept = untied[np.argsort(self.person[won[untied]], kind="stable")]  # for the cache
        won, lost = won[kept], lost[kept]
        net = np.bincount(won, minlength=len(order)) - np.bincount(lost, minlength=len(order))
        person = self.person[won]
        weight = 2 * np.bincount(person)[person] / np.bincount(self.person, net**2)[person]
        return Pairs(self.shape, person, self.item[won], self.item[lost], weight)

    def of(self, person: int) -> tuple[Ints, Ints]:
        """One person's winners and losers, in all their untied pairs."""
        own = self.only(self.person == person)
        won, lost = np.nonzero(own.score[:, None] > own.score)
        return own.item[won], own.item[lost]

    def folds(self, rng: np.random.Generator) -> Ints:
        """A fold for each score. Short rankings are dealt two at a time, to give pairs."""
        hands = np.where(np.bincount(self.person) < 2 * FOLDS, 2, 1)[self.person]
        starts = rng.integers(FOLDS, size=self.shape[0])
        return (_shuffled_places(self.person, rng) // hands + starts[self.person]) % FOLDS


Responses = Pairs | Orders


def some_people(responses: Responses, kept: Bools) -> Responses:
    """The answers of these people, who are numbered afresh."""
    fewer = responses.only(kept[responses.person])
    shape = int(kept.sum()), responses.shape[1]
    return replace(fewer, shape=shape, person=(np.cumsum(kept) - 1)[fewer.person])


def _shuffled_places(person: Ints, rng: np.random.Generator) -> Ints:
    """For each row, its place in a random order of its person's rows."""
    order = np.lexsort((rng.random(len(person)), person))
    places = np.empty(len(person), dtype=np.int64)
    places[order] = np.arange(len(person)) - np.searchsorted(person[order], person[order])
    return places
