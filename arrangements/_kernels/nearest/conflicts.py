"""Finding a conflict among half-spaces whose list both grows and shrinks between questions.

The dual simplex method takes the members of its basis for constraints. Here some may have left the
list, so they are exchanged for listed ones, and a refusal that rests on one is not believed.
"""

from typing import NamedTuple

from arrangements._arrays import Ints, Signs
from arrangements._kernels.arithmetic.predicates import PredicateData, dot
from arrangements._kernels.compiler import inline, step
from arrangements._kernels.lp.ball_intersection import (
    MEETS,
    MISSES,
    Sphere,
    meets_ball,
    surely_inside,
)
from arrangements._kernels.lp.dual_simplex import (
    EVERY,
    Bases,
    has_point,
    has_point_exactly,
    restart,
)


class Finder(NamedTuple):
    bases: Bases  # one slot. Its `start` is changed, but is always independent.
    is_listed: Signs  # for each half-space
    conflict: Ints  # (n + 2,): after MISSES, listed half-spaces that miss the window, padded by -1


@step
def find_conflict(table: PredicateData, sphere: Sphere, finder: Finder, listed: Ints) -> int:
    """MEETS if the half-spaces meet in the window, MISSES if not, or in a ball perhaps UNSURE."""
    bases, conflict = finder.bases, finder.conflict
    for k in range(len(conflict)):
        conflict[k] = -1
    for i in range(len(bases.start)):
        if not finder.is_listed[bases.members[0, i]]:
            _exchange(table, bases, i, listed)
    if not _has_point(table, finder, listed):
        for i in range(len(bases.start)):
            conflict[i] = bases.members[0, i] if bases.coefficient_signs[i] < 0 else -1
        conflict[len(bases.start)] = bases.violated[0]
        return MISSES
    if len(sphere.halfspaces) == 0 or surely_inside(sphere, bases.point[0], 0.0):
        return MEETS
    active = sphere.active
    for k in range(len(active.weights)):
        active.weights[k] = 0.0
    verdict = meets_ball(sphere, listed)
    for k in range(len(active.weights)):
        if active.weights[k] != 0 and finder.is_listed[active.members[k]]:
            conflict[k] = active.members[k]
    return verdict


@inline
def _has_point(table: PredicateData, finder: Finder, listed: Ints) -> bool:
    """Each round puts an unlisted member out. Exact pivots bring none back, so the rounds end."""
    bases = finder.bases
    found, rounds = has_point(table, bases, 0, listed), 0
    while not found:
        unlisted = -1
        for i in range(len(bases.start)):
            bases.start[i] = bases.members[0, i] >> 1  # a refusal proves them independent
            if bases.coefficient_signs[i] < 0 and not finder.is_listed[bases.members[0, i]]:
                unlisted = i
        if unlisted < 0:
            return False
        bases.start[unlisted] = bases.violated[0] >> 1
        restart(table, bases, 0, listed)
        rounds += 1
        if rounds <= len(bases.start):
            found = has_point(table, bases, 0, listed)
        else:
            found = has_point_exactly(table, bases, 0, listed, EVERY)
            for k in range(len(bases.start)):
                bases.point[0, k] = 0.0
    return True


@step
def _exchange(table: PredicateData, bases: Bases, leaving: int, listed: Ints) -> None:
    """Replace a member by the listed half-space that floats find the most independent, if any.

    The costs stay as they are, and so stand for another objective.
    """
    rays, width = bases.rays[0], len(bases.start)
    entering, pivot = -1, 0.0
    for halfspace in listed:
        value = dot(table.halfspaces, halfspace, rays, leaving)
        if abs(value) > abs(pivot):
            entering, pivot = halfspace, value
    if not pivot * pivot > 1e-12 * dot(rays, leaving, rays, leaving):
        return
    for k in range(width):
        rays[leaving, k] /= pivot
    for i in range(width):
        if i != leaving:
            coefficient = dot(table.halfspaces, entering, rays, i)
            for k in range(width):
                rays[i, k] -= coefficient * rays[leaving, k]
    bases.members[0, leaving] = entering
