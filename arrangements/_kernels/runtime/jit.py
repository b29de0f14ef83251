"""All use of Numba. Nothing here changes its settings or listens to its events."""

import logging
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
import numba.extending
from llvmlite import ir

from arrangements._kernels.runtime import cache
from arrangements._kernels.runtime.linking import Callee, Linker

# The versions whose internals were read and tested. Any other is driven by its public API.
KNOWN_VERSIONS = (0, 60), (0, 68)

_OPTIONS = {"nopython": True, "error_model": "numpy"}
_lock = threading.RLock()


class Compiled:
    """A kernel that Numba compiles, or loads, for each type of arguments. It releases the GIL."""

    def __init__(self, source: Callable[..., Any]) -> None:
        self._source = source
        is_known = KNOWN_VERSIONS[0] <= _version() <= KNOWN_VERSIONS[1]
        first, *others = _LINKERS if is_known else _LINKERS[1:]
        # After a failure: the same again, as the cache may be damaged, and then plainer ways.
        self._fallbacks = [first, *others]
        self.dispatcher = self._dispatcher(first)

    def __call__(self, *arguments: Any) -> Any:
        dispatcher = self.dispatcher
        try:
            return dispatcher(*arguments)
        except MemoryError:
            raise
        except Exception as error:
            if tuple(map(numba.typeof, arguments)) not in dispatcher.signatures:
                self._replace(dispatcher, error)
            elif not isinstance(error, OSError):  # else it compiled, but the cache had no room
                raise
        return self(*arguments)

    def _replace(self, failed: Any, error: Exception) -> None:
        with _lock:
            if self.dispatcher is failed:
                if not self._fallbacks:
                    raise error
                logging.getLogger("arrangements").warning(
                    "Compiling a kernel again, after %s.", type(error).__name__
                )
                cache.discard(self._source)
                self.dispatcher = self._dispatcher(self._fallbacks.pop(0))

    def _dispatcher(self, linker: Linker) -> Any:
        dispatcher = numba.jit(nogil=True, **_OPTIONS)(linker.copy(self._source))
        if folder := cache.folder_for(self._source):
            # Numba takes the folder from its settings, which it reads only here.
            with _lock:
                usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
                try:
                    dispatcher = numba.jit(nogil=True, cache=True, **_OPTIONS)(dispatcher.py_func)
                finally:
                    numba.config.CACHE_DIR = usual
        return dispatcher


def _version() -> tuple[int, ...]:
    return tuple(int(part) for part in numba.__version__.split(".")[:2] if part.isdigit())


def _by_internals(function: FunctionType, callee: Callee) -> Any:
    """Three times as quick to compile as the others."""
    options = {**_OPTIONS, "_nrt": callee.allocates, "forceinline": callee.inline}
    try:
        from arrangements._kernels.runtime.numba_internals import inner_dispatcher

        return inner_dispatcher(function, options)
    except (ImportError, AttributeError, TypeError):
        return _without_reference_counts(function, callee)


def _without_reference_counts(function: FunctionType, callee: Callee) -> Any:
    return numba.jit(_nrt=callee.allocates, forceinline=callee.inline, **_OPTIONS)(function)


def _by_documented_options(function: FunctionType, callee: Callee) -> Any:
    """Runs about five times as slowly as the others."""
    return numba.jit(**_OPTIONS)(function)


def _on_words(generate: Callable[..., Any], count: int) -> tuple[Any, Callable[..., Any]]:
    word = numba.types.int64
    return word(*[word] * count), lambda context, builder, _, words: generate(builder, *words)


def _wrapping_multiply(context: Any, a: Any, b: Any) -> Any:
    return _on_words(ir.IRBuilder.mul, 2)


def _count_bits(context: Any, word: Any) -> Any:
    return _on_words(ir.IRBuilder.ctpop, 1)


def _high_word(context: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def generate(builder: Any, *words: Any) -> Any:
        wide = ir.IntType(128)
        a, b, c, d = (builder.zext(word, wide) for word in words)
        total = builder.add(builder.mul(a, b), builder.mul(c, d))
        return builder.trunc(builder.lshr(total, wide(64)), ir.IntType(64))

    return _on_words(generate, 4)


# By the names that they have in `primitives`, under which kernels must import them.
_INTRINSICS = {
    function.__name__.lstrip("_"): numba.extending.intrinsic(function)
    for function in (_wrapping_multiply, _count_bits, _high_word)
}
_LINKERS = [
    Linker(wrap, _INTRINSICS)
    for wrap in (_by_internals, _without_reference_counts, _by_documented_options)
]
