"""The largest ball in a cell, with no use of vertices.

Its radius is the highest level to which all the unit rows can be raised with a point left over.
Each level that is too high yields a dual bound, which is the next level to try. If the centres tie,
the same is done again in the flat that holds them, which on a line gives the midpoint.
"""

from typing import Any, NamedTuple

import numpy as np

from arrangements._arrays import Floats, Ints, Reals
from arrangements._kernels.arithmetic.double_double import (
    DOUBLED_ROUNDOFF,
    DoubleDoubleRows,
    localize,
)
from arrangements._kernels.arithmetic.linalg import (
    add_multiple,
    assign,
    cube_of,
    inner,
    invert,
    one_norm,
    project_out,
    square_of,
    value_at,
)
from arrangements._kernels.arithmetic.modular import Integers, eliminate
from arrangements._kernels.arithmetic.predicates import ROUNDOFF
from arrangements._kernels.compiler import formula, kernel
from arrangements._kernels.lp.min_norm import (
    EMPTY,
    FOUND,
    ActiveSet,
    nearest,
    new_active_set,
    orthogonalize,
)
from arrangements._kernels.runtime.primitives import root

# The ball is held by rows alone; by the sphere too; by nothing; or rounding hid the answer.
BY_FACETS, BY_SPHERE, UNBOUNDED, ILL_CONDITIONED = range(4)
TRUSTED = 10**9  # of the radius, which is at most half the diameter


class Inscribed(NamedTuple):
    kind: int
    radius: Any  # negative if the rows leave no room
    center: Reals  # if UNBOUNDED, some point well inside
    error: Any  # a generous estimate, for the centre and the radius
    tied: Ints  # rows whose normals were taken to be dependent, which the caller must confirm
    used_sphere: bool


@formula
def inscribed(rows: Reals, sphere: Any, roundoff: Any, rounding_error: Any) -> Inscribed:
    """The largest ball inside the rows, and a sphere about the origin unless its radius is 0.

    `rounding_error` bounds the error in the rows' offsets.
    """
    dim = rows.shape[1] - 1
    tolerance = roundoff * (8 + dim)
    active, center = new_active_set(dim, rows), np.zeros(dim, rows.dtype)
    picked, multipliers = np.arange(len(rows)), np.zeros(len(rows), rows.dtype)
    kind, radius, slack = _highest_level(rows, picked, sphere, tolerance, active, multipliers)
    assign(center, active.point)
    error = rounding_error + slack + tolerance * (one_norm(center) + abs(radius))
    tied = _holding(multipliers, tolerance) if kind == BY_FACETS else picked[:0]
    if kind == BY_FACETS and len(tied) == dim + 1:
        radius, gain = _touching_ball(rows, tied, center)
        for row in range(len(rows)):
            if not value_at(rows, row, center) >= radius - gain * error:
                kind = ILL_CONDITIONED
        return Inscribed(kind, radius, center, gain * error, tied[:0], False)
    if kind == BY_FACETS:
        return _break_tie(rows, sphere, radius, tied, error, tolerance)
    if kind == BY_SPHERE:
        error += tolerance * sphere
        error /= _least_pivot(active, len(_holding(active.weights, 0 * tolerance)), tolerance)
    return Inscribed(kind, radius, center, error, tied, kind == BY_SPHERE)


@formula
def _highest_level(
    rows: Reals, picked: Ints, sphere: Any, tolerance: Any, active: ActiveSet, multipliers: Reals
) -> tuple[int, Any, Any]:
    """The kind of optimum, its level, and how far below it the active set's point was found.

    If BY_FACETS, `multipliers` holds weights, summing to one, with which the normals cancel.
    """
    kind, level, slack = BY_SPHERE, sphere, sphere - sphere
    size = 0
    if sphere == 0:  # is there a direction in which every row grows?
        directions = rows.copy()
        for row in picked:
            directions[row, 0] = 0
        status, size = nearest(directions, picked, 1 + slack, tolerance, active)
        if status != EMPTY:
            level += 1
            for row in picked:
                level = max(level, abs(rows[row, 0]))
            status = nearest(rows, picked, level, tolerance, active)[0]
            return (UNBOUNDED if status == FOUND else ILL_CONDITIONED), level, slack
    else:
        status, size = nearest(rows, picked, level, tolerance, active)
    for attempt in range(2000):
        length = root(inner(active.point, active.point))
        if status == FOUND and (sphere == 0 or length <= sphere - level + tolerance * sphere):
            for slot in range(size, len(active.weights)):
                active.weights[slot] = 0
            return kind, level, slack
        if status != FOUND and status != EMPTY:
            break
        pull = length if status == FOUND else length - length  # the sphere's weight
        total, bound, scale = pull, pull * sphere, abs(level)
        for slot in range(size):
            total += active.weights[slot]
            bound += active.weights[slot] * rows[active.members[slot], 0]
            scale += abs(rows[active.members[slot], 0])
        if bound / total < level or (attempt == 0 and sphere == 0):
            kind, level, slack = (
                (BY_FACETS if status == EMPTY else BY_SPHERE),
                bound / total,
                0 * slack,
            )
            for row in range(len(multipliers)):
                multipliers[row] = 0
            for slot in range(size):
                multipliers[active.members[slot]] = active.weights[slot] / total
        else:  # the level is right, but rounding leaves no point at it
            slack = 4 * slack + tolerance * (scale + length)
        status, size = nearest(rows, picked, level - slack, tolerance, active)
    return ILL_CONDITIONED, level, slack


@formula
def _holding(weights: Reals, tolerance: Any) -> Ints:
    """The rows whose weights are clearly positive."""
    rows, count = np.zeros(len(weights), np.int64), 0
    for row in range(len(weights)):
        if weights[row] > 0 and square_of(square_of(weights[row])) > cube_of(tolerance):
            rows[count] = row
            count += 1
    return rows[:count]


@formula
def _least_pivot(active: ActiveSet, size: int, tolerance: Any) -> Any:
    least = tolerance / tolerance
    for slot in range(size):
        least = min(least, root(active.squares[slot]))
    return least


@formula
def _touching_ball(rows: Reals, touched: Ints, center: Reals) -> tuple[Any, Any]:
    """Set the centre of the ball that touches n + 1 rows. Returns its radius, and errors' gain."""
    size = len(touched)
    matrix, inverse = np.zeros((size, size), rows.dtype), np.zeros((size, size), rows.dtype)
    values = np.zeros(size, rows.dtype)
    for i in range(size):
        assign(matrix[i], rows[touched[i]])
        matrix[i, 0], values[i] = -1 + 0 * matrix[i, 0], value_at(rows, touched[i], center)
    invert(matrix, inverse)
    gain = values[0] - values[0]
    for k in range(size - 1):
        center[k] -= inner(inverse[k + 1], values)
        gain = max(gain, root(inner(inverse[k + 1], inverse[k + 1])))
    return -inner(inverse[0], values), 1 + gain


@formula
def _break_tie(
    given: Reals, sphere: Any, radius: Any, tied: Ints, error: Any, tolerance: Any
) -> Inscribed:
    """The centre of the set of tied centres, taken in ever smaller flats."""
    rows, dim = given.copy(), given.shape[1] - 1
    active, center = new_active_set(dim, rows), np.zeros(dim, rows.dtype)
    picked, multipliers = np.arange(len(rows)), np.zeros(len(rows), rows.dtype)
    kind, level, holding, has_sphere = BY_FACETS, radius, tied, sphere > 0
    while kind == BY_FACETS:
        if len(holding) < 2:  # rounding hid the tie, and the flat would get no smaller
            kind = ILL_CONDITIONED
            break
        picked, pivot = _restrict(rows, picked, holding, level, tolerance, active)
        add_multiple(center, 1, active.point)
        error, dim = error / pivot, dim - (len(holding) - 1)
        if has_sphere:
            sphere = root(square_of(sphere - level) - inner(active.point, active.point))
        if dim <= 0 or (has_sphere and sphere == 0):
            return Inscribed(BY_FACETS, radius, center, error, tied, has_sphere and sphere == 0)
        kind, level, slack = _highest_level(rows, picked, sphere, tolerance, active, multipliers)
        holding, error = _holding(multipliers, tolerance), error + slack
    add_multiple(center, 1, active.point)
    error += tolerance * one_norm(center)
    return Inscribed(
        ILL_CONDITIONED if kind == ILL_CONDITIONED else BY_FACETS,
        radius,
        center,
        error,
        tied,
        kind == BY_SPHERE,
    )


@formula
def _restrict(
    rows: Reals, picked: Ints, holding: Ints, level: Any, tolerance: Any, active: ActiveSet
) -> tuple[Ints, Any]:
    """Rewrite the rows, less the level, within the flat where the holding ones are at that level.

    The active set's point becomes the flat's point nearest the origin, and the new origin. Returns
    the rows that still vary, and the least number divided by.
    """
    size, point = len(holding) - 1, active.point
    for k in range(len(point)):
        point[k] = 0
    for slot in range(size):
        active.members[slot] = holding[slot]
        orthogonalize(rows, active, slot)
        stride = (level - value_at(rows, holding[slot], point)) / active.squares[slot]
        add_multiple(point, stride, active.residuals[slot])
    pivot, kept, count = _least_pivot(active, size, tolerance), picked.copy(), 0
    for row in picked:
        rows[row, 0] = value_at(rows, row, point) - level
        normal = rows[row, 1:]
        project_out(active.residuals, active.squares, size, normal, active.coefficients)
        length = root(inner(normal, normal))
        if square_of(square_of(length)) > cube_of(tolerance):
            for k in range(rows.shape[1]):
                rows[row, k] /= length
            kept[count], pivot = row, min(pivot, length)
            count += 1
    return kept[:count], pivot


@formula
def _dependent(integers: Integers, constraints: Ints, tied: Ints) -> bool:
    """Whether normals that floats find dependent are so modulo a 62-bit prime as well."""
    for k in range(len(tied)):
        tied[k] = constraints[tied[k]] >> 1
    return len(tied) <= len(integers.residues) and eliminate(integers, tied, 1, 0, 0)[0] == 0


@kernel
def chebyshev(
    rows: DoubleDoubleRows,
    integers: Integers,
    ends: Ints,
    halfspaces: Ints,
    skipped: int,
    radii: Floats,
    centers: Floats,
    trusted: Ints,
) -> None:
    """Set each cell's inradius and centre, the latter as the sum of two vectors.

    The first `skipped` constraints of each cell are left out. A cell too small to be seen from
    the middle of the window is tried again from the centre found.
    """
    dim = centers.shape[2]
    for cell in range(len(ends) - 1):
        constraints = halfspaces[ends[cell] + skipped : ends[cell + 1]]
        local, anchor, offset = (
            np.zeros((len(constraints), dim + 1)),
            centers[cell, 0],
            centers[cell, 1],
        )
        assign(anchor, rows.center_high)
        assign(offset, rows.center_low)
        sphere = rows.radius
        for attempt in range(3):
            localize(rows, constraints, anchor, offset, local)
            rounding_error = dim * DOUBLED_ROUNDOFF * (one_norm(anchor) + one_norm(offset)) + 1e-140
            ball = inscribed(local, sphere, ROUNDOFF, rounding_error)
            add_multiple(offset, 1.0, ball.center)
            radii[cell] = np.inf if ball.kind == UNBOUNDED else ball.radius
            if ball.kind == ILL_CONDITIONED or (attempt > 0 and ball.used_sphere):
                break
            if ball.error * TRUSTED <= ball.radius:
                trusted[cell] = len(ball.tied) == 0 or _dependent(integers, constraints, ball.tied)
                break
            for k in range(dim):
                moved = anchor[k] + offset[k]
                anchor[k], offset[k] = moved, offset[k] - (moved - anchor[k])
            if sphere > 0:  # a ball about the new origin, inside the true one
                sphere -= root(inner(ball.center, ball.center)) + 16 * dim * ROUNDOFF * rows.radius
                if not sphere > 0:
                    break
