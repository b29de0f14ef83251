"""Listing or counting as jobs, each a few subtrees of the BSP tree."""

from __future__ import annotations

import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.enumeration.size_estimate import too_many
from arrangements._geometry.enumeration.traversal import chunks
from arrangements._kernels.enumeration.bsp_tree import Nodes
from arrangements._parallel import Workers
from arrangements._progress import Progress, reporting

Path = tuple[int, ...]  # the half-spaces of the splits above a subtree; paths sort in preorder


class Done(NamedTuple):
    """What a job did."""

    beginnings: list[tuple[Path, Nodes]]  # the first nodes of some subtrees, if they are kept
    cells: int
    share: float  # of the whole, if every split were even
    near_degenerate: bool


def count(system: HalfspaceSystem, pool: Workers, progress: Progress) -> int:
    return sum(done.cells for done in _run(system, False, pool, progress))


def nodes(system: HalfspaceSystem, limit: int, pool: Workers, progress: Progress) -> Nodes:
    """The whole tree, however the work is shared, unless it has more than `limit` cells."""
    beginnings: dict[Path, Nodes] = {}
    cells = 0
    for done in _run(system, True, pool, progress):
        beginnings.update(done.beginnings)
        cells += done.cells
        if cells > limit:
            raise too_many(limit)
    return np.concatenate([beginnings[path] for path in sorted(beginnings)])


def _run(system: HalfspaceSystem, keep: bool, pool: Workers, progress: Progress) -> Iterator[Done]:
    system.table()  # built once, here, and not by each job
    share = 0.0
    root: list[Path] = [()]
    with reporting(progress, "Listing cells" if keep else "Counting cells") as report:
        for done in pool.run(partial(_work, system, keep, pool.seconds), root):
            system.report_near_degeneracy(done.near_degenerate)
            share += done.share
            report(min(share, 1.0))
            yield done


def _work(
    system: HalfspaceSystem, keep: bool, seconds: float, paths: list[Path]
) -> tuple[Done, list[list[Path]]]:
    """Walk some subtrees, the last and smallest first, until the time is up."""
    table, deadline = system.table(), time.monotonic() + seconds
    left, cells = list(paths), 0
    beginnings: list[tuple[Path, Nodes]] = []
    while left and not (beginnings and time.monotonic() > deadline):
        path, parts = left.pop(), []
        for chunk in chunks(system, table, list(path)):
            parts.append(chunk.nodes)
            cells += chunk.cells
            if time.monotonic() > deadline:
                break
        beginnings.append((path, np.concatenate(parts)))
        left += _unvisited(*beginnings[-1])
    share = sum(0.5 ** len(path) for path in paths) - sum(0.5 ** len(path) for path in left)
    done = Done(beginnings if keep else [], cells, max(share, 0.0), bool(table.near_degenerate[0]))
    return done, [jobs for jobs in (left[:1], left[1:2], left[2:]) if jobs]


def _unvisited(path: Path, beginning: Nodes) -> list[Path]:
    """The subtrees that are missing after the first nodes of one, the highest first."""
    owed = np.cumsum(np.where(beginning >= 0, 1, -1))  # - halves not yet begun
    if owed[-1] < 0:
        return []
    lowest_after = np.minimum.accumulate(owed[::-1])[::-1]
    missing = []
    for node in np.flatnonzero((beginning >= 0) & (lowest_after >= owed - 1)):
        halfspace = 2 * int(beginning[node])
        if lowest_after[node] >= owed[node]:  # still in its + half
            missing.append((*path, halfspace + 1))
        else:
            halfspace += 1
        path = (*path, halfspace)
    return [*missing, path]
