"""Refusing, before the work starts, a listing that has no hope of fitting."""

import math
from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.rows import moved, unit_rows
from arrangements._geometry.system import System
from arrangements.errors import TooManyCellsError

DEFAULT_MAX_CELLS = 100_000_000  # at 20 bytes a cell
_MOST_CELLS = 2**30 - 1  # nodes are numbered in 32 bits
_DRAWS = 2000


def too_many(limit: int, evidence: str = "") -> TooManyCellsError:
    return TooManyCellsError(
        f"there are more than max_cells={limit:,} cells{evidence}. Raise the limit, take a "
        "smaller window, or use iter_cells, count_cells, cell_at or widest_cell, which keep no list"
    )


def checked_limit(system: System, max_cells: int) -> int:
    """The limit to list under, unless a sample shows that there are many times more cells.

    Every flat that meets the window adds at least one cell to Zaslavsky's count, so the share of
    random sets of rows that make such a flat estimates a lower bound.
    """
    limit, count, rank = min(max_cells, _MOST_CELLS), system.count, min(system.rank, system.count)
    sizes = {rank, rank - 1, (rank + 1) // 2} - {-1}
    sizes = {size for size in sizes if math.comb(count, size) > max(8 * limit, 100_000)}
    if not sizes:
        return limit
    origin, unit = system.frame.origin, system.frame.unit
    if system.in_ball:
        origin, unit = system.center, system.radius
    rows = unit_rows(moved(system.planes, origin, unit), system.dim)
    for size in sizes:
        share = _share_of_flats(system, np.clip(rows, -1e100, 1e100), size)
        flats = math.floor(Fraction(share) * math.comb(count, size))
        if flats > 8 * limit:
            raise too_many(limit, f" (by a sample, at least about 10^{math.log10(flats):.0f})")
    return limit


def _share_of_flats(system: System, rows: Floats, size: int) -> float:
    """Distinct flats inside the window, per set of `size` rows; 0 if the sample shows too few."""
    rng = np.random.default_rng(0)
    hyperplanes, walls = rows[: system.count], rows[system.count :]
    draws = max(50, min(_DRAWS, 20_000_000 // (len(rows) * system.dim + system.dim**3)))
    weights = []
    for _ in range(draws):
        drawn = hyperplanes[rng.choice(system.count, size, replace=False)]
        point, _, found, _ = np.linalg.lstsq(drawn[:, 1:], -drawn[:, 0], rcond=1e-9)
        inside = (walls[:, 1:] @ point + walls[:, 0] > 0).all()
        if found == size and inside and not (system.in_ball and point @ point >= 1):
            distances = np.abs(hyperplanes[:, 1:] @ point + hyperplanes[:, 0])
            through = np.count_nonzero(distances <= 1e-9 * (1 + np.abs(point).max()))
            weights.append(1 / math.comb(max(int(through), size), size))  # sets that give this flat
    # One lucky draw must not decide it.
    return sum(sorted(weights)[:-5]) / draws
