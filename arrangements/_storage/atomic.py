"""Files that appear complete or not at all."""

import io
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from arrangements._storage.scratch import removed_afterwards
from arrangements.errors import InputError

PathLike = str | os.PathLike[str]

# Windows replaces no file that is open, and a virus scanner opens each new one for a moment.
_OPEN_ELSEWHERE = (5, 32)  # access denied; sharing violation
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 0)  # seconds after each try


def as_path(path: PathLike) -> Path:
    """The caller's path, with a leading ~ expanded."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name or "\0" in name:
        raise InputError(f"path must be the name of a file, not {path!r:.60}")
    return Path(os.path.expanduser(name))


class _CheckedFile(io.BufferedWriter):
    """Hides its descriptor: NumPy and Pillow would write to that, and overlook a full disk."""

    def fileno(self) -> int:
        raise io.UnsupportedOperation("fileno")


@contextmanager
def atomic_file(path: PathLike) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error."""
    with naming_failure(path):
        if is_device(as_path(path)):
            with _CheckedFile(io.FileIO(as_path(path), "w")) as file:
                yield file
            return
        target = _target(path)
        with _draft_beside(target) as draft:
            with _CheckedFile(io.FileIO(draft, "x")) as file:
                yield file
            _put_in_place(draft, target)


@contextmanager
def atomic_name(path: PathLike) -> Iterator[Path]:
    """The same for a writer that opens `path` by name, and may put more files beside it."""
    with naming_failure(path):
        if is_device(as_path(path)):
            yield as_path(path)
            return
        target = _target(path)
        with _draft_beside(target) as folder:
            folder.mkdir()
            yield (main := folder / as_path(path).name)
            for draft in sorted(filter(Path.is_file, folder.rglob("*")), key=main.__eq__):
                place = target if draft == main else target.parent / draft.relative_to(folder)
                place.parent.mkdir(exist_ok=True)
                _put_in_place(draft, place)


def _put_in_place(draft: Path, target: Path) -> None:
    with draft.open("r+b") as file:  # Windows syncs only what is open for writing
        os.fsync(file.fileno())
    with suppress(OSError):  # there may be no old file, or no modes on this disk
        shutil.copymode(target, draft)
    for pause in _PAUSES:
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _OPEN_ELSEWHERE:
                raise
            time.sleep(pause)
    raise OSError("another program has it open, or it is protected")


def check_writable(path: PathLike) -> None:
    """Raise now what `atomic_file` would raise after the long work. Changes nothing."""
    with naming_failure(path):
        if not is_device(as_path(path)):
            with _draft_beside(_target(path)) as draft:
                draft.touch(exist_ok=False)


def is_device(path: Path) -> bool:
    """Pipes and the likes of /dev/null are written to, never replaced."""
    return path.is_char_device() or path.is_fifo()


def _target(path: PathLike) -> Path:
    target = Path(os.path.realpath(as_path(path)))  # a link stays a link
    if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise OSError("it names a folder")
    if not target.parent.is_dir():
        raise OSError(f"there is no folder {as_path(path).parent}")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("it is read-only")
    return target


def _draft_beside(target: Path) -> AbstractContextManager[Path]:
    return removed_afterwards(target.with_name(f".{os.urandom(8).hex()}.partial"))


@contextmanager
def naming_failure(path: PathLike) -> Iterator[None]:
    """Turn an error of the system into one that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader left, which is no fault of the path
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror or error}") from None
