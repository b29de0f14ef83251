"""All compiled code, over flat arrays.

Importing Numba is slow, so callers write `from arrangements import _kernels as kernels` and each
module loads when `kernels.name` is first used.
"""

import importlib.util
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arrangements._kernels import counting as counting
    from arrangements._kernels import modular as modular
else:

    def __getattr__(name: str) -> ModuleType:
        if name.startswith("_") or importlib.util.find_spec(f"{__name__}.{name}") is None:
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.{name}")
