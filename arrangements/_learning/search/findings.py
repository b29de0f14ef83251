"""The `Estimate` of a search."""

from arrangements import noise as models
from arrangements._arrays import read_only
from arrangements._learning.estimation import methods
from arrangements._learning.estimation.result import Estimate
from arrangements._learning.inference.reweighting import careful, resampled
from arrangements._learning.inference.smc import spatial_median
from arrangements._learning.search.newcomer import NewcomerState
from arrangements._learning.search.state import SearchState


def estimate_of(state: SearchState) -> Estimate:
    """The point is that of the search's own draws.

    If those took the answers as right unasked, the intervals come from a posterior that does not,
    which is sampled only when they are wanted.
    """
    if isinstance(state, NewcomerState):
        return state.respondent.estimate(state.evidence())
    given, window = state.evidence(), state.local.window
    given.fitted = draws = state.draws()
    if state.noise == "unknown":
        given.sample = resampled(draws, careful(draws))  # a search may earn a sharp scale
    elif state.noise is not None or state.certain:
        given.sample = draws
    if state.noise is not None and given.signs.any():
        fit = methods.robust(given)
        noise = state.noise if isinstance(state.noise, models.Model) else None
        noise = noise or given.sample.typical_noise()
        return Estimate(read_only(fit.point), "robust", window, fit.pressed, noise, None, given)
    point = read_only(draws.window.placed(spatial_median(draws.points)))
    cell = given.cell if given.signs.any() else None
    pressed = cell is not None and methods.inball_meets_window(cell)
    return Estimate(point, "median", window, pressed, None, None, given)
