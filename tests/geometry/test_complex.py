"""What must hold of all the cells together."""

import math
import pickle

import networkx as nx
import numpy as np
import pytest
import shapely
from hypothesis import given, settings

import arrangements as ar
from tests.geometry import oracle


def volume_and_center(region):
    window, dim = region.window, region.dim
    if region.radius is None:
        return np.prod(window.upper - window.lower), (window.upper + window.lower) / 2
    return math.pi ** (dim / 2) / math.gamma(dim / 2 + 1) * window.radius**dim, window.center


@settings(max_examples=150)
@given(oracle.problems(most=8, kinds=("ball", "box")) | oracle.problems((4, 5), 7, ("box",)))
def test_cells_fill_the_window(problem):
    rows, region = problem
    cells = oracle.arrangement(rows, region.dim).cells(region.window)
    volume, center = volume_and_center(region)
    assert cells.volumes.sum() == pytest.approx(volume, rel=1e-10)
    assert cells.volumes @ cells.centroids / volume == pytest.approx(center, abs=1e-10)
    assert not cells.volume_errors.any()
    for centers in (cells.centroids, cells.chebyshev_centers):
        assert cells.locate(centers).tolist() == list(range(len(cells)))


@settings(max_examples=100)
@given(oracle.problems(dims=(1, 2, 3, 5), most=7))
def test_graph_distance_counts_the_hyperplanes_between(problem):
    rows, region = problem
    arr = oracle.arrangement(rows, region.dim)
    cells, first = arr.cells(region.window), arr._hyperplanes.first
    graph = cells.adjacency_graph()
    for a, b, wall in graph.edges(data="hyperplane"):
        assert first[cells.signs[a, first] != cells.signs[b, first]].tolist() == [wall]
    between = (cells.signs[:, None, first] != cells.signs[None, :, first]).sum(axis=2)
    assert np.array_equal(nx.floyd_warshall_numpy(graph, range(len(cells))), between)
    if region.window is None:
        assert cells.bounded.sum() == arr.count_bounded_cells()


@settings(max_examples=100)
@given(oracle.problems(most=7))
def test_locate_agrees_with_signs(problem):
    rows, region = problem
    arr = oracle.arrangement(rows, region.dim)
    cells = arr.cells(region.window)
    points = np.random.default_rng(0).integers(-8, 9, size=(60, region.dim)) / 4
    for point, signs, index in zip(points, arr.signs(points), cells.locate(points, strict=False)):
        held = all(oracle.dot(wall, (1, *point)) > 0 for wall in region.walls)
        held &= region.radius is None or oracle.gap(point, region.center) < region.radius**2
        assert (index >= 0) == (held and signs.all())
        assert index < 0 or np.array_equal(cells.signs[index], signs)


def test_locate_is_exact_and_names_a_point_in_no_cell():
    cells = ar.Arrangement([[3], [3]], ["0.9", "0.9"]).cells(ar.Ball())
    assert cells[cells.locate([0.3])].signs.tolist() == [-1, -1]  # the float is below 3/10
    with pytest.raises(ar.InputError, match="point 1 lies on row 0"):
        cells.locate([[0], ["0.3"]])
    with pytest.raises(ar.InputError, match="point 0 is not inside the window"):
        cells.locate([1])
    assert cells.locate(np.empty((0, 1))).shape == (0,)


@settings(max_examples=80)
@given(oracle.problems(dims=(2,), most=7))
def test_polygons_are_valid_and_have_the_cells_areas(problem):
    rows, region = problem
    cells = oracle.arrangement(rows, 2).cells(region.window)
    polygons = cells.polygons(tolerance=1e-7)
    assert [polygon is not None for polygon in polygons] == cells.bounded.tolist()
    polygons = polygons[cells.bounded]
    assert shapely.is_valid(polygons).all()
    assert shapely.is_ccw(shapely.get_exterior_ring(polygons)).all()
    assert shapely.area(polygons) == pytest.approx(cells.volumes[cells.bounded], abs=2e-6)
    radii = np.array([cells[i].measure().minimax_radius for i in np.flatnonzero(cells.bounded)])
    assert shapely.minimum_bounding_radius(polygons) == pytest.approx(radii, abs=1e-6)


def test_neighbouring_polygons_share_their_corners_bit_for_bit():
    cells = ar.Arrangement.from_items(np.random.default_rng(0).normal(size=(7, 2))).cells(
        ar.Box(-2, 2)
    )
    corners = np.unique(shapely.get_coordinates(cells.polygons()), axis=0)
    assert np.array_equal(corners, np.unique(np.vstack([c.vertices for c in cells]), axis=0))


def test_only_bounded_cells_of_the_plane_are_polygons():
    with pytest.raises(ar.InputError, match="unbounded"):
        ar.Arrangement([[1, 0]]).cell([1]).polygon()
    with pytest.raises(ar.InputError, match="dim=3"):
        ar.Arrangement([[1, 0, 0]]).cells(ar.Ball()).polygons()
    with pytest.raises(ar.InputError, match="tolerance must be positive"):
        ar.Arrangement([[1, 0]]).cells(ar.Ball()).polygons(0)


@pytest.mark.parametrize("dim", [2, 3, 4])
def test_arrays_hold_what_each_cell_gives(dim):
    arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(5, dim, rng=1))
    cells, one_by_one = arr.cells(ar.Ball()), list(arr.iter_cells(ar.Ball()))
    for plural, singular in [
        ("inradii", "inradius"),
        ("chebyshev_centers", "chebyshev_center"),
        ("diameters", "diameter"),
        ("diameter_bounds", "diameter_bounds"),
        ("farthest_pairs", "farthest_pair"),
        ("volumes", "volume"),
        ("volume_errors", "volume_error"),
        ("centroids", "centroid"),
        ("minimax_centers", "minimax_center"),
        ("analytic_centers", "analytic_center"),
    ]:
        array = getattr(cells, plural)
        assert not array.flags.writeable
        assert np.array_equal(array, [getattr(cell, singular) for cell in one_by_one]), plural


def test_a_complex_is_a_sequence_that_pickles():
    cells = ar.Arrangement([[1, "1/3"], [0, 1]]).cells(ar.Ball())
    assert cells[-1] == cells[np.int32(3)] == list(cells)[3] != cells[0]
    assert cells[1:3] == [cells[1], cells[2]]
    with pytest.raises(IndexError, match="no cell 4"):
        cells[4]
    with pytest.raises(ar.InputError, match="no array named 'areas'"):
        cells.compute("areas")
    assert np.array_equal(pickle.loads(pickle.dumps(cells)).volumes, cells.volumes)
