"""Walls found in compiled code, for rational items in a few dimensions."""

from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._exact import numbers
from arrangements._exact.linear import independent, null_space
from arrangements._exact.rows import Row, negated, row_of
from arrangements._geometry.core.halfspaces import HalfspaceSystem
from arrangements._geometry.measures.vertex_enumeration import MAX_VERTICES
from arrangements._geometry.regions.lifting import Lifting, with_room
from arrangements._geometry.regions.sites import Sites
from arrangements._geometry.regions.walls import Regions, joined
from arrangements._kernels.enumeration import clipping
from arrangements._kernels.regions import walls as kernels
from arrangements._kernels.regions.screening import Spheres
from arrangements.errors import LimitError

_LEAF_SIZE = 6  # at most


class TreeSearch:
    """`window` has no hyperplanes, and `spanning` are items that span what its walls do not."""

    def __init__(
        self,
        sites: Sites,
        lifting: Lifting,
        window: HalfspaceSystem,
        spanning: list[int],
        ordered: bool,
    ) -> None:
        dim, frame, walls = sites.dim, lifting.frame, list(window.rows[1:])
        normals = [row[1:] for row in walls + [sites.row(spanning[0], i) for i in spanning[1:]]]
        lines = null_space(normals, dim)
        walls += [wall for line in lines for wall in _slab(line, lifting)]
        chosen, columns = independent([wall[1:] for wall in walls])
        start = [dim, *(dim + 1 + wall for wall in chosen), *set(range(dim)) - set(columns)]
        axes = [(0, *row) for row in np.eye(dim, dtype=int).tolist()]
        self._table = lifting.table([*axes, window.rows[0], *walls])
        center = ((a - b) / frame.unit for a, b in zip(window.center, frame.origin))
        ball = numbers.as_floats([*center, window.radius / frame.unit])
        # A ball that floats cannot place is left to exact arithmetic, as they are sure of nothing.
        if window.in_ball and not (ball[-1] > 1e-100 and np.abs(ball).max() < 1e100):
            ball = np.append(np.full(dim, 1e100), 1.0)
        arrays = np.array(start, dtype=np.int64), np.array(spanning, dtype=np.int64)
        self._setting = kernels.Setting(len(self._table.bits), *arrays, ball, ordered)
        self._lifting, self._tree = lifting, _tree_of(lifting.local, sites.distinct)
        self._has_lines, self._room = bool(lines), 8 << 2 * dim
        self.places = np.zeros(sites.count, dtype=np.int64)  # near items have near places
        self.places[self._tree.order] = np.arange(len(sites.distinct))

    def __call__(self, tops: Ints) -> tuple[Regions, Ints, bool]:
        """The regions, the tops of any left undecided, and whether there was a near miss."""
        parts, states, is_near_miss = [], [], False
        while len(tops):
            room = self._room
            found, count = self._attempt(tops, room)
            if count:
                ends, state = found.ends[: count + 1], found.states[:count]
                bounded = (state <= kernels.BOUNDED) & (not self._has_lines)
                areas = found.areas[:count] * self._lifting.lifts.unit**2
                walls, is_inner = found.walls[: ends[-1]], state == kernels.INNER
                measures = found.reaches[:count], np.where(bounded, areas, np.nan)
                parts.append(Regions(tops[:count], ends, walls, bounded, is_inner, *measures))
                states.append(state)
                tops, is_near_miss = tops[count:], is_near_miss or bool(found.near_misses.any())
            elif room > MAX_VERTICES:
                raise LimitError(f"a region has more than the limit of {MAX_VERTICES:,} vertices")
            else:
                self._room = max(self._room, 4 * room)
        regions, is_left = joined(parts), np.concatenate(states) == kernels.UNDECIDED
        kept = regions.taken(np.flatnonzero(~is_left)) if is_left.any() else regions
        return kept, regions.tops[is_left], is_near_miss

    def _attempt(self, tops: Ints, room: int) -> tuple[kernels.Found, int]:
        """As many regions as fit, with room for about so many vertices and bisectors in each."""
        (count, k), dim = tops.shape, self._tree.items.shape[1]
        table = with_room(self._table, 0, room + k + dim + 2)
        rows, capacity = len(table.bits), 2 * room * (dim + 1)
        scratch = kernels.Scratch(
            halfspaces=2 * np.arange(rows, dtype=np.int64),
            is_facet=np.zeros(rows, dtype=np.int64),
            start=np.zeros(dim + 1, dtype=np.int64),
            stack=np.zeros(64, dtype=np.int64),
            gaps=np.zeros(64),
            point=np.zeros(dim),
            spheres=Spheres(
                np.zeros(dim + 1), np.zeros((capacity, 2 * dim + 2)), np.zeros((2, dim))
            ),
        )
        found = kernels.Found(
            np.zeros(count + 1, dtype=np.int64),
            np.zeros((rows + (count << dim + 1), 3), dtype=np.int64),
            np.zeros(count, dtype=np.int64),
            np.zeros(count),
            np.zeros(count),
            np.zeros(count, dtype=np.int64),
        )
        given = self._lifting.lifts, self._tree, self._setting, np.ascontiguousarray(tops)
        done = kernels.find_walls(*given, table, clipping.pool(capacity, dim), scratch, found)
        return found, done


def _slab(line: Row, lifting: Lifting) -> list[Row]:
    """Two walls across a direction in which every region is endless. They change no facet."""
    normal, frame = tuple(map(Fraction, line)), lifting.frame
    level, half = sum(a * x for a, x in zip(normal, frame.origin)), max(map(abs, line)) * frame.unit
    return [row_of(normal, level - half)[0], negated(row_of(normal, level + half)[0])]


def _tree_of(items: Floats, distinct: Ints) -> kernels.KdTree:
    """Level by level, each node is halved across its longest side. NaNs fill the last leaves."""
    count, dim = len(distinct), items.shape[1]
    leaves = 1 << ((count - 1) // _LEAF_SIZE).bit_length()
    leaf_size = -(-count // leaves)
    points = np.full((dim, leaves * leaf_size), np.nan)
    points[:, :count] = items[distinct].T
    order, boxes = np.arange(leaves * leaf_size), np.zeros((2 * leaves + count, 2, dim))
    for nodes in (1 << level for level in range(leaves.bit_length())):
        groups = points.reshape(dim, nodes, -1)
        low, high = np.fmin.reduce(groups, axis=2), np.fmax.reduce(groups, axis=2)
        boxes[nodes : 2 * nodes, 0], boxes[nodes : 2 * nodes, 1] = low.T, high.T
        if nodes < leaves:
            along = groups[(high - low).argmax(axis=0), np.arange(nodes)]
            size = along.shape[1]
            moves = np.argpartition(np.nan_to_num(along, nan=np.inf), size // 2, axis=1)
            moves = (moves + size * np.arange(nodes)[:, None]).ravel()
            points, order = np.take(points, moves, axis=1), order[moves]
    order = distinct[order[order < count]]
    boxes[2 * leaves :] = items[order, None]
    return kernels.KdTree(items, order, boxes, leaves, leaf_size)
