"""Whether half-spaces have a common point in a window, and if not, the fewest that explain it."""

from collections.abc import Sequence

from arrangements._exact.rows import Row
from arrangements._geometry.core import cell_queries
from arrangements._geometry.core.chebyshev import rough_center
from arrangements._geometry.core.halfspaces import System
from arrangements._geometry.core.windows import Window

_FEW_ROWS = 12  # for which even exact pivots are quick, so that the frame does not matter


def focused(rows: Sequence[Row], dim: int, window: Window | None) -> System:
    """A system whose frame is at the place where the rows are positive, or come nearest to it."""
    system = System(rows, dim, window)
    if len(rows) <= _FEW_ROWS:
        return system
    return System(rows, dim, window, focus=rough_center(system, system.positive_trail()))


def conflict_in(system: System) -> list[int]:
    """A minimal set of hyperplanes whose + sides miss each other in the window; [] if none do."""
    conflict = _suspects(system)
    for row in list(conflict):
        others = [other for other in conflict if other != row]
        if row in conflict and others:
            rows = [system.rows[other] for other in others]
            smaller = _suspects(System(rows, system.dim, system.window, focus=system.frame.origin))
            conflict = [others[index] for index in smaller] or conflict
    return conflict


def minimal_conflict(rows: Sequence[Row], dim: int, window: Window | None) -> list[int]:
    return conflict_in(focused(rows, dim, window))


def is_feasible(rows: Sequence[Row], dim: int, window: Window | None) -> bool:
    return not _suspects(focused(rows, dim, window))


def _suspects(system: System) -> list[int]:
    sides = cell_queries.obstacle(system, system.positive_trail()) if system.count else None
    return (
        []
        if sides is None
        else sorted({int(side) >> 1 for side in sides[sides < 2 * system.count]})
    )
