"""Which function finds each array over a batch of cells."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.numbers import as_floats
from arrangements._geometry.core import cell_queries, chebyshev
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.measures import boundary
from arrangements._geometry.measures.analytic_center import rounded_cell
from arrangements._geometry.measures.diameter import diameters, minimax
from arrangements._geometry.measures.volume import centroids, volumes
from arrangements.errors import LimitError

Measure = Callable[[HalfspaceSystem, CellBatch], dict[str, Any]]


@dataclass(frozen=True, eq=False)
class Measures:
    """What `Cell.measure` returns.

    Bounds are guaranteed. Errors are standard errors, and 0 where a closed form was used. The ball
    of `minimax_radius` about `minimax_center` surely holds the cell.

    >>> found = ar.Arrangement([[1, 0]]).cell([1], ar.Ball()).measure()
    >>> found.diameter, found.volume_error
    (2.0, 0.0)
    """

    diameter: float
    diameter_bounds: tuple[float, float]
    farthest_pair: Floats
    minimax_center: Floats
    minimax_radius: float
    minimax_radius_bounds: tuple[float, float]
    volume: float
    volume_error: float
    centroid: Floats
    centroid_error: Floats


def _analytic_centers(system: HalfspaceSystem, batch: CellBatch) -> dict[str, Floats]:
    centers = np.full((batch.size, system.dim), np.nan)
    bounded = np.flatnonzero(cell_queries.bounded(system, batch)).tolist()
    if bounded:
        is_facet = cell_queries.facet_mask(system, batch, None if system.in_ball else 1)
        try:
            is_cut = boundary.reach_sphere(system, batch) > 0 if system.in_ball else None
        except LimitError:  # the sphere is so near that it may as well count
            is_cut = np.ones(batch.size, dtype=bool)
        for cell in bounded:
            constraints = batch.of(cell)
            facets = constraints[is_facet[batch.ends[cell] : batch.ends[cell + 1]]]
            found = rounded_cell(system, constraints, facets, is_cut is not None and is_cut[cell])
            centers[cell] = as_floats(found.center)
    return {"analytic_centers": centers}


MEASURES: dict[str, Measure] = {
    "bounded": lambda system, batch: {"bounded": cell_queries.bounded(system, batch)},
    "touches_window": lambda system, batch: {
        "touches_window": boundary.touch_window(system, batch)
    },
    "inradii": chebyshev.largest_balls,
    "chebyshev_centers": chebyshev.largest_balls,
    "diameters": diameters,
    "diameter_bounds": diameters,
    "farthest_pairs": diameters,
    "minimax_centers": minimax,
    "volumes": volumes,
    "volume_errors": volumes,
    "centroids": centroids,
    "analytic_centers": _analytic_centers,
}
