"""How many cells there are when nothing coincides that need not.

Each formula gives an int for whole numbers, and a SymPy expression if an argument has a symbol.
"""

import functools
import itertools
import math
from typing import Any

from arrangements._exact.numbers import whole

__all__ = ["buck", "buck_bounded", "central_cells", "rankings"]


def buck(m: Any, dim: Any) -> Any:
    """The most cells that m hyperplanes can make: C(m, 0) + C(m, 1) + ... + C(m, dim).

    Hyperplanes in general position make just this many (Buck, 1943).

    >>> ar.theory.buck(45, 2)
    1036
    >>> import sympy
    >>> ar.theory.buck(sympy.Symbol("m"), 2)
    m**2/2 + m/2 + 1
    """
    return _binomial_sum(_argument(m, "m"), _argument(dim, "dim"))


def buck_bounded(m: Any, dim: Any) -> Any:
    """The bounded cells of m hyperplanes in general position: C(m - 1, dim).

    A symbol stands for m >= 1.

    >>> ar.theory.buck_bounded(3, 2)  # three lines enclose one triangle
    1
    """
    m, dim = _argument(m, "m"), _argument(dim, "dim")
    return _binomial(0 if m == 0 else m - 1, dim)


def central_cells(m: Any, dim: Any) -> Any:
    """The most cells that m hyperplanes through one point can make: 2·buck(m - 1, dim - 1).

    This is the count of Schläfli, and of Cover (1965). A symbol stands for m >= 1.

    >>> ar.theory.central_cells(4, 3)  # four great circles on a sphere
    14
    """
    m, dim = _argument(m, "m"), _argument(dim, "dim", least=1)
    return 1 if m == 0 else 2 * _binomial_sum(m - 1, dim - 1)


def rankings(k: Any, dim: Any) -> Any:
    """The most orders in which points of the space can rank k items by distance.

    It is c(k, k) + c(k, k - 1) + ... + c(k, k - dim), in unsigned Stirling numbers of the first
    kind (Coombs, 1964; Good and Tideman, 1977). That falls short of Buck's number for the
    k(k - 1)/2 bisectors, because those of any three items meet in one flat.

    >>> ar.theory.rankings(10, 2), ar.theory.buck(45, 2)
    (916, 1036)
    >>> import sympy
    >>> ar.theory.rankings(sympy.Symbol("k"), 2)
    k**4/8 - 5*k**3/12 + 7*k**2/8 - 7*k/12 + 1
    """
    k, dim = _argument(k, "k"), _argument(dim, "dim")
    if not isinstance(dim, int):
        import sympy

        i = _index(k, dim)
        return sympy.Sum(_stirling()(k, k - i), (i, 0, dim))
    if isinstance(k, int) and k <= dim + 1:
        return math.factorial(k)
    if isinstance(k, int) and k <= 2 * dim:
        return _first_rankings(k, dim)[k]
    # A polynomial in k of degree 2·dim, which Newton's differences extend from its first values.
    differences, total = _first_rankings(2 * dim, dim), 0
    for order in range(2 * dim + 1):
        total += differences[0] * _binomial(k, order)
        differences = [after - before for before, after in itertools.pairwise(differences)]
    return total


def _first_rankings(last: int, dim: int) -> list[int]:
    """The rankings of 0, 1, ..., last items."""
    stirling, totals = [1] + [0] * dim, [1]
    for k in range(last):
        stirling = [1, *(same + k * lower for lower, same in itertools.pairwise(stirling))]
        totals.append(sum(stirling))
    return totals


def _argument(value: Any, name: str, least: int = 0) -> Any:
    return value if getattr(value, "free_symbols", None) else whole(value, name, least)


def _binomial(top: Any, bottom: Any) -> Any:
    if isinstance(top, int) and isinstance(bottom, int):
        return math.comb(top, bottom)
    import sympy

    return sympy.expand(sympy.binomial(top, bottom), func=isinstance(bottom, int))


def _binomial_sum(top: Any, last: Any) -> Any:
    if not isinstance(last, int):
        import sympy

        i = _index(top, last)
        return sympy.Sum(sympy.binomial(top, i), (i, 0, last))
    if isinstance(top, int) and top <= last:
        return 2**top
    return sum(_binomial(top, i) for i in range(last + 1))


def _index(*arguments: Any) -> Any:
    """A symbol to sum over, which is none of the caller's."""
    import sympy

    taken = any(symbol.name == "i" for symbol in sympy.Tuple(*arguments).free_symbols)
    return (sympy.Dummy if taken else sympy.Symbol)("i", integer=True)


@functools.cache
def _stirling() -> Any:
    """c(n, k) as a function that waits for numbers, as SymPy's own does not."""
    import sympy
    from sympy.functions.combinatorial.numbers import stirling

    def evaluate(cls: Any, n: Any, k: Any) -> Any:
        if n.is_Integer and k.is_Integer:
            return stirling(n, k, kind=1) if k >= 0 else sympy.S.Zero
        return None

    return type("stirling1", (sympy.Function,), {"eval": classmethod(evaluate)})
