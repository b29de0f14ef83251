"""Refusing, before the work starts, a listing that has no hope of fitting.

By Zaslavsky (1975), the cells in a convex window number Σ |μ(X)| over the flats X that meet it.
And |μ(X)| is a sum over the sequences of independent rows that meet in X: each counts Π 1/nⱼ, where
nⱼ rows contain the flat of its first j. Random sequences estimate the total without bias, as Knuth
(1975) estimates the size of a tree. Whatever floats leave in doubt is taken so as to lower it.
"""

import math
from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.frames import frame_among
from arrangements._exact.numbers import Point
from arrangements._exact.rows import Row, moved, unit_rows
from arrangements._geometry.core.rows import OrderedRows
from arrangements._geometry.core.sphere import check_window_for
from arrangements._geometry.core.windows import Window, solid
from arrangements.errors import TooManyCellsError

DEFAULT_MAX_CELLS = 100_000_000  # at 20 bytes a cell
_MOST_CELLS = 2**30 - 1  # nodes are numbered in 32 bits
_FEW_CELLS = 100_000  # which are listed about as quickly as they are estimated
_FIRST_ROWS, _ROUNDS = 256, (64, 64, 128, 256, 512)  # of draws
_WORK = 500_000_000  # rows times dimensions times draws, past which no round begins
_CAPS = (2, 8, 64, 1024)  # times the limit: draws cut off at one of these have a light tail
_NEAR = 1e-9  # a row this close to a point may pass through it
_PARALLEL = 1e-6  # a row whose squared sine with a flat is less may not cross it


def too_many(limit: int, evidence: str = "") -> TooManyCellsError:
    return TooManyCellsError(
        f"there are more than max_cells={limit:,} cells{evidence}. Raise the limit, take a "
        "smaller window, or use iter_cells, count_cells, cell_at or widest_cell, which keep no list"
    )


def checked_limit(arr: OrderedRows, window: Window | None, max_cells: int) -> int:
    """The limit to list under, unless a sample shows that there are more cells.

    More rows never make fewer cells, so ever larger random sets of them are tried.
    """
    check_window_for(arr, window)
    window = solid(window)
    limit, count, dim = min(max_cells, _MOST_CELLS), len(arr), arr.dim
    distinct = len(vars(arr).get("_hyperplanes", arr))  # if they are known already
    if not _may_pass(distinct, dim, max(limit, _FEW_CELLS)):
        return limit
    rng = np.random.default_rng(0)
    order, taken = rng.permutation(count), 0
    origin, unit = _frame([row for row, _ in arr._picked(order[:_FIRST_ROWS])], dim, window)
    reach = 1.0 if window and window._bounding_ball(dim) else math.inf

    def local(exact: list[Row]) -> Floats:
        return np.clip(unit_rows(moved(exact, origin, unit), dim), -1e100, 1e100)

    walls, rows = local(window._walls(dim) if window else []), np.empty((0, dim + 1))
    while taken < count:
        more = order[taken : max(2 * taken, _FIRST_ROWS)]
        fresh, taken = local([row for row, _ in arr._picked(more)]), taken + len(more)
        rows = np.vstack([rows, fresh[np.abs(fresh[:, 0]) < reach]])
        if _may_pass(len(rows), dim, limit) and _passes(rows, walls, reach, limit, rng):
            raise too_many(limit, " (by a sample)")
        if not _may_pass((2 * len(rows) + 20) * count // taken, dim, limit):
            break  # too few of the rows cut the window
    return limit


def _may_pass(rows: int, dim: int, limit: int) -> bool:
    """By Buck's bound, whose first 64 terms settle it for any limit."""
    return sum(math.comb(rows, k) for k in range(min(dim, 64) + 1)) > limit


def _frame(sample: list[Row], dim: int, window: Window | None) -> tuple[Point, Fraction]:
    """An origin and a unit, in which a ball or a box lies within the unit ball."""
    if window and (ball := window._bounding_ball(dim)):
        return ball
    walls = window._walls(dim) if window else []
    frame = frame_among(sample + walls, (Fraction(0),) * dim, None, True)
    return frame.origin, frame.unit


def _passes(
    rows: Floats, walls: Floats, reach: float, limit: int, rng: np.random.Generator
) -> bool:
    """Whether the estimate is above the limit by five standard errors, and by what draws miss."""
    offsets, normals = rows[:, 0].copy(), np.asfortranarray(rows[:, 1:])
    draws: list[float] = []
    for size in _ROUNDS:
        draws += [
            _draw(offsets, normals, walls, reach, _CAPS[-1] * limit, rng) / limit
            for _ in range(size)
        ]
        capped = np.minimum.outer(_CAPS, draws)
        means, errors = capped.mean(axis=1), capped.std(axis=1) / math.sqrt(len(draws))
        if (means * (1 - 16 / len(draws)) - 5 * errors > 1).any():
            return True
        if means[-1] + errors[-1] < 1 or 2 * len(draws) * rows.size > _WORK:
            break
    return False


def _draw(
    values: Floats,
    normals: Floats,
    walls: Floats,
    reach: float,
    enough: int,
    rng: np.random.Generator,
) -> float:
    """One estimate of the cells, from a chain of flats that each lie within the last.

    `point` is the flat's nearest to the origin, and `values` are the rows' values there. `slopes`
    are the squared lengths of their normals along the flat, and `across` spans its normals.
    """
    count, dim = normals.shape
    point, slopes, across = np.zeros(dim), np.ones(count), np.empty((0, dim))
    total = weight = 1.0
    while len(across) < dim and total < enough:
        crossing = slopes > _PARALLEL
        if reach < math.inf:
            crossing &= values**2 < slopes * (reach - _NEAR - point @ point)
        if not len(choices := np.flatnonzero(crossing)):
            break
        row = choices[rng.integers(len(choices))]
        direction = normals[row]
        for _ in range(2):  # twice is enough to be orthogonal
            direction = direction - across @ direction @ across
        direction /= np.linalg.norm(direction)
        rates = normals @ direction
        step = -values[row] / rates[row]
        point, values, slopes = point + step * direction, values + step * rates, slopes - rates**2
        across, near = np.vstack([across, direction]), _NEAR * (1 + np.abs(point).max())
        containing = np.count_nonzero((slopes <= _PARALLEL) & (np.abs(values) <= near))
        weight *= len(choices) / max(int(containing), len(across))
        if (walls[:, 1:] @ point + walls[:, 0] > near).all():
            total += weight
        elif weight > 1e200:
            break
    return total
