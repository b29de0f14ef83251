"""Which function finds each array over a batch of cells, on a sphere or off it."""

from typing import Any

import numpy as np

from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.measures import diameter, volume
from arrangements._geometry.measures.registry import MEASURES, Measure
from arrangements._geometry.spherical import chords, sectors

_ON_SPHERE: dict[str, Measure] = {
    "bounded": lambda system, batch: {"bounded": np.ones(batch.size, dtype=bool)},
    # A sphere has no boundary.
    "touches_window": lambda system, batch: {"touches_window": np.zeros(batch.size, dtype=bool)},
    "inradii": sectors.largest_caps,
    "chebyshev_centers": sectors.largest_caps,
    "diameters": chords.diameters,
    "diameter_bounds": chords.diameters,
    "farthest_pairs": chords.diameters,
    "minimax_centers": chords.minimax,
    "volumes": sectors.areas,
    "volume_errors": sectors.areas,
    "centroids": sectors.centroids,
    "analytic_centers": sectors.analytic_centers,
}


def measured(name: str, system: HalfspaceSystem, batch: CellBatch) -> dict[str, Any]:
    """The array of that name, and any others that come with it."""
    return (_ON_SPHERE if system.on_sphere else MEASURES)[name](system, batch)


def refined(system: HalfspaceSystem, batch: CellBatch, rtol: float, rng: Any) -> dict[str, Any]:
    """The measures that can be inexact, to a tolerance."""
    if system.on_sphere:
        sizes = chords.diameters(system, batch, rtol) | chords.minimax(system, batch)
        return sizes | sectors.areas_and_centroids(system, batch, rtol, rng)
    sizes = diameter.diameters(system, batch, rtol) | diameter.minimax(system, batch, rtol)
    return sizes | volume.volumes_and_centroids(system, batch, rtol, rng)
