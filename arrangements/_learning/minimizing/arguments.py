"""Reading the start, the step and the bounds."""

import math
from typing import Any

import numpy as np

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import as_floats
from arrangements._geometry.core.windows import Window
from arrangements._learning.inference.local_window import as_box
from arrangements._learning.minimizing.incumbent import Problem
from arrangements.errors import InputError, LimitError

MAX_DIM = 1000  # the shape is a matrix, and takes some dim² comparisons to learn
_LARGEST = 1e100  # so that no step overflows before the search is found to diverge


def read_problem(x0: Any, step: Any, bounds: Any, tol: Any) -> Problem:
    start = _floats(x0, "x0")
    dim = len(start)
    if dim == 0:
        raise InputError("x0 must have at least one coordinate")
    if dim > MAX_DIM:
        raise LimitError(f"x0 has {dim:,} coordinates, past the limit of {MAX_DIM:,}")
    lengths = _floats(step, "step")
    if len(lengths) not in (1, dim):
        raise InputError(f"step has {len(lengths)} entries, but x0 has {dim}")
    if lengths.min() < 1 / _LARGEST:
        raise InputError(f"step must be positive, and at least 1e-100, not {lengths.min():g}")
    lower, upper = _read_bounds(bounds, dim)
    for axis, (low, value, high) in enumerate(zip(lower, start, upper)):
        if low > high:
            raise InputError(f"bounds[{axis}] is empty: {low:g} is above {high:g}")
        if not low <= value <= high:
            raise InputError(f"x0[{axis}] is {value:g}, outside its bounds ({low:g}, {high:g})")
    tolerance = numbers.rounded(numbers.positive(tol, "tol"))
    lengths = np.minimum(np.maximum(lengths, 1024 * np.spacing(np.abs(start))), upper - lower)
    return Problem(read_only(start), lengths, lower, upper, min(max(tolerance, 1e-120), _LARGEST))


def _floats(values: Any, name: str) -> Floats:
    """One number, or a list of them."""
    entries = numbers.as_objects(values, name)
    exact = numbers.vector(entries, name) if entries.ndim else [numbers.rational(values, name)]
    if any(abs(value) > _LARGEST for value in exact):
        raise LimitError(f"{name} is past the limit of 1e100; rescale the coordinates")
    return np.array([numbers.rounded(value) for value in exact])


def _read_bounds(bounds: Any, dim: int) -> tuple[Floats, Floats]:
    if bounds is None:
        bounds = (None, None)
    elif isinstance(bounds, Window) and (box := as_box(bounds, bounds.dim or 1)):
        bounds = np.column_stack([as_floats(box.lower), as_floats(box.upper)])
    elif hasattr(bounds, "lb") and hasattr(bounds, "ub"):
        bounds = np.column_stack(np.broadcast_arrays(bounds.lb, bounds.ub))
    pairs = numbers.as_objects(bounds, "bounds")
    if pairs.shape not in ((2,), (1, 2), (dim, 2)):
        raise InputError(
            f"bounds must be a pair (low, high), one such pair for each of the {dim} coordinates, "
            f"an ar.Box or a scipy.optimize.Bounds, not {bounds!r:.60}"
        )
    pairs = np.broadcast_to(pairs, (dim, 2))
    lower = [_bound(low, -math.inf, f"bounds[{axis}][0]") for axis, low in enumerate(pairs[:, 0])]
    upper = [_bound(high, math.inf, f"bounds[{axis}][1]") for axis, high in enumerate(pairs[:, 1])]
    return np.array(lower), np.array(upper)


def _bound(value: Any, absent: float, name: str) -> float:
    if value is None or (np.ndim(value) == 0 and value == absent):
        return absent
    bound = numbers.rounded(numbers.rational(value, name))
    return absent if bound * math.copysign(1, absent) > _LARGEST**2 else bound
