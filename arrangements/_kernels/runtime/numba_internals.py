"""A quicker way to compile the functions that only kernels call. It rests on Numba's internals."""

from collections.abc import Callable
from typing import Any

from numba.core import compiler, registry, types


class _Unoptimized(compiler.Compiler):  # type: ignore[misc]
    """Stops short of optimising a function and making machine code of it.

    The kernel that calls it does both anyway, and Numba would do them again at each level of calls.
    """

    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        library = target.codegen().create_library("inner")
        library._optimize_final_module = lambda: None
        library._finalize_final_module = lambda: setattr(library, "_finalized", True)
        super().__init__(typing, target, library, *others)
        self.state.flags.no_compile = True


class _InnerDispatcher(registry.CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Otherwise each constant argument has the function compiled once more.
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)

    def add_overload(self, compiled: Any) -> None:
        key = object()  # in place of the machine code's address
        self.targetctx.insert_user_function(key, compiled.fndesc, [compiled.library])
        self.overloads[tuple(compiled.signature.args)] = compiled._replace(entry_point=key)


def inner_dispatcher(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    options = {**options, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return _InnerDispatcher(function, {}, options, pipeline_class=_Unoptimized)
