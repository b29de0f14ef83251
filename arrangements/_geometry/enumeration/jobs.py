"""Listing or counting as jobs, each a few subtrees of the tree of splits."""

from __future__ import annotations

import time
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from arrangements._geometry.core.halfspaces import System
from arrangements._geometry.enumeration.size_estimate import too_many
from arrangements._geometry.enumeration.traversal import stretches
from arrangements._parallel import Crew
from arrangements._progress import Progress, reporting

if TYPE_CHECKING:
    from arrangements._kernels.enumeration.bsp_tree import Nodes

Path = tuple[int, ...]  # the half-spaces of the splits above a subtree; paths sort in preorder


class Done(NamedTuple):
    """What a job did."""

    beginnings: list[tuple[Path, Nodes]]  # the first nodes of some subtrees, if they are kept
    cells: int
    share: float  # of the whole, if every split were even
    close_call: bool


def count(system: System, crew: Crew, progress: Progress) -> int:
    return sum(done.cells for done in _run(system, False, crew, progress))


def nodes(system: System, limit: int, crew: Crew, progress: Progress) -> Nodes:
    """The whole tree, however the work is shared, unless it has more than `limit` cells."""
    beginnings: dict[Path, Nodes] = {}
    cells = 0
    for done in _run(system, True, crew, progress):
        beginnings.update(done.beginnings)
        cells += done.cells
        if cells > limit:
            raise too_many(limit)
    return np.concatenate([beginnings[path] for path in sorted(beginnings)])


def _run(system: System, keep: bool, crew: Crew, progress: Progress) -> Iterator[Done]:
    system.table()  # built once, here, and not by each job
    share = 0.0
    root: list[Path] = [()]
    with reporting(progress, "Listing cells" if keep else "Counting cells") as report:
        for done in crew.run(partial(_work, system, keep, crew.seconds), root):
            system.report_close_call(done.close_call)
            share += done.share
            report(min(share, 1.0))
            yield done


def _work(
    system: System, keep: bool, seconds: float, paths: list[Path]
) -> tuple[Done, list[list[Path]]]:
    """Walk some subtrees, the last and smallest first, until the time is up."""
    table, deadline = system.table(), time.monotonic() + seconds
    left, cells = list(paths), 0
    beginnings: list[tuple[Path, Nodes]] = []
    while left and not (beginnings and time.monotonic() > deadline):
        path, parts = left.pop(), []
        for stretch in stretches(system, table, list(path)):
            parts.append(stretch.nodes)
            cells += stretch.cells
            if time.monotonic() > deadline:
                break
        beginnings.append((path, np.concatenate(parts)))
        left += _unvisited(*beginnings[-1])
    share = sum(0.5 ** len(path) for path in paths) - sum(0.5 ** len(path) for path in left)
    done = Done(beginnings if keep else [], cells, max(share, 0.0), bool(table.close_call[0]))
    return done, [jobs for jobs in (left[:1], left[1:2], left[2:]) if jobs]


def _unvisited(path: Path, beginning: Nodes) -> list[Path]:
    """The subtrees that are missing after the first nodes of one, the highest first."""
    owed = np.cumsum(np.where(beginning >= 0, 1, -1))  # - halves not yet begun
    if owed[-1] < 0:
        return []
    lowest_after = np.minimum.accumulate(owed[::-1])[::-1]
    missing = []
    for node in np.flatnonzero((beginning >= 0) & (lowest_after >= owed - 1)):
        side = 2 * int(beginning[node])
        if lowest_after[node] >= owed[node]:  # still in its + half
            missing.append((*path, side + 1))
        else:
            side += 1
        path = (*path, side)
    return [*missing, path]
