"""`unfold`: from a panel to its map."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact import numbers
from arrangements._learning.unfolding import fitting, validation
from arrangements._learning.unfolding.comparisons import Orders, Pairs
from arrangements._learning.unfolding.features import Features
from arrangements._learning.unfolding.panels import MAX_ITEMS, NamedResponses, read_panel
from arrangements._learning.unfolding.population import Population
from arrangements._learning.unfolding.preference_map import PreferenceMap
from arrangements._learning.unfolding.saving import MapRecord
from arrangements._progress import Progress, part, reporting
from arrangements._random import generator
from arrangements._text import counted
from arrangements.errors import InputError, LimitError, _warn

MAX_DIM = 10


def unfold(
    panel: Any,
    dim: int | None = None,
    *,
    features: Any = None,
    rng: Any = None,
    progress: Progress = None,
) -> PreferenceMap:
    """Place items and people on one map, so that each person prefers the nearer items.

    `panel` is what `read_answers` gives, or rows of (person, winner, loser), or a DataFrame: with
    those three columns; with person, item, and rating or rank; or with a column for each item.
    `dim=None` chooses the dimension that best predicts hidden answers. With `features`, a table of
    the items, the positions are a learned linear map of it, and new items can be placed.

    Look at the model's `scores` before its map. If the map predicts no better than the majority's
    order, a warning says so. Without `rng=` the seed is fixed.

    >>> rows = [(n, *x[:: (-1) ** n]) for n in range(20) for x in "ab bc cd ac bd".split()]
    >>> model = ar.unfold(rows)  # half the people like a best, and half d
    >>> model.dim, [model.names[item] for item in model.items[:, 0].argsort()]
    (1, ['a', 'b', 'c', 'd'])
    >>> model.scores
    <Held out: 100.0% right, ...>
    """
    model = fit_map(panel, dim, features, rng, progress, "dim")
    if not model.scores.map_has_gain:
        _warn(
            "the map predicts hidden answers no better than the majority's order does, so its "
            "positions may be only noise; see its scores"
        )
    return model


def fit_map(
    panel: Any, dim: Any, features: Any, rng: Any, progress: Progress, dim_name: str
) -> PreferenceMap:
    """`unfold`, for a caller that reports the scores itself."""
    dim = None if dim is None else numbers.whole(dim, dim_name, 1)
    stream, named, table = generator(0 if rng is None else rng), read_panel(panel), None
    if features is None:
        named = _without_unanswered(named)
    pairs = named.responses.pairs(stream)
    _check(named, pairs)
    if isinstance(named.responses, Pairs) and pairs.never_cycle():
        _warn(
            "nobody's answers ever form a cycle, as if they were cleaned, or cut from rankings. "
            "Hidden pairs then follow from the others, which flatters the scores; give the raw "
            "answers, ranks or ratings if there are any"
        )
    if features is None:
        _warn_if_disconnected(named, pairs)
    else:
        table = Features.read(features).of_items(named.items, named.in_order)
    components = table.components() if table else None
    dims = _dimensions(dim, dim_name, len(named.items), components)
    with reporting(progress, "unfolding") as report:
        trials, last = part(report, 0, 0.7), part(report, 0.7, 1)
        choice = validation.choose(named.responses, dims, components, stream, trials)
        ranked = isinstance(named.responses, Orders)
        fit = fitting.fit(pairs, choice.dim, components, ranked, fitting.FINAL, last)
    population, metric = Population.of(fit), None
    if table:
        metric = table.metric(population.positions)
        population = replace(population, positions=metric.of(table.values))
    window = population.ball(population.placed(fit.people.means))
    return PreferenceMap(MapRecord(named, population, fit.people, window, choice, metric))


def _without_unanswered(named: NamedResponses) -> NamedResponses:
    answered = named.answered()
    if answered.all() or not answered.any():
        return named
    example = named.items[answered.argmin()]
    many = counted(int(np.sum(~answered)), "item")
    _warn(f"left out {many} that no answer places, such as {example!r}")
    return named.among(answered)


def _check(named: NamedResponses, pairs: Pairs) -> None:
    if not pairs.size:
        raise InputError("nobody in the panel prefers any item to another")
    if len(np.unique(pairs.person)) < 2:
        raise InputError(
            "all the answers are one person's, but a map is learnt from how people differ; "
            "it needs a column that tells them apart"
        )
    if len(named.items) < 3:
        raise InputError(f"a map needs 3 items or more, but there are {len(named.items)}")
    if len(named.items) > MAX_ITEMS:
        raise LimitError(
            f"{len(named.items):,} items are past the limit of {MAX_ITEMS:,} for a map; "
            "keep those with the most answers"
        )
    ((name, times),) = Counter(named.items).most_common(1)
    if times > 1:
        raise InputError(f"{times} items are called {name!r}; give them names of their own")


def _warn_if_disconnected(named: NamedResponses, pairs: Pairs) -> None:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((pairs.weight, (pairs.winner, pairs.loser)), (len(named.items),) * 2)
    count, groups = connected_components(links, directed=False)
    if count > 1:
        one, other = named.items[0], named.items[int(np.argmax(groups != groups[0]))]
        _warn(
            f"the items fall into {count:,} groups that no answer links, such as those of {one!r} "
            f"and {other!r}, so where one group lies beside another is a guess"
        )


def _dimensions(dim: int | None, name: str, items: int, components: Floats | None) -> range:
    most = items - 1 if components is None else components.shape[1]
    if dim is None:
        return range(1, min(most, MAX_DIM) + 1)
    if dim > most:
        what = f"{items} items" if components is None else "the features"
        raise InputError(f"{name} is {dim}, but {what} span only {counted(most, 'dimension')}")
    if dim > MAX_DIM:
        raise LimitError(f"{name} is {dim}, past the limit of {MAX_DIM} for a map")
    return range(dim, dim + 1)
