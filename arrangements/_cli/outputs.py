"""The files that a command writes, checked before its work starts."""

import os
from collections.abc import Collection, Mapping
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from arrangements._storage.atomic import as_path, atomic_file, check_writable
from arrangements._tables.sources import STANDARD_INPUT
from arrangements.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PICTURE_SUFFIXES = (".png", ".pdf", ".svg", ".jpg", ".jpeg")
_DOTS_PER_INCH = 200


def suffix(path: str) -> str:
    return PurePath(path).suffix.lower()


def check_suffix(flag: str, path: str | None, known: Collection[str]) -> None:
    if path is not None and (suffix(path) not in known or path == STANDARD_INPUT):
        choices = ", ".join(filter(None, known))
        raise InputError(f"{flag} {path}: the name must end in one of {choices}")


def check_paths(outputs: Mapping[str, str | None], inputs: Collection[str] = ()) -> None:
    """Refuse an output, given by its flag, that is an input or cannot be written."""
    for flag, path in outputs.items():
        if path is not None:
            if any(_is_same(path, source) for source in inputs):
                raise InputError(f"{flag} {path} would overwrite the input; choose another name")
            check_writable(path)


def _is_same(output: str, source: str) -> bool:
    try:
        read = os.fstat(0) if source == STANDARD_INPUT else os.stat(as_path(source))
        return os.path.samestat(read, os.stat(as_path(output)))
    except OSError:
        return False


def save_picture(ax: "Axes", path: str, title: str | None = None) -> None:
    """Save the figure of these axes. `title` goes into the file's metadata."""
    import matplotlib

    figure = ax.figure.figure
    settings: dict[str, Any] = {"metadata": {"Title": title}} if title else {}
    with atomic_file(path) as file, matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(file, format=suffix(path)[1:], dpi=_DOTS_PER_INCH, **settings)
