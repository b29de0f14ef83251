"""Questions and answers, as a search keeps them."""

import reprlib
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from arrangements._arrays import Floats, read_only
from arrangements._exact import numbers
from arrangements._exact.numbers import RealPoint, as_floats
from arrangements._exact.rows import Row, bisector, homogeneous
from arrangements._learning.search.catalogue import ScaledCatalogue
from arrangements.errors import InputError


@dataclass(frozen=True, repr=False)
class Query:
    """Is p preferred to q? With items, `i` and `j` are their indices, and otherwise None.

    >>> query = ar.Search(items=[[0], [4]], rng=0).ask()
    >>> sorted([query.i, query.j]), query.p + query.q
    ([0, 1], array([4.]))
    """

    _p: RealPoint
    _q: RealPoint
    i: int | None = None
    j: int | None = None

    @property
    def p(self) -> Floats:
        """The first point, (n,).

        >>> ar.Search(dim=3, rng=0).ask().p.shape
        (3,)
        """
        return read_only(as_floats(self._p))

    @property
    def q(self) -> Floats:
        """The second point, (n,).

        >>> bool(np.linalg.norm(ar.Search(dim=3, rng=0).ask().q) < 1)
        True
        """
        return read_only(as_floats(self._q))

    def _row(self) -> tuple[Row, int]:
        return bisector(homogeneous(self._p), homogeneous(self._q))

    def __repr__(self) -> str:
        if self.i is not None:
            return f"<Query: item {self.i} or item {self.j}>"
        p, q = (", ".join(map(numbers.shown, point)) for point in (self._p, self._q))
        return f"<Query: [{p}] or [{q}]>"


class Answered(NamedTuple):
    """An entry of a search's history."""

    query: Query
    answer: int | None  # +1 for p, -1 for q, None for no preference


def read_query(
    given: Any, dim: int, catalogue: ScaledCatalogue | None, name: str = "query"
) -> Query:
    """From a Query, two indices of items, or two points."""
    if isinstance(given, Query):
        ends = (given._p, given._q) if given.i is None else (given.i, given.j)
        query = read_query(ends, dim, catalogue, name)
        if query != given:
            raise InputError(f"{name} is about the items of another search")
        return query
    try:
        first, second = list(() if isinstance(given, str | bytes | set | dict) else given)
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must be a Query, two items (i, j) or two points (p, q), "
            f"not {reprlib.repr(given)}"
        ) from None
    if not (np.isscalar(first) and np.isscalar(second)):
        query = Query(numbers.real_point(first, dim, "p"), numbers.real_point(second, dim, "q"))
    elif catalogue is None:
        raise InputError(f"{name} names items, but this search has none; give two points (p, q)")
    else:
        i, j = catalogue.index(first, "i"), catalogue.index(second, "j")
        query = Query(catalogue.points[i], catalogue.points[j], i, j)
    if query._p == query._q:
        what = "p and q" if query.i is None else f"items {query.i} and {query.j}"
        raise InputError(f"{what} are at one position, so comparing them tells nothing")
    return query
