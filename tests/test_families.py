import math

import networkx as nx
import numpy as np
import pytest
import sympy

import arrangements as ar
from arrangements import families

t = sympy.Symbol("t")

ROOTS = {
    "braid": lambda n: range(n),
    "shi": lambda n: [0] + [n] * (n - 1),
    "ish": lambda n: [0] + [n] * (n - 1),
    "catalan": lambda n: [0, *range(n + 1, 2 * n)],
    "coordinate": lambda n: [1] * n,
    "coxeter_b": lambda n: range(1, 2 * n, 2),
    "coxeter_d": lambda n: [*range(1, 2 * n - 2, 2), n - 1],
}
CELLS = {
    "linial": [1, 2, 7, 36, 246, 2104],  # OEIS A007889
    "semiorder": [1, 3, 19, 183, 2371, 38703],  # A006531
    "threshold": [1, 2, 8, 46, 332, 2874],  # A005840
    "resonance": [2, 6, 32, 370, 11292, 1066044],  # A034997
}


@pytest.mark.parametrize("name", ROOTS)
def test_characteristic_polynomials_have_the_known_roots(name):
    for n in range(1, 7):
        expected = sympy.Poly(math.prod(t - root for root in ROOTS[name](n)), t)
        assert getattr(families, name)(n).characteristic_polynomial() == expected


@pytest.mark.parametrize("name", CELLS)
def test_published_cell_counts(name):
    assert [sum(getattr(families, name)(n).whitney_numbers()) for n in range(1, 7)] == CELLS[name]


def test_ish_is_not_shi():
    assert families.ish(3).face_counts() != families.shi(3).face_counts()


@pytest.mark.parametrize("seed", range(4))
def test_graphical_gives_the_chromatic_polynomial(seed):
    graph = nx.relabel_nodes(nx.gnm_random_graph(6, 4 + seed, seed=seed), "abcdef".__getitem__)
    expected = sympy.Poly(nx.chromatic_polynomial(graph)).all_coeffs()
    for kind in (nx.Graph, nx.MultiDiGraph):
        assert families.graphical(kind(graph)).characteristic_polynomial().all_coeffs() == expected


@pytest.mark.parametrize("graph", [[(0, 1)], nx.Graph(), nx.Graph([(0, 1), (1, 1)])])
def test_graphical_refuses_what_is_no_graph_without_loops(graph):
    with pytest.raises(ar.InputError, match=r"^G "):
        families.graphical(graph)


def test_grid_takes_the_axes_in_turn_and_spaces_them_evenly():
    arr = families.grid(7, 3, radius=6)
    assert np.argmax(arr.normals, axis=1).tolist() == [0, 1, 2, 0, 1, 2, 0]
    assert arr.offsets.tolist() == [-3, -2, -2, 0, 2, 2, 3]
    assert (len(families.grid(0, 2)), families.grid(1, 3).dim) == (0, 3)


@pytest.mark.parametrize("name", [*ROOTS, *CELLS])
def test_bad_sizes_are_refused(name):
    for n in (0, 2.5, "3"):
        with pytest.raises(ar.InputError, match=r"^n must"):
            getattr(families, name)(n)
    with pytest.raises(ar.LimitError, match="20,000,000 entries"):
        getattr(families, name)(10**12)
