"""Exact vertices, volumes, diameters and crossings, and claims that are exactly tight."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
import sympy

import arrangements as ar
from tests.known import gaussian

pytestmark = pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
LATTICE = ar.Arrangement.from_items(list(itertools.product([0, 1], repeat=3)))
GOLDEN = ar.Arrangement([[1, "(1+sqrt(5))/2", 0], [0, 1, "sqrt(5)"], [1, 1, 1]], [1, 0, "sqrt(5)"])
SINES = ar.Arrangement([[f"cos({k}*pi/5)", f"sin({k}*pi/5)"] for k in range(7)], "cbrt(2)/9")


@pytest.mark.parametrize(
    "arr", [gaussian(4, 1), gaussian(7, 2), gaussian(4, 4), LATTICE, GOLDEN, SINES], ids=repr
)
def test_exact_volumes_sum_to_the_boxs(arr):
    cells = arr.cells(ar.Box("-1/3", 2))
    assert sum(cell.exact_volume for cell in cells) == Fraction(7, 3) ** arr.dim
    for cell in itertools.islice(cells, 12):
        assert float(cell.exact_volume) == pytest.approx(cell.volume, rel=1e-9)
        corners = cell.exact_vertices
        assert np.array(corners, dtype=float) == pytest.approx(cell.vertices, rel=1e-13, abs=1e-15)
        squares = [sum((a - b) ** 2 for a, b in zip(p, q)) for p in corners for q in corners]
        assert abs(sympy.N(max(squares, key=float) - cell.exact_squared_diameter, 50)) < 1e-40


def test_rational_rows_give_fractions():
    cell = ar.Arrangement([[1, 1, 1]], [1]).cell([-1], ar.Box(0, 1))
    assert (cell.exact_volume, cell.exact_squared_diameter) == (Fraction(1, 6), 2)
    values = [cell.exact_volume, cell.exact_squared_diameter, *sum(cell.exact_vertices, ())]
    assert set(map(type, values)) == {Fraction}


@pytest.mark.parametrize("dim", [3, 4, 5])
def test_a_cross_polytope_whose_vertices_lie_on_many_facets(dim):
    arr = ar.Arrangement(list(itertools.product([1, -1], repeat=dim)), 1)
    cell = arr.cell_at([0] * dim)
    assert cell.exact_volume == Fraction(2**dim, int(sympy.factorial(dim)))
    assert (len(cell.exact_vertices), cell.exact_squared_diameter) == (2 * dim, 4)


def test_a_diagonal_that_is_longer_by_1e_40():
    arr = ar.Arrangement([[1, 0], [0, 1], [0, 1], [1, "-1e-40"]], [0, 0, 1, 1])
    cell = arr.cell([1, 1, -1, -1])
    assert cell.exact_squared_diameter == 1 + (1 + Fraction(1, 10**40)) ** 2


def test_vertices_on_the_sphere_are_exact_too():
    cell = ar.Arrangement([[1, 2], ["sqrt(2)", -1]], ["1/3", 0]).cell([1, 1], ar.Ball(2))
    assert np.array(cell.exact_vertices, dtype=float) == pytest.approx(cell.vertices)
    squares = [sympy.N(x**2 + y**2 - 4, 60) for x, y in cell.exact_vertices]
    assert sum(abs(float(square)) < 1e-50 for square in squares) == 2


@pytest.mark.parametrize("name", ["exact_volume", "exact_squared_diameter"])
def test_only_polytopes_have_exact_measures(name):
    arr = ar.Arrangement([[1, 0], [0, 1], [1, 1]], [0, 0, 1])
    with pytest.raises(ar.InputError, match="unbounded"):
        getattr(arr.cell([1, 1, 1]), name)
    with pytest.raises(ar.InputError, match="the ball cuts"):
        getattr(arr.cell([1, 1, -1], ar.Ball("0.99")), name)
    assert getattr(arr.cell([1, 1, -1], ar.Ball()), name) in (Fraction(1, 2), 2)


def test_crossings_come_in_order_with_rows_that_meet_together():
    arr = ar.Arrangement(
        [[1, 0], [0, 1], [-2, 0], [1, 1], [1, -1], [1, 0]], [1, 1, -2, 0, 0, "1/2"]
    )
    assert arr.crossings([0, 0], [2, 2]) == [(Fraction(1, 4), (5,)), (Fraction(1, 2), (0, 1, 2))]
    assert arr.crossings([2, 2], [2, 2]) == []
    ((t, rows),) = arr[:1].crossings([0, 0], ["sqrt(2)", 0])
    assert (t, rows) == (sympy.sqrt(2) / 2, (0,))


def test_the_signs_change_just_at_the_crossings():
    arr, x, y = gaussian(30, 3), np.array([1, -2, 0]), np.array([-1, 1, 1])
    found, signs = arr.crossings(x, y), arr.signs(x).copy()
    assert len(found) > 5
    for t, rows in found:
        signs[list(rows)] = 0
        assert np.array_equal(arr.signs(x + t * (y - x)), signs)
        signs[list(rows)] = arr.signs(y)[list(rows)]
    assert np.array_equal(signs, arr.signs(y))


@pytest.mark.parametrize(
    "arr",
    [
        *(ar.families.braid(4), ar.families.coxeter_b(3), ar.families.coordinate(1)),
        *(ar.families.resonance(3), ar.families.resonance(4), ar.families.shi(3).cone()),
        *(ar.families.shi(3), ar.Arrangement(np.empty((0, 2))), ar.Arrangement([[1], [1]], [0, 1])),
        *(gaussian(3, 2).cone(), gaussian(3, 3), GOLDEN.cone(), ar.Arrangement([[1, 0], [1, 1]])),
    ],
    ids=repr,
)
def test_simplicial_means_that_every_cell_has_rank_walls(arr):
    assert arr.is_simplicial == all(len(walls) == arr.rank for walls in arr.cells().facets)


@pytest.mark.parametrize(
    "arr",
    [
        ar.families.shi(4),
        ar.Arrangement([[1, 2, 3, 4, 5], [0, 1, 1, 0, 7]], [1, 2]),
        ar.Arrangement([[1, 1, 0, 0, 2], [0, 1, 1, 0, 0], [3, 0, 0, -1, 1], [1, 2, 1, 0, 2]]),
        ar.Arrangement([[1, "sqrt(2)", 0], [0, 1, -1]]),
    ],
    ids=repr,
)
def test_an_isometric_essentialization_keeps_every_inner_product(arr):
    small = arr.essentialize(isometric=True)
    before, after = sympy.Matrix(arr.exact_rows), sympy.Matrix(small.exact_rows)
    assert (small.dim, small.count_cells(), after[:, -1]) == (
        arr.rank,
        len(arr.cells()),
        before[:, -1],
    )
    gap = before[:, :-1] * before[:, :-1].T - after[:, :-1] * after[:, :-1].T
    assert max(abs(x) for x in gap.evalf(60)) < 1e-50


CROSS, BOX = ar.Arrangement(np.eye(2), [3, 4]), ar.Box(0, [6, 8])
TIGHT = {
    "a box": (CROSS, BOX, 5),
    "a polytope": (CROSS, ar.Polytope([[-1, 0], [0, -1], [4, 3]], [0, 0, 24]), 5),
    "thirds": (ar.Arrangement([[3]] * 5, [-2, -1, 0, 1, 2]), ar.Box(-1, 1), Fraction(1, 3)),
    "space": (ar.Arrangement(np.eye(3), [1, 2, 2]), ar.Box(0, [2, 4, 4]), 3),
    # Only the row at 3 + 1e-30 keeps the cells on the right from being too wide.
    "a sliver": (
        CROSS + ar.Arrangement([[1, 0]], ["3+1e-30"]),
        ar.Box(0, ["6+1e-30", 8]),
        5,
    ),
}


@pytest.mark.parametrize(("arr", "window", "width"), TIGHT.values(), ids=TIGHT)
@pytest.mark.parametrize("shortfall", [0, Fraction(1, 10**19), Fraction(1, 10**70), -1e-9, 1e-5])
def test_a_tight_claim_is_decided_and_certified(arr, window, width, shortfall):
    epsilon = width - Fraction(shortfall)
    check = ar.theory.check_resolution(arr, epsilon, window)
    assert check.holds is (shortfall <= 0)
    assert check.diameter_bounds[0] <= width <= check.diameter_bounds[1]
    assert ar.theory.check_certificate(check.certificate())


@pytest.mark.parametrize(("epsilon", "holds"), [(2, True), ("2 - 1e-40", False)])
def test_a_tight_claim_about_irrational_rows(epsilon, holds):
    arr = ar.Arrangement([[1, 0]], ["sqrt(3)"])
    check = ar.theory.check_resolution(arr, epsilon, ar.Box(0, [2, 1]))
    assert check.holds is holds
    assert {type(x) for point in check.witness for x in point} == {Fraction}
    with pytest.raises(ar.InputError, match="none for irrational rows"):
        check.certificate()
