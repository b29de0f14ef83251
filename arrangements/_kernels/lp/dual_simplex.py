"""Whether some half-spaces have a common point: a small LP in any dimension, decided exactly.

An open cone has a point just when row·x >= margin(row) has a solution, for any positive margins.
A dual simplex method in floats looks for one, from the basis of the previous question; uneven
margins and costs keep it clear of degenerate steps. Its answer counts only with a proof: a point
whose every value is above the rounding error, or a row that is, by exact signs, a combination of
the basis with no positive coefficient. Failing both, exact pivots by least index take over.
"""

from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints
from arrangements._kernels.arithmetic.linalg import invert
from arrangements._kernels.arithmetic.modular import are_dependent
from arrangements._kernels.arithmetic.predicates import (
    ROUNDOFF,
    PredicateData,
    dot,
    exact_sign,
    is_rational,
)
from arrangements._kernels.compiler import inline, step
from arrangements._kernels.runtime.primitives import wrapping_multiply

EVERY = -1  # for `strict`: all the half-spaces are open


class Bases(NamedTuple):
    """Several bases, each in a numbered slot, and scratch space."""

    members: Ints  # (slots, d): half-spaces
    rays: Floats  # (slots, d, d): about the inverse; ray i is 1 on member i and 0 on the others
    costs: Floats  # (slots, d): the objective, a positive combination of the members
    start: Ints  # (d,): independent rows, each a constraint or else independent of all that are
    point: Floats  # (1, d): the last point tried
    coefficients: Floats  # (d,): the last row tried, as a combination of the members
    coefficient_signs: Ints  # (d,): their exact signs, after a refusal
    violated: Ints  # (1,): that row's half-space after a refusal, and otherwise -1
    matrix: Floats  # scratch, (d, d)


def new_bases(slots: int, start: Ints) -> Bases:
    width = len(start)
    return Bases(
        np.empty((slots, width), dtype=np.int64),
        np.empty((slots, width, width)),
        np.empty((slots, width)),
        start,
        np.empty((1, width)),
        np.empty(width),
        np.empty(width, dtype=np.int64),
        np.empty(1, dtype=np.int64),
        np.empty((width, width)),
    )


@inline
def _uneven(number: int) -> float:
    """A number between 1 and 2 that has no simple relation with those of other integers."""
    mixed = wrapping_multiply(number + 1, 0x5851F42D4C957F2D)
    mixed = wrapping_multiply(mixed ^ mixed >> 29, 0x2545F4914F6CDD1D)
    return 1.0 + (mixed >> 40 & 0xFFFFFF) / 2.0**24


@step
def restart(table: PredicateData, bases: Bases, slot: int, halfspaces: Ints) -> None:
    """Fill a slot with the starting rows, facing as they do among `halfspaces`."""
    for k in range(len(bases.start)):
        bases.members[slot, k] = 2 * bases.start[k]
        for halfspace in halfspaces:
            if halfspace >> 1 == bases.start[k]:
                bases.members[slot, k] = halfspace
    _refresh(table, bases, slot)


@step
def copy(bases: Bases, source: int, target: int) -> None:
    width = len(bases.start)
    for i in range(width):
        bases.members[target, i] = bases.members[source, i]
        bases.costs[target, i] = bases.costs[source, i]
        for k in range(width):
            bases.rays[target, i, k] = bases.rays[source, i, k]


@inline
def face(bases: Bases, slot: int, halfspace: int) -> None:
    """Turn a member round if it is the opposite of this half-space."""
    for i in range(len(bases.start)):
        if bases.members[slot, i] == halfspace ^ 1:
            bases.members[slot, i] = halfspace
            for k in range(len(bases.start)):
                bases.rays[slot, i, k] = -bases.rays[slot, i, k]


@step
def find_point(bases: Bases, slot: int) -> float:
    """Set `point` to where every member has its margin, and return its 1-norm."""
    point, size = bases.point[0], 0.0
    for k in range(len(point)):
        point[k] = 0.0
    for i in range(len(point)):
        margin = _uneven(bases.members[slot, i])
        for k in range(len(point)):
            point[k] += margin * bases.rays[slot, i, k]
    for k in range(len(point)):
        size += abs(point[k])
    return size


@step
def has_point(table: PredicateData, bases: Bases, slot: int, halfspaces: Ints) -> bool:
    """Whether the open half-spaces meet. If floats proved it, `point` is in them; else it is 0."""
    width, bases.violated[0] = len(bases.start), -1
    for _ in range(20 + 30 * width):
        size = find_point(bases, slot)
        worst, lowest = halfspaces[0], np.inf
        for halfspace in halfspaces:
            value = dot(table.halfspaces, halfspace, bases.point, 0)
            if value < lowest:
                worst, lowest = halfspace, value
        if 1e-100 < size < 1e100 and lowest > (width + 2) * ROUNDOFF * size:
            return True
        if not size < 1e14:  # the margins are lost in the rounding
            break
        leaving = _ratio_test(table, bases, slot, worst)
        if leaving < 0:
            error = _inverse_error(table, bases, slot)
            if error < np.inf and _refutes(table, bases, slot, worst, error):
                return False
            break
        _pivot(bases, slot, leaving, worst)
    for k in range(width):
        bases.point[0, k] = 0.0
    return has_point_exactly(table, bases, slot, halfspaces, EVERY)


@inline
def _ratio_test(table: PredicateData, bases: Bases, slot: int, halfspace: int) -> int:
    """The member whose exchange for a half-space keeps the costs positive, or -1 if none can go."""
    coefficients, costs = bases.coefficients, bases.costs[slot]
    total = _express(table, bases, slot, halfspace)
    leaving = -1
    for i in range(len(coefficients)):
        is_pivot = coefficients[i] > 1e-10 * total
        if is_pivot and (
            leaving < 0 or costs[i] * coefficients[leaving] < costs[leaving] * coefficients[i]
        ):
            leaving = i
    return leaving


@step
def _express(table: PredicateData, bases: Bases, slot: int, halfspace: int) -> float:
    """Set `coefficients` for a half-space, and return their 1-norm."""
    total = 0.0
    for i in range(len(bases.coefficients)):
        bases.coefficients[i] = dot(table.halfspaces, halfspace, bases.rays[slot], i)
        total += abs(bases.coefficients[i])
    return total


@inline
def _pivot(bases: Bases, slot: int, leaving: int, halfspace: int) -> None:
    rays, costs, coefficients = bases.rays[slot], bases.costs[slot], bases.coefficients
    reciprocal = 1 / coefficients[leaving]
    costs[leaving] *= reciprocal
    for k in range(len(coefficients)):
        rays[leaving, k] *= reciprocal
    for i in range(len(coefficients)):
        if i != leaving:
            costs[i] -= coefficients[i] * costs[leaving]
            for k in range(len(coefficients)):
                rays[i, k] -= coefficients[i] * rays[leaving, k]
    bases.members[slot, leaving] = halfspace


@step
def _refresh(table: PredicateData, bases: Bases, slot: int) -> None:
    """Invert the members afresh, and take an objective for which they are the optimum."""
    for i in range(len(bases.start)):
        bases.costs[slot, i] = _uneven(-2 - i)
        for k in range(len(bases.start)):
            bases.matrix[i, k] = table.halfspaces[bases.members[slot, k], i]
    invert(bases.matrix, bases.rays[slot])


@step
def _inverse_error(table: PredicateData, bases: Bases, slot: int) -> float:
    """A bound e on every entry of E = I - members·rays, and on the rounding in a coefficient.

    The true coefficients t of a row r solve t = r·rays + t·E, so while d·e < 1/4 each float
    coefficient is within 2e(1 + their 1-norm) of the truth. Past that the bound is infinite.
    """
    rays, width = bases.rays[slot], len(bases.start)
    residual = largest = 0.0
    for i in range(width):
        for k in range(width):
            entry = abs(dot(table.halfspaces, bases.members[slot, k], rays, i) - (i == k))
            if not entry < 1:
                return np.inf
            residual, largest = max(residual, entry), max(largest, abs(rays[i, k]))
    error = residual + (width + 3) * ROUNDOFF * (largest + 1)
    return error if width * error < 0.25 else np.inf


@step
def _sign_coefficients(
    table: PredicateData, bases: Bases, slot: int, halfspace: int, inverse_error: float
) -> None:
    """Set the exact signs of a half-space's coefficients."""
    members, signs = bases.members[slot], bases.coefficient_signs
    error = 2 * inverse_error * (1 + _express(table, bases, slot, halfspace))
    sure = 0
    for i in range(len(members)):
        signs[i] = int(bases.coefficients[i] > error) - int(bases.coefficients[i] < -error)
        table.chosen[sure] = members[i] >> 1
        sure += abs(signs[i])
    if sure == len(members):
        return
    # One small test may show that all the rest are zero.
    if 0 < 2 * sure < len(members) - 2 and is_rational(table):
        table.chosen[sure] = halfspace >> 1
        if are_dependent(table.integers, table.chosen[: sure + 1]):
            return
    for i in range(len(members)):
        if signs[i] == 0:
            signs[i] = _coefficient_sign(table, bases, slot, halfspace, i, error)


@inline
def _coefficient_sign(
    table: PredicateData, bases: Bases, slot: int, halfspace: int, i: int, error: float
) -> int:
    """The sign of a coefficient that is within `error` of zero, by Cramer's rule."""
    for k in range(len(bases.start)):
        table.chosen[k] = halfspace if k == i else bases.members[slot, k]
    sign = exact_sign(table, 2 * error if error < 0.5 else 1.0)
    if sign == 0:
        return 0
    terms = 0.0
    for k in range(len(bases.start)):
        terms += abs(table.halfspaces[halfspace, k] * bases.rays[slot, i, k])
    if error < 1e-12 and terms > 1e-4:  # large terms cancelled, so it is no matter of scale
        table.near_degenerate[0] = 1
    return sign * _orientation(table, bases, slot)


@inline
def _orientation(table: PredicateData, bases: Bases, slot: int) -> int:
    for k in range(len(bases.start)):
        table.chosen[k] = bases.members[slot, k]
    return exact_sign(table, 1.0)


@step
def _refutes(
    table: PredicateData, bases: Bases, slot: int, halfspace: int, inverse_error: float
) -> bool:
    """Whether a half-space has no positive coefficient, so that it conflicts with the members."""
    _sign_coefficients(table, bases, slot, halfspace, inverse_error)
    for sign in bases.coefficient_signs:
        if sign > 0:
            return False
    bases.violated[0] = halfspace
    return True


@step
def has_point_exactly(
    table: PredicateData, bases: Bases, slot: int, halfspaces: Ints, strict: int
) -> bool:
    """Whether the half-spaces meet, all of them open or else only the one named `strict`.

    The margin of open half-space s is ε^s for a vanishing ε, so exact signs of coefficients are all
    that is needed. Always taking the least index (Bland, 1977) rules out cycling.
    """
    members = bases.members[slot]
    _refresh(table, bases, slot)
    if _inverse_error(table, bases, slot) == np.inf and _orientation(table, bases, slot) == 0:
        restart(table, bases, slot, halfspaces)  # floats had pivoted on a true zero
    while True:
        inverse_error, entering = _inverse_error(table, bases, slot), -1
        for halfspace in halfspaces:
            is_earlier = entering < 0 or halfspace < entering
            if is_earlier and _falls_short(table, bases, slot, halfspace, strict, inverse_error):
                entering = halfspace
        if entering < 0:
            return True
        if _refutes(table, bases, slot, entering, inverse_error):
            return False
        leaving = -1
        for i in range(len(members)):
            if bases.coefficient_signs[i] > 0 and (leaving < 0 or members[i] < members[leaving]):
                leaving = i
        members[leaving] = entering
        _refresh(table, bases, slot)


@inline
def _falls_short(
    table: PredicateData, bases: Bases, slot: int, halfspace: int, strict: int, inverse_error: float
) -> bool:
    """Whether a half-space is below its margin where the members are at theirs."""
    members = bases.members[slot]
    for member in members:
        if member == halfspace:
            return False
    _sign_coefficients(table, bases, slot, halfspace, inverse_error)
    # The term with the least index outweighs all the others.
    least, short = (
        (halfspace, True) if strict in (EVERY, halfspace) else (len(table.halfspaces), False)
    )
    for i in range(len(members)):
        if members[i] < least and strict in (EVERY, members[i]) and bases.coefficient_signs[i] != 0:
            least, short = members[i], bases.coefficient_signs[i] < 0
    return short
