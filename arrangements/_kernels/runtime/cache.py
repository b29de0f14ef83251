"""Where compiled code is kept.

Numba's own cache sees edits to a kernel's file alone. So each kernel has a folder, named after the
source of every module that it imports, however deeply.
"""

import ast
import functools
import hashlib
import importlib.metadata
import importlib.util
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import platformdirs

from arrangements._kernels.runtime import settings

_KERNELS = Path(__file__).parents[1]
_OWN_ROOT = _KERNELS / "__pycache__"
_STARTED = time.time()  # before any kernel's module was read
_damaged: set[Callable[..., Any]] = set()


def folder_holding(kernel: Callable[..., Any]) -> Path | None:
    """Where a kernel is, if it has been compiled before."""
    return next(filter(_is_filled, _candidates(kernel)), None)


def folder_for(kernel: Callable[..., Any]) -> Path | None:
    """A folder that can be written, as Numba demands even to read it."""
    filled = None if kernel in _damaged else folder_holding(kernel)
    for folder in _candidates(kernel):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            if filled and not _is_filled(folder):  # as in an image that someone else compiled
                _copy_contents(filled, folder)
        except OSError:
            continue
        if folder.parent == _OWN_ROOT:  # the other roots may serve several installations
            for stale in set(_OWN_ROOT.glob(f"{folder.name.rpartition('-')[0]}-*")) - {folder}:
                shutil.rmtree(stale, ignore_errors=True)
        return folder
    return None


def _copy_contents(source: Path, target: Path) -> None:
    """Without their modes, which may be read-only."""
    for file in source.glob("*/*.nb?"):
        (target / file.parent.name).mkdir(exist_ok=True)
        shutil.copyfile(file, target / file.relative_to(source))


def discard(kernel: Callable[..., Any]) -> None:
    for folder in _candidates(kernel):
        shutil.rmtree(folder, ignore_errors=True)
    _damaged.add(kernel)  # a read-only copy stays, and must not be taken again


def _is_filled(folder: Path) -> bool:
    try:
        return any(folder.glob("*/*.nbc"))
    except OSError:
        return False


def _candidates(kernel: Callable[..., Any]) -> list[Path]:
    """In Numba's own setting if there is one, or else beside the package or in the user's cache."""
    if (digest := _digest(kernel.__module__)) is None:
        return []
    module = kernel.__module__.removeprefix("arrangements._kernels.")
    mode = "checked" if settings.checks_bounds() else "plain"
    name = f"{module}.{kernel.__name__}-{mode}-{sys.version_info[1]}-{digest}"
    users = platformdirs.user_cache_path("arrangements", appauthor=False)
    chosen = settings.cache_root()
    return [Path(chosen, name), users / name] if chosen else [_OWN_ROOT / name, users / name]


@functools.cache
def _digest(module: str) -> str | None:
    """None if a file has changed since the start, as it may not be the one that was imported."""
    digest = hashlib.sha256(f"{_KERNELS} {_numba_version()}".encode(errors="replace"))
    seen, waiting = {module}, [module]
    while waiting:
        source, changed, imports = _read(waiting.pop())
        if _STARTED < changed <= time.time():
            return None
        digest.update(source)
        waiting += sorted(imports - seen)
        seen |= imports
    return digest.hexdigest()[:12]


@functools.cache
def _numba_version() -> str:
    return importlib.metadata.version("numba")


@functools.cache
def _read(module: str) -> tuple[bytes, float, set[str]]:
    """A module's source, when that changed, and the package's modules that it imports."""
    path = Path(str(sys.modules[module].__file__)) if module in sys.modules else _path(module)
    source = path.read_bytes()
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    names = set(_imported_names(ast.parse(source), package))
    ours = {name for name in names if name.startswith("arrangements.")}
    return source, path.stat().st_mtime, {name for name in ours if _path(name).exists()}


def _imported_names(tree: ast.Module, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (base, *(f"{base}.{alias.name}" for alias in node.names))


def _path(module: str) -> Path:
    stem = _KERNELS.parent.joinpath(*module.split(".")[1:])
    return stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
