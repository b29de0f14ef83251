"""A ranking of items, as answers to the rows that compare them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from arrangements._exact import numbers
from arrangements._geometry.core.catalogue import Catalogue
from arrangements._geometry.core.rows import OrderedRows
from arrangements.errors import InputError


def answers_for(arr: OrderedRows, ranking: Any, top: bool) -> list[int | None]:
    """As `Arrangement.answers_for`."""
    catalogue, pairs = arr._catalogue, arr._pairs
    if catalogue is None or pairs is None:
        raise InputError("a ranking needs items, so make the arrangement with from_items")
    is_list = isinstance(ranking, Iterable) and getattr(ranking, "ndim", 1) == 1
    if not is_list or isinstance(ranking, str | bytes | Set | Mapping):
        raise InputError(f"ranking must be a list of items, best first, not {ranking!r}")
    unranked = len(catalogue.points)
    places = np.full(unranked, unranked)
    for place, item in enumerate(_items(catalogue, ranking)):
        if places[item] != unranked:
            name = repr(catalogue.names[item]) if catalogue.names else f"item {item}"
            raise InputError(f"ranking has {name} twice, at {places[item]} and at {place}")
        places[item] = place
    first, second = places[pairs].T
    signs = np.sign(second - first) * (top or np.maximum(first, second) < unranked)
    return [sign or None for sign in signs.tolist()]


def _items(catalogue: Catalogue, ranking: Iterable[Any]) -> Iterable[int]:
    named, count = defaultdict(list), len(catalogue.points)
    for item, name in enumerate(catalogue.names or ()):
        named[name].append(item)
    # Numbers filed under the items' names, as in a pandas Series, are ranks rather than items.
    by_name = any(label in named for label in getattr(ranking, "keys", tuple)())
    for place, entry in enumerate(ranking):
        if isinstance(entry, bool | np.bool_):
            raise InputError(f"ranking[{place}] is {entry}, which is an answer and not an item")
        if not isinstance(entry, str):
            if by_name:
                raise InputError("ranking gives each name a number; pass the names, best first")
            item = numbers.whole(entry, f"ranking[{place}]")
            if item >= count:
                raise InputError(f"ranking[{place}] is {item}, but the items are 0 to {count - 1}")
            yield item
        elif len(matches := named[entry]) == 1:
            yield matches[0]
        else:
            trouble = f"items {matches} share that name" if matches else "no item has that name"
            trouble = trouble if catalogue.names else "the items have no names"
            raise InputError(f"ranking[{place}] is {str(entry)!r}, but {trouble}")
