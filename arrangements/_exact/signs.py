"""The exact side of many points: a float filter, then integers where it cannot tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from arrangements._arrays import Floats, Signs
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint
from arrangements._exact.rows import Row, dot, homogeneous
from arrangements.errors import InputError, NearDegenerateWarning, _warn

# Added to each magnitude in an error bound, it covers any underflow. The kernels have their own
# copy, since their cache would not see a change here.
UNDERFLOW = 2.0**-1000


@dataclass(frozen=True)
class Points:
    """The caller's points, as floats and exactly."""

    rounded: Floats  # (k, n)
    given: Sequence[RealPoint] | None  # None when the floats are the points themselves
    single: bool  # given as one point, not as a table

    def exact(self, index: int) -> RealPoint:
        if self.given is not None:
            return self.given[index]
        return tuple(map(Fraction, self.rounded[index].tolist()))


def read_points(values: Any, dim: int, name: str) -> Points:
    """One point, (n,), or a table of them, (k, n)."""
    plain = type(values) is np.ndarray and values.dtype == np.float64
    if plain and values.ndim in (1, 2) and values.shape[-1] == dim and np.isfinite(values).all():
        return Points(np.array(values, order="C", ndmin=2), None, values.ndim == 1)
    entries = numbers.as_objects(values, name)
    single = entries.ndim < 2 and not any(isinstance(entry, list | tuple) for entry in entries.flat)
    if single:
        return from_exact([numbers.real_point(entries, dim, name)], dim, single=True)
    points, width = numbers.real_matrix(entries, name)
    if width != dim:
        raise InputError(f"{name} has {width} coordinates, but the space has {dim}")
    return from_exact(points, dim)


def from_exact(points: Sequence[RealPoint], dim: int, single: bool = False) -> Points:
    rounded = np.array([[numbers.rounded(value) for value in point] for point in points])
    return Points(rounded.reshape(-1, dim), points, single)


def signs_at(rows: Sequence[Row], unit: Floats, points: Points) -> Signs:
    """The sign of each row at each point, (k, m). `unit` is `unit_rows(rows)`."""
    signs = np.empty((len(points.rounded), len(rows)), dtype=np.int8)
    magnitudes = np.abs(unit) + UNDERFLOW
    # An ulp in each row, half of one in each point, and one rounding a term, doubled.
    precision = (unit.shape[1] + 3) * 2.0**-52
    batch = max(1, 2**20 // max(1, len(rows)))
    for start in range(0, len(signs), batch):
        block = points.rounded[start : start + batch]
        with np.errstate(all="ignore"):  # an overflow leaves the sign unsure, as it should
            values = block @ unit[:, 1:].T + unit[:, 0]
            sizes = (np.abs(block) + UNDERFLOW) @ magnitudes[:, 1:].T + magnitudes[:, 0]
            unsure = ~(np.abs(values) > precision * sizes)
        signs[start : start + batch] = np.where(values > 0, 1, -1)
        for index in np.flatnonzero(unsure.any(axis=1)).tolist():
            point = homogeneous(points.exact(start + index))
            for row in np.flatnonzero(unsure[index]).tolist():
                value = dot(rows[row], point)
                signs[start + index, row] = (value > 0) - (value < 0)
    return signs


def warn_near_degenerate() -> None:
    _warn(
        "some hyperplanes miss a coincidence by no more than rounding, which makes sliver cells. "
        "The result is exact for the numbers given. If they were meant to coincide, pass exact "
        'numbers: ints, Fractions, or text such as "0.1", "1/3", "sqrt(3)/2" or "cos(2*pi/5)"',
        NearDegenerateWarning,
    )
