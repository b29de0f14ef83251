"""The classical arrangements, with exact integer rows.

Those made of differences xᵢ - xⱼ lie in n dimensions and have rank n - 1, as in Stanley (2007);
`essentialize()` removes the spare direction. Their rows go pair by pair, i < j, in
`np.triu_indices` order, and within a pair by increasing offset.
"""

import itertools
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from arrangements._exact.numbers import positive, whole
from arrangements._geometry.arrangement import Arrangement
from arrangements.errors import InputError, LimitError

if TYPE_CHECKING:
    import networkx

__all__ = [
    "braid",
    "catalan",
    "coordinate",
    "coxeter_b",
    "coxeter_d",
    "graphical",
    "grid",
    "ish",
    "linial",
    "resonance",
    "semiorder",
    "shi",
    "threshold",
]

_MAX_ENTRIES = 20_000_000  # rows times dimensions

_Equation = tuple[dict[int, int], int | Fraction]  # the nonzero coefficients by axis; the offset


def braid(n: int) -> Arrangement:
    """xᵢ = xⱼ. Its n! cells are the orders of n numbers.

    >>> ar.families.braid(4).count_cells()
    24
    """
    return _differences(n, [0])


def shi(n: int) -> Arrangement:
    """xᵢ - xⱼ = 0 and 1. It has (n + 1)ⁿ⁻¹ cells, as many as there are parking functions.

    >>> ar.families.shi(4).count_cells()
    125
    """
    return _differences(n, [0, 1])


def catalan(n: int) -> Arrangement:
    """xᵢ - xⱼ = -1, 0 and 1. Its cells number n! times the n-th Catalan number.

    >>> ar.families.catalan(3).count_cells()
    30
    """
    return _differences(n, [-1, 0, 1])


def linial(n: int) -> Arrangement:
    """xᵢ - xⱼ = 1. Its cells are as many as the alternating trees on n + 1 vertices.

    >>> ar.families.linial(4).count_cells()
    36
    """
    return _differences(n, [1])


def semiorder(n: int) -> Arrangement:
    """xᵢ - xⱼ = -1 and 1. A cell is a semiorder: preferences that ignore differences below 1.

    >>> ar.families.semiorder(3).count_cells()
    19
    """
    return _differences(n, [-1, 1])


def ish(n: int) -> Arrangement:
    """xᵢ = xⱼ, then x₁ - xⱼ = i, for 1 <= i < j <= n (Armstrong, 2013).

    It has the characteristic polynomial of Shi's arrangement, but other flats.

    >>> ar.families.ish(4).count_cells()
    125
    """
    n = whole(n, "n", least=1)
    shifted = (({0: 1, j: -1}, i + 1) for i, j in _pairs(n))
    return _build(n, n * (n - 1), itertools.chain(_signed_pairs(n, [-1]), shifted))


def coordinate(n: int) -> Arrangement:
    """xᵢ = 0. Its cells are the 2ⁿ orthants.

    >>> ar.families.coordinate(50).count_cells() == 2**50
    True
    """
    n = whole(n, "n", least=1)
    return _build(n, n, _axes(n))


def coxeter_b(n: int) -> Arrangement:
    """The mirrors of the cube: xᵢ - xⱼ = 0 and xᵢ + xⱼ = 0, then xᵢ = 0. It has 2ⁿ·n! cells.

    >>> ar.families.coxeter_b(3).count_cells()
    48
    """
    n = whole(n, "n", least=1)
    return _build(n, n * n, itertools.chain(_signed_pairs(n, [-1, 1]), _axes(n)))


def coxeter_d(n: int) -> Arrangement:
    """The mirrors of the demicube: xᵢ - xⱼ = 0 and xᵢ + xⱼ = 0. It has 2ⁿ⁻¹·n! cells.

    >>> ar.families.coxeter_d(4).count_cells()
    192
    """
    n = whole(n, "n", least=1)
    return _build(n, n * (n - 1), _signed_pairs(n, [-1, 1]))


def threshold(n: int) -> Arrangement:
    """xᵢ + xⱼ = 0. Its cells are the threshold graphs on n labelled vertices (OEIS A005840).

    Another arrangement goes by this name, whose cells are the threshold Boolean functions. Its
    normals are (1, v) for the corners v of a cube:

    >>> ar.families.threshold(4).count_cells()
    46
    >>> import itertools
    >>> ar.Arrangement([(1, *v) for v in itertools.product([0, 1], repeat=3)]).count_cells()
    104
    """
    n = whole(n, "n", least=1)
    return _build(n, math.comb(n, 2), _signed_pairs(n, [1]))


def resonance(n: int) -> Arrangement:
    """Each nonempty subset of the coordinates sums to 0. No formula for its cells is known.

    Row r has the subset of the binary digits of r + 1, the lowest digit for the first coordinate.

    >>> ar.families.resonance(4).count_cells()
    370
    """
    n = whole(n, "n", least=1)
    count = 2 ** min(n, 64) - 1  # far past the limit by then
    subsets = ({axis: 1 for axis in range(n) if (row + 1) >> axis & 1} for row in range(count))
    return _build(n, count, ((subset, 0) for subset in subsets))


def graphical(G: "networkx.Graph") -> Arrangement:
    """xᵤ = xᵥ for each edge (u, v) of a NetworkX graph, in the order of `G.edges` and `G.nodes`.

    Its cells are the acyclic orientations of the graph, and its characteristic polynomial is the
    chromatic polynomial (Stanley, 1973).

    >>> import networkx as nx
    >>> ar.families.graphical(nx.cycle_graph(4)).characteristic_polynomial().as_expr()
    t**4 - 4*t**3 + 6*t**2 - 3*t
    """
    import networkx

    if not isinstance(G, networkx.Graph):
        raise InputError(
            f"G must be a NetworkX graph, not {type(G).__name__}; write nx.Graph(edges) for edges"
        )
    if len(G) == 0:
        raise InputError("G has no nodes, but an arrangement needs dim >= 1")
    for node in networkx.nodes_with_selfloops(G):
        raise InputError(f"G has a loop at node {node!r}, which gives no hyperplane")
    axis = {node: index for index, node in enumerate(G)}
    equations = (({axis[u]: 1, axis[v]: -1}, 0) for u, v in G.edges())
    return _build(len(G), G.number_of_edges(), equations)


def grid(m: int, dim: int, *, radius: float | Fraction | str = 1) -> Arrangement:
    """An even grid of m hyperplanes in all, across the box around the ball of some radius.

    Row r is perpendicular to axis r mod dim. An axis with k of them has [-radius, radius] cut into
    k + 1 equal parts.

    >>> arr = ar.families.grid(5, 2)
    >>> [str(row[-1]) for row in arr.exact_rows], arr.count_cells()
    (['-1/2', '-1/3', '0', '1/3', '1/2'], 12)
    """
    m, dim, reach = whole(m, "m"), whole(dim, "dim", least=1), positive(radius, "radius")

    def equation(row: int) -> _Equation:
        place, axis = divmod(row, dim)
        parts = len(range(axis, m, dim)) + 1
        return {axis: 1}, reach * (Fraction(2 * (place + 1), parts) - 1)

    return _build(dim, m, map(equation, range(m)))


def _pairs(n: int) -> Iterable[tuple[int, int]]:
    return ((i, j) for i in range(n) for j in range(i + 1, n))


def _axes(n: int) -> Iterable[_Equation]:
    return (({axis: 1}, 0) for axis in range(n))


def _signed_pairs(n: int, signs: list[int]) -> Iterable[_Equation]:
    return (({i: 1, j: sign}, 0) for i, j in _pairs(n) for sign in signs)


def _differences(n: int, offsets: list[int]) -> Arrangement:
    n = whole(n, "n", least=1)
    equations = (({i: 1, j: -1}, offset) for i, j in _pairs(n) for offset in offsets)
    return _build(n, len(offsets) * math.comb(n, 2), equations)


def _build(dim: int, count: int, equations: Iterable[_Equation]) -> Arrangement:
    """The arrangement of `count` equations, which are not read if they are too many."""
    if count * dim > _MAX_ENTRIES:
        raise LimitError(
            f"families are limited to {_MAX_ENTRIES:,} entries (rows times dimensions), and this "
            f"one, in {dim:,} dimensions, has more"
        )
    rows = []
    for coefficients, offset in equations:
        row = [-offset.numerator] + [0] * dim
        for axis, coefficient in coefficients.items():
            row[1 + axis] = coefficient * offset.denominator
        rows.append((tuple(row), offset.denominator))
    return Arrangement._of(dim, rows)
