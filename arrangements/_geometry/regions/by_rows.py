"""Walls found one region at a time, from rows formed in Python: for any numbers and dimension."""

import itertools
from fractions import Fraction

import numpy as np

from arrangements._arrays import Ints
from arrangements._exact.rows import Hyperplanes, Row, distinct, dot, unit_rows
from arrangements._geometry.core import cell_queries
from arrangements._geometry.core.halfspaces import CellBatch, HalfspaceSystem
from arrangements._geometry.core.near_degeneracy import quietly
from arrangements._geometry.core.windows import Window
from arrangements._geometry.measures.vertex_enumeration import exact_polytope
from arrangements._geometry.regions.sites import UNDERFLOW, Sites
from arrangements._geometry.regions.walls import Regions

MAX_DIM = 5  # for proofs by a region's vertices; above it, linear programs try every other item
_FEW_ROWS = 24  # that are quicker to take than to choose among

Pair = tuple[int, int]


class RowSearch:
    """`spanning` are items that span what the window's walls do not."""

    def __init__(
        self, sites: Sites, window: Window | None, spanning: list[int], ordered: bool
    ) -> None:
        self._sites, self._window, self._spanning, self._ordered = sites, window, spanning, ordered

    def __call__(self, top: Ints) -> tuple[Regions, bool]:
        """A region that meets the window, and whether there was a near miss."""
        with quietly():
            rows = self._enough_rows(top.tolist())
            system, planes = self._system(rows)
            batch = CellBatch.single(system.positive_constraints())
            facets = batch.halfspaces[cell_queries.facet_mask(system, batch)] >> 1
            bounded = cell_queries.bounded(system, batch)
        pairs = list(rows)
        walls = [
            (*pairs[row], place > 0)
            for facet in facets
            for place, row in enumerate(np.flatnonzero(planes.of_row == facet))
        ]
        found = np.array([0, len(walls)]), np.array(walls, dtype=np.int64).reshape(-1, 3)
        unknown = np.zeros(1, dtype=bool), np.full(1, np.inf), np.full(1, np.nan)
        return Regions(top[None], *found, bounded, *unknown), system._warned

    def _system(self, rows: dict[Pair, Row]) -> tuple[HalfspaceSystem, Hyperplanes]:
        dim, pairs = self._sites.dim, np.array(list(rows), dtype=np.int64).reshape(-1, 2)
        planes = distinct(list(rows.values()), dim, pairs)
        return HalfspaceSystem(planes.rows, dim, self._window, planes.pairs), planes

    def _enough_rows(self, top: list[int]) -> dict[Pair, Row]:
        """Start with near items, and add those that cut off a vertex until none does."""
        sites, rivals = self._sites, top[-1:] if self._ordered else top
        others = np.setdiff1d(sites.distinct, top, assume_unique=True)
        pairs = list(itertools.pairwise(top)) if self._ordered else []
        if sites.dim > MAX_DIM or len(rivals) * len(others) <= _FEW_ROWS:
            pairs += [(near, far) for near in rivals for far in others.tolist()]
            return {pair: sites.row(*pair) for pair in pairs}
        offsets = sites.scaled[others] - sites.scaled[top].mean(axis=0)
        others = others[np.argsort(np.square(offsets).sum(axis=1), kind="stable")]
        pairs += [(top[-1], far) for far in others[: 2 << sites.dim].tolist()]
        pairs += [(i, int(others[0])) if i in top else (top[-1], i) for i in self._spanning]
        rows = {pair: sites.row(*pair) for pair in pairs}
        tried, cuts = set(rows), 1
        while cuts:
            system = self._system(rows)[0]
            vertices = exact_polytope(system, system.positive_constraints()).generators
            cuts, most = 0, max(len(rows), _FEW_ROWS)
            for pair, doubtful in self._suspects(vertices, rivals, others):
                if pair not in tried and cuts < most:
                    tried.add(pair)
                    row = sites.row(*pair)
                    values = [dot(row, vertices[vertex]) for vertex in doubtful]
                    is_cut = any(value < 0 for value in values)
                    cuts += is_cut
                    # Pairs at different places of an order may share a facet.
                    if is_cut or (self._ordered and sum(not x for x in values) >= system.rank):
                        rows[pair] = row
        return rows

    def _suspects(
        self, vertices: list[Row], rivals: list[int], others: Ints
    ) -> list[tuple[Pair, list[int]]]:
        """The pairs whose row is not surely positive at every vertex, each with those vertices."""
        sites = self._sites
        top, bottom = (Fraction(2) ** sites.exponent).as_integer_ratio()
        scaled = [(0, w * top, *(x * bottom for x in rest)) for w, *rest in vertices]
        floats = unit_rows(scaled, sites.dim + 1)[:, 1:]
        items = sites.scaled[np.append(rivals, others)]
        lifts = np.column_stack([np.square(items).sum(axis=1), -2 * items])
        values, sizes = lifts @ floats.T, np.abs(lifts) @ np.abs(floats).T
        errors = 4 * (sites.dim + 4) * 2.0**-53 * sizes + UNDERFLOW
        highest, lowest = (values + errors)[: len(rivals)], (values - errors)[len(rivals) :]
        return [
            ((near, int(others[index])), np.flatnonzero(is_doubtful).tolist())
            for index in np.flatnonzero((lowest <= highest.max(axis=0)).any(axis=1))
            for near, is_doubtful in zip(rivals, lowest[index] <= highest)
            if is_doubtful.any()
        ]
