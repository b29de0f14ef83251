"""Everything that the package raises or warns of."""

import os
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

__all__ = [
    "ArrangementError",
    "InconsistentAnswersError",
    "InputError",
    "LimitError",
    "NearDegenerateWarning",
    "TooManyCellsError",
]


class ArrangementError(Exception):
    """The base of every error that this package raises on purpose.

    >>> try:
    ...     ar.Ball(-1)
    ... except ar.ArrangementError as error:
    ...     print(error)
    radius must be positive, not -1
    """


class InputError(ArrangementError, ValueError):
    """A value or a file cannot be used. The message names the argument, row or line.

    >>> ar.Arrangement([[1, 0], [0, 0]])
    Traceback (most recent call last):
    arrangements.errors.InputError: row 1 has a zero normal, so it is no hyperplane
    """


class InconsistentAnswersError(InputError):
    """No point of the window agrees with all the answers.

    `conflict` is a minimal set of rows that cannot all hold: without any one, the rest can.

    >>> try:
    ...     ar.Arrangement([[1], [1], [1]], [0, 1, 2]).cell([+1, -1, +1])
    ... except ar.InconsistentAnswersError as error:
    ...     print(error.conflict)
    (1, 2)
    """

    def __init__(self, message: str, conflict: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.conflict = tuple(conflict)


class LimitError(ArrangementError, ValueError):
    """The work asked for is past a stated limit, which the message names.

    >>> ar.Arrangement(np.eye(12)).cell([1] * 12, ar.Box(-1, 1)).vertices
    Traceback (most recent call last):
    arrangements.errors.LimitError: vertices, diameters and volumes are limited to 10 dimensions...
    """


class TooManyCellsError(LimitError):
    """There are more cells than `max_cells` allows.

    >>> ar.Arrangement(np.eye(3)).cells(max_cells=5)
    Traceback (most recent call last):
    arrangements.errors.TooManyCellsError: there are more than max_cells=5 cells...
    """


class NearDegenerateWarning(UserWarning):
    """Some hyperplanes miss a coincidence by no more than rounding.

    The result is right for the numbers given, but these may not be the numbers meant: as floats,
    0.1 + 0.2 is not 0.3, and three lines that should meet in a point enclose a tiny triangle.
    A symmetric figure typed in decimals does the same: write "cos(2*pi/5)" for 0.309.

    >>> normals = [[1, 0], [0, 1], [1, 1]]
    >>> import warnings
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always")
    ...     len(ar.Arrangement(normals, [0.1, 0.2, 0.3]).cells()), caught[0].category.__name__
    (7, 'NearDegenerateWarning')
    >>> len(ar.Arrangement(normals, ["0.1", "0.2", "0.3"]).cells())
    6
    """


def _warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn, naming the first caller outside this package."""
    package = os.path.dirname(__file__) + os.sep
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


_filters_lock = threading.RLock()


@contextmanager
def _ignoring(category: type[Warning] = Warning) -> Iterator[None]:
    """One thread at a time: two inside `catch_warnings` leave its filter in place for good."""
    with _filters_lock, warnings.catch_warnings(action="ignore", category=category):
        yield
