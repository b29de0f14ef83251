"""Top-k regions, against the merged cells of the full listing, closed forms and Qhull."""

import itertools
import math
import pickle
import warnings
from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest
import shapely
from scipy.spatial import Delaunay

import arrangements as ar
from arrangements._geometry.regions import by_rows, top_regions, walk


def lattice(*sides):
    return np.array(list(itertools.product(*map(range, sides))))


def scattered(count, dim, seed=0):
    return np.random.default_rng(seed).normal(1, 1, (count, dim))


def polygon(sides):
    return [[f"cos({2 * i}*pi/{sides})", f"sin({2 * i}*pi/{sides})"] for i in range(sides)]


ITEMS = {
    "line": scattered(7, 1),
    "steps": lattice(6),
    "plane": scattered(8, 2),
    "grid": lattice(3, 3),
    "thirds": [[Fraction(x, 3), Fraction(y, 7)] for x, y in lattice(4, 2).tolist()],
    "collinear": [[0, 0], [1, 2], [2, 4], [-1, -2], [5, 10]],
    "space": scattered(6, 3),
    "cube": lattice(2, 2, 2),
    "coplanar": [[x, y, x + y] for x, y in lattice(3, 2).tolist()],
}
WINDOWS = {
    "space": lambda dim: None,
    "box": lambda dim: ar.Box("-1/2", "3/2"),
    "ball": lambda dim: ar.Ball("3/2", center=1),
    "half": lambda dim: ar.Polytope([[1] * dim], [2]),
}


def merged(cells, rankings, k, ordered):
    """The volume of each top, and the pairs of tops that share a facet."""
    tops = [tuple(x[:k] if ordered else sorted(x[:k])) for x in rankings]
    volumes = defaultdict(float)
    for top, volume in zip(tops, cells.volumes):
        volumes[top] += volume
    edges = {frozenset([tops[a], tops[b]]) for a, b in cells.adjacency_graph().edges}
    return volumes, {edge for edge in edges if len(edge) == 2}


def check(items, window, orders):
    arr = ar.Arrangement.from_items(items)
    cells = arr.cells(window)
    rankings = [arr._ranking(signs).tolist() for signs in cells.signs]
    for k, ordered in orders:
        volumes, edges = merged(cells, rankings, k, ordered)
        regions = ar.top_regions(items, k, window, ordered=ordered)
        tops = list(map(tuple, regions.tops.tolist()))
        assert tops == sorted(volumes)
        assert regions.volumes == pytest.approx([volumes[top] for top in tops], rel=1e-8)
        assert regions.bounded.tolist() == [volumes[top] < np.inf for top in tops]
        assert {frozenset([tops[a], tops[b]]) for a, b in regions.adjacency_graph().edges} == edges
        if regions.bounded.all():
            held = [sum(v for top, v in volumes.items() if i in top) for i in range(len(items))]
            assert regions.shares == pytest.approx(held / cells.volumes.sum(), abs=1e-9)
            assert regions.shares.sum() == pytest.approx(k)


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("name", ITEMS)
def test_regions_are_the_merged_cells_of_the_full_listing(name, window):
    items = ITEMS[name]
    orders = [(1, False), (2, False), (3, False), (2, True), (4, True), (len(items), False)]
    check(items, WINDOWS[window](len(items[0])), orders)


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("name", ["steps", "plane", "grid", "collinear", "cube"])
def test_rows_formed_in_python_give_the_same(name, window, monkeypatch):
    monkeypatch.setattr(top_regions, "lifting_of", lambda sites: None)
    monkeypatch.setattr(by_rows, "_FEW_ROWS", 1)
    items = ITEMS[name]
    check(items, WINDOWS[window](len(items[0])), [(2, False), (3, True)][: 1 + (name != "cube")])


def test_the_whole_order_gives_the_cells_themselves():
    check(ITEMS["grid"], None, [(9, True), (8, True), (8, False)])


@pytest.mark.parametrize(("count", "dim"), [(7, 4), (6, 5), (5, 7)])
def test_higher_dimensions(count, dim):
    check(scattered(count, dim), None, [(1, False), (2, False), (2, True)])


def test_irrational_items():
    check([*polygon(5), [0, 0]], ar.Ball(2), [(1, False), (2, False), (3, True)])


def test_a_hexagonal_lattice_has_regular_hexagons():
    items = [[Fraction(2 * x + y % 2, 2), f"{y}*sqrt(3)/2"] for x, y in lattice(6, 6).tolist()]
    regions = ar.top_regions(items)
    inner = regions[int(regions.locate([3, "sqrt(3)"]))]
    assert str(inner.exact_volume) == "sqrt(3)/2"
    assert len(inner.vertices) == len(inner.facets) == 6


@pytest.mark.parametrize(
    "items",
    [polygon(12), [[x, y] for x, y in (lattice(11, 11) - 5).tolist() if x * x + y * y == 25]],
)
@pytest.mark.parametrize("k", [1, 3])
def test_cocircular_items_give_wedges_and_no_slivers(items, k):
    regions = ar.top_regions(items, k, ar.Ball(7))
    assert len(regions) == 12
    assert {degree for _, degree in regions.adjacency_graph().degree} == {2}
    assert regions.diameters == pytest.approx(7)


def test_rounded_cocircular_items_are_reported():
    angles = np.arange(7) * 2 * np.pi / 7
    with pytest.warns(ar.NearDegenerateWarning):
        ar.top_regions(np.column_stack([np.cos(angles), np.sin(angles)]))


@pytest.mark.parametrize(("count", "dim"), [(3000, 2), (400, 3), (60, 4)])
def test_neighbours_are_delaunays(count, dim):
    items = scattered(count, dim)
    triangulation, regions = Delaunay(items), ar.top_regions(items)
    simplices = np.sort(triangulation.simplices).tolist()
    edges = {pair for simplex in simplices for pair in itertools.combinations(simplex, 2)}
    assert {pair for *_, pair in regions.adjacency_graph().edges(data="pair")} == edges
    assert set(np.flatnonzero(~regions.bounded)) == set(triangulation.convex_hull.ravel())


def test_the_count_in_the_plane_is_lees():
    """Lee (1982), where the unbounded regions of lower orders are the j-sets."""
    items, unbounded = scattered(300, 2), 0
    for k in range(1, 5):
        regions = ar.top_regions(items, k)
        assert len(regions) == (2 * k - 1) * 300 - (k * k - 1) - unbounded
        unbounded += np.count_nonzero(~regions.bounded)


@pytest.mark.parametrize(
    ("window", "volume"), [(ar.Box(0, 2), 4), (ar.Ball(2, 1), 4 * math.pi), (ar.Box(50, 51), 1)]
)
def test_many_regions_fill_the_window(window, volume):
    regions = ar.top_regions(scattered(500, 2), 2, window)
    assert regions.volumes.sum() == pytest.approx(volume, rel=1e-11)
    assert shapely.area(regions.polygons(1e-9)) == pytest.approx(regions.volumes, abs=1e-8)
    assert regions.locate(regions.centroids).tolist() == list(range(len(regions)))


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("name", ["grid", "plane", "space"])
def test_the_arrays_are_the_measures_of_the_cells(name, window):
    items = ITEMS[name]
    regions = ar.top_regions(items, 2, WINDOWS[window](len(items[0])))
    cells = list(regions)  # before the arrays, which they would otherwise be given
    for measure in "volume", "diameter", "centroid", "chebyshev_center":
        expected = [getattr(cell, measure) for cell in cells]
        np.testing.assert_allclose(getattr(regions, f"{measure}s"), expected, 1e-7, 1e-9)
    assert regions.locate([cell.exact_point for cell in cells]).tolist() == list(range(len(cells)))
    if len(items[0]) == 2 and window != "ball":
        for cell, found in zip(cells, regions.polygons()):
            assert found.equals(cell.polygon()) if cell.is_bounded else found is None


@pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
@pytest.mark.parametrize(
    ("scale", "shift"),
    [(Fraction(1, 10**30), 1), (1, 10**40), (10**60, 0), (Fraction(1, 10**400), 0), (10**400, 0)],
)
def test_scale_and_place_change_nothing(scale, shift):
    items = np.random.default_rng(1).integers(0, 9, (60, 2))
    items = np.unique(items, axis=0).astype(object)
    usual = ar.top_regions(items, 1, ar.Ball(4, 4))
    moved = ar.top_regions(items * scale + shift, 1, ar.Ball(4 * scale, 4 * scale + shift))
    assert moved.tops.tolist() == usual.tops.tolist()
    assert set(moved.adjacency_graph().edges) == set(usual.adjacency_graph().edges)
    point = np.array([Fraction(22, 7), Fraction(10, 3)])
    assert moved.locate(point * scale + shift) == usual.locate(point)
    if 1e-100 < scale < 1e100:
        assert moved.shares == pytest.approx(usual.shares, abs=1e-9)
    else:
        with pytest.raises(ar.LimitError, match="range of floats"):
            moved.shares  # noqa: B018


@pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
def test_a_tight_cluster_and_an_outlier_keep_their_regions():
    items = np.vstack([scattered(4, 2), 1 + 2.0**-50 * lattice(2, 2), [[1e17, 3]]])
    check(items, ar.Box(-4, 4), [(1, False), (2, False)])


@pytest.mark.parametrize("shift", [0, 1e6])
def test_corners_are_the_floats_nearest_to_the_true_ones(shift):
    regions = ar.top_regions(scattered(40, 2) + shift, 2)
    assert regions.bounded.sum() > 50
    polygons = regions.polygons()
    for index in np.flatnonzero(regions.bounded):
        ring = polygons[index].exterior
        assert sorted(ring.coords[:-1]) == sorted(map(tuple, regions[index].vertices.tolist()))
        assert ring.is_ccw


def test_a_sphere_is_refused():
    with pytest.raises(ar.InputError, match="top_regions cannot take Sphere"):
        ar.top_regions([[1, 0], [0, 1]], 1, ar.Sphere())


def test_a_lattice_of_floats_has_rectangles():
    regions = ar.top_regions(lattice(20, 20) / 10, 1, ar.Box(-1, 3))
    assert regions.adjacency_graph().number_of_edges() == 2 * 20 * 19


def test_estimated_shares_have_errors():
    regions = ar.top_regions(np.eye(4), 1, ar.Ball())
    assert (regions.share_errors > 0).all()
    assert (np.abs(regions.shares - 0.25) < 4 * regions.share_errors).all()


def test_locate_is_exact_and_minds_only_ties_that_matter():
    items = [["0.1"], ["0.2"], ["0.7"]]
    points = [["0.15"], ["0.4"], [0.4], ["1e400"]]
    assert ar.top_regions(items, 2).locate(points, strict=False).tolist() == [0, -1, 1, 1]
    assert ar.top_regions(items, 2, ordered=True).locate(["0.15"], strict=False) == -1
    assert ar.top_regions(items).locate(np.empty((0, 1))).shape == (0,)
    with pytest.raises(ar.InputError, match=r"points\[1\] lies between"):
        ar.top_regions(items, 2).locate(points)
    with pytest.raises(ar.InputError, match="not inside"):
        ar.top_regions(items, 1, ar.Box(0, 1)).locate([1])


@pytest.mark.parametrize("form", [list, np.array])
def test_items_at_one_position_count_once(form):
    with pytest.warns(UserWarning, match="'c' as 'a'"):
        regions = ar.top_regions(form([[0.0], [2], [-0.0]]), 1, ar.Box(0, 4), names=list("abc"))
    assert regions.shares.tolist() == [0.25, 0.75, 0]


@pytest.mark.parametrize("read", [ar.read, ar.read_items])
@pytest.mark.parametrize(("text", "half"), [("0.1", "1/20"), ("sqrt(2)", "sqrt(2)/2")])
def test_items_that_were_read_stay_exact_and_named(read, text, half, tmp_path):
    (path := tmp_path / "items.csv").write_text(f"name,x\ntea,0\ncola,{text}\n")
    regions = ar.top_regions(read(path), 1, ar.Box(0, 1))
    assert (regions.names, str(regions[0].exact_volume)) == (("tea", "cola"), half)
    assert ar.top_regions(read(path), names=["a", "b"]).names == ("a", "b")


def test_an_array_keeps_its_values_when_another_is_measured():
    regions = ar.top_regions(scattered(50, 2), 1, ar.Box(0, 2))
    volumes = regions.volumes.tolist()
    regions.compute("centroids")
    assert regions.volumes.tolist() == volumes


def test_one_item_has_everything():
    regions = ar.top_regions([[1, 2]])
    assert (regions.tops.tolist(), regions.volumes.tolist()) == ([[0]], [np.inf])
    assert regions[-1].contains([9, 9])


def test_workers_and_pickling_change_nothing():
    items, shares = scattered(2000, 2), []
    alone = ar.top_regions(items, 2, ar.Box(0, 2), workers=1, progress=shares.append)
    shared = pickle.loads(pickle.dumps(ar.top_regions(items, 2, ar.Box(0, 2), workers=3)))
    assert np.array_equal(alone.tops, shared.tops)
    assert np.array_equal(alone.volumes, shared.volumes)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


def test_an_interruption_stops_the_walk():
    def interrupt(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ar.top_regions(scattered(2000, 2), 3, progress=interrupt)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[0], [1]], 0), "k must be at least 1"),
        (([[0], [1]], 1.5), "whole number"),
        (([[0], [1]], 3), "more than the 2 items"),
        ((np.empty((0, 2)),), "no items"),
        ((np.array([[0.0], [np.nan]]),), "row 1"),
        (([1, 2, 3],), "shape"),
        ((ar.Arrangement([[1]]),), "rows but no items"),
        (([[0], [1]], 1, ar.Box([0, 0], 1)), "2 dimensions"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ar.InputError, match=message):
        ar.top_regions(*arguments)


def test_shares_need_a_bounded_window():
    with pytest.raises(ar.InputError, match="bounded window"):
        ar.top_regions([[0], [1]]).shares  # noqa: B018


@pytest.mark.parametrize("ordered", [False, True])
def test_a_sample_refuses_early_and_only_what_is_too_large(ordered, monkeypatch):
    items, seen = np.random.default_rng(0).random((1000, 2)), []
    count = len(ar.top_regions(items, 4, ordered=ordered))
    monkeypatch.setattr(walk, "MAX_REGIONS", count)
    assert len(ar.top_regions(items, 4, ordered=ordered)) == count
    monkeypatch.setattr(walk, "MAX_REGIONS", count // 3)
    with pytest.raises(ar.TooManyCellsError):
        ar.top_regions(items, 4, ordered=ordered, progress=seen.append)
    assert max(seen, default=0) < 0.1


def test_limits(monkeypatch):
    seen = []
    with pytest.raises(ar.TooManyCellsError, match="2,000,000"):
        ar.top_regions(scattered(3000, 3), 20, ordered=True, progress=seen.append)
    assert seen == []  # so before any region was sought
    with pytest.raises(ar.LimitError, match="above 5 dimensions"):
        ar.top_regions(scattered(3000, 8))
    monkeypatch.setattr(walk, "MAX_REGIONS", 30)
    with warnings.catch_warnings(action="error"):
        assert len(ar.top_regions(scattered(30, 2))) == 30
    with pytest.raises(ar.TooManyCellsError):
        ar.top_regions(scattered(30, 2), 2)
