"""The classical arrangements, with exact rows.

Those made of differences xᵢ - xⱼ lie in n dimensions and have rank n - 1, as in Stanley (2007);
`essentialize()` removes the spare direction. Their rows go pair by pair, i < j, in
`np.triu_indices` order, and within a pair by increasing offset.
"""

import itertools
import math
from fractions import Fraction
from typing import TYPE_CHECKING

from arrangements._exact.numbers import positive, whole
from arrangements._geometry.arrangement import Arrangement
from arrangements.errors import InputError
from arrangements.families import _polygons, _root_systems
from arrangements.families._equations import Equation, axes, build, pairs, signed_pairs

if TYPE_CHECKING:
    import networkx

__all__ = [
    "braid",
    "catalan",
    "coordinate",
    "coxeter",
    "coxeter_b",
    "coxeter_d",
    "graphical",
    "grid",
    "ish",
    "linial",
    "regular_polygon",
    "resonance",
    "semiorder",
    "shi",
    "threshold",
    "threshold_functions",
]


def braid(n: int) -> Arrangement:
    """xᵢ = xⱼ. Its n! cells are the orders of n numbers.

    >>> ar.families.braid(4).count_cells()
    24
    """
    return _differences(n, [0])


def shi(n: int | str) -> Arrangement:
    """xᵢ - xⱼ = 0 and 1. It has (n + 1)ⁿ⁻¹ cells, as many as there are parking functions.

    For a crystallographic type such as "G2", it is α·x = 0 and 1 for each row α of `coxeter`. That
    has (h + 1)^rank cells, where h is the Coxeter number (Shi, 1987).

    >>> ar.families.shi(4).count_cells(), ar.families.shi("G2").count_cells()
    (125, 49)
    """
    return _root_systems.deformation(n, [0, 1]) if isinstance(n, str) else _differences(n, [0, 1])


def catalan(n: int | str) -> Arrangement:
    """xᵢ - xⱼ = -1, 0 and 1. Its cells number n! times the n-th Catalan number.

    For a crystallographic type such as "B3", it is α·x = -1, 0 and 1 for each row α of `coxeter`.
    Each cell of `coxeter` then holds as many cells as the Catalan number of the type.

    >>> ar.families.catalan(3).count_cells(), ar.families.catalan("B3").count_cells()
    (30, 960)
    """
    levels = [-1, 0, 1]
    return _root_systems.deformation(n, levels) if isinstance(n, str) else _differences(n, levels)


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
    shifted = (({0: 1, j: -1}, i + 1) for i, j in pairs(n))
    return build(n, n * (n - 1), itertools.chain(signed_pairs(n, [-1]), shifted))


def coordinate(n: int) -> Arrangement:
    """xᵢ = 0. Its cells are the 2ⁿ orthants.

    >>> ar.families.coordinate(50).count_cells() == 2**50
    True
    """
    n = whole(n, "n", least=1)
    return build(n, n, axes(n))


def coxeter(type: str) -> Arrangement:
    """The mirrors of a finite reflection group, essential and with their true angles.

    The types are "An", "Bn", "Cn" and "Dn" with a number for n, "E6", "E7", "E8", "F4", "G2", "H3",
    "H4" and "I2(k)". Spellings such as "h3" and "E_8" do too. The rows are positive roots, so the
    cell with every sign + is the fundamental chamber. Each element of the group has one cell.

    >>> h3 = ar.families.coxeter("H3")
    >>> h3.count_cells(), h3.characteristic_polynomial().as_expr().factor()
    (120, (t - 9)*(t - 5)*(t - 1))
    """
    return _root_systems.mirrors(type)


def regular_polygon(k: int) -> Arrangement:
    """The bisectors of k items spaced evenly on the unit circle, anticlockwise from (1, 0).

    All of them are among the polygon's k mirrors, so there are just 2k rankings. `LimitError` is
    raised if the corners need a number field of degree above 128, which k = 131 is the first to do.

    >>> pentagon = ar.families.regular_polygon(5)
    >>> len(pentagon), pentagon.count_cells()
    (10, 10)
    """
    return _polygons.bisectors(whole(k, "k", least=3))


def coxeter_b(n: int) -> Arrangement:
    """The mirrors of the cube: xᵢ - xⱼ = 0 and xᵢ + xⱼ = 0, then xᵢ = 0. It has 2ⁿ·n! cells.

    >>> ar.families.coxeter_b(3).count_cells()
    48
    """
    n = whole(n, "n", least=1)
    return build(n, n * n, itertools.chain(signed_pairs(n, [-1, 1]), axes(n)))


def coxeter_d(n: int) -> Arrangement:
    """The mirrors of the demicube: xᵢ - xⱼ = 0 and xᵢ + xⱼ = 0. It has 2ⁿ⁻¹·n! cells.

    >>> ar.families.coxeter_d(4).count_cells()
    192
    """
    n = whole(n, "n", least=1)
    return build(n, n * (n - 1), signed_pairs(n, [-1, 1]))


def threshold(n: int) -> Arrangement:
    """xᵢ + xⱼ = 0. Its cells are the threshold graphs on n labelled vertices (OEIS A005840).

    The arrangement of `threshold_functions` goes by this name too.

    >>> ar.families.threshold(4).count_cells()
    46
    """
    n = whole(n, "n", least=1)
    return build(n, math.comb(n, 2), signed_pairs(n, [1]))


def threshold_functions(n: int) -> Arrangement:
    """w₀ + w·v = 0 for each corner v of the cube {0, 1}ⁿ, in the n + 1 dimensions of the weights.

    A cell is a Boolean function that one neuron can compute (OEIS A000609). The corners go in the
    order of a truth table, so the cell's signs are that table.

    >>> ar.families.threshold_functions(2).count_cells()  # all 16 but XOR and its negation
    14
    """
    n = whole(n, "n")
    count = 2 ** min(n, 64)  # far past the limit by then
    ones = ({n - digit: 1 for digit in range(n) if row >> digit & 1} for row in range(count))
    return build(n + 1, count, (({0: 1} | corner, 0) for corner in ones))


def resonance(n: int) -> Arrangement:
    """Each nonempty subset of the coordinates sums to 0. No formula for its cells is known.

    Row r has the subset of the binary digits of r + 1, the lowest digit for the first coordinate.

    >>> ar.families.resonance(4).count_cells()
    370
    """
    n = whole(n, "n", least=1)
    count = 2 ** min(n, 64) - 1  # far past the limit by then
    subsets = ({axis: 1 for axis in range(n) if (row + 1) >> axis & 1} for row in range(count))
    return build(n, count, ((subset, 0) for subset in subsets))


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
    return build(len(G), G.number_of_edges(), equations)


def grid(m: int, dim: int, *, radius: float | Fraction | str = 1) -> Arrangement:
    """An even grid of m hyperplanes in all, across the box around the ball of some radius.

    Row r is perpendicular to axis r mod dim. An axis with k of them has [-radius, radius] cut into
    k + 1 equal parts.

    >>> arr = ar.families.grid(5, 2)
    >>> [str(row[-1]) for row in arr.exact_rows], arr.count_cells()
    (['-1/2', '-1/3', '0', '1/3', '1/2'], 12)
    """
    m, dim, reach = whole(m, "m"), whole(dim, "dim", least=1), positive(radius, "radius")

    def equation(row: int) -> Equation:
        place, axis = divmod(row, dim)
        parts = len(range(axis, m, dim)) + 1
        return {axis: 1}, reach * (Fraction(2 * (place + 1), parts) - 1)

    return build(dim, m, map(equation, range(m)))


def _differences(n: int, offsets: list[int]) -> Arrangement:
    n = whole(n, "n", least=1)
    equations = (({i: 1, j: -1}, offset) for i, j in pairs(n) for offset in offsets)
    return build(n, len(offsets) * math.comb(n, 2), equations)
