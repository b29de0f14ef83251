"""Files that appear complete or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from arrangements.errors import InputError

PathLike = str | os.PathLike[str]


def as_path(path: PathLike) -> Path:
    """The caller's path, with a leading ~ expanded."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name or "\0" in name:
        raise InputError(f"path must be the name of a file, not {path!r:.60}")
    return Path(os.path.expanduser(name))


@contextmanager
def atomic_file(path: PathLike) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error."""
    with _naming(path):
        if _is_device(as_path(path)):
            with as_path(path).open("wb") as file:
                yield file
            return
        target = _target(path)
        with _draft_beside(target) as draft:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # there may be no old file, or no modes on this disk
                shutil.copymode(target, draft)
            draft.replace(target)


def check_writable(path: PathLike) -> None:
    """Raise now what `atomic_file` would raise after the long work. Changes nothing."""
    with _naming(path):
        if not _is_device(as_path(path)):
            with _draft_beside(_target(path)) as draft:
                draft.touch(exist_ok=False)


def _is_device(path: Path) -> bool:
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


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    draft = target.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _naming(path: PathLike) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader left, which is no fault of the path
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror or error}") from None
