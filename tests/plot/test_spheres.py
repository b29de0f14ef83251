"""Pictures of cells on a circle and on a sphere."""

import numpy as np
import pytest
import shapely
from matplotlib.figure import Figure

import arrangements as ar
from arrangements.plot._base.artists3d import _camera, projected

SPHERE = ar.Sphere(2)


def drawn(cells, **options):
    ax = Figure().add_subplot(projection="3d" if cells.arrangement.dim == 3 else None)
    return ar.plot.cells(cells, ax=ax, **options)


def artist(ax, gid):
    (found,) = (x for x in ax.collections if x.get_gid() == gid)
    return found


def assert_painted_by_cell(ax, colors, cells, points, places):
    patches = artist(ax, "cells")
    shapes = [shapely.Polygon(path.vertices) for path in patches.get_paths()]
    holding = np.array([shapely.contains_xy(shape, *places.T) for shape in shapes])
    assert (holding.sum(axis=0) == 1).all()
    shown = patches.get_facecolor()[holding.argmax(axis=0), :3]
    assert np.isclose(shown, colors[cells.locate(points)]).all(axis=1).mean() > 0.99


def sample(count, dim):
    rng = np.random.default_rng(count)
    cells, points = (
        ar.Arrangement(rng.normal(size=(count, dim))).cells(SPHERE),
        rng.normal(size=(400, dim)),
    )
    points *= 2 / np.linalg.norm(points, axis=1, keepdims=True)
    return cells, rng.random((len(cells), 3)), points


@pytest.mark.parametrize("count", [0, 1, 2, 3, 8])
def test_a_globe_shows_each_direction_in_the_colour_of_its_cell_from_any_side(count):
    cells, colors, points = sample(count, 3)
    ax = drawn(cells, color=colors)
    for view in (30, -60), (-70, 110):
        ax.view_init(*view)
        ax.figure.draw_without_rendering()
        near = points[points @ _camera(ax)[2] > 0.2]
        assert_painted_by_cell(ax, colors, cells, near, projected(ax, near))


def test_a_hemisphere_that_faces_the_eye_fills_the_globe():
    cells, colors, points = ar.Arrangement([[1, 0, 0]]).cells(SPHERE), np.eye(2, 3), sample(0, 3)[2]
    ax = drawn(cells, color=colors)
    ax.view_init(0, 0)
    ax.figure.draw_without_rendering()
    near = points[points[:, 0] > 0.2]
    assert_painted_by_cell(ax, colors, cells, near, projected(ax, near))


@pytest.mark.parametrize("count", [0, 1, 6])
def test_a_band_shows_each_direction_in_the_colour_of_its_cell(count):
    cells, colors, points = sample(count, 2)
    assert_painted_by_cell(drawn(cells, color=colors), colors, cells, points, points)


def test_items_on_the_far_side_are_hidden():
    arr = ar.Arrangement.from_items([[5, 0, 0], [-3, 4, 0]], names=["east", "west"])
    ax = drawn(arr.cells(SPHERE), explode=0.2)
    for azimuth, name in (0, "east"), (180, "west"):
        ax.view_init(0, azimuth)
        ax.figure.draw_without_rendering()
        assert [text.get_text() for text in ax.texts if text.get_visible()] == [name]
        assert np.count_nonzero(artist(ax, "items").get_sizes()) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda arr: ar.plot.cells(ar.Arrangement([[1]]).cells(SPHERE)),
        lambda arr: ar.plot.cell(arr.cells(SPHERE)[0]),
        lambda arr: ar.plot.adjacency(arr.cells(SPHERE)),
        lambda arr: ar.plot.hyperplanes(arr, SPHERE),
        lambda arr: ar.plot.estimates(ar.estimate(arr, [1, 1, 1], SPHERE)),
        lambda arr: ar.plot.section(arr, SPHERE),
        lambda arr: ar.plot.samples(np.eye(3), SPHERE),
        lambda arr: ar.plot.samples(np.eye(3), arr.cells(SPHERE)[0]),
        lambda arr: ar.plot.animate_walk(ar.hit_and_run_path(ar.Ball(), 2, dim=3), SPHERE),
    ],
)
def test_other_pictures_refuse_a_sphere(call):
    with pytest.raises(ar.InputError, match=r"Sphere\(radius=2\)"):
        call(ar.Arrangement(np.eye(3)))
