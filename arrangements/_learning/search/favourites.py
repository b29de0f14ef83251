"""How sure a search is of the favourite."""

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._learning.search.newcomer import NewcomerState
from arrangements._learning.search.state import SearchState


def favourites(state: SearchState, count: int) -> tuple[Ints, Floats]:
    """The items most likely to be the nearest, and the share of the samples at which each is.

    Equal shares go by the distance from the estimate. Items at one position have the same
    share, since no answer can tell them apart.
    """
    from scipy.spatial import cKDTree

    if isinstance(state, NewcomerState):
        return state.favourites(count)
    catalogue, draws, items = state.catalogue_for("favourites"), state.draws(), state.askable()
    points, best = catalogue.frame.lifted(draws.points, draws.window)[:, 1:], state.ranking()
    nearest = items[cKDTree(catalogue.local[items]).query(np.clip(points, -1e100, 1e100))[1]]
    votes = np.bincount(catalogue.position_ids[nearest], minlength=len(catalogue))
    best = best[np.argsort(-votes[catalogue.position_ids[best]], kind="stable")[:count]]
    return best, votes[catalogue.position_ids[best]] / len(points)
