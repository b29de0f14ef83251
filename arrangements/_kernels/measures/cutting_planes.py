"""The diameter and the smallest enclosing ball of a cell that a ball cuts, in 3 or more dimensions.

The cell is the hull of its polytope's vertices inside the ball and of its part of the sphere. That
part lies in the hull of the corners, where edges cross the sphere, and of the vertices outside. On
the sphere a squared distance |x - y|² equals R² - 2x·y + |y|², which is linear in x. So it is
bounded by its values at those points, each outer vertex v earning the discount |v|² - R².

For most cells the best points are corners, and the bound is the answer. Otherwise a tangent plane
cuts off the offending vertex, until the bound is close to what points of the cell attain.
Coordinates here are taken from the ball's centre.
"""

from typing import Any

import numpy as np

from arrangements._arrays import Ints, Reals
from arrangements._kernels.arithmetic.linalg import (
    add_multiple,
    assign,
    inner,
    project_out,
    squared_distance,
    value_at,
)
from arrangements._kernels.compiler import formula, kernel
from arrangements._kernels.lp.min_norm import new_active_set
from arrangements._kernels.measures.diameter import farthest_within
from arrangements._kernels.measures.enclosing_ball import enclose
from arrangements._kernels.measures.tangent_hull import (
    Hull,
    centered_hull,
    corners_of,
    discount_of,
    generators_of,
    span_in_ball,
    trimmed_hull,
)
from arrangements._kernels.measures.vertex_enumeration import (
    CURVED,
    CellPolytope,
    PolytopeBatch,
    polytope_of,
)
from arrangements._kernels.runtime.primitives import root

MAX_TANGENTS = 2000
MAX_VERTICES = 20_000
# Rounding hides the cell; the bounds are as close as they get; they hold, but more digits may help.
HIDDEN, FINAL, IMPRECISE = range(3)
_PASSES = 8  # over the points, for each dimension, that `enclose` is charged


@kernel
def curved_sizes(
    shapes: PolytopeBatch,
    first: int,
    minimax: bool,
    rtol: Any,
    work: int,
    lengths: Reals,
    points: Reals,
    trusted: Ints,
) -> int:
    """As `flat_diameters` or `flat_minimax`, for the cells from `first` on that those pass over.

    The bounds come within `rtol` of each other, unless a cell takes more than `work` operations.
    Once that many are spent in all, it returns the cell at which to go on.
    """
    spent = 0
    for cell in range(first, len(shapes.kinds)):
        if shapes.kinds[cell] != CURVED or not shapes.errors[cell] < np.inf:
            continue
        if spent > work:
            return cell
        shape = polytope_of(shapes, cell)
        hull = centered_hull(shape, work)
        corners = corners_of(hull, shape.radius)
        if minimax:
            lower, upper, error = _minimax(shape, hull, corners, rtol, points[cell, 0])
        else:
            lower, upper, error = _diameter(shape, hull, corners, rtol, points[cell])
        for point in points[cell]:
            add_multiple(point, 1, shape.center)
        error_estimate = _rounding_error(shape, error) / lower
        lengths[cell, 0] = upper if minimax else lower
        lengths[cell, 1], lengths[cell, 2] = lower - error_estimate, upper + error_estimate
        is_final = upper - lower + 2 * error_estimate <= rtol * upper or hull.work[0] <= 0
        trusted[cell] = FINAL if is_final else IMPRECISE
        if not _is_resolved(shape, error, lower * lower):
            trusted[cell] = HIDDEN
        spent += work - hull.work[0]
    return len(shapes.kinds)


@formula
def _rounding_error(shape: CellPolytope, error: Any) -> Any:
    """How far errors in the points can move a squared distance or a discount."""
    return 32 * len(shape.center) * shape.radius * error


@formula
def _is_resolved(shape: CellPolytope, error: Any, squared: Any) -> bool:
    return _rounding_error(shape, error) * 10**7 <= squared


@formula
def _is_futile(shape: CellPolytope, hull: Hull, low: Any, high: Any) -> bool:
    """Whether to stop cutting: the work is spent, or rounding hides the cell or the gap.

    The bounds are squared.
    """
    if len(hull.points) > MAX_VERTICES or len(hull.rows) - len(shape.rows) >= MAX_TANGENTS:
        hull.work[0] = 0
    is_hidden = not _is_resolved(shape, hull.error, high)
    return hull.work[0] <= 0 or is_hidden or high - low <= _rounding_error(shape, hull.error)


@formula
def _is_setback(shape: CellPolytope, hull: Hull, trimmed: Hull, low: Any) -> bool:
    """Whether a cut was not paid for, or made a vertex too ill-defined for the bounds to hold."""
    return hull.work[0] <= 0 or (
        _is_resolved(shape, hull.error, low) and not _is_resolved(shape, trimmed.error, low)
    )


@formula
def _pull(inside: Reals, point: Reals, radius: Any, result: Reals) -> None:
    """Set the point of the ball that is last on the way from a point inside it to another."""
    for k in range(len(point)):
        result[k] = point[k] - inside[k]
    share = max(0 * radius, min(span_in_ball(inside, result, radius)[1], 1 + 0 * radius))
    for k in range(len(point)):
        result[k] = inside[k] + share * result[k]


@formula
def _minimax(
    shape: CellPolytope, hull: Hull, corners: Reals, rtol: Any, center: Reals
) -> tuple[Any, Any, Any]:
    radius, active = shape.radius, new_active_set(len(center), corners)
    pulled = np.zeros((len(center) + 1, len(center)), corners.dtype)
    lower = upper = 0 * radius
    for _ in range(MAX_TANGENTS + 1):
        points, discounts = generators_of(hull, corners, radius)
        hull.work[0] -= _PASSES * points.size * len(center)
        size, squared = enclose(points, discounts, shape.roundoff, active)
        assign(center, active.point)
        upper, mean, total = root(squared), np.zeros(len(center), corners.dtype), 0 * radius
        for slot in range(size):
            if discounts[active.members[slot]] > 0:
                add_multiple(mean, active.weights[slot], points[active.members[slot]])
                total += active.weights[slot]
        for k in range(len(center) if total > 0 else 0):
            mean[k] /= total
        # Pulled toward their mean, if that is in the ball, the outer members lose no distance.
        settled = discount_of(mean, radius) == 0
        for slot in range(size):
            _pull(mean if settled else center, points[active.members[slot]], radius, pulled[slot])
        for slot in range(size):
            if discounts[active.members[slot]] == 0:
                assign(pulled[slot], points[active.members[slot]])
        lower = max(lower, _least_radius(pulled[:size], shape.roundoff))
        low = lower * lower
        if settled or lower >= upper * (1 - rtol / 2) or _is_futile(shape, hull, low, squared):
            break
        trimmed = trimmed_hull(shape, hull, mean)
        if _is_setback(shape, hull, trimmed, low):
            break
        hull = trimmed
    return lower, upper, hull.error


@formula
def _least_radius(points: Reals, roundoff: Any) -> Any:
    """A lower bound on the radius of any ball around the points: a weighted spread of them."""
    active = new_active_set(points.shape[1], points)
    size, spread = enclose(points, np.zeros(len(points), points.dtype), roundoff, active)
    spread = 0 * spread
    for slot in range(size):
        distance = squared_distance(points[active.members[slot]], active.point)
        spread += active.weights[slot] * distance
    return root(spread)


@formula
def _diameter(
    shape: CellPolytope, hull: Hull, corners: Reals, rtol: Any, pair: Reals
) -> tuple[Any, Any, Any]:
    radius, active = shape.radius, new_active_set(pair.shape[1], corners)
    points, discounts = generators_of(hull, corners, radius)
    across = 4 * enclose(points, discounts, shape.roundoff, active)[1]
    middle, trial = active.point, np.zeros(pair.shape, corners.dtype)
    among_corners = best = 0 * radius
    if len(corners):
        best, among_corners = farthest_within(corners, pair, hull.work[0] // 2)
        hull.work[0] -= min(len(corners) * corners.size, hull.work[0]) // 2
    upper, chord, longest = across, np.zeros(pair.shape, corners.dtype), 0 * radius
    for tangents in range(MAX_TANGENTS + 1):
        vertex, partner, reach = _farthest_reaching(hull, points, discounts, max(best, longest))
        if hull.work[0] > 0:  # so no vertex was left out
            upper = min(upper, max(reach, among_corners))
        if vertex < 0:
            break
        _pull(middle, points[vertex], radius, trial[0])
        _pull(middle, points[partner], radius, trial[1])
        best = _keep_longer(trial, pair, best)
        # If a whole sphere of pairs is farthest, they are chords through the middle.
        for free in range(len(middle) if tangents % 8 == 0 else 0):
            _chord(shape, hull, middle, points[vertex], free, trial)
            longest = _keep_longer(trial, chord, longest)
        low = max(best, longest)
        if low >= upper * (1 - rtol) or _is_futile(shape, hull, low, upper):
            break
        if discounts[partner] > discounts[vertex]:
            vertex = partner
        trimmed = trimmed_hull(shape, hull, points[vertex])
        if _is_setback(shape, hull, trimmed, low):
            break
        hull = trimmed
        points, discounts = generators_of(hull, corners, radius)
    error = hull.error
    if longest > best:  # it may leave the cell by that error, which is made good by shrinking it
        room = max(_room(shape, hull, middle, points), error)
        grown = error * max(longest / (radius * room), radius / radius)
        if _is_resolved(shape, grown, longest):
            best, error = _keep_longer(chord, pair, best), grown
    return root(best), root(max(upper, best, longest)), error


@formula
def _room(shape: CellPolytope, hull: Hull, middle: Reals, points: Reals) -> Any:
    """The distance from some point of the cell to the nearest of its rows."""
    mean, pulled = np.zeros(len(middle), points.dtype), np.zeros(len(middle), points.dtype)
    for point in points:
        _pull(middle, point, shape.radius, pulled)
        add_multiple(mean, shape.radius / (shape.radius * len(points)), pulled)
    room = shape.radius
    for row in range(1, len(shape.rows)):
        room = min(room, value_at(hull.rows, row, mean))
    return room


@formula
def _keep_longer(trial: Reals, pair: Reals, best: Any) -> Any:
    length = squared_distance(trial[0], trial[1])
    if not length > best:
        return best
    assign(pair[0], trial[0])
    assign(pair[1], trial[1])
    return length


@formula
def _farthest_reaching(
    hull: Hull, points: Reals, discounts: Reals, floor: Any
) -> tuple[int, int, Any]:
    """The outer vertex and partner with the largest discounted squared distance above a floor.

    A cut never raises a vertex's reach, so the last one found is a bound; -1 means none yet.
    If the work runs out, it gives the best so far.
    """
    vertex, partner, best = -1, -1, floor
    for candidate in range(len(hull.points)):
        if discounts[candidate] > 0 and not 0 <= hull.reaches[candidate] <= best:
            farthest, reach = candidate, 0 * floor
            for other in range(len(points)):
                value = squared_distance(points[candidate], points[other]) - discounts[other]
                if value - discounts[candidate] > reach:
                    farthest, reach = other, value - discounts[candidate]
            hull.reaches[candidate] = reach
            if reach > best:
                vertex, partner, best = candidate, farthest, reach
            hull.work[0] -= points.size + 2 * len(points)
            if hull.work[0] <= 0:
                break
    return vertex, partner, best


@formula
def _chord(
    shape: CellPolytope, hull: Hull, middle: Reals, aim: Reals, held: int, ends: Reals
) -> None:
    """Set the ends of a chord through the middle, aimed at a point but along `held` rows.

    Each of those is the row that cut the chord shortest before it was held. A row that stops the
    chord by rounding alone is passed.
    """
    rows, dim = hull.rows[: len(shape.rows)], len(middle)
    active, way = new_active_set(dim, rows), aim.copy()
    add_multiple(way, -1, middle)
    for size in range(held + 1):
        project_out(active.residuals, active.squares, size, way, active.coefficients)
        back, forth = span_in_ball(middle, way, shape.radius)
        blocker, shortest = -1, forth - back
        for row in range(1, len(rows)):
            slope = inner(rows[row, 1:], way)
            if abs(slope) * (forth - back) > hull.error:
                stop = max(value_at(rows, row, middle), 0 * slope) / abs(slope)
                back, forth = (max(back, -stop), forth) if slope > 0 else (back, min(forth, stop))
                if stop < shortest:
                    blocker, shortest = row, stop
        for k in range(dim):
            ends[0, k], ends[1, k] = middle[k] + back * way[k], middle[k] + forth * way[k]
        if blocker < 0:
            break
        residual = active.residuals[size]
        assign(residual, rows[blocker, 1:])
        project_out(active.residuals, active.squares, size, residual, active.coefficients)
        active.squares[size] = inner(residual, residual)
