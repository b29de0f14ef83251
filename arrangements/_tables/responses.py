"""What one person said, whatever the table: choices between two items, or scores of many.

`person._responses` is the way in for code that needs no coordinates. For named items it is a
`Choices` or a `Scores`. Both have an `origin`, a `size` and `comparisons()`, and their items are
indices into `panel.names`.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints, Signs
from arrangements._exact import numbers
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.catalogue import Catalogue, all_pairs
from arrangements._tables.formats.grid import quoted
from arrangements._text import counted
from arrangements.errors import LimitError

MAX_REPEATS = 100_000  # rows that counts may add to one person's arrangement


class Comparisons(NamedTuple):
    """Item `winners[k]` was preferred to item `losers[k]`, `weights[k]` times. No tie is here."""

    winners: Ints
    losers: Ints
    weights: Floats  # above 0, and not always whole


@dataclass(frozen=True, eq=False)
class Choices:
    """Answers about two things each, in the file's order."""

    pairs: Ints  # (m, 2) items, the winner first; or (m,) rows of the panel's pairs of points
    signs: Signs  # +1 for the first, -1 for the second, 0 for a tie
    weights: Floats
    lines: Ints
    origin: Literal["pairs"] = "pairs"

    @property
    def size(self) -> int:
        """The length of `comparisons()`."""
        return int(np.count_nonzero(self.signs))

    def comparisons(self) -> Comparisons:
        decided = self.signs != 0
        return Comparisons(self.pairs[decided, 0], self.pairs[decided, 1], self.weights[decided])

    def repeats(self) -> Floats:
        """How many rows each answer gets in an arrangement, which knows no weights."""
        weights = self.weights
        if np.any(weights % 1):
            is_constant = weights.min() == weights.max()  # so it weighs the person
            weights = np.floor(
                weights / (weights[0] if is_constant else min(1, max(weights))) + 0.5
            )
        return np.where(self.signs, weights, 1)


@dataclass(frozen=True, eq=False)
class Scores:
    """A ranking or ratings. An item that is not among `items` has no rank or rating."""

    items: Ints  # rising
    values: tuple[Fraction, ...]  # as given: the lowest rank is the best, and the highest rating
    line: int
    origin: Literal["ranking", "ratings"]

    @property
    def merits(self) -> Floats:
        """For each of `items`, its rating or minus its rank: the higher, the better."""
        values = np.array([numbers.rounded(value) for value in self.values], dtype=np.float64)
        return -values if self.origin == "ranking" else values

    @property
    def size(self) -> int:
        """The length of `comparisons()`, without forming them."""
        tied = np.unique(self.merits, return_counts=True)[1]
        return int(len(self.items) ** 2 - tied @ tied) // 2

    def comparisons(self) -> Comparisons:
        """Every untied pair, formed anew at each call. For a long list, use `merits`."""
        merits = self.merits
        better, worse = np.nonzero(merits[:, None] > merits)
        return Comparisons(self.items[better], self.items[worse], np.ones(len(better)))


@dataclass(frozen=True, eq=False)
class Stimuli:
    """What all the people of a panel were asked about."""

    count: int = 0  # of named items
    catalogue: Catalogue | None = None  # if those have coordinates
    pairs: Arrangement | None = None  # of points, in place of items


@dataclass(frozen=True, eq=False, repr=False)
class Person:
    """One person's `answers` to the rows of an `arrangement`, `ratings` of the items, or `ranks`.

    What the file's kind does not have is None, and so is a tie or a missing rating. Ranks come
    with the answers that they imply. Without the items' coordinates there is no arrangement.

    >>> _ = open("answers.csv", "w").write("p1,q1,answer\\n0,1,q\\n0,2,tie\\n")
    >>> person = ar.read_answers("answers.csv")[0]
    >>> person.name, person.arrangement, person.answers, person.ratings
    (None, <Arrangement: 2 rows in 1 dimension>, (-1, None), None)
    """

    name: str | None
    _responses: Choices | Scores
    _stimuli: Stimuli
    _count: int = 1  # of the people whom the file gives as one, since they said the same

    @cached_property
    def arrangement(self) -> Arrangement | None:
        """A row for each answer. An answer with a count of 3 has three.

        >>> _ = open("answers.csv", "w").write("p1,q1,answer,count\\n0,1,q,3\\n")
        >>> ar.read_answers("answers.csv")[0].arrangement
        <Arrangement: 3 rows in 1 dimension>
        """
        given, catalogue, pairs = self._responses, self._stimuli.catalogue, self._stimuli.pairs
        if isinstance(given, Choices) and pairs is not None:
            return pairs[given.pairs[self._rows]]
        if catalogue is None or given.origin == "ratings":
            return None
        own = given.pairs[self._rows] if isinstance(given, Choices) else self._ranked_pairs
        return Arrangement._of_items(len(catalogue.points[0]), catalogue, own)

    @cached_property
    def answers(self) -> tuple[int | None, ...] | None:
        """One for each row of the arrangement. Of two named items, the winner is the first.

        >>> _ = open("answers.csv", "w").write("p1,q1,answer\\n0,1,q\\n0,2,p\\n")
        >>> ar.read_answers("answers.csv")[0].answers
        (-1, 1)
        """
        given, stimuli = self._responses, self._stimuli
        if (stimuli.catalogue is None and stimuli.pairs is None) or given.origin == "ratings":
            return None
        if isinstance(given, Scores):
            return (1,) * len(self._ranked_pairs)
        return tuple(sign or None for sign in given.signs[self._rows].tolist())

    @cached_property
    def ratings(self) -> tuple[Fraction | None, ...] | None:
        """One for each of the panel's items: the higher, the better.

        >>> _ = open("answers.csv", "w").write("person,tea,cola,milk\\nAda,7,,4\\n")
        >>> ar.read_answers("answers.csv")[0].ratings
        (Fraction(7, 1), None, Fraction(4, 1))
        """
        return self._by_item("ratings")

    @cached_property
    def ranks(self) -> tuple[Fraction | None, ...] | None:
        """One for each of the panel's items: the lower, the better.

        >>> _ = open("answers.csv", "w").write("person,tea,cola,milk\\nAda,2,,1\\n")
        >>> ar.read_answers("answers.csv", kind="ranks")[0].ranks
        (Fraction(2, 1), None, Fraction(1, 1))
        """
        return self._by_item("ranking")

    def _by_item(self, origin: str) -> tuple[Fraction | None, ...] | None:
        given = self._responses
        if not isinstance(given, Scores) or given.origin != origin:
            return None
        own = dict(zip(given.items.tolist(), given.values))
        return tuple(map(own.get, range(self._stimuli.count)))

    @cached_property
    def _rows(self) -> Ints:
        """For each row of the arrangement, its place among the choices."""
        assert isinstance(self._responses, Choices)
        repeats = self._responses.repeats()
        if repeats.sum() > len(repeats) + MAX_REPEATS:
            whose = "" if self.name is None else f" of {quoted(self.name)}"
            raise LimitError(
                f"the counts{whose} stand for {repeats.sum():,.12g} answers, past the limit of "
                f"{MAX_REPEATS:,} for estimating one point; divide them all by one number"
            )
        return np.repeat(np.arange(len(repeats)), repeats.astype(np.int64))

    @cached_property
    def _ranked_pairs(self) -> Ints:
        given, catalogue = self._responses, self._stimuli.catalogue
        assert isinstance(given, Scores)
        assert catalogue is not None
        places, merits = all_pairs(len(given.items), len(catalogue.points[0])), given.merits
        lead = merits[places[:, 0]] - merits[places[:, 1]]
        pairs = given.items[np.where(lead[:, None] > 0, places, places[:, ::-1])[lead != 0]]
        return pairs[catalogue.are_apart(pairs)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Person) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self.name, self._responses.origin))

    def _key(self) -> tuple[object, ...]:
        given, stimuli = self._responses, self._stimuli
        if isinstance(given, Scores):
            return self.name, self.ratings, self.ranks
        about = given.pairs.tolist() if stimuli.pairs is None else stimuli.pairs[given.pairs]
        return self.name, about, stimuli.catalogue, given.signs.tolist(), given.weights.tolist()

    def __repr__(self) -> str:
        given = self._responses
        if isinstance(given, Choices):
            said = counted(round(given.weights[given.signs != 0].sum()), "answer")
        else:
            said = counted(len(given.items), "rank" if given.origin == "ranking" else "rating")
        return f"<Person{'' if self.name is None else ' ' + quoted(self.name)}: {said}>"
