"""`PreferenceMap`: what `unfold` returns."""

import difflib
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from arrangements._arrays import Floats, Ints, read_only
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.windows import Ball
from arrangements._learning.estimation.evidence import Answers
from arrangements._learning.estimation.result import Estimate
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import NoisePrior
from arrangements._learning.unfolding.panels import as_name
from arrangements._learning.unfolding.people import People, logistic
from arrangements._learning.unfolding.population import Respondent
from arrangements._learning.unfolding.saving import MapRecord, read_map, write_map
from arrangements._learning.unfolding.validation import HeldOutScores
from arrangements._storage.atomic import PathLike
from arrangements._text import counted
from arrangements.errors import InputError


class PreferenceMap:
    """Items and people on one map, as `unfold` and `load_map` give it.

    `names` and `items`, (k, dim), are the items, and `person_names` and `people`, (p, dim), the
    people. `intercepts`, (k,), is how much everyone likes each item beyond its position, in logits.
    `scores` says how well the model predicts. `model[name]` is that person's `Estimate`.

    >>> rows = [(n, *x[:: (-1) ** n]) for n in range(20) for x in "ab bc cd ac bd".split()]
    >>> model = ar.unfold(rows, 1)
    >>> model, model["7"]
    (<PreferenceMap: 4 items and 20 people in 1 dimension>, <Estimate [...] by unfold>)
    """

    __iter__ = None  # or Python would count through `__getitem__`

    def __init__(self, record: MapRecord) -> None:
        self._record = record

    @property
    def names(self) -> tuple[str, ...]:
        """Of the items."""
        return self._record.panel.items

    @property
    def person_names(self) -> tuple[str, ...]:
        """Of the people."""
        return self._record.panel.people

    @property
    def dim(self) -> int:
        """The dimension of the map."""
        return self._record.population.dim

    @property
    def items(self) -> Floats:
        """Their positions, (k, dim). Their mean is the origin, and the first axis the longest."""
        return read_only(self._record.population.positions)

    @property
    def intercepts(self) -> Floats:
        """How much everyone likes each item beyond what its position says, (k,), in logits."""
        return read_only(self._record.population.intercepts)

    @cached_property
    def people(self) -> Floats:
        """The mean of each person's posterior, (p, dim)."""
        return read_only(self._record.population.placed(self._record.people.means))

    @property
    def scores(self) -> HeldOutScores:
        """How well hidden answers were predicted, beside the majority's order."""
        return self._record.choice.scores

    @property
    def window(self) -> Ball:
        """A ball about the origin that holds the items, the people and most newcomers."""
        return self._record.window

    @cached_property
    def arrangement(self) -> Arrangement:
        """The bisectors of all the items. A cell is a ranking by distance, without intercepts."""
        return Arrangement.from_items(self.items, names=self.names)

    def __getitem__(self, name: Any) -> Estimate:
        """The `Estimate` of the person with this name. Its rows are their untied pairs."""
        record, person = self._record, self._people.one(name)
        no_rows, pairs = self._no_rows, np.column_stack(record.panel.responses.of(person))
        catalogue = no_rows._catalogue
        assert catalogue is not None
        arr = Arrangement._of_items(self.dim, catalogue, pairs[catalogue.are_apart(pairs)])
        window = LocalWindow.of(self.window, self.dim)
        given = Answers(arr, np.ones(len(arr), dtype=np.int8), window, NoisePrior(), 0)
        posterior, calibration = (
            record.people.one(person, len(self.names)),
            record.choice.calibration,
        )
        return Respondent(record.population, posterior, calibration, self.items[:0]).estimate(given)

    def predict(self, person: Any, first: Any, second: Any) -> float | Floats:
        """The chance that `person` prefers the item `first` to `second`. None is a newcomer.

        Each is a name, or a sequence of names, which gives a chance for each.

        >>> rows = [(n, *x[:: (-1) ** n]) for n in range(20) for x in "ab bc cd ac bd".split()]
        >>> ar.unfold(rows, 1).predict([0, 1, None], "a", "d").round(1)
        array([1. , 0. , 0.5])
        """
        given = self._people.many(person), self._items.many(first), self._items.many(second)
        if len({len(part) for part in given if part.ndim}) > 1:
            lengths = ", ".join(str(part.size) for part in given)
            raise InputError(f"person, first and second differ in length: {lengths}")
        who, ahead, behind = np.atleast_1d(*np.broadcast_arrays(*given))
        record, tastes = self._record, self._record.population.tastes
        common = People.newcomer(self.dim).log_odds(tastes, 0 * who, ahead, behind)
        own = record.people.log_odds(tastes, np.maximum(who, 0), ahead, behind)
        odds = record.choice.calibration.log_odds(common, np.where(who < 0, common, own))
        chances = logistic(np.clip(odds, -30, 30))
        return read_only(chances) if any(part.ndim for part in given) else float(chances[0])

    def place(self, features: Any) -> Floats:
        """The positions of new items, (m, dim), from a table like `features`; or of one item.

        >>> rows = [(n, *x[:: (-1) ** n]) for n in range(20) for x in "ab bc cd ac bd".split()]
        >>> model = ar.unfold(rows, features={"a": [0], "b": [1], "c": [2], "d": [3]})
        >>> bool(np.allclose(model.place([2.5]), model.items[2:].mean(axis=0)))
        True
        """
        if self._record.metric is None:
            raise InputError("this map was fitted without features=, so it cannot place new items")
        return read_only(self._record.metric.place(features))

    def save(self, path: PathLike) -> None:
        """Write all of it, with the people's names and answers, to a versioned archive."""
        write_map(path, self._record)

    @cached_property
    def _no_rows(self) -> Arrangement:
        return Arrangement.from_items(self.items, [], names=self.names)

    @cached_property
    def _people(self) -> "_Index":
        return _Index(self.person_names, "person")

    @cached_property
    def _items(self) -> "_Index":
        return _Index(self.names, "item")

    def __repr__(self) -> str:
        people = counted(len(self.person_names), "person", "people")
        items, dims = counted(len(self.names), "item"), counted(self.dim, "dimension")
        verdict = "" if self.scores.map_has_gain else ", no better than the majority"
        return f"<PreferenceMap: {items} and {people} in {dims}{verdict}>"


def load_map(path: PathLike) -> PreferenceMap:
    """The map that `model.save` or `arrangements unfold --model` wrote.

    >>> rows = [(n, *x[:: (-1) ** n]) for n in range(20) for x in "ab bc cd ac bd".split()]
    >>> ar.unfold(rows, 1).save("map.npz")
    >>> ar.load_map("map.npz").names
    ('a', 'b', 'c', 'd')
    """
    return PreferenceMap(read_map(path))


class _Index:
    """From names to places. A number is a name too, never a place."""

    def __init__(self, names: Sequence[str], noun: str) -> None:
        self.noun = noun
        self.places: dict[str, int | None] = {}
        for place, name in enumerate(names):
            self.places[name] = None if name in self.places else place

    def one(self, given: Any) -> int:
        name = as_name(given)
        if name not in self.places:
            close = difflib.get_close_matches(name[:200], self.places, n=1, cutoff=0.65)
            hint = f"; did you mean {close[0]!r}?" if close else ""
            raise InputError(f"the map has no {self.noun} called {name!r:.60}{hint}")
        if (place := self.places[name]) is None:
            raise InputError(f"more than one {self.noun} is called {name!r}")
        return place

    def many(self, given: Any) -> Ints:
        """With no axis for one name. A newcomer is -1."""
        single = isinstance(given, str) or not np.iterable(given)
        places = [
            -1 if name is None and self.noun == "person" else self.one(name)
            for name in ([given] if single else given)
        ]
        return np.array(places[0] if single else places, dtype=np.int64)
