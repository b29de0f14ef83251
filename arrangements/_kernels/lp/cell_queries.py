"""Exact questions about cells that need no vertices, and so can be asked in any dimension.

A batch of cells is given by `ends` and `halfspaces`: cell i is inside halfspaces[ends[i]:ends[i +
1]], which begin with x₀ > 0 and the window's walls.
"""

from arrangements._arrays import Ints, Signs
from arrangements._kernels.arithmetic.predicates import PredicateData
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.lp.ball_intersection import (
    MEETS,
    MISSES,
    Sphere,
    meets_ball,
    surely_inside,
)
from arrangements._kernels.lp.dual_simplex import (
    Bases,
    copy,
    face,
    has_point,
    has_point_exactly,
    restart,
)

EXISTS, FACETS, UNBOUNDED, TOUCHES_WALL = range(4)
SLOTS = 4
_CELL, _FLIPPED, _CLOSED, _OTHERS = range(SLOTS)


@kernel
def ask(
    question: int,
    table: PredicateData,
    sphere: Sphere,
    bases: Bases,
    ends: Ints,
    halfspaces: Ints,
    span: Ints,
    constraints: Ints,
    answers: Signs,
) -> None:
    """Answer one question about each cell, as MISSES for no, MEETS for yes or, in a ball, UNSURE.

    FACETS and TOUCHES_WALL are about the half-spaces from span[0] up to span[1] in each cell's
    list, and have an answer for each entry of `halfspaces`. `constraints` is scratch, one longer
    than a list.
    """
    for cell in range(len(ends) - 1):
        first, length = ends[cell], ends[cell + 1] - ends[cell]
        for k in range(length):
            constraints[k] = halfspaces[first + k]
        restart(table, bases, _CELL, constraints[:length])
        if question == EXISTS:
            answers[cell] = _meets_window(table, sphere, bases, _CELL, constraints[:length])
            continue
        has_point(table, bases, _CELL, constraints[:length])  # a good basis for what follows
        if question == UNBOUNDED:
            answers[cell] = _has_ray(table, bases, constraints[: length + 1])
            continue
        for place in range(span[0], min(span[1], length)):
            _flip(bases, constraints, place)
            answer = _meets_window(table, sphere, bases, _FLIPPED, constraints[:length])
            if question == TOUCHES_WALL and answer == MISSES:
                constraints[length] = constraints[place] ^ 1
                answer = has_point_exactly(
                    table, bases, _FLIPPED, constraints[: length + 1], constraints[0]
                )
            answers[first + place] = answer
            constraints[place] ^= 1


@inline
def _flip(bases: Bases, constraints: Ints, place: int) -> None:
    """Step across one half-space. It is a facet just when something lies there."""
    constraints[place] ^= 1
    copy(bases, _CELL, _FLIPPED)
    face(bases, _FLIPPED, constraints[place])


@step
def _meets_window(
    table: PredicateData, sphere: Sphere, bases: Bases, slot: int, halfspaces: Ints
) -> int:
    if not has_point(table, bases, slot, halfspaces):
        return MISSES
    if len(sphere.halfspaces) == 0 or surely_inside(sphere, bases.point[0], 0.0):
        return MEETS
    return meets_ball(sphere, halfspaces)


@inline
def _has_ray(table: PredicateData, bases: Bases, constraints: Ints) -> bool:
    """Whether the closure of the cell, whose list has a spare place, reaches infinity."""
    constraints[-1] = constraints[0]
    _flip(bases, constraints, 0)
    if has_point(table, bases, _FLIPPED, constraints[:-1]):
        return True
    # The members in the refusal vanish on the hyperplane at infinity, so a ray is positive on one
    # of the others.
    others = bases.members[_OTHERS]
    for i in range(len(others)):
        others[i] = bases.members[_FLIPPED, i] if bases.coefficient_signs[i] == 0 else -1
    for halfspace in others:
        copy(bases, _FLIPPED, _CLOSED)
        if halfspace >= 0 and has_point_exactly(table, bases, _CLOSED, constraints, halfspace):
            return True
    return False
