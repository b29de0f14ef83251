"""How functions are compiled and cached.

    @kernel    is called from Python. It is cached on disk, releases the GIL, and must return after
               bounded work, because compiled code cannot see Ctrl-C.
    @step      is called from kernels and may not allocate, which spares it all reference counting.
    @inline    is a step that is small and hot.
    @formula   is called from kernels and may allocate.

Called from Python, the last three run as plain Python. That is how one text of a formula serves
for float64 and, on arrays of Decimal or Fraction objects, for any precision.

Nothing uses fastmath: the error bounds assume IEEE arithmetic in the order written.
"""

import functools
import hashlib
import logging
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import compiler, event, registry, types

Function = TypeVar("Function", bound=Callable[..., Any])

_FOLDER = Path(__file__).parent
_IMPORT = re.compile(r"^from arrangements\._kernels\.(\w+) import", re.MULTILINE)
_OPTIONS = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Unfinished(compiler.Compiler):  # type: ignore[misc]
    """Stops short of optimising a function and making machine code of it.

    The kernel that calls it does both anyway, and Numba would do them again at each level of calls.
    """

    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        library = target.codegen().create_library("inner")
        library._optimize_final_module = lambda: None
        library._finalize_final_module = lambda: setattr(library, "_finalized", True)
        super().__init__(typing, target, library, *others)
        self.state.flags.no_compile = True


class _Inner(registry.CPUDispatcher):  # type: ignore[misc]
    def __call__(self, *args: Any) -> Any:
        return self.py_func(*args)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Otherwise each constant argument has the function compiled once more.
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)

    def add_overload(self, compiled: Any) -> None:
        key = object()  # in place of the machine code's address
        self.targetctx.insert_user_function(key, compiled.fndesc, [compiled.library])
        self.overloads[tuple(compiled.signature.args)] = compiled._replace(entry_point=key)


def _inner(function: Function, **options: bool) -> Function:
    settings = {**_OPTIONS, "no_cpython_wrapper": True, **options}
    return cast(Function, _Inner(function, {}, settings, pipeline_class=_Unfinished))


def step(function: Function) -> Function:
    return _inner(function, _nrt=False, forceinline=False)


def inline(function: Function) -> Function:
    return _inner(function, _nrt=False, forceinline=True)


def formula(function: Function) -> Function:
    return _inner(function, _nrt=True, forceinline=False)


def kernel(function: Function) -> Function:
    dispatcher = numba.jit(nogil=True, **_OPTIONS)(function)
    if folder := _cache_folder(function.__module__.rpartition(".")[2]):
        # Numba reads the setting only here, so other users of it are not affected.
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
    return cast(Function, dispatcher)


def suited_to(dtype: Any, function: Function) -> Function:
    """A kernel, or for arrays of objects its plain Python."""
    return cast(Any, function).py_func if dtype.hasobject else function


@functools.cache
def _digest(module: str) -> str:
    """A hash of a module and all that it imports: Numba's cache sees edits to one file only."""
    source = (_FOLDER / f"{module}.py").read_text(encoding="utf-8")
    parts = [source, *map(_digest, _IMPORT.findall(source))]
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]


@functools.cache
def _cache_folder(module: str) -> Path | None:
    """The first folder that can be written: Numba's own setting, the package's, the user's."""
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    own = _FOLDER / "__pycache__"
    roots = [numba.config.CACHE_DIR, own, os.path.expanduser(os.path.join(home, "arrangements"))]
    mode = "checked" if numba.config.BOUNDSCHECK else "plain"
    for root in map(Path, filter(None, roots)):
        folder = root / f"{module}-{mode}-{_digest(module)}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        if root == own:  # the other roots may serve several installations
            for stale in set(root.glob(f"{module}-{mode}-*")) - {folder}:
                shutil.rmtree(stale, ignore_errors=True)
        return folder
    return None


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says, once, why the first call is slow."""

    announced = False

    def on_start(self, compiling: Any) -> None:
        ours = compiling.data["dispatcher"].py_func.__module__.startswith(__package__)
        if ours and not self.announced:
            self.announced = True
            logging.getLogger("arrangements").warning(
                "Compiling the geometry kernels. They are cached, so later runs start quickly."
            )

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
