"""Irrational arrangements: known cases, and a plain oracle in 300 digits."""

import itertools
import json
import pickle
import random
import zipfile
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import shapely
import sympy

import arrangements as ar
from arrangements._geometry.core import predicate_data
from arrangements._kernels.runtime import settings
from tests.known import SAMPLES, cases

pytestmark = pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
KNOWN = {case.id: case.values[0] for case in cases("algebraic")}


def build(case):
    if "items" in case:
        return ar.Arrangement.from_items(case["items"])
    return ar.Arrangement(case["normals"], case.get("offsets"))


@pytest.mark.parametrize("case", cases("algebraic"))
def test_known_cases(case):
    if settings.jit_is_disabled() and case["cells"] > 2000:
        pytest.skip("too many cells to list in plain Python")
    arr = build(case)
    assert len(arr._hyperplanes) == case["distinct_hyperplanes"]
    assert list(arr.whitney_numbers()) == case["whitney_numbers"]
    cells = arr.cells()
    assert len(cells) == arr.count_cells() == len(np.unique(cells.signs, axis=0)) == case["cells"]
    assert cells.bounded.sum() == arr.count_bounded_cells() == case["bounded_cells"]
    if "cells_in_open_unit_disc" in case:
        disc = arr.cells(ar.Ball())
        assert len(disc) == case["cells_in_open_unit_disc"]
        assert disc.volumes.sum() == pytest.approx(np.pi, rel=1e-9)
        assert shapely.area(disc.polygons()) == pytest.approx(disc.volumes, abs=1e-4)


DIGITS = mpmath.mp.clone()
DIGITS.dps = 300
ZERO = DIGITS.mpf(10) ** -220


def whitney_by_oracle(rows, dim):
    """Deletion and restriction, taking anything below 1e-220 for zero."""
    different = []
    for row in rows:
        if (lead := next((x for x in row[:-1] if abs(x) > ZERO), None)) is not None:
            row = [x / lead for x in row]
            if all(max(abs(a - b) for a, b in zip(row, other)) > ZERO for other in different):
                different.append(row)
    found = [1] + [0] * dim
    for index, onto in enumerate(different):
        k = next(k for k, x in enumerate(onto) if abs(x) > ZERO)
        below = [[a - row[k] * b for a, b in zip(row, onto)] for row in different[:index]]
        within = whitney_by_oracle([row[:k] + row[k + 1 :] for row in below], dim - 1)
        found[1:] = [a + b for a, b in zip(found[1:], within)]
    return found


FIELDS = {
    "golden": ["sqrt(5)"],
    "biquadratic": ["sqrt(2)", "sqrt(3)", "sqrt(6)"],
    "cubic, not Galois": ["2**(1/3)", "2**(2/3)"],
    "heptagon": ["cos(2*pi/7)", "sin(2*pi/7)"],
    "nested": ["sqrt(1+sqrt(3))", "sqrt(3)"],
    "degree 32": ["cos(pi/17)", "sqrt(2)", "sqrt(3)"],
}


def planted(atoms, dim, seed):
    """Rows as text, many of them combinations of earlier ones: exactly, or but for 1e-50."""
    rng = random.Random(seed)

    def number():
        return f"({rng.randint(-3, 3)}+{rng.choice([-2, -1, 1, 2])}*{rng.choice(atoms)})"

    base = [[number() for _ in range(dim + 1)] for _ in range(dim + 1)]
    rows = list(base)
    for miss in ["0", "0", "1e-50", f"-1e-50*{atoms[0]}", "0"][: 8 - dim]:
        parts = [(number(), row) for row in rng.sample(base, rng.randint(1, min(dim, 3)))]
        row = ["+".join(f"{factor}*{row[k]}" for factor, row in parts) for k in range(dim + 1)]
        row[rng.randrange(dim + 1)] += f"+{miss}"
        rows.append(row)
    return rows


def in_digits(text):
    return DIGITS.mpf(str(sympy.sympify(text, rational=True, evaluate=False).evalf(300)))


@pytest.mark.parametrize(
    ("name", "dim"), [*itertools.product(FIELDS, [2, 3]), ("golden", 5), ("cubic, not Galois", 5)]
)
def test_planted_coincidences_and_near_misses(name, dim):
    rows = planted(FIELDS[name], dim, seed=dim + len(name))
    close = [list(map(in_digits, row)) for row in rows]
    expected = whitney_by_oracle(close, dim)
    arr = ar.Arrangement([row[:-1] for row in rows], [row[-1] for row in rows])
    cells = arr.cells()
    assert list(arr.whitney_numbers()) == expected
    assert len(cells) == len(np.unique(cells.signs, axis=0)) == sum(expected)
    for index in random.Random(0).sample(range(len(cells)), 6):
        point = [DIGITS.mpf(x.numerator) / x.denominator for x in cells[index].exact_point]
        signs = [1 if DIGITS.fdot(row[:-1], point) > row[-1] else -1 for row in close]
        assert cells.signs[index].tolist() == signs
        assert cells.locate(cells[index].exact_point) == index


def test_the_cells_of_h3_are_alike():
    h3 = build(KNOWN["H3"])
    cells = h3.cells(ar.Ball())
    assert cells.volumes == pytest.approx(np.full(120, 4 * np.pi / 3 / 120), rel=1e-9)
    assert np.ptp(cells.inradii) < 1e-9
    assert {degree for _, degree in cells.adjacency_graph().degree} == {3}
    assert h3.face_counts() == (1, 62, 180, 120)
    assert [len(h3.faces(dim)) for dim in range(4)] == [1, 62, 180, 120]
    assert len(h3.intersection_poset()) == 1 + 15 + 31 + 1
    low, high = h3.widest_cell().bracket
    assert low <= 1 <= high < 1.002
    assert all(len(cell.rays) == 3 for cell in h3.cells())


def test_a_pentagon_and_its_centre():
    arr = build(KNOWN["regular 5-gon and its centre, items"])
    assert arr.default_window == ar.Ball("1.1", [0, 0])
    middle = arr[arr.pairs[:, 1] == 5].cell_at([0, 0])  # a pentagon with inradius 1/2
    assert middle.inradius == pytest.approx(0.5)
    assert middle.chebyshev_center == pytest.approx([0, 0], abs=1e-12)
    assert middle.centroid == pytest.approx([0, 0], abs=1e-12)
    assert middle.analytic_center == pytest.approx([0, 0], abs=1e-7)
    assert middle.minimax_center == pytest.approx([0, 0], abs=1e-9)
    assert abs((middle.exact_volume - 5 * sympy.tan(sympy.pi / 5) / 4).evalf(60)) < 1e-50
    assert middle.contains(ar.hit_and_run(middle, 50, rng=0)).all()
    on_mirror = arr.signs(["cos(pi/5)/3", "sin(pi/5)/3"]) == 0
    assert arr.pairs[on_mirror].tolist() == [[0, 1], [2, 4]]


def test_irrational_points_in_a_rational_arrangement():
    arr = ar.Arrangement([[1, 1], [1, -1]], [0, 0])
    assert arr.signs(["sqrt(2)", "2/sqrt(2)"]).tolist() == [1, 0]
    point = ["sqrt(2)", "sqrt(2) + 1e-60"]
    cells = arr.cells(ar.Ball(3))
    assert cells[cells.locate(point)] == arr.cell_at(point, ar.Ball(3))
    assert arr.cell_at(point).signs.tolist() == [1, -1]
    assert not arr.cell([1, 1], ar.Ball(1)).contains(["cos(pi/7)", "sin(pi/7)"])


@pytest.mark.parametrize(("miss", "count"), [("0", 1), ("-1e-60", 2), ("1e-60", 1)])
def test_a_tangent_line(miss, count):
    assert ar.Arrangement([["cos(pi/7)", "sin(pi/7)"]], f"1+{miss}").count_cells(ar.Ball()) == count


def test_a_multiple_of_a_wall_is_that_wall():
    arr = ar.Arrangement([["sqrt(2)", "sqrt(2)"], [1, "sqrt(3)"]], ["sqrt(2)", 0])
    triangle = ar.Polytope([[1, 1], [-1, 0], [0, -1]], [1, 0, 0])
    assert arr.cell([-1, 1], triangle).exact_volume == sympy.Rational(1, 2)


def test_fields_are_joined_and_left_as_rows_come_and_go():
    one, other = ar.Arrangement([[1, "sqrt(2)"]]), ar.Arrangement([["sqrt(3)", "sqrt(6)"], [0, 1]])
    both = one + other
    assert (both.count_cells(), len(both.cells())) == (4, 4)
    assert both[:1] == one == pickle.loads(pickle.dumps(one))
    assert hash(both[:1]) == hash(one)
    assert type(both[2:].exact_rows[0][0]) is Fraction
    assert ar.Arrangement(np.array(both.exact_rows)[:, :2]) == both


def test_deletion_and_restriction():
    arr = build(KNOWN["Shi arrangement of G2, Euclidean"])
    for row in range(len(arr)):
        assert arr.delete(row).count_cells() + len(arr.restrict(row).cells()) == 49
    assert len(arr.cone().cells()) == 98


def test_too_long_a_proof_is_refused(monkeypatch):
    monkeypatch.setattr(predicate_data, "_MOST_LIMBS", 6)
    arr = ar.Arrangement([[1, 0], [0, 1], [1, 1]], ["sqrt(2)", "1e-300", "sqrt(2) + 1e-300"])
    with pytest.raises(ar.LimitError, match="shorter numbers"):
        arr.cells()


def test_only_irrational_content_is_saved_as_version_2(tmp_path):
    def version(thing):
        thing.save(tmp_path / "saved.npz")
        return json.loads(zipfile.ZipFile(tmp_path / "saved.npz").read("header.json"))["version"]

    assert version(ar.Arrangement([["sqrt(4)", 1]])) == 1
    for case in itertools.islice(KNOWN.values(), 3, None, 4):
        arr = build(case)
        assert version(arr) == 2
        assert ar.read(tmp_path / "saved.npz") == arr
        assert version(cells := arr.cells()) == 2
        assert np.array_equal(ar.load_cells(tmp_path / "saved.npz").signs, cells.signs)


def test_the_samples_of_version_2_open():
    arr = ar.read(SAMPLES / "arrangement-2.npz")
    x = sympy.Symbol("x")
    quintic = sympy.CRootOf(x**5 - x - 1, 0)
    assert arr == ar.Arrangement([[1, "sqrt(1+sqrt(2))"], ["cos(2*pi/7)", "1/3"]], [quintic, 0])
    cells = ar.load_cells(SAMPLES / "cells-2.npz")
    assert cells.arrangement == build(KNOWN["regular 5-gon, items"])
    assert cells.volumes == pytest.approx(np.full(10, np.pi / 10))


PENTAGON = KNOWN["regular 5-gon and its centre, items"]["items"]


def nearer(i, j):
    return (
        np.linalg.norm(build({"items": PENTAGON}).items[[i, j]] - [0.6, 0.2], axis=1).argmin() == 0
    )


@pytest.mark.parametrize("method", ["auto", "centroid", "min_norm", "probit"])
def test_estimating_among_irrational_items(method):
    arr = build({"items": PENTAGON})
    found = ar.estimate(arr, arr.signs([0.6, 0.2]), method=method, rng=0)
    assert found.cell.contains(found.point) or method == "probit"
    assert found.predict(PENTAGON[0], PENTAGON[3]) > 0.9


def test_searching_ranking_and_rating_irrational_items(tmp_path):
    search = ar.Search(items=PENTAGON, rng=0)
    while query := search.ask():
        search.tell(query, bool(nearer(query.i, query.j)))
    search.save(tmp_path / "search.npz")
    order = build({"items": PENTAGON}).cell_at([0.6, 0.2]).ranking.tolist()
    for one in search, ar.Search.load(tmp_path / "search.npz"):
        assert one.best_items(1).tolist() == order[:1]
    assert ar.rank_items(PENTAGON, lambda i, j: bool(nearer(i, j)), rng=0).order.tolist() == order
    rated = ar.estimate_from_ratings(PENTAGON, -np.argsort(order), rng=0)
    assert rated.predict(PENTAGON[0], PENTAGON[3]) > 0.9


def test_the_sample_of_a_search_of_version_2_opens():
    search = ar.Search.load(SAMPLES / "search-2.npz")
    assert [(query.i, query.j, answer) for query, answer in search.history] == [(0, 2, 1)]
    assert search.history[0].query.q == pytest.approx(build({"items": PENTAGON}).items[2])


def test_a_noise_model_takes_an_irrational_point():
    arr, model = ar.Arrangement([[1], [1]], [1, 2]), ar.noise.Gaussian(1e-3)
    assert model.answers(arr, ["sqrt(2)"], rng=0).tolist() == [1, -1]
