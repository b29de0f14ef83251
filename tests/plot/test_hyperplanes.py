import numpy as np
import pytest
import shapely
from scipy.spatial import ConvexHull

import arrangements as ar
from arrangements.plot._base.clipping import plane_polygons
from tests.known import gaussian
from tests.plot.drawing import axes, part


@pytest.mark.parametrize(
    ("window", "shape"),
    [
        (ar.Box([-0.5, 0], 1), shapely.box(-0.5, 0, 1, 1)),
        (ar.Ball(0.5, [0.2, 0]), shapely.Point(0.2, 0).buffer(0.5, quad_segs=500)),
        (ar.Polytope([[-1, 0], [0, -1], [1, 1]], [0, 0, 1]), shapely.Polygon(np.eye(3, 2))),
    ],
)
def test_lines_are_trimmed_as_shapely_trims_them(window, shape):
    arr = gaussian(25, 2)
    feet, ways = arr.offsets[:, None] * arr.normals, 9 * arr.normals[:, ::-1] * [1, -1]
    expected = shapely.intersection(
        shapely.linestrings(np.stack([feet - ways, feet + ways], 1)), shape
    )
    expected = expected[~shapely.is_empty(expected)]
    found = part(ar.plot.hyperplanes(arr, window, ax=axes()), "hyperplanes").get_segments()
    assert 0 < len(found) == len(expected) < 25
    assert shapely.hausdorff_distance(shapely.linestrings(found), expected).max() < 1e-4


def test_answers_show_their_cell_its_facets_and_their_sides():
    arr = ar.Arrangement([[1, 0], [1, 0], [0, 1], [0, 1]], [1, 2, 3, 1])
    ax = ar.plot.hyperplanes(arr, ar.Box(0, 4), answers=[1, 1, -1, None], ax=axes())
    assert shapely.Polygon(part(ax, "cell").get_xy()).equals(shapely.box(2, 0, 4, 3))
    assert np.mean(part(ax, "highlight").get_segments(), axis=1).tolist() == [[2, 2], [2, 3]]
    tips = [path.vertices[1].tolist() for path in part(ax, "sides of highlight").get_paths()]
    assert tips == [[1, 0], [1, 0], [0, -1], [0, -1]]
    assert len(part(ax, "sides of hyperplanes").get_paths()) == 2


def test_answers_with_no_cell_show_their_conflict():
    arr = ar.Arrangement([[1], [1], [1]], [0, 1, 2])
    ax = ar.plot.hyperplanes(arr, answers=[1, -1, 1], labels={2: "$2 or $3"}, ax=axes())
    assert part(ax, "cell") is None
    assert [ends[0, 0] for ends in part(ax, "highlight").get_segments()] == pytest.approx([1, 2])
    assert [(text.get_text(), text.get_parse_math()) for text in ax.texts] == [("$2 or $3", False)]


def test_planes_cut_a_hexagon_from_a_cube_and_a_disc_from_a_ball():
    arr, view = (
        ar.Arrangement([[1, 1, 1], [0, 0, 1], [1, 0, 0]], [0, 0.6, 5]),
        np.outer([-1, 1], [1.0] * 3),
    )
    hexagon, square, missed = plane_polygons(arr, ar.Box(-1, 1), view)
    assert ConvexHull(hexagon[:, :2]).volume == pytest.approx(3)
    assert (ConvexHull(square[:, :2]).volume, len(missed)) == (pytest.approx(4), 0)
    np.testing.assert_allclose(np.hypot(*plane_polygons(arr, ar.Ball(), view)[1][:, :2].T), 0.8)


def test_far_crossings_do_not_shrink_the_items_to_a_speck():
    items = np.random.default_rng(0).normal(size=(8, 2)) * [1, 0.01]
    ax = ar.plot.hyperplanes(ar.Arrangement.from_items(items), ax=axes())
    assert np.ptp(ax.get_ylim()) < 5 * np.ptp(items[:, 0])


def test_hundreds_of_planes_are_thin_rims():
    arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(200, 3, rng=0))
    sheets = part(ar.plot.hyperplanes(arr, ar.Box(-1, 1), ax=axes(True)), "hyperplanes")
    assert max(sheets.get_linewidth()) < 0.5
    assert not sheets.get_facecolor()[:, 3].any()
