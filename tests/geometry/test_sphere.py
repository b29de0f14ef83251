"""Cells on a sphere, against Schläfli's count, Girard's area and dense samples."""

import itertools
import json
import math
import pickle
import zipfile
from fractions import Fraction

import numpy as np
import pytest
import sympy

import arrangements as ar
from tests.known import SAMPLES

SPHERE = ar.Sphere()
CENTERS = "chebyshev_centers", "centroids", "minimax_centers", "analytic_centers"


def central(count, dim, seed=0):
    return ar.Arrangement(np.random.default_rng(seed).normal(size=(count, dim)))


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def directions(count, dim):
    return unit(np.random.default_rng(1).normal(size=(count, dim)))


def inward(arr, cell):
    return arr.normals[cell.facets] * cell.signs[cell.facets, None]


def girard(normals):
    """The angle excess of a spherical polygon, whose corners are found by trying every pair."""
    angles = [
        math.pi - math.acos(a @ b)
        for a, b in itertools.combinations(normals, 2)
        for corner in (np.cross(a, b), np.cross(b, a))
        if (normals @ corner > -1e-12).all()
    ]
    return sum(angles) - (len(angles) - 2) * math.pi


def widest_of(points):
    return math.sqrt(2 - 2 * (points @ points.T).min())


def spanned_by(rays):
    """The cell whose extreme rays are these independent vectors."""
    normals = sympy.Matrix(rays).applyfunc(sympy.Rational).inv().T.tolist()
    return ar.Arrangement(normals).cell([1] * len(rays), SPHERE)


@pytest.mark.parametrize(
    ("count", "dim"), [(0, 3), (1, 1), (7, 2), (2, 3), (12, 3), (9, 4), (8, 6)]
)
def test_counts_are_schlaflis(count, dim):
    arr = central(count, dim)
    expected = 2 * sum(math.comb(count - 1, k) for k in range(dim)) if count else 1
    cells = arr.cells(SPHERE)
    assert arr.count_cells(SPHERE) == len(cells) == expected
    assert [cell.signs.tolist() for cell in arr.iter_cells(SPHERE)] == cells.signs.tolist()
    assert cells.bounded.all()
    assert not cells.touches_window.any()


def test_a_point_stands_for_its_direction():
    arr, points = central(9, 3), directions(200, 3)
    cells = arr.cells(ar.Sphere(2))
    found = cells.locate(points)
    assert np.array_equal(cells.signs[found], np.sign(points @ arr.normals.T))
    assert np.array_equal(cells.locate(1e9 * points), found)
    cell = arr.cell_at(["1e-400", "2e-400", "-1e-400"], cells.window)
    assert cell == cells[cells.locate([1, 2, -1])] == arr.cell(cell.signs, cells.window)
    assert cell.contains([[7, 14, -7], [0, 0, 0], [-1, -2, 1]]).tolist() == [True, False, False]
    assert arr[:0].cells(SPHERE).locate([[0, 0, 0], [0, 0, 1]], strict=False).tolist() == [-1, 0]
    for ask in cells.locate, lambda x: arr.cell_at(x, SPHERE):
        with pytest.raises(ar.InputError, match="is the origin and has no direction"):
            ask([0, 0, 0])
    for cell in cells[::7]:
        assert sum(x * x for x in cell.exact_point) == 4
        assert cell.contains(cell.exact_point)


def test_areas_are_girards_and_sum_to_the_spheres():
    arr = central(11, 3)
    cells = arr.cells(ar.Sphere(3))
    assert cells.volumes.sum() == pytest.approx(36 * math.pi, rel=1e-12)
    expected = [9 * girard(inward(arr, cell)) for cell in cells]
    assert cells.volumes == pytest.approx(expected, rel=1e-8)
    assert not cells.volume_errors.any()
    assert cells.adjacency_graph().number_of_edges() == 2 * 11 * 10  # arcs of the great circles


def test_rows_that_span_three_dimensions_have_closed_forms_in_any_number():
    flat, turn = central(5, 3), np.array([[1, 2, 2, 0], [2, 1, -2, 0], [0, 0, 0, 3]])
    rows = np.array(flat.exact_rows)[:, :3] @ np.pad(turn, [(0, 0), (0, 9)]).astype(object)
    cells = ar.Arrangement(rows).cells(SPHERE)
    whole = 2 * math.pi**6.5 / math.gamma(6.5)
    for cell in cells[::3]:
        same = flat.cell(cell.signs, SPHERE)
        assert cell.volume / whole == pytest.approx(girard(inward(flat, same)) / (4 * math.pi))
        assert (cell.volume_error, cell.diameter) == (0, 2)
        assert cell.centroid[:4] == pytest.approx(same.centroid @ turn / 3)


def test_an_area_in_four_dimensions_says_that_it_is_an_estimate():
    chamber = ar.families.coxeter_b(4).cell_at([4, 3, 2, 1], ar.Sphere(2))
    assert abs(chamber.volume - 16 * math.pi**2 / 384) < 4 * chamber.volume_error
    assert 0 < chamber.volume_error <= 0.005 * chamber.volume
    finer = chamber.measure(rtol=2e-3, rng=0)
    assert 0 < finer.volume_error <= 2e-3 * finer.volume


def test_irrational_mirrors_cut_equal_triangles():
    phi = (1 + sympy.sqrt(5)) / 2
    roots = [np.roll([phi, s, t / phi], k) for s in (1, -1) for t in (1, -1) for k in range(3)]
    arr = ar.Arrangement([*np.eye(3, dtype=int).tolist(), *map(list, roots)])
    cells = arr.cells(SPHERE)
    assert cells.volumes == pytest.approx(np.full(120, math.pi / 30))
    # The hypotenuse of a right triangle with angles of 60° and 36°.
    chord = math.sqrt(2 - 2 / math.tan(math.pi / 3) / math.tan(math.pi / 5))
    assert cells.diameters == pytest.approx(np.full(120, chord))
    low, high = arr.widest_cell(SPHERE, rtol=1e-9).bracket
    assert low <= chord * (1 + 1e-15) < high * (1 + 2e-15) < low * (1 + 2e-9)
    assert all(sympy.simplify(sum(x**2 for x in at)) == 1 for at in cells[0].exact_vertices)


@pytest.mark.parametrize(("count", "dim", "gap"), [(6, 2, 0.01), (4, 3, 0.06), (7, 3, 0.06)])
def test_measures_agree_with_dense_samples(count, dim, gap):
    arr, points = central(count, dim), directions(40_000 if dim == 3 else 6000, dim)
    cells = arr.cells(SPHERE)
    owners = cells.locate(points)
    for index, cell in enumerate(cells):
        normals, own = inward(arr, cell), points[owners == index]
        rim = np.vstack([own[np.argsort((own @ normals.T).min(axis=1))[:800]], cell.vertices])
        low, high = cell.diameter_bounds
        assert low - gap < widest_of(rim) <= high + 1e-12 <= low * 1.001
        assert (cell.farthest_pair @ normals.T > -1e-9).all()
        assert math.dist(*cell.farthest_pair) == pytest.approx(cell.diameter)
        assert np.linalg.norm(cell.farthest_pair, axis=1) == pytest.approx(1)
        if len(own) < 200:
            continue
        assert math.dist(unit(own.mean(axis=0)), cell.centroid) < 3 * high / len(own) ** 0.5
        depth = (normals @ cell.chebyshev_center).min()
        assert depth - gap < (own @ normals.T).min(axis=1).max() <= depth
        assert cell.inradius == pytest.approx(2 * math.sin(math.asin(depth) / 2))
        reach = (cell.vertices @ cell.minimax_center).min()
        assert reach - gap < (own @ cell.vertices.T).min(axis=1).max() <= reach
        assert (own @ normals.T).prod(axis=1).max() <= (normals @ cell.analytic_center).prod()


def test_the_widest_angle_may_lie_between_a_ray_and_the_middle_of_a_side():
    cell = spanned_by([[-1, 0, 1], [1, 1, 0], [1, -1, 0]])
    assert widest_of(cell.vertices) == pytest.approx(math.sqrt(3))  # 120°
    low, high = cell.diameter_bounds
    assert low <= 2 * math.sin(math.radians(135 / 2)) <= high < low * (1 + 1e-9)
    assert sorted(cell.farthest_pair.round(6).tolist()) == [[-0.707107, 0, 0.707107], [1, 0, 0]]


def test_the_widest_angle_may_lie_between_the_middles_of_two_edges():
    cell = spanned_by([[2, 1, 2, 0], [2, 1, -2, 0], [-2, 1, 0, 2], [-2, 1, 0, -2]])
    assert widest_of(cell.vertices) < 1.64
    low, high = cell.measure(rtol=1e-2).diameter_bounds
    assert low <= 4 / math.sqrt(5) <= high <= low * 1.011
    assert cell.diameter == pytest.approx(4 / math.sqrt(5), rel=1e-3)


@pytest.mark.parametrize("size", [1e-4, 1e-7, 1e-12, 1e-40])
@pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
def test_a_tiny_triangle_is_measured_as_if_it_were_flat(size):
    turn = np.array([[1, 2, 2], [2, 1, -2], [2, -2, 1]], dtype=object)
    rows = np.array([[1, 0, 0], [0, 1, 0], [-3, -4, 12 * Fraction(size)]], dtype=object) @ turn
    cell = ar.Arrangement(rows).cell([1, 1, 1], SPHERE)
    found = cell.measure()
    measures = cell.diameter, cell.inradius, found.minimax_radius_bounds[0], cell.volume / size
    assert np.array(measures) / size == pytest.approx([5, 1, 2.5, 6], rel=1e-6)
    assert cell.contains(cell.exact_point)
    for name, (x, y) in {"chebyshev_center": (1, 1), "minimax_center": (2, 1.5)}.items():
        expected = unit(np.array([x * size, y * size, 1]) @ turn.astype(float))
        assert math.dist(getattr(cell, name), expected) < 1e-6 * size + 1e-15
    centroid = unit(np.array([4 / 3 * size, size, 1]) @ turn.astype(float))
    assert math.dist(cell.centroid, centroid) < 1e-3 * size + 1e-15


def test_a_lune_a_hemisphere_and_the_whole_sphere():
    arr, window = ar.Arrangement([[0, 1, 0], [1, -1, 0]]), ar.Sphere(2)
    lune, half, whole = (arr.cell(x, window) for x in ([1, 1], [1, None], [None, None]))
    assert [x.volume / math.pi for x in (lune, half, whole)] == pytest.approx([2, 8, 16])
    for cell in lune, half, whole:
        assert cell.diameter_bounds == (4, 4)
        assert math.dist(*cell.farthest_pair) == pytest.approx(4)
    assert lune.vertices.tolist() == [[0, 0, -2], [0, 0, 2]]
    assert (len(lune.rays), len(lune.lines), len(half.vertices), len(whole.rays)) == (2, 1, 0, 0)
    middle = [2 * math.cos(math.pi / 8), 2 * math.sin(math.pi / 8), 0]
    for name in (plural[:-1] for plural in CENTERS):
        assert getattr(lune, name) == pytest.approx(middle, abs=1e-9)
        assert getattr(half, name) == pytest.approx([0, 2, 0], abs=1e-9)
        assert np.isnan(getattr(whole, name)).all()
    radii = [x.inradius for x in (lune, half, whole)]
    assert radii == pytest.approx([4 * math.sin(math.pi / 16), math.sqrt(8), math.inf])
    radii = [x.measure().minimax_radius for x in (lune, half, whole)]
    assert radii == pytest.approx([math.sqrt(8), math.sqrt(8), 4])


def test_a_circle_has_arcs_and_a_line_two_points():
    arcs = ar.Arrangement([[0, 1], ["sqrt(3)", -1]]).cells(ar.Sphere(2))
    assert np.sort(arcs.volumes) / math.pi == pytest.approx([2 / 3, 2 / 3, 4 / 3, 4 / 3])
    assert np.sort(arcs.diameters) ** 2 == pytest.approx([4, 4, 12, 12])
    assert arcs[arcs.locate([9, 1])].exact_vertices == ((1, sympy.sqrt(3)), (2, 0))
    ends = ar.Arrangement([[-5]]).cells(ar.Sphere(3))
    assert ends.volumes == pytest.approx([1, 1])
    assert not ends.diameter_bounds.any()
    assert all(getattr(ends, name).tolist() == [[-3], [3]] for name in CENTERS)
    (both,) = ar.Arrangement(np.empty((0, 1))).cells(ar.Sphere(3))
    assert (both.volume, both.diameter) == (2, 6)


@pytest.mark.parametrize("radius", ["1e-150", "1e150"])
def test_measures_scale_with_the_radius(radius):
    arr, size = central(4, 3), float(radius)
    one, other = arr.cells(SPHERE), arr.cells(ar.Sphere(radius))
    assert other.volumes / size**2 == pytest.approx(one.volumes)
    for name in "diameter_bounds", "inradii", *CENTERS:
        assert getattr(other, name) / size == pytest.approx(getattr(one, name))


@pytest.mark.parametrize(
    "arr",
    [
        central(40, 2),
        central(60, 3),
        central(5, 3),
        central(14, 4),
        central(2, 4),
        central(3, 1),
        central(0, 2),
        ar.families.coxeter_b(4),
        ar.Arrangement([x for x in itertools.product([-1, 0, 1, 2], repeat=3) if any(x)]),
        ar.Arrangement([[1, x * Fraction(1, 10**30), x * x] for x in range(6)]),
    ],
)
def test_the_widest_cell_is_the_widest_of_the_listing(arr):
    window = ar.Sphere("3/2")
    least, most = arr.cells(window).diameter_bounds.max(axis=0)
    check = ar.theory.check_resolution(arr, 3, window)
    (low, high), cell = check.diameter_bounds, check.cell
    assert check.holds
    assert cell.bracket_closed
    assert 0.999 * high <= low <= most
    assert least <= high
    assert low <= cell.diameter * (1 + 1e-15)
    for end in check.witness:
        assert sum(x * x for x in end) == Fraction(9, 4)
        assert (arr.signs(end) * cell.signs >= 0).all()


def test_a_resolution_is_checked_on_either_side_of_the_widest_cell():
    octants = ar.Arrangement(np.eye(3))
    checks = [ar.theory.check_resolution(octants, x, SPHERE) for x in ("1.41421", "1.41422")]
    assert [check.holds for check in checks] == [False, True]
    assert ar.theory.check_resolution(octants[:2], "1.999999", SPHERE).holds is False


def test_a_search_that_runs_out_of_time_keeps_a_true_bracket():
    arr = central(200, 3)
    with pytest.warns(UserWarning, match="ran out of time"):
        early = arr.widest_cell(SPHERE, time_limit=1e-9)
    assert not early.bracket_closed
    assert 0 < early.bracket[0] <= arr.widest_cell(SPHERE).diameter <= early.bracket[1]


def test_samples_are_uniform_on_the_surface():
    # By Archimedes, the height of a uniform point of a sphere is uniform.
    octant = ar.Arrangement(np.eye(3)).cell([1, -1, 1], ar.Sphere(2))
    points = ar.hit_and_run(octant, 4000, rng=0)
    assert octant.contains(points).all()
    assert np.linalg.norm(points, axis=1) == pytest.approx(2)
    assert np.abs(np.sort(np.abs(points), axis=0).T - np.linspace(0, 2, 4000)).max() < 0.07
    heights = ar.hit_and_run(SPHERE, 4000, dim=3, rng=0)[:, 2]
    assert np.abs(np.sort(heights) - np.linspace(-1, 1, 4000)).max() < 0.07


def test_a_comparison_cuts_a_cell_only_by_way_of_the_origin():
    octant = ar.Arrangement(np.eye(3)).cell([1, 1, 1], SPHERE)
    assert octant.is_cut_by([1, 0, 0], [0, 1, 0])
    assert not octant.is_cut_by([1, 0, 0], [0, -1, 0])
    with pytest.raises(ar.InputError, match="bisector misses the origin"):
        octant.is_cut_by([1, 0, 0], [0, 2, 0])


def test_cells_are_saved_as_version_2(tmp_path):
    cells = ar.Arrangement([[1, 0, 0], [0, 1, 0], [1, 1, "1/3"]]).cells(ar.Sphere("5/2"))
    cells.save(tmp_path / "cells.npz")
    with zipfile.ZipFile(tmp_path / "cells.npz") as archive:
        assert json.loads(archive.read("header.json"))["version"] == 2
    copies = [ar.load_cells(x) for x in (tmp_path / "cells.npz", SAMPLES / "cells-2-sphere.npz")]
    for copy in *copies, pickle.loads(pickle.dumps(cells)):
        assert (copy.arrangement, copy.window) == (cells.arrangement, ar.Sphere(2.5))
        assert copy.volumes.sum() == pytest.approx(25 * math.pi)
        assert np.array_equal(cells.arrangement.signs(copy.centroids), copy.signs)
    assert ar.Sphere(2) != ar.Ball(2)


@pytest.mark.parametrize(
    "call",
    [
        lambda arr: arr.count_cells(SPHERE),
        lambda arr: arr.cells(SPHERE),
        lambda arr: arr.iter_cells(SPHERE),
        lambda arr: arr.cell([1, None], SPHERE),
        lambda arr: arr.cell_at([1, 2], SPHERE),
        lambda arr: arr.widest_cell(SPHERE),
        lambda arr: ar.theory.check_resolution(arr, 1, SPHERE),
    ],
)
def test_a_row_that_misses_the_origin_is_refused_by_name(call):
    with pytest.raises(ar.InputError, match=r"row 1 misses the origin, and Sphere\(radius=1\)"):
        call(ar.Arrangement(np.eye(2), [0, "1e-500"]))
    items = ar.Arrangement.from_items([[3, 4], [5, 0], [1, 1]], [(0, 1), (1, 2)], names=[*"abc"])
    with pytest.raises(ar.InputError, match=r"row 1, the bisector of 'b' and 'c', misses.*p - q"):
        call(items)


@pytest.mark.parametrize(
    "call",
    [
        lambda arr: arr.cells(SPHERE).polygons(),
        lambda arr: arr.cells(SPHERE)[0].polygon(),
        lambda arr: arr.cells(SPHERE)[0].exact_volume,
        lambda arr: arr.cells(SPHERE)[0].exact_squared_diameter,
        lambda arr: ar.hit_and_run_path(arr.cells(SPHERE)[0], 3),
        lambda arr: ar.hit_and_run_path(SPHERE, 3, dim=2),
        lambda arr: ar.theory.check_lower_bound(arr, SPHERE),
        lambda arr: ar.theory.check_resolution(arr, 1, SPHERE).certificate(),
        lambda arr: ar.theory.check_resolution(arr, 2, SPHERE).certificate(),
        lambda arr: ar.Search(SPHERE, dim=2),
        lambda arr: ar.rank_items(np.eye(2), lambda p, q: True, window=SPHERE),
        lambda arr: ar.estimate_from_ratings(np.eye(2), [1, 2], SPHERE),
    ],
)
def test_what_cannot_take_a_sphere_says_so(call):
    with pytest.raises(ar.InputError, match=r"Sphere\(radius=1\)"):
        call(ar.Arrangement(np.eye(2)))
