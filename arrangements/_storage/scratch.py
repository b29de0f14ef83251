"""Scratch files that go away, also when the process is told to end."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

# By default these end Python at once, and no `finally` runs. Each system has only some of them.
_ENDINGS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
_owners: dict[Path, int] = {}  # by process, since a forked child inherits the handler


@contextmanager
def removed_afterwards(path: Path) -> Iterator[Path]:
    """Remove this file or folder when the block ends. The caller's own signal handlers stay."""
    is_main = threading.current_thread() is threading.main_thread()
    taken = [n for n in _ENDINGS if is_main and signal.getsignal(n) == signal.SIG_DFL]
    _owners[path] = os.getpid()
    try:
        for number in taken:
            signal.signal(number, _remove_and_end)
        yield path
    finally:
        _remove(path)
        _owners.pop(path, None)
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _remove_and_end(number: int, _: FrameType | None) -> None:
    for path, owner in list(_owners.items()):
        if owner == os.getpid():
            _remove(path)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _remove(path: Path) -> None:
    with suppress(OSError):  # it may be gone, and Windows keeps a file that is open
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
