"""Running a kernel's source as Python, with the arithmetic of compiled code and a time limit."""

import itertools
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np

from arrangements._kernels.runtime.linking import Linker

_MOST_BYTES = 32 << 20  # of arrays: more would be slow to save, and are the sign of a large job
_STEPS_BETWEEN_LOOKS = 64
# Compiled floats give infinities and NaNs in silence. Tests set "raise", to find integer overflow.
overflow: Any = "ignore"

_loops, _limits = itertools.count(), threading.local()


class OutOfTimeError(Exception):
    """The kernel was stopped, and its arrays are as they were."""


def run(
    source: Callable[..., Any],
    arguments: tuple[Any, ...],
    seconds: float = math.inf,
    seconds_to_finish: float = math.inf,
) -> Any:
    """Call a kernel, unless it takes more than so many CPU seconds.

    A kernel that is one long loop is judged by its pace instead. It is stopped as soon as it is
    clear that it will not end within `seconds_to_finish`.
    """
    arrays = list(_writable_arrays(arguments))
    if sum(array.nbytes for array in arrays) > _MOST_BYTES:
        if seconds < math.inf:
            raise OutOfTimeError
        arrays = []
    before = [array.copy() for array in arrays]
    function, start = _linker.copy(source), time.thread_time()
    _limits.deadline = start + seconds
    loops = itertools.count()

    def own_range(*bounds: int) -> Iterable[int]:
        steps = _timed_range(*bounds)
        return steps if next(loops) else _paced(steps, start + seconds_to_finish)

    function = FunctionType(function.__code__, {**function.__globals__, "range": own_range})
    try:
        with np.errstate(all="ignore", over=overflow):
            result = function(*map(_with_numpy_floats, arguments))
    except (OutOfTimeError, KeyboardInterrupt):  # neither can stop compiled code halfway
        for array, saved in zip(arrays, before):
            array[...] = saved
        raise
    return result.item() if isinstance(result, np.generic) else result


def _writable_arrays(values: tuple[Any, ...]) -> Iterator[np.ndarray]:
    for value in values:
        if isinstance(value, tuple):
            yield from _writable_arrays(value)
        elif isinstance(value, np.ndarray) and value.flags.writeable:
            yield value


def _with_numpy_floats(value: Any) -> Any:
    """Python's own floats raise an error on division by zero."""
    if hasattr(value, "_make"):
        return value._make(map(_with_numpy_floats, value))
    return np.float64(value) if type(value) is float else value


def _timed_range(*bounds: int) -> range:
    """Every kernel starts loops all the time, so this is where it can be stopped."""
    if not next(_loops) & 255 and time.thread_time() > _limits.deadline:
        raise OutOfTimeError
    return range(*bounds)


def _paced(steps: range, last_deadline: float) -> Iterator[int]:
    start = time.thread_time()
    for done, step in enumerate(steps):
        if done % _STEPS_BETWEEN_LOOKS == 0 and done:
            elapsed = time.thread_time() - start
            if start + elapsed * len(steps) / done <= last_deadline:
                _limits.deadline = last_deadline
            elif elapsed > 0.05:  # long enough for the coarse clock of Windows
                raise OutOfTimeError
        yield step


def _without_errors(name: str) -> Callable[[float], np.float64]:
    """A function of `math` that gives an infinity or a NaN outside its domain, as in C."""
    plain = getattr(math, name)

    def function(value: float) -> np.float64:
        try:
            return np.float64(plain(value))
        except (ValueError, OverflowError):
            return getattr(np, name)(value)

    return function


_PARTIAL = {name: _without_errors(name) for name in ("exp", "log", "log1p", "log2", "sqrt")}
_linker = Linker(
    lambda copy, callee: copy,
    {"range": _timed_range, "math": SimpleNamespace(**{**vars(math), **_PARTIAL})},
)
