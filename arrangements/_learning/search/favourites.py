"""How sure a search is of the favourite."""

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._learning.search.session import Search
from arrangements._learning.search.version_space import lifted


def favourites(search: Search, count: int) -> tuple[Ints, Floats]:
    """The items most likely to be the nearest, and the share of the samples at which each is.

    Equal shares go by the distance from the estimate. Items at one position have the same
    share, since no answer can tell them apart.
    """
    from scipy.spatial import cKDTree

    catalogue, draws, items = search._items("favourites"), search._draws(), search._askable()
    frame, best = draws.window, search.best_items()
    points = lifted(draws.points, frame.origin, frame.unit, catalogue.origin, catalogue.unit)[:, 1:]
    nearest = items[cKDTree(catalogue.local[items]).query(np.clip(points, -1e100, 1e100))[1]]
    votes = np.bincount(catalogue.places[nearest], minlength=len(catalogue))
    best = best[np.argsort(-votes[catalogue.places[best]], kind="stable")[:count]]
    return best, votes[catalogue.places[best]] / len(points)
