"""`rank_items`: the whole order of some items, from few comparisons."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from arrangements import noise as models
from arrangements._arrays import Ints, read_only
from arrangements._exact import numbers
from arrangements._geometry.arrangement import window_as_cell
from arrangements._geometry.core.windows import Ball, Window, ball_around, check_window
from arrangements._learning.estimation import methods
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.ranking.oracle import ComparisonOracle, Entry, read_known
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements._learning.search.policies import CloseCalls
from arrangements._learning.search.select_items import ambiguous_pair
from arrangements._learning.search.session import Search
from arrangements._learning.search.version_space import UnboundedVersionSpace, VersionSpace
from arrangements._progress import Progress, Report, reporting
from arrangements._random import generator
from arrangements._text import counted
from arrangements.errors import InconsistentAnswersError, InputError

METHODS = ("bisect", "lazy", "insertion")
_WIDTH = 0.1  # an even split is nearly all that counts, since the cell need not get small
_ROOM = 3  # a posterior with no window takes a ball so many times that of the items


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """What `rank_items` returns: `order`, best first, and each (i, j, answer) in `queries`.

    >>> ar.rank_items([[0], [4]], lambda i, j: i > j)
    <Ranking [1, 0], from 1 question>
    """

    order: Ints
    queries: list[Entry]

    def __repr__(self) -> str:
        shown = ", ".join(map(str, self.order[:10])) + ", ..." * (len(self.order) > 10)
        return f"<Ranking [{shown}], from {counted(len(self.queries), 'question')}>"


def rank_items(
    items: Any,
    compare: Callable[[int, int], Any],
    *,
    window: Window | None = None,
    method: str = "bisect",
    noise: models.Model | str | None = None,
    max_queries: Any = None,
    known: Iterable[Any] = (),
    rng: Any = None,
    progress: Progress = None,
) -> Ranking:
    """Order items, (k, n), by their distance from an ideal point that only `compare` knows.

    `compare(i, j)` gives +1 or True if item i is preferred, -1 or False if item j is, and None for
    a tie. Without noise the answers force the order, exactly, wherever in the `window` the ideal
    point lies; by default that is all of space. The methods are:

    - "bisect": the pair that best halves a sample of the cell. About log₂(possible rankings).
    - "lazy": Nowak's (2013) lazy binary search, which asks only what is ambiguous.
    - "insertion": binary insertion, which ignores the positions. About k·log₂k.

    With `noise`, a model or "unknown", "bisect" ranks from a posterior after at most `max_queries`
    questions, and the other two repeat each question until a vote settles it.

    Whatever is raised meanwhile, Ctrl-C included, carries the answers so far as `.queries`. Pass
    them as `known` to go on from there.

    >>> items = np.random.default_rng(0).random((100, 2))
    >>> distances = np.linalg.norm(items - [0.2, 0.7], axis=1)
    >>> found = ar.rank_items(items, lambda i, j: distances[i] < distances[j], rng=0)
    >>> np.array_equal(found.order, distances.argsort()), len(found.queries) < 35
    (True, True)
    """
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"method is {method!r}, but must be one of {', '.join(METHODS)}")
    if not callable(compare):
        raise InputError(f"compare must be a function of two indices, not {compare!r:.40}")
    noise = None if methods.is_certain(noise) else noise
    _check_noise(noise, method, max_queries)
    catalogue, rng = ScaledCatalogue(items), generator(rng)
    check_window(window, catalogue.dim, "rank_items")
    distinct = catalogue.distinct()
    # Both k! and k^(2n) bound the number of rankings.
    bits = 1 + min(len(distinct), 2 * catalogue.dim) * math.log2(len(distinct))
    expected = 1 + len(distinct) * math.log2(len(distinct)) if method == "insertion" else 2 * bits
    most = numbers.whole(
        30 + round(4 * bits) if max_queries is None else max_queries, "max_queries"
    )
    with reporting(progress, "ranking") as report:
        oracle = ComparisonOracle(
            compare, read_known(known, catalogue), noise, expected, report, rng
        )
        try:
            if method == "insertion":
                order = _by_insertion(distinct, oracle)
            elif method == "bisect" and noise is not None:
                order = _by_posterior(catalogue, oracle, window, noise, most, report, rng)
            else:
                cell = _Answers(catalogue, oracle, _version_space(catalogue, window, rng))
                cell.take(oracle.queries if noise is None else [])
                order = (
                    cell.bisected(distinct) if method == "bisect" else cell.lazily(distinct, rng)
                )
        except BaseException as error:
            vars(error)["queries"] = oracle.queries
            error.add_note(
                f"rank_items has {len(oracle.queries)} answers so far. They are this error's "
                ".queries; pass them as known= to go on."
            )
            raise
    ranks = np.empty(len(catalogue), dtype=np.int64)
    ranks[order] = np.arange(len(order))
    return Ranking(
        read_only(np.argsort(ranks[distinct][catalogue.position_ids], kind="stable")),
        oracle.queries,
    )


def _check_noise(noise: Any, method: str, max_queries: Any) -> None:
    methods.check_noise(noise)
    if max_queries is not None and (noise is None or method != "bisect"):
        raise InputError('max_queries goes with method "bisect" and noise; the rest end by proof')
    if isinstance(noise, models.RandomFlips) and noise.rate >= 0.5:
        raise InputError(f"noise is {noise!r}, but to learn anything its rate must be below ½")
    if isinstance(noise, models.Shift | models.FarthestFlips) and method != "bisect":
        raise InputError(f'{noise!r} repeats its errors, so votes cannot mend them; use "bisect"')


def _is_bounded(window: Window, dim: int) -> bool:
    return window._bounding_box(dim) is not None or window_as_cell(window, dim).is_bounded


def _version_space(
    catalogue: ScaledCatalogue, window: Window | None, rng: np.random.Generator
) -> VersionSpace:
    seed = int(rng.integers(2**63))
    if window is None or not _is_bounded(window, catalogue.dim):
        return UnboundedVersionSpace(window, catalogue.frame, seed)
    return VersionSpace(window, LocalWindow.of(window, catalogue.dim), seed)


def _by_insertion(items: Ints, oracle: ComparisonOracle) -> Ints:
    order: list[int] = []
    for item in items.tolist():
        low, high = 0, len(order)
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if oracle.prefers(order[middle], item) else (low, middle)
        order.insert(low, item)
    return np.array(order)


def _by_posterior(
    catalogue: ScaledCatalogue,
    oracle: ComparisonOracle,
    window: Window | None,
    noise: models.Model | str,
    most: int,
    report: Report,
    rng: np.random.Generator,
) -> Ints:
    if window is None:
        radius, center = ball_around(catalogue.outermost())._exact()
        window = Ball(_ROOM * radius, center)
    search = Search(window, items=catalogue, policy=CloseCalls(), noise=noise, rng=rng)
    for i, j, answer in oracle.queries:
        search.tell((i, j), answer)
    while len(oracle.queries) < most and (query := search.ask()):
        assert query.i is not None
        assert query.j is not None
        search.tell(query, oracle.once(query.i, query.j) or None)
        report(len(oracle.queries) / most)
    return search.best_items()


@dataclass
class _Answers:
    """Answers that are taken as right, and their cell.

    A tie goes in as an answer: the ideal point then lies on the cell's boundary, where the
    cell's ranking still holds but for ties.
    """

    catalogue: ScaledCatalogue
    oracle: ComparisonOracle
    space: VersionSpace

    def take(self, known: list[Entry]) -> None:
        used: list[int] = []
        for index, (i, j, answer) in enumerate(known):
            if answer is not None:
                row = self.catalogue.row(*(i, j)[::answer])
                used.append(index)
                if conflict := [used[k] for k in self.space.conflict(row)]:
                    message = f"the answers {conflict} of known cannot all hold"
                    raise InconsistentAnswersError(message, conflict)
                self.space.keep([*self.space.rows, row])

    def ask(self, i: int, j: int) -> bool:
        """For an ambiguous pair, so that either answer leaves a cell."""
        preferred = self.oracle.prefers(i, j)
        self.space.keep([*self.space.rows, self.catalogue.row(*((i, j) if preferred else (j, i)))])
        return preferred

    def is_before(self, i: int, j: int) -> bool:
        return self.space.forces(self.catalogue.row(i, j))

    def bisected(self, items: Ints) -> Ints:
        while pair := ambiguous_pair(self.catalogue, items, self.space, (), _WIDTH):
            self.ask(*pair)
        return self.catalogue.ranked(self.space.inner_point(), items)

    def lazily(self, items: Ints, rng: np.random.Generator) -> Ints:
        """Each item meets those before it in a random order, and is asked about if ambiguous.

        The earlier ones are in a forced order, so most of the tests follow from the others.
        """
        items = rng.permutation(items)
        turns = np.empty(len(self.catalogue), dtype=np.int64)
        turns[items] = np.arange(len(items))
        order = items[:1]
        for item in items[1:].tolist():
            low, high = self._bracket(order, item)
            while low < high:
                at = low + int(turns[order[low:high]].argmin())
                other = int(order[at])
                behind = self.is_before(other, item) or (
                    not self.is_before(item, other) and self.ask(other, item)
                )
                low, high = (at + 1, high) if behind else (low, at)
            order = np.insert(order, low, item)
        return order

    def _bracket(self, order: Ints, item: int) -> tuple[int, int]:
        """The item is forced to be behind order[:low], and before order[high:]."""
        catalogue = self.catalogue
        sample = self.space.lifted(catalogue.frame)[::32]
        with np.errstate(all="ignore"):  # this only suggests where to test
            ranks = np.sum(
                (catalogue.features[order] - catalogue.features[item]) @ sample.T < 0, axis=0
            )
        low, high, step = int(ranks.min()), int(ranks.max()), 1
        while low > 0 and not self.is_before(int(order[low - 1]), item):
            low, step = max(low - step, 0), 2 * step
        while high < len(order) and not self.is_before(item, int(order[high])):
            high, step = min(high + step, len(order)), 2 * step
        return low, high
