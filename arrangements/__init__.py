"""Exact cells of hyperplane arrangements, for the geometry of paired comparisons.

>>> import arrangements as ar
>>> ar.Arrangement.from_items([[0, 0], [7, 1], [2, 8], [-6, 3]]).count_cells()
18
"""

import importlib
from typing import TYPE_CHECKING

from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.cell import Cell
from arrangements._geometry.complex import CellComplex
from arrangements._geometry.core.polytope import Polytope
from arrangements._geometry.core.random_pairs import gaussian_pairs
from arrangements._geometry.core.windows import Ball, Box
from arrangements._geometry.loading import load_cells
from arrangements._geometry.sampling.hit_and_run import hit_and_run, hit_and_run_path
from arrangements.errors import (
    ArrangementError,
    InconsistentAnswersError,
    InputError,
    LimitError,
    NearDegenerateWarning,
    TooManyCellsError,
)

__version__ = "0.1.0"

__all__ = [
    "Arrangement",
    "ArrangementError",
    "Ball",
    "Box",
    "Cell",
    "CellComplex",
    "Estimate",
    "InconsistentAnswersError",
    "InputError",
    "LimitError",
    "Minimizer",
    "NearDegenerateWarning",
    "Polytope",
    "Query",
    "Ranking",
    "Search",
    "TooManyCellsError",
    "embed_texts",
    "estimate",
    "estimate_from_ratings",
    "families",
    "gaussian_pairs",
    "hit_and_run",
    "hit_and_run_path",
    "load_cells",
    "minimize",
    "noise",
    "plot",
    "policies",
    "rank_items",
    "read",
    "read_answers",
    "read_items",
    "theory",
]

if TYPE_CHECKING:
    from arrangements import families, noise, plot, policies, theory
    from arrangements._learning.embedding.embed_texts import embed_texts
    from arrangements._learning.estimation.estimate import estimate
    from arrangements._learning.estimation.ratings import estimate_from_ratings
    from arrangements._learning.estimation.result import Estimate
    from arrangements._learning.minimizing.minimize import Minimizer, minimize
    from arrangements._learning.ranking.rank_items import Ranking, rank_items
    from arrangements._learning.search.query import Query
    from arrangements._learning.search.session import Search
    from arrangements._tables.read_answers import read_answers
    from arrangements._tables.read_geometry import read, read_items
else:
    # These and the namespaces load on first use, so that importing the package stays quick.
    _HOMES = {
        "Estimate": "_learning.estimation.result",
        "Minimizer": "_learning.minimizing.minimize",
        "Query": "_learning.search.query",
        "Ranking": "_learning.ranking.rank_items",
        "Search": "_learning.search.session",
        "embed_texts": "_learning.embedding.embed_texts",
        "estimate": "_learning.estimation.estimate",
        "estimate_from_ratings": "_learning.estimation.ratings",
        "minimize": "_learning.minimizing.minimize",
        "rank_items": "_learning.ranking.rank_items",
        "read": "_tables.read_geometry",
        "read_answers": "_tables.read_answers",
        "read_items": "_tables.read_geometry",
    }

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
        if name in __all__:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
