"""Chords that surely lie inside one cell, which bound the largest diameter from below."""

import math
from typing import NamedTuple

import numpy as np

from arrangements._arrays import Floats
from arrangements._kernels.arithmetic.linalg import square_of, value_at
from arrangements._kernels.compiler import inline, kernel, step
from arrangements._kernels.widest.outer_polytope import error_bound


class RoundedProblem(NamedTuple):
    """Hyperplanes and a window, in coordinates where |xₖ| <= extentₖ <= 1 all over the window."""

    rows: Floats  # (hyperplanes + walls, n + 1): unit normals; a wall is positive inside
    sizes: Floats  # (hyperplanes + walls,): Σ|cₖ|·extentₖ
    hyperplanes: int
    in_ball: bool  # whether the window is the unit ball
    inner: Floats  # (n,): a point well inside the window, in no special position
    diameter: float  # of the window, or more


class Incumbent(NamedTuple):
    """The longest chord so far."""

    length: Floats  # (1,)
    ends: Floats  # (2, n)
    line: Floats  # scratch, (2, n): a point and a direction


def no_chord(dim: int) -> Incumbent:
    return Incumbent(np.zeros(1), np.zeros((2, dim)), np.zeros((2, dim)))


@kernel
def offer(rounded: RoundedProblem, pair: Floats, toward: Floats, incumbent: Incumbent) -> None:
    """Try chords along a segment that nearly lies in a cell.

    The segment may run along a wall, so it is nudged ever further toward a point of the cell, and
    in case the cell is a sliver, toward a point of the window.
    """
    for target in (toward, rounded.inner):
        for power in range(14, 0, -1):
            for k in range(len(target)):
                middle = (pair[0, k] + pair[1, k]) / 2
                incumbent.line[0, k] = middle + 1 / 10**power * (target[k] - middle)
                incumbent.line[1, k] = pair[1, k] - pair[0, k]
            _stretch(rounded, incumbent)


@inline
def _span_in_ball(line: Floats, squared_radius: float) -> tuple[float, float]:
    """The range of steps along a line that stay in a ball; the two are equal if there is none."""
    speed = approach = 0.0
    for k in range(line.shape[1]):
        speed += square_of(line[1, k])
        approach -= line[0, k] * line[1, k]
    nearest, gap = approach / speed, squared_radius
    for k in range(line.shape[1]):
        gap -= square_of(line[0, k] + nearest * line[1, k])
    half = math.sqrt(gap / speed) if gap > 0 else 0.0
    return nearest - half, nearest + half


@step
def _stretch(rounded: RoundedProblem, incumbent: Incumbent) -> None:
    """Extend the line both ways until it is about to meet a row, and keep it if it is longest."""
    line, margin = incumbent.line, error_bound(incumbent.line.shape[1], 0)
    low, high = _span_in_ball(line, 1 - margin) if rounded.in_ball else (-np.inf, np.inf)
    start = 0.0 if low < 0 < high else (low + high) / 2
    for row in range(len(rounded.rows)):
        value, slope = value_at(rounded.rows, row, line[0]), 0.0
        for k in range(line.shape[1]):
            slope += rounded.rows[row, k + 1] * line[1, k]
        if row < rounded.hyperplanes and value + start * slope < 0:
            value, slope = -value, -slope
        value -= margin * rounded.sizes[row]
        if slope > 0:
            low = max(low, -value / slope)
        elif slope < 0:
            high = min(high, -value / slope)
        elif value < 0:
            return
    speed = 0.0
    for k in range(line.shape[1]):
        speed += square_of(line[1, k])
    if (high - low) * math.sqrt(speed) > incumbent.length[0]:
        incumbent.length[0] = (high - low) * math.sqrt(speed)
        for k in range(line.shape[1]):
            incumbent.ends[0, k] = line[0, k] + low * line[1, k]
            incumbent.ends[1, k] = line[0, k] + high * line[1, k]
