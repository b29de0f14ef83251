import numpy as np
import pytest
import shapely
from matplotlib import pyplot

import arrangements as ar
from tests.plot.drawing import axes, key, part

TRIANGLE = ar.Arrangement([[1, 0], [0, 1], [3, 4]], [0, 0, 12]).cell_at([1, 1])


def test_the_marks_of_a_right_triangle():
    ax = ar.plot.cell(TRIANGLE, ax=axes())
    assert shapely.Polygon(part(ax, "cell").get_xy()).area == pytest.approx(6)
    for name, point in {"chebyshev": [1, 1], "centroid": [4 / 3, 1], "minimax": [2, 1.5]}.items():
        np.testing.assert_allclose(part(ax, name).get_offsets(), [point])
    np.testing.assert_allclose(np.hypot(*(part(ax, "inscribed ball").get_xydata() - 1).T), 1)
    assert sorted(part(ax, "farthest pair").get_xydata().tolist()) == [[0, 3], [4, 0]]


def test_only_what_is_asked_for_is_marked():
    assert key(ar.plot.cell(TRIANGLE, centers="centroid", diameter=False, ax=axes())) == [
        "centroid"
    ]
    assert ar.plot.cell(TRIANGLE, centers=(), diameter=False, ax=axes()).get_legend() is None


def test_an_unbounded_cell_says_so():
    ax = ar.plot.cell(ar.Arrangement(np.eye(2), [5, 7]).cell([1, 1]), ax=axes())
    assert key(ax) == ["unbounded, and cut off"]
    assert part(ax, "cell").get_xy().min(axis=0).tolist() == [5, 7]


@pytest.mark.parametrize(
    ("cell", "options", "words"),
    [
        (TRIANGLE, {"centers": ["middle"]}, "centers must"),
        (TRIANGLE, {"centers": 3}, "centers must"),
        (None, {}, "cell must"),
        (ar.Arrangement(np.eye(4)).cell([1] * 4), {}, "section"),
    ],
)
def test_bad_input_is_named(cell, options, words):
    with pytest.raises(ar.InputError, match=words):
        ar.plot.cell(cell, ax=axes(), **options)


def test_a_cell_finer_than_floats_is_refused():
    speck = ar.Arrangement(np.empty((0, 2))).cell([], ar.Box(10**20, 10**20 + 1))
    with pytest.raises(ar.LimitError, match="in floats"):
        ar.plot.cell(speck, ax=axes())


def test_an_unbounded_cell_shows_its_corner_and_no_false_wall():
    ax = ar.plot.cell(ar.Arrangement(np.eye(2)).cell([1, 1]), ax=axes())
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    assert max(left, bottom) < 0
    corners = part(ax, "cell").get_xy()
    assert (corners.min(axis=0) == 0).all()
    assert (corners.max(axis=0) > [right, top]).all()


def test_a_cell_that_is_refused_leaves_no_figure_open():
    before = pyplot.get_fignums()
    with pytest.raises(ar.LimitError, match="too far off"):
        ar.plot.cell(ar.Arrangement([[1, 0]]).cell([1], ar.Box(10**15, 10**15 + 1)))
    assert pyplot.get_fignums() == before
