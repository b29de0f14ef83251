"""All compiled code, over flat arrays.

Importing Numba is slow, so callers write `from arrangements import _kernels as kernels` and each
module loads when `kernels.name` is first used.
"""

import importlib.util
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arrangements._kernels import ball as ball
    from arrangements._kernels import chords as chords
    from arrangements._kernels import compiler as compiler
    from arrangements._kernels import counting as counting
    from arrangements._kernels import curved as curved
    from arrangements._kernels import diameters as diameters
    from arrangements._kernels import doubled as doubled
    from arrangements._kernels import enclosing as enclosing
    from arrangements._kernels import hulls as hulls
    from arrangements._kernels import inscribed as inscribed
    from arrangements._kernels import likelihood as likelihood
    from arrangements._kernels import modular as modular
    from arrangements._kernels import nearest as nearest
    from arrangements._kernels import outline as outline
    from arrangements._kernels import pivoting as pivoting
    from arrangements._kernels import polytope as polytope
    from arrangements._kernels import predicates as predicates
    from arrangements._kernels import queries as queries
    from arrangements._kernels import sampling as sampling
    from arrangements._kernels import shapes as shapes
    from arrangements._kernels import simplex as simplex
    from arrangements._kernels import splitting as splitting
    from arrangements._kernels import spread as spread
    from arrangements._kernels import tree as tree
    from arrangements._kernels import triplets as triplets
    from arrangements._kernels import volumes as volumes
    from arrangements._kernels import walk as walk
    from arrangements._kernels import widest as widest
else:

    def __getattr__(name: str) -> ModuleType:
        if name.startswith("_") or importlib.util.find_spec(f"{__name__}.{name}") is None:
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.{name}")
