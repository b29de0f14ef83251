"""Volumes and centroids in closed form: of polytopes, and of cells cut by a disc or ball."""

from typing import Any

import numpy as np

from arrangements._arrays import Ints, Reals
from arrangements._kernels.arithmetic.linalg import (
    add_multiple,
    assign,
    cube_of,
    inner,
    invert,
    one_norm,
    square_of,
    squared_distance,
    value_at,
)
from arrangements._kernels.compiler import formula, kernel
from arrangements._kernels.measures.arc_polygon import area_and_moment, error_bound, outline_of
from arrangements._kernels.measures.vertex_enumeration import (
    CURVED,
    WHOLE,
    CellPolytope,
    PolytopeBatch,
    polytope_of,
)
from arrangements._kernels.runtime.primitives import angle, root


@kernel
def volumes(
    shapes: PolytopeBatch, work: int, sizes: Reals, centroids: Reals, error_estimates: Reals
) -> None:
    """Set each cell's volume and local centroid, with generous estimates of their errors.

    Those are relative to the volume and to the diameter. Unbounded cells, those that a ball cuts
    above three dimensions, and polytopes that take more than `work` operations are passed over.
    """
    dim = shapes.points.shape[1]
    for cell in range(len(shapes.kinds)):
        if not shapes.errors[cell] < np.inf:
            continue
        shape, centroid = polytope_of(shapes, cell), centroids[cell]
        if shapes.kinds[cell] == WHOLE and (dim < 3 or cost(len(shape.bases), dim) <= work):
            volume, error_estimate = _of_polytope(shape, centroid)
            centroid_error = error_estimate
        elif shapes.kinds[cell] == CURVED and dim == 2:
            volume, error_estimate, centroid_error = _in_disc(shape, centroid)
        elif shapes.kinds[cell] == CURVED and dim == 3:
            volume, error_estimate, centroid_error = _in_ball(shape, centroid)
        else:
            continue
        if volume > shape.roundoff**15:  # clear of underflow
            sizes[cell], error_estimates[cell, 0], error_estimates[cell, 1] = (
                volume,
                error_estimate,
                centroid_error,
            )


@formula
def cost(vertices: int, dim: int) -> int:
    """The operations that a polytope's volume takes, roughly."""
    return vertices * dim * (vertices // 2 + (6 << dim))


@formula
def _of_polytope(shape: CellPolytope, centroid: Reals) -> tuple[Any, Any]:
    """Sum the simplices that join each face's lowest vertex, its apex, to those of its facets.

    A chain of faces down to a vertex takes on that vertex's rows one by one. Its simplex has the
    volume ∏(each new row's value at the apex before) / (n!·det of the normals). No term is
    negative, and chains share their sums over sets of rows, so a vertex costs n·2ⁿ and not n!.
    """
    bases, points = shape.bases, shape.points
    dim, kind = bases.shape[1], points.dtype
    subsets = 1 << dim
    apexes, bits = np.zeros(subsets, np.int64), np.zeros(len(shape.rows), np.int64)
    heights, sums = np.zeros((subsets, dim), kind), np.zeros((3, subsets), kind)
    matrix, inverse = np.zeros((dim, dim), kind), np.zeros((dim, dim), kind)
    volume = error = extent = shape.error - shape.error
    for point in points:
        extent = max(extent, one_norm(point))
    rounding_error = dim * (shape.error + 4 * shape.roundoff * extent)
    for vertex in range(1, len(bases)):
        _find_apexes(bases, vertex, bits, apexes)
        _sum_chains(shape, vertex, apexes, rounding_error, heights, sums)
        for i in range(dim):
            assign(matrix[i], shape.rows[bases[vertex, i], 1:])
        determinant, norm = invert(matrix, inverse)
        share = sums[_DOWN, -1] / determinant
        volume += share
        error += abs(sums[_PADDED, -1] / determinant - share)
        error += abs(share) * dim * norm * shape.roundoff
        for face in range(subsets):
            weight = sums[_DOWN, face] * sums[_UP, face] / determinant
            add_multiple(centroid, weight, points[apexes[face]])
    for k in range(dim):
        centroid[k] /= (dim + 1) * volume
    error_estimate = error / volume
    for k in range(dim):
        volume /= k + 1
    return volume, error_estimate


_DOWN, _PADDED, _UP = range(3)


@formula
def _find_apexes(bases: Ints, vertex: int, bits: Ints, apexes: Ints) -> None:
    """For each set of a vertex's rows, find the lowest vertex that lies on all of them."""
    dim = bases.shape[1]
    for face in range(len(apexes)):
        apexes[face] = vertex
    for k in range(dim):
        bits[bases[vertex, k]] = 1 << k
    for other in range(vertex - 1, -1, -1):
        shared = 0
        for k in range(dim):
            shared |= bits[bases[other, k]]
        apexes[shared] = other
    for k in range(dim):
        bits[bases[vertex, k]] = 0
        for face in range(len(apexes)):
            apexes[face] = min(apexes[face], apexes[face | 1 << k])


@formula
def _sum_chains(
    shape: CellPolytope, vertex: int, apexes: Ints, rounding_error: Any, heights: Reals, sums: Reals
) -> None:
    """Sum the products of heights over chains from the polytope down to each face, and on from it.

    The padded sum has `rounding_error` added to each height, which shows how far errors can move
    it.
    """
    subsets, dim = heights.shape
    for face in range(subsets):
        sums[_DOWN, face] = sums[_PADDED, face] = 1 if face == 0 else 0
        sums[_UP, face] = 1 if face == subsets - 1 else 0
    for face in range(subsets):
        for k in range(dim):
            heights[face, k], smaller = 0, face | 1 << k
            if apexes[smaller] != apexes[face]:
                height = value_at(shape.rows, shape.bases[vertex, k], shape.points[apexes[face]])
                heights[face, k] = height
                sums[_DOWN, smaller] += sums[_DOWN, face] * height
                sums[_PADDED, smaller] += sums[_PADDED, face] * (abs(height) + rounding_error)
    for face in range(subsets - 2, -1, -1):
        for k in range(dim):
            sums[_UP, face] += heights[face, k] * sums[_UP, face | 1 << k]


@formula
def _in_disc(shape: CellPolytope, centroid: Reals) -> tuple[Any, Any, Any]:
    outline = outline_of(shape, True)
    area, error_estimate = area_and_moment(shape, outline, centroid), error_bound(shape, outline)
    for k in range(2):
        centroid[k] = outline.corners[0, k] + centroid[k] / area
    # A segment's moment is found about the ball's centre, and then moved.
    return (
        area,
        2 * error_estimate,
        error_estimate + 8 * shape.roundoff * square_of(shape.radius) / area,
    )


@formula
def _in_ball(shape: CellPolytope, centroid: Reals) -> tuple[Any, Any, Any]:
    """Sum, with signs, the ball's part in the right-angled simplex of each facet, edge and vertex.

    That simplex runs from the centre to its foot on the facet, on to the foot on the edge, and on
    to the vertex. The moment is ∮(|x|² - R²)/2 · normal, to which the sphere adds nothing.
    """
    rows, radius, kind = shape.rows, shape.radius, shape.points.dtype
    offset, inward, along = np.zeros(3, kind), np.zeros(3, kind), np.zeros(3, kind)
    volume = error = radius - radius
    for vertex in range(len(shape.bases)):
        assign(offset, shape.center)
        add_multiple(offset, -1, shape.points[vertex])
        for flag in range(6):
            first, second = flag // 2, (flag // 2 + 1 + flag % 2) % 3
            facet, other = (
                rows[shape.bases[vertex, first], 1:],
                rows[shape.bases[vertex, second], 1:],
            )
            for k in range(3):
                inward[k] = other[k] - inner(other, facet) * facet[k]
                along[k] = facet[k - 2] * other[k - 1] - facet[k - 1] * other[k - 2]
            sine = root(inner(along, along))
            height, reach = inner(facet, offset), inner(inward, offset) / sine
            length = inner(along, offset) / sine
            if inner(along, rows[shape.bases[vertex, 3 - first - second], 1:]) < 0:
                length = -length
            cone, push = _right_angled(radius, abs(height), abs(reach), abs(length))
            sign = 1 if (reach > 0) == (length > 0) else -1
            volume += sign * cone if height > 0 else -sign * cone
            add_multiple(centroid, -sign * push, facet)
            error += (shape.error + shape.roundoff * radius / sine) * radius * radius / 8
    for k in range(3):
        centroid[k] = shape.center[k] + centroid[k] / volume
    # The diameter is at least the cube root of the volume, and the way to any vertex in the ball.
    width = radius
    while cube_of(width) > volume > 0:
        width /= 2
    for point in shape.points:
        if squared_distance(point, shape.center) < radius * radius:
            width = max(width, root(squared_distance(point, centroid)))
    return volume, error / volume, error / volume * radius / (2 * width)


@formula
def _right_angled(radius: Any, height: Any, reach: Any, length: Any) -> tuple[Any, Any]:
    """The ball's part in a cone over a right triangle, and ∫(|x|² - R²)/2 over its base."""
    disc = max((radius - height) * (radius + height), radius - radius)  # squared radius
    inside = min(length, root(disc - reach * reach))
    triangle = reach * inside / 2
    volume = height * triangle / 3
    push = triangle * (reach * reach / 2 + inside * inside / 6 - disc) / 2
    if inside < length and reach > 0:
        turn = angle(reach * (length - inside), reach * reach + length * inside)
        beyond = _solid_angle(height, reach, length) - _solid_angle(height, reach, inside)
        beyond -= turn * (1 - min(height, radius) / radius)
        volume += (height * turn * disc / 2 + cube_of(radius) * beyond) / 3
        push -= turn * disc * disc / 8
    return volume, push


@formula
def _solid_angle(height: Any, reach: Any, length: Any) -> Any:
    """Of the right triangle, seen from the centre (Van Oosterom and Strackee, 1983)."""
    if length == 0:
        return length
    slant = root(height * height + reach * reach)
    return 2 * angle(
        reach * length, (slant + height) * (slant + root(square_of(slant) + square_of(length)))
    )
