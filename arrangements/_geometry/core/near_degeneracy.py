"""Keeping quiet about the near misses of rows that are the package's own.

`warnings.catch_warnings` would do it for every thread, and two threads inside it at once leave its
filter in place for good.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from arrangements._exact.signs import warn_near_degenerate

_is_quiet = ContextVar("is_quiet", default=False)


@contextmanager
def quietly() -> Iterator[None]:
    token = _is_quiet.set(True)
    try:
        yield
    finally:
        _is_quiet.reset(token)


def report_near_miss() -> None:
    if not _is_quiet.get():
        warn_near_degenerate()
