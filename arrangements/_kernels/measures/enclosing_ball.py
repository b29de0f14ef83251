"""The smallest ball around some points, by a dual active-set method."""

from typing import Any

import numpy as np

from arrangements._arrays import Ints, Reals
from arrangements._kernels.arithmetic.linalg import (
    add_multiple,
    assign,
    inner,
    project_out,
    squared_distance,
)
from arrangements._kernels.compiler import formula, kernel
from arrangements._kernels.lp.min_norm import ActiveSet, new_active_set
from arrangements._kernels.measures.arc_polygon import TRUSTED, Outline, error_bound, outline_of
from arrangements._kernels.measures.vertex_enumeration import (
    CURVED,
    WHOLE,
    CellPolytope,
    PolytopeBatch,
    polytope_of,
)
from arrangements._kernels.runtime.primitives import root


@formula
def enclose(points: Reals, discounts: Reals, roundoff: Any, active: ActiveSet) -> tuple[int, Any]:
    """Move the active set's point z to where the largest |z - point|² - discount is least.

    Returns the number of members, of which z is the weighted mean, and that largest value.
    """
    center, size = active.point, 1
    assign(center, points[0])
    active.members[0], active.weights[0] = 0, 1
    worst = discounts[0]
    for _ in range(200 + 100 * len(center)):
        first = active.members[0]
        level = squared_distance(center, points[first]) - discounts[first]
        farthest, worst = first, level
        for index in range(len(points)):
            value = squared_distance(center, points[index]) - discounts[index]
            if value > worst:
                farthest, worst = index, value
        rounding_error = (
            8 * len(center) * roundoff * (abs(worst) + discounts[farthest] + discounts[first])
        )
        if not worst - level > rounding_error:
            break
        size = _admit(points, discounts, farthest, roundoff, active, size)
    return size, worst


@formula
def _span(points: Reals, active: ActiveSet, size: int, extra: int) -> None:
    """Orthogonalize the ways from the first member to the others, and last to an extra point."""
    for slot in range(size):
        residual = active.residuals[slot]
        assign(residual, points[active.members[slot + 1] if slot + 1 < size else extra])
        add_multiple(residual, -1, points[active.members[0]])
        project_out(active.residuals, active.squares, slot, residual, active.mix[slot])
        active.squares[slot] = inner(residual, residual)


@formula
def _admit(
    points: Reals, discounts: Reals, new: int, roundoff: Any, active: ActiveSet, size: int
) -> int:
    """Shift weight to a point until it is no farther than the members, dropping any at zero."""
    center, members, weights, residuals, squares, mix, coefficients = active
    gained = roundoff - roundoff
    while size > 0:
        _span(points, active, size, new)
        coefficients[0] = 1 + 0 * gained  # the point's foot on the members' hull, as a mean of them
        for slot in range(size - 1, 0, -1):
            coefficients[slot] = mix[size - 1, slot - 1]
            for later in range(slot + 1, size):
                coefficients[slot] -= coefficients[later] * mix[later - 1, slot - 1]
            coefficients[0] -= coefficients[slot]
        dropped, stride = -1, gained
        for slot in range(size):
            if coefficients[slot] > 0 and (
                dropped < 0 or weights[slot] < stride * coefficients[slot]
            ):
                dropped, stride = slot, weights[slot] / coefficients[slot]
        excess = squared_distance(center, points[new]) - discounts[new]
        excess -= squared_distance(center, points[members[0]]) - discounts[members[0]]
        if size <= len(center):
            if excess < 2 * stride * squares[size - 1]:
                dropped, stride = -1, excess / (2 * squares[size - 1])
            add_multiple(center, stride, residuals[size - 1])
        gained += stride
        for slot in range(size):
            weights[slot] -= stride * coefficients[slot]
        if dropped < 0:
            break
        size -= 1
        members[dropped], weights[dropped] = members[size], weights[size]
    members[size], weights[size] = new, gained
    return size + 1


@formula
def _center_of(points: Reals, error: Any, roundoff: Any, center: Reals) -> tuple[Any, Any]:
    """Set the centre of the smallest ball. Returns its radius, and an estimate of their error.

    An error in a squared distance moves the centre by that error over the height of the point above
    the other members, so a point that is nearly farthest and nearly in their hull is a weak spot.
    """
    active = new_active_set(len(center), points)
    size, squared = enclose(points, np.zeros(len(points), points.dtype), roundoff, active)
    assign(center, active.point)
    radius = root(squared)
    rounding_error = 4 * len(center) * (error + 4 * roundoff * radius) * radius
    worst = rounding_error / radius
    for index in range(len(points)):
        if squared - squared_distance(center, points[index]) <= 4 * rounding_error:
            _span(points, active, size, index)
            for slot in range(min(size, len(center))):
                height = root(active.squares[slot])
                worst = max(
                    worst, height if height * height <= rounding_error else rounding_error / height
                )
    return radius, worst


@formula
def _with_arc_points(shape: CellPolytope, outline: Outline) -> Reals:
    """The corners, and each arc's quarter points: any ball around them holds the whole outline."""
    corners, sweeps, _ = outline
    points, count = np.zeros((4 * len(corners), 2), corners.dtype), 0
    for index in range(len(corners)):
        assign(points[count], corners[index])
        if sweeps[index] > 0:
            start, end = corners[index], corners[(index + 1) % len(corners)]
            _halve_arc(shape, start, end, sweeps[index], points[count + 1])
            _halve_arc(shape, start, points[count + 1], sweeps[index] / 2, points[count + 2])
            _halve_arc(shape, points[count + 1], end, sweeps[index] / 2, points[count + 3])
            count += 3
        count += 1
    return points[:count]


@formula
def _halve_arc(shape: CellPolytope, start: Reals, end: Reals, sweep: Any, middle: Reals) -> None:
    center = shape.center
    if 2 < sweep < 4:  # the ends are nearly opposite, so their sum has no direction
        x, y = end[1] - start[1], start[0] - end[0]
    else:
        sign = 1 if sweep < 3 else -1
        x, y = (
            sign * (start[0] + end[0] - 2 * center[0]),
            sign * (start[1] + end[1] - 2 * center[1]),
        )
    scale = shape.radius / root(x * x + y * y)
    middle[0], middle[1] = center[0] + scale * x, center[1] + scale * y


@kernel
def flat_minimax(shapes: PolytopeBatch, lengths: Reals, centers: Reals, trusted: Ints) -> None:
    """As `flat_diameters`, for the radius and centre of the smallest ball around each cell."""
    for cell in range(len(shapes.kinds)):
        if not shapes.errors[cell] < np.inf:
            continue
        shape = polytope_of(shapes, cell)
        points, error, relative_error = shape.points, shape.error, shape.error - shape.error
        if shapes.kinds[cell] == CURVED and points.shape[1] == 2:
            outline = outline_of(shape, True)
            points, relative_error = _with_arc_points(shape, outline), error_bound(shape, outline)
            error += 4 * shape.roundoff * shape.radius
        elif shapes.kinds[cell] != WHOLE:
            continue
        radius, error_estimate = _center_of(points, error, shape.roundoff, centers[cell, 0])
        error_estimate += 2 * radius * relative_error
        lengths[cell, 0], lengths[cell, 1], lengths[cell, 2] = (
            radius,
            radius - error_estimate,
            radius + error_estimate,
        )
        trusted[cell] = error_estimate * TRUSTED <= 10 * radius and radius > shape.roundoff**8
