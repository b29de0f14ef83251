import itertools
import math
from fractions import Fraction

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


# Exponents, and the edges of the Coxeter diagram, from the tables of Humphreys (1990).
def path(*labels):
    return [(i, i + 1, label) for i, label in enumerate(labels)]


def forked(rank, at):
    return [*path(*[3] * (rank - 2)), (at, rank - 1, 3)]


TYPES = {
    **{f"A{n}": (range(1, n + 1), path(*[3] * (n - 1))) for n in range(1, 12)},
    **{f"{x}{n}": (range(1, 2 * n, 2), path(4, *[3] * (n - 2))) for x in "BC" for n in (2, 3, 4)},
    **{f"D{n}": ([*range(1, 2 * n - 2, 2), n - 1], forked(n, 1)) for n in (4, 5)},
    **{f"I2({k})": ([1, k - 1], path(k)) for k in (3, 4, 5, 6, 7, 8, 12, 30)},
    "B1": ([1], []),
    "I2(2)": ([1, 1], []),
    "E6": ([1, 4, 5, 7, 8, 11], forked(6, 2)),
    "E7": ([1, 5, 7, 9, 11, 13, 17], forked(7, 2)),
    "E8": ([1, 7, 11, 13, 17, 19, 23, 29], forked(8, 2)),
    "F4": ([1, 5, 7, 11], path(3, 4, 3)),
    "G2": ([1, 5], path(6)),
    "H3": ([1, 5, 9], path(5, 3)),
    "H4": ([1, 11, 19, 29], path(5, 3, 3)),
}
ORDERS = {"A4": 120, "C3": 48, "D4": 192, "F4": 1152, "G2": 12, "H3": 120, "I2(7)": 14}
CATALAN = {"A1": 2, "A2": 5, "A4": 42, "B3": 20, "C3": 20, "D4": 50, "F4": 105, "G2": 8}


def with_roots(roots):
    return sympy.Poly(math.prod(t - root for root in roots), t)


@pytest.mark.parametrize("name", [name for name in TYPES if len(TYPES[name][0]) <= 7])
def test_the_roots_of_a_coxeter_polynomial_are_the_exponents(name):
    assert families.coxeter(name).characteristic_polynomial() == with_roots(TYPES[name][0])


@pytest.mark.parametrize("name", TYPES)
def test_the_walls_of_the_positive_chamber_meet_at_the_angles_of_the_diagram(name):
    exponents, edges = TYPES[name]
    arr = families.coxeter(name)
    assert (len(arr), arr.dim, arr.rank) == (sum(exponents), len(exponents), len(exponents))
    walls = arr.normals[list(arr.cell([1] * len(arr)).facets)]
    found, expected = nx.empty_graph(len(walls)), nx.empty_graph(arr.dim)
    expected.add_weighted_edges_from(edges)
    for i, j in itertools.combinations(range(len(walls)), 2):
        label = math.pi / math.acos(-walls[i] @ walls[j])
        assert label == pytest.approx(round(label), abs=1e-9)
        if round(label) > 2:
            found.add_edge(i, j, weight=round(label))
    assert nx.is_isomorphic(found, expected, edge_match=dict.__eq__)
    for wall in walls:  # each reflection permutes the mirrors
        images = arr.normals - 2 * np.outer(arr.normals @ wall, wall)
        assert np.abs(images @ arr.normals.T).max(axis=1) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("name", ORDERS)
def test_there_is_a_simplicial_chamber_for_each_element_of_the_group(name):
    arr = families.coxeter(name)
    assert (len(arr.cells()), arr.is_simplicial) == (ORDERS[name], True)


@pytest.mark.parametrize("name", ["A2", "A3", "C3", "G2", "H3", "I2(7)", "I2(8)"])
def test_chambers_share_the_ball_equally(name):
    cells = families.coxeter(name).cells(ar.Ball())
    ball = {2: math.pi, 3: 4 / 3 * math.pi}[cells.arrangement.dim]
    assert cells.volumes == pytest.approx(ball / len(cells), rel=1e-6)


def test_coordinates_are_rational_where_the_type_allows():
    def is_rational(name):
        return type(families.coxeter(name).exact_rows[0][0]) is Fraction

    # Schoenberg (1937): the dimensions in which a regular simplex can have whole coordinates.
    assert [n for n in range(1, 20) if is_rational(f"A{n}")] == [1, 3, 7, 8, 9, 11, 15, 17, 19]
    assert all(map(is_rational, ["B3", "C3", "D4", "E7", "E8", "F4", "I2(4)"]))
    for name in "A4", "E6", "G2", "H4", "I2(8)", "I2(12)":
        assert families.coxeter(name)._field.degree == 2


def test_b_and_d_have_the_rows_of_their_own_functions():
    assert families.coxeter("B4") == families.coxeter_b(4)
    assert families.coxeter("D4") == families.coxeter_d(4)


@pytest.mark.parametrize("name", [*CATALAN, "E6"])
def test_shi_of_a_type_has_the_coxeter_number_for_every_root(name):
    exponents = TYPES[name][0]
    expected = with_roots([max(exponents) + 1] * len(exponents))
    assert families.shi(name).characteristic_polynomial() == expected


@pytest.mark.parametrize("name", CATALAN)
def test_a_chamber_holds_the_catalan_number_of_cells(name):
    order = math.prod(exponent + 1 for exponent in TYPES[name][0])
    assert families.catalan(n=name).count_cells() == order * CATALAN[name]


@pytest.mark.parametrize(
    ("name", "short", "long", "ratio"),
    [("B3", 3, 6, 2), ("C3", 6, 3, 2), ("F4", 12, 12, 2), ("G2", 3, 3, 3), ("E7", 63, 0, 1)],
)
def test_roots_have_the_lengths_of_their_type(name, short, long, ratio):
    squares = np.sort(families.shi(name).offsets[1::2] ** -2)
    assert squares / squares[0] == pytest.approx([1] * short + [ratio] * long)


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("H3", ["h3", " H 3 ", "H_3", "H₃", "H-3"]),
        ("E8", ["E_8", "e_{8}"]),
        ("I2(5)", ["I_2(5)", "i2 (5)", "I₂(5)", "I_{2}( 5 )", "H2"]),
        ("B3", ["BC3"]),
    ],
)
def test_types_may_be_spelt_as_people_do(name, spellings):
    assert all(families.coxeter(spelling) == families.coxeter(name) for spelling in spellings)


@pytest.mark.parametrize(
    "name",
    [
        *("", "A", "A0", "D1", "E5", "E9", "F5", "G3", "H5", "I2", "I5", "I2(1)", "I3(5)", "A2(5)"),
        *("Z3", "A1xA1", "A1 0", "~A2", "A2.5", 3, None, ("A", 3)),
    ],
)
def test_other_types_are_refused_by_name(name):
    for family in [families.coxeter] + [families.shi] * isinstance(name, str):
        with pytest.raises(ar.InputError, match="The types are") as caught:
            family(name)
        assert repr(name) in str(caught.value)


def test_shi_and_catalan_need_a_crystallographic_type():
    assert families.shi("I2(6)") == families.shi("G2")
    for family, name in itertools.product([families.shi, families.catalan], ["H3", "I2(5)"]):
        with pytest.raises(ar.InputError, match="which is not crystallographic"):
            family(name)


@pytest.mark.parametrize("letter", "ABCD")
def test_a_huge_rank_is_refused(letter):
    with pytest.raises(ar.LimitError, match="20,000,000 entries"):
        families.coxeter(f"{letter}{10**12}")


@pytest.mark.parametrize("k", [3, 4, 5, 6, 7, 8, 12])
def test_a_regular_polygon_is_the_bisectors_of_its_corners(k):
    arr = families.regular_polygon(k)
    typed = ar.Arrangement.from_items(
        [[f"cos({2 * i}*pi/{k})", f"sin({2 * i}*pi/{k})"] for i in range(k)]
    )
    assert arr == typed
    assert np.array_equal(arr.cells().signs, typed.cells().signs)
    assert arr.cells(ar.Ball()).volumes == pytest.approx([math.pi / (2 * k)] * 2 * k)


def test_polygons_go_up_to_the_limit_on_the_degree():
    arr = families.regular_polygon(127)
    corners = np.exp(2j * np.pi * np.arange(127) / 127)
    assert arr.items @ [1, 1j] == pytest.approx(corners)
    assert arr.count_cells() == 254
    assert arr._formed is None  # its 8,001 long rows
    for k in 131, 1024, 10**30:
        with pytest.raises(ar.LimitError, match=r"regular polygon .* limit of 128"):
            families.regular_polygon(k)
        with pytest.raises(ar.LimitError, match=rf"I2\({k}\) .* limit of 128"):
            families.coxeter(f"I2({k})")
    for k in 2, 5.0, "5":
        with pytest.raises(ar.InputError, match=r"^k must"):
            families.regular_polygon(k)


def test_threshold_functions_are_counted_as_published():
    counts = [families.threshold_functions(n).count_cells() for n in range(6)]
    assert counts == [2, 4, 14, 104, 1882, 94572]  # OEIS A000609
    with pytest.raises(ar.LimitError, match="20,000,000 entries"):
        families.threshold_functions(10**12)


def test_the_signs_of_a_threshold_function_are_its_truth_table():
    table = [np.sign(-2.5 + 3 * a + b + 2 * c) for a, b, c in itertools.product([0, 1], repeat=3)]
    assert families.threshold_functions(3).signs([-2.5, 3, 1, 2]).tolist() == table
