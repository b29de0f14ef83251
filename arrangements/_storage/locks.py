"""Files that only one process at a time may write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arrangements._storage.atomic import PathLike, as_path, is_device, naming_failure
from arrangements._storage.scratch import removed_afterwards


@contextmanager
def locked(path: PathLike) -> Iterator[bool]:
    """Whether this process has the name to itself, for the block. The file need not exist.

    The lock is on a file beside it, since each write replaces the file itself. The system frees
    the lock when the process dies.
    """
    import filelock

    if is_device(as_path(path)):
        yield True
        return
    target = Path(os.path.realpath(as_path(path)))
    marker = target.with_name(f".{target.name}.lock")
    lock = filelock.FileLock(marker, timeout=0)
    with naming_failure(path), suppress(filelock.Timeout):
        lock.acquire()
    if not lock.is_locked:
        yield False
        return
    try:
        with removed_afterwards(marker):  # while it is held, so that it is nobody else's
            yield True
    finally:
        lock.release()
