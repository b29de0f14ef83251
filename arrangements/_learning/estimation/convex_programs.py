"""The two programs of Massimino and Davenport (2018), numbered (25) and (26) there."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from arrangements._arrays import Floats
from arrangements._exact.frames import placed
from arrangements._exact.numbers import Point, as_floats
from arrangements._exact.rows import moved, negated
from arrangements._geometry.cell import Cell
from arrangements._geometry.core.halfspaces import nearest_to_origin
from arrangements._learning.inference.local_window import LocalWindow

_ROUGH, _FINE = 1e-5, 1e-10  # the precision of the first steps of (26), and of the last


def min_norm(cell: Cell, window: LocalWindow) -> Floats:
    """(25): the point of the cell nearest the window's centre.

    It is found exactly, on the boundary of the open cell, and then moved to a float just inside.
    """
    rows, signs = cell._row_map.arrangement._rows, cell.signs
    sides = [rows[row] if signs[row] > 0 else negated(rows[row]) for row in cell.facets]
    sides = moved([*sides, *window.window._walls(cell.dim)], window.origin, window.unit)
    nearest, _ = nearest_to_origin(sides, cell.dim)
    return just_inside(cell, placed(window.origin, window.unit, nearest))


def just_inside(cell: Cell, edge: Point) -> Floats:
    """A float of the open cell that is very near a point of its boundary."""
    for share in (Fraction(0), *(Fraction(1, 2**bits) for bits in range(52, -1, -4))):
        point = as_floats(x + share * (y - x) for x, y in zip(edge, cell.exact_point))
        if cell.contains(point):
            return point
    return as_floats(edge)  # a sliver that holds no float


def nu_svm(window: LocalWindow, rows: Floats, nu: float, start: Floats) -> tuple[Floats, float]:
    """(26): the local point y and ρ, at the minimum downhill of a start.

    Here w is (y, 1) scaled to length √2, so its last entry is positive. The best ρ for a given w
    leaves, as the objective over ν, minus the mean of the lowest share ν of the margins. That is
    f(y) / s(y) with f convex and s = |(y, 1)|, and Dinkelbach's (1967) method lowers it: minimise
    f - v·s for the value v so far. For v <= 0 this is convex and ends at the global minimum. For
    v > 0, s is replaced by its tangent, which is the paper's linearisation.
    """
    count = max(nu * len(rows), 1.0)
    last = min(math.ceil(count - 1e-9), len(rows)) - 1
    weights = np.append(np.ones(last), count - last) / count

    def worst_row(y: Floats) -> Floats:
        """The mean of the rows with the lowest margins: its value at y is -f(y)."""
        lowest = np.argpartition(rows[:, 0] + rows[:, 1:] @ y, last)[: last + 1]
        return weights @ rows[lowest]

    def objective(y: Floats) -> float:
        return float(-worst_row(y) @ _on_sphere(y))

    point, precision = start, _ROUGH
    for _ in range(100):
        value = objective(point)

        def gap(y: Floats, value: float = value, anchor: Floats = point) -> tuple[float, Floats]:
            row = -worst_row(y) - value * _on_sphere(anchor if value > 0 else y)
            return row[0] + row[1:] @ y, row[1:]

        better = _ellipsoid_method(window, gap, precision)
        gain = value - objective(better)
        point = better if gain > 0 else point
        if gain < 10 * _FINE and precision == _FINE:
            break
        precision = _FINE if gain < precision else precision
    margins = rows @ _on_sphere(point) * math.sqrt(2)
    return point, float(np.partition(margins, last)[last])


def _on_sphere(y: Floats) -> Floats:
    return np.concatenate([[1], y]) / math.sqrt(1 + y @ y)


def _ellipsoid_method(
    window: LocalWindow, convex: Callable[[Floats], tuple[float, Floats]], precision: float
) -> Floats:
    """The least point of the window, for a function that gives its value and a subgradient."""
    dim = window.dim
    center, axes = np.zeros(dim), np.eye(dim)  # center + axes·u, for |u| <= 1, holds the minimum
    best, lowest = center, math.inf
    for _ in range(200 * dim * (dim + 1)):
        depths, inward = window.depths(center)
        wall = depths.argmin()
        if depths[wall] <= 0:
            slope, excess = -inward[wall], -depths[wall]
        else:
            value, slope = convex(center)
            best, lowest = (center, value) if value < lowest else (best, lowest)
            excess = value - lowest
        across = slope @ axes
        width = math.sqrt(across @ across)
        if width <= excess + precision * (depths[wall] > 0):
            break
        # The smallest ellipsoid around the part that the subgradient leaves.
        depth, across = excess / width, across / width
        along = dim * (1 - depth) / (dim + 1)
        aside = dim * math.sqrt((1 - depth**2) / max(dim**2 - 1, 1))
        step = axes @ across
        center = center - (1 + dim * depth) / (dim + 1) * step
        axes = aside * axes + (along - aside) * step[:, None] * across
    return best
