"""The walls of regions whose top items are known.

A region starts as the window. A k-d tree is searched from the top items outward, passing over each
box that provably cannot cut what is left. Any other item has its bisectors formed, and the engine's
clipping decides by exact signs what they cut.
"""

import math
from typing import NamedTuple

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.predicates import PredicateData, exact_sign
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.enumeration.clipping import (
    Vertices,
    build,
    clip,
    place,
    position,
    side_of,
)
from arrangements._kernels.regions.bisectors import Lifts, write_row
from arrangements._kernels.regions.screening import (
    MEETS,
    UNSURE,
    Spheres,
    area,
    facet_meets_ball,
    is_within,
    lies_on,
    margin_of,
    may_cut,
    place_vertices,
    set_spheres,
)

# Bisectors alone bound it; the window does too; it has a ray; floats cannot place it in the ball.
INNER, BOUNDED, UNBOUNDED, UNDECIDED = range(4)


class KdTree(NamedTuple):
    """Node i has the children 2i and 2i + 1, and the root is 1. Lengths are in the frame."""

    items: Floats  # (items, n)
    order: Ints  # the items at distinct positions, leaf after leaf
    boxes: Floats  # (2·leaves + len(order), 2, n): the nodes', NaN if empty, and then the items'
    leaves: int
    leaf_size: int


class Setting(NamedTuple):
    """The table begins with the n axes, then infinity and the window's walls."""

    fixed: int  # how many rows those are
    start: Ints  # infinity and n independent rows: walls, or axes where those run out
    spanning: Ints  # items whose bisectors can replace those axes
    ball: Floats  # its centre and then its radius, which is 0 without one
    ordered: bool


class Scratch(NamedTuple):
    halfspaces: Ints  # (rows,): 0, 2, 4, ..., and it stays so
    is_facet: Ints  # (rows,)
    start: Ints  # (n + 1,)
    stack: Ints  # (64,)
    gaps: Floats  # (64,): the squared distance to each box on the stack
    point: Floats  # (n,)
    spheres: Spheres


class Found(NamedTuple):
    """A wall is its nearer item, its farther one, and 1 if it repeats the hyperplane before it."""

    ends: Ints  # (regions + 1,)
    walls: Ints  # (capacity, 3)
    states: Ints  # (regions,)
    reaches: Floats  # (regions,): no coordinate is larger, in the frame
    areas: Floats  # (regions,): in the frame; NaN unless it is a polygon that floats can measure
    near_misses: Ints  # (regions,): 1 if an edge is no longer than rounding


@kernel
def find_walls(
    lifts: Lifts,
    tree: KdTree,
    setting: Setting,
    tops: Ints,
    table: PredicateData,
    vertices: Vertices,
    scratch: Scratch,
    found: Found,
) -> int:
    """Fill in regions, which must meet the window, and return how many there was room for."""
    dim = len(scratch.point)
    for region in range(len(tops)):
        rows = _first_rows(lifts, tree, setting, tops[region], table, scratch.start)
        first, end = build(table, vertices, scratch.start, scratch.halfspaces[dim:rows])
        if end > 0:
            first, end, rows = _clip_by_items(
                lifts, tree, setting, tops[region], table, vertices, scratch, first, end, rows
            )
        if end == 0 or found.ends[region] + rows > len(found.walls):
            return region
        twins = setting.ordered and tops.shape[1] > 2
        _record(setting, twins, table, vertices, scratch, first, end, rows, found, region)
        if table.near_degenerate[0]:
            found.near_misses[region] = _has_short_edge(table, vertices, first, end)
    return len(tops)


@step
def _has_short_edge(table: PredicateData, vertices: Vertices, first: int, end: int) -> int:
    """Most near misses on the way to a region leave no trace in it."""
    table.near_degenerate[0] = 0
    for vertex in range(first, end):
        for edge in range(vertices.bases.shape[1]):
            other = vertices.neighbors[vertex, edge]
            stop = vertices.bases[other, position(vertices.neighbors, other, vertex)]
            side_of(table, vertices, vertex, stop)
    is_short, table.near_degenerate[0] = table.near_degenerate[0], 0
    return is_short


@inline
def _holds(top: Ints, item: int) -> bool:
    found = False
    for k in range(len(top)):
        found |= top[k] == item
    return found


@step
def _first_rows(
    lifts: Lifts, tree: KdTree, setting: Setting, top: Ints, table: PredicateData, start: Ints
) -> int:
    """Write the order among the top, and rows enough to start from. Returns the table's length."""
    rows, dim, other = setting.fixed, len(start) - 1, 0
    links = len(top) - 1 if setting.ordered else 0
    extra = len(setting.spanning) + 1 if len(setting.spanning) and len(top) < len(tree.order) else 0
    while extra and _holds(top, tree.order[other]):
        other += 1
    for k in range(dim + 1):
        start[k] = setting.start[k]
    for k in range(links + extra):
        near, far = top[-1], tree.order[other]
        if k < links:
            near, far = top[k], top[k + 1]
        elif k > links:
            item = setting.spanning[k - links - 1]
            near, far = (item, far) if _holds(top, item) else (near, item)
        write_row(lifts, table, rows, near, far)
        for axis in range(1, dim + 1):  # Steinitz's exchange
            if start[axis] < dim:
                for j in range(dim + 1):
                    table.chosen[j] = 2 * (rows if j == axis else start[j])
                if exact_sign(table, 1.0) != 0:
                    start[axis] = rows
                    break
        rows += 1
    return rows


@step
def _clip_by_items(
    lifts: Lifts,
    tree: KdTree,
    setting: Setting,
    top: Ints,
    table: PredicateData,
    vertices: Vertices,
    scratch: Scratch,
    first: int,
    end: int,
    rows: int,
) -> tuple[int, int, int]:
    """The region's range of vertices, empty if there is no room, and the table's length."""
    boxes, stack, spheres, middle = tree.boxes, scratch.stack, scratch.spheres, scratch.point
    rivals = top[len(top) - 1 if setting.ordered else 0 :]  # whom another item must beat
    half, keeps_all = len(vertices.turns) // 2, setting.ordered and len(top) > 2
    for k in range(len(middle)):
        middle[k] = 0.0
        for j in range(len(top)):
            middle[k] += tree.items[top[j], k] / len(top)
    stack[0], scratch.gaps[0], depth, is_stale = 1, 0.0, 1, True
    while depth:
        depth -= 1
        node = stack[depth]
        if scratch.gaps[depth] > 0:  # a box around the top is not worth testing
            if is_stale:
                set_spheres(tree.items, rivals, vertices.points, first, end, spheres)
                is_stale = False
            if not may_cut(boxes, node, spheres, first, end):
                continue
        if node < 2 * tree.leaves:
            depth = _push_children(tree, node, middle, stack, scratch.gaps, depth)
            continue
        item = tree.order[node - 2 * tree.leaves]
        for j in range(0 if _holds(top, item) else len(rivals)):
            if rows == len(table.bits) or (end - first) * (len(middle) + 1) > half:
                return 0, 0, 0
            write_row(lifts, table, rows, rivals[j], item)
            if place(table, vertices, first, end, 2 * rows) == 0:
                target = half - first
                first, end = target, clip(table, vertices, first, end, 2 * rows, target)
                rows, is_stale = rows + 1, True
            elif keeps_all:
                rows += 1
    return first, end, rows


@inline
def _push_children(
    tree: KdTree, node: int, middle: Floats, stack: Ints, gaps: Floats, depth: int
) -> int:
    """Put a node's children, or a leaf's items, on the stack with the nearest on top."""
    child, end = 2 * node, 2 * node + 2
    if node >= tree.leaves:
        child = 2 * tree.leaves + (node - tree.leaves) * tree.leaf_size
        end = min(child + tree.leaf_size, len(tree.boxes))
    bottom = depth
    for index in range(child, end):
        gap, slot = _gap(tree.boxes, index, middle), depth
        if not math.isnan(tree.boxes[index, 0, 0]):
            while slot > bottom and gaps[slot - 1] < gap:
                stack[slot], gaps[slot] = stack[slot - 1], gaps[slot - 1]
                slot -= 1
            stack[slot], gaps[slot] = index, gap
            depth += 1
    return depth


@inline
def _gap(boxes: Floats, index: int, point: Floats) -> float:
    total = 0.0
    for k in range(len(point)):
        away = max(boxes[index, 0, k] - point[k], point[k] - boxes[index, 1, k], 0.0)
        total += away * away
    return total


@step
def _record(
    setting: Setting,
    twins: bool,
    table: PredicateData,
    vertices: Vertices,
    scratch: Scratch,
    first: int,
    end: int,
    rows: int,
    found: Found,
    region: int,
) -> None:
    """Note a region's facets inside the window. With `twins`, several pairs may share one."""
    is_facet, places, ball = scratch.is_facet, scratch.spheres.terms, setting.ball
    dim, count, state = len(scratch.point), found.ends[region], INNER
    for row in range(rows):
        is_facet[row] = 0
    for vertex in range(first, end):
        for k in range(dim):
            is_facet[vertices.bases[vertex, k] >> 1] = 1
            state = BOUNDED if vertices.bases[vertex, k] < 2 * setting.fixed else state
    reach, error = place_vertices(vertices.points, first, end, places)
    for vertex in range(first, end if reach == math.inf else first):
        state = UNBOUNDED if side_of(table, vertices, vertex, 2 * dim) == 0 else state
    margin = margin_of(ball, error)
    is_whole = ball[dim] == 0 or is_within(places, first, end, ball, margin)
    state = state if is_whole else BOUNDED
    for row in range(setting.fixed, rows):
        verdict = MEETS
        if is_facet[row] and not is_whole:
            verdict = facet_meets_ball(
                vertices, places, first, end, 2 * row, ball, margin, scratch.point
            )
        state = UNDECIDED if verdict == UNSURE else state
        if is_facet[row] and verdict == MEETS:
            count = _add_wall(table.pairs, row, 0, found.walls, count)
            for other in range(setting.fixed, rows if twins else 0):
                if not is_facet[other] and _covers(table, vertices, first, end, other, row):
                    count = _add_wall(table.pairs, other, 1, found.walls, count)
    found.ends[region + 1], found.states[region], found.reaches[region] = count, state, reach
    found.areas[region] = math.nan
    if dim == 2 and is_whole and reach < math.inf:
        found.areas[region] = area(places, vertices.neighbors, first, end, error)


@inline
def _add_wall(pairs: Ints, row: int, is_twin: int, walls: Ints, count: int) -> int:
    walls[count, 0], walls[count, 1], walls[count, 2] = pairs[row, 0], pairs[row, 1], is_twin
    return count + 1


@inline
def _covers(
    table: PredicateData, vertices: Vertices, first: int, end: int, row: int, facet: int
) -> bool:
    """Whether a row vanishes all over a facet."""
    vertex = first
    while vertex < end and not (
        lies_on(vertices.bases, vertex, 2 * facet) and side_of(table, vertices, vertex, 2 * row)
    ):
        vertex += 1
    return vertex == end
