"""Cheap cells in high dimensions: branching on a row of a conflict, which an LP finds.

A node has chosen sides for some rows, and the others are free. Every cell within it is on the -
side of a row of each conflict among the free + sides. So the lightest row's weight is added to the
node's lower bound, and taken off each row of that conflict, until what is left has no conflict.

The likely errors come last in the order and are admitted one at a time, so that a conflict seldom
uses up two of them. The search tries the - side of a row first.
"""

from typing import NamedTuple

from arrangements._arrays import Ints
from arrangements._kernels.arithmetic.predicates import PredicateData
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.lp.ball_intersection import MEETS, MISSES, Sphere
from arrangements._kernels.lp.dual_simplex import restart
from arrangements._kernels.nearest.conflicts import Finder, find_conflict
from arrangements._kernels.nearest.state import FINISHED, FOUND, MAYBE_FOUND, PAUSED, SearchState

# A frame is a node: the cost of its chosen sides, its lower bound, and whether the cell on the +
# side of all its free rows has been reported.
COST, BOUND, REPORTED = range(3)
FRAME = 3
# The counters: branches taken, and for the current node, how far along the order rows are admitted
# (0 before it is begun), its bound so far, and the size and last place of its smallest conflict.
DEPTH, ADMITTED, PACKED, SMALLEST, BRANCH = range(5)
COUNTERS = 5


class Stack(NamedTuple):
    frames: Ints  # (m + 1, FRAME), all 0 at the start
    places: Ints  # (m,): of each row in the order
    left: Ints  # (m,): the weight of a free row that no conflict has taken, or -1 once it is spent
    listed: Ints  # scratch: the half-spaces of an LP
    trusted: int  # how many rows are admitted at once: at least one


@kernel
def advance(
    table: PredicateData,
    sphere: Sphere,
    state: SearchState,
    finder: Finder,
    stack: Stack,
    cutoff: int,
    budget: int,
) -> int:
    """Carry a search on, for `budget` steps, each of which is at most one LP."""
    counters, count = state.counters, len(state.order)
    while budget > 0:
        budget -= 1
        if counters[DEPTH] < 0:
            return FINISHED
        node = stack.frames[counters[DEPTH]]
        if node[BOUND] >= cutoff:
            _backtrack(state, stack)
            continue
        if counters[ADMITTED] == 0:
            _begin(state, stack)
        if node[REPORTED]:
            _branch_on_any(state, stack, cutoff)
            continue
        listed = stack.listed[: _list(state, finder, stack)]
        if counters[SMALLEST] == 0 and counters[ADMITTED] == stack.trusted:
            restart(table, finder.bases, 0, listed)  # rounding errors do not outlive a node
        verdict = find_conflict(table, sphere, finder, listed)
        if verdict == MISSES:
            if not _pack(state, stack, finder.conflict):
                _backtrack(state, stack)
        elif counters[ADMITTED] < count and not (counters[SMALLEST] and _next_is_idle(state)):
            counters[ADMITTED] += 1
        elif counters[SMALLEST]:
            _branch(state, stack, state.order[counters[BRANCH]])
        else:
            node[REPORTED] = True
            return FOUND if verdict == MEETS else MAYBE_FOUND
    return PAUSED


@inline
def _next_is_idle(state: SearchState) -> bool:
    """Rows of no weight come last. They raise no bound, and matter only for a cell's signs."""
    return state.weights[state.order[state.counters[ADMITTED]]] == 0


@step
def _begin(state: SearchState, stack: Stack) -> None:
    counters = state.counters
    for row in range(len(state.order)):
        state.signs[row], stack.left[row] = 1, state.weights[row]
    for halfspace in state.constraints[state.fixed : state.fixed + counters[DEPTH]]:
        state.signs[halfspace >> 1], stack.left[halfspace >> 1] = 1 - 2 * (halfspace & 1), -1
    counters[ADMITTED], counters[SMALLEST] = stack.trusted, 0
    counters[PACKED] = stack.frames[counters[DEPTH], COST]


@step
def _list(state: SearchState, finder: Finder, stack: Stack) -> int:
    """List the node's constraints and the admitted rows that are not spent, and count them."""
    length = state.fixed + state.counters[DEPTH]
    for k in range(length):
        stack.listed[k] = state.constraints[k]
    for row in state.order[: state.counters[ADMITTED]]:
        stack.listed[length] = 2 * row
        length += stack.left[row] >= 0
    for halfspace in range(len(finder.is_listed)):
        finder.is_listed[halfspace] = 0
    for halfspace in stack.listed[:length]:
        finder.is_listed[halfspace] = 1
    return length


@step
def _pack(state: SearchState, stack: Stack, conflict: Ints) -> bool:
    """Raise the node's bound by a conflict. False if it has no free row, so the node is empty."""
    counters, left = state.counters, stack.left
    size = lightest = last = 0
    for k in range(len(conflict)):
        row = conflict[k] >> 1
        if 0 <= row < len(left) and left[row] >= 0:
            lightest = min(lightest, left[row]) if size else left[row]
            size, last = size + 1, max(last, stack.places[row])
    for k in range(len(conflict)):
        row = conflict[k] >> 1
        if 0 <= row < len(left) and left[row] >= 0:
            left[row] = left[row] - lightest if left[row] > lightest else -1
    if counters[SMALLEST] == 0 or size <= counters[SMALLEST]:
        counters[SMALLEST], counters[BRANCH] = size, last
    counters[PACKED] += lightest
    node = stack.frames[counters[DEPTH]]
    node[BOUND] = max(node[BOUND], counters[PACKED])
    return size > 0


@step
def _branch_on_any(state: SearchState, stack: Stack, cutoff: int) -> None:
    """Every other cell of a reported node contradicts some free row that it can afford."""
    cost = stack.frames[state.counters[DEPTH], COST]
    for row in state.order:
        if stack.left[row] >= 0 and cost + state.weights[row] < cutoff:
            _branch(state, stack, row)
            return
    _backtrack(state, stack)


@step
def _branch(state: SearchState, stack: Stack, row: int) -> None:
    depth = state.counters[DEPTH]
    node, child = stack.frames[depth], stack.frames[depth + 1]
    state.constraints[state.fixed + depth] = 2 * row + 1
    child[COST] = node[COST] + state.weights[row]
    child[BOUND], child[REPORTED] = max(node[BOUND], child[COST]), False
    state.counters[DEPTH], state.counters[ADMITTED] = depth + 1, 0


@step
def _backtrack(state: SearchState, stack: Stack) -> None:
    """Turn the last branch that is on a - side to the + side. With none, the depth becomes -1."""
    depth = state.counters[DEPTH]
    while depth > 0 and not state.constraints[state.fixed + depth - 1] & 1:
        depth -= 1
    if depth > 0:
        state.constraints[state.fixed + depth - 1] -= 1
        for k in range(FRAME):
            stack.frames[depth, k] = stack.frames[depth - 1, k]
    state.counters[DEPTH], state.counters[ADMITTED] = depth if depth > 0 else -1, 0
