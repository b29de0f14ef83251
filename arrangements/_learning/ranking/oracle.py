"""The caller's `compare`: its record, and repeated votes when it may be wrong."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from arrangements import noise as models
from arrangements._geometry.core.answers import parse_answer
from arrangements._learning.inference.sequential_tests import SequentialTest, log_likelihood_ratio
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements._learning.search.query import read_query
from arrangements._progress import Report
from arrangements.errors import InputError

Entry = tuple[int, int, int | None]

MOST_VOTES = 201  # since a tie would never be settled
_RISK = 0.05  # that any of the votes of one ranking is settled wrongly


class ComparisonOracle:
    """`expected` is about how many comparisons the ranking will take."""

    def __init__(
        self,
        compare: Callable[[int, int], Any],
        known: list[Entry],
        noise: models.Model | str | None,
        expected: float,
        report: Report,
        rng: np.random.Generator,
    ) -> None:
        self.queries = list(known)
        self._compare, self._noise, self._report, self._rng = compare, noise, report, rng
        self._expected, self._settled = expected, 0
        self._unused: dict[tuple[int, int], deque[int]] = defaultdict(deque)
        for i, j, answer in known:
            self._unused[min(i, j), max(i, j)].append((answer or 0) * (1 if i < j else -1))

    def once(self, i: int, j: int) -> int:
        """+1 if i is preferred, -1 if j is, 0 for neither. The two are shown in random order."""
        way = 1 if self._rng.random() < 0.5 else -1
        first, second = (i, j)[::way]
        sign = parse_answer(self._compare(first, second), f"compare({first}, {second})")
        self.queries.append((first, second, sign or None))
        self._report(-math.expm1(-self._settled / self._expected))
        self._settled += self._noise is None
        return sign * way

    def prefers(self, i: int, j: int) -> bool:
        """Whether i goes before j, by one answer or with noise by a vote. A tie lets it."""
        cap = 1 if self._noise is None else MOST_VOTES
        test = SequentialTest(cap, self._is_decisive, enough_ties=lambda votes: 1)
        unused = self._unused.get((min(i, j), max(i, j)))
        while test.is_open:
            test.add(unused.popleft() * (1 if i < j else -1) if unused else self.once(i, j))
        self._settled += self._noise is not None
        return test.lead >= 0

    def _is_decisive(self, wins: int, losses: int) -> bool:
        noise = self._noise
        rate = max(noise.rate, 1e-15) if isinstance(noise, models.RandomFlips) else None
        return log_likelihood_ratio(wins, losses, rate) > math.log(self._expected / _RISK)


def read_known(known: Iterable[Any], catalogue: ScaledCatalogue) -> list[Entry]:
    entries: list[Entry] = []
    if not isinstance(known, Iterable):
        raise InputError(f"known must be a list of (i, j, answer), not {known!r:.40}")
    for row, entry in enumerate(known):
        try:
            i, j, answer = entry
            query = read_query(
                (catalogue.index(i, "i"), catalogue.index(j, "j")), catalogue.dim, catalogue
            )
            assert query.i is not None
            assert query.j is not None
            entries.append((query.i, query.j, parse_answer(answer) or None))
        except (TypeError, ValueError) as error:
            raise InputError(f"known[{row}] is no (i, j, answer): {error}") from None
    return entries
