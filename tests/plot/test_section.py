from fractions import Fraction

import numpy as np
import pytest
import shapely

import arrangements as ar
from tests.known import gaussian
from tests.plot.drawing import axes, part, shapes


@pytest.mark.parametrize("window", [ar.Ball(), ar.Box(-1, 1), None])
def test_each_polygon_is_a_slice_of_the_cell_that_it_is_given_for(window):
    arr, x, met = gaussian(7, 5), np.array([0.1, 0.2, -0.3, 0.1, 0.2]), []
    directions = np.random.default_rng(0).normal(size=(2, 5))
    options = {"through": x, "directions": directions, "highlight": arr.cell_at(x, window)}
    ax = ar.plot.section(
        arr, window, color=lambda c: met.append(c) or len(met) - 1, ax=axes(), **options
    )
    q, r = np.linalg.qr(directions.T)
    frame = q * np.sign(np.diag(r))
    tiles = part(ax, "cells")
    for shape, index in zip(shapes(tiles), tiles.get_array()):
        point = x + frame @ (np.array(shape.centroid.coords[0]) - x @ frame)
        assert met[int(index)].contains(point)
    assert shapes(part(ax, "highlight"))[0].contains(shapely.Point(x @ frame))
    if window == ar.Ball():
        disc = np.pi * (1 - x @ x + np.sum((x @ frame) ** 2))
        assert shapely.area(shapes(tiles)).sum() == pytest.approx(disc, rel=1e-3)


def test_coincidences_survive_directions_of_irrational_length():
    plane = {"through": [Fraction(1, 3)] * 3, "directions": [[1, -1, 0], [1, 0, -1]]}
    ax = ar.plot.section(ar.families.catalan(3), ar.Ball(9), ax=axes(), **plane)
    assert len(shapes(part(ax, "cells"))) == 30


def test_a_row_parallel_to_the_plane_keeps_its_side():
    arr = ar.Arrangement([[1, 0, 0], [0, 0, 1]], [0, 0.5])
    ax = ar.plot.section(arr, ar.Box(-1, 1), labels=lambda cell: cell.signs.tolist(), ax=axes())
    assert sorted(text.get_text() for text in ax.texts) == ["[-1, -1]", "[1, -1]"]


@pytest.mark.parametrize(
    ("window", "options", "words"),
    [
        (None, {}, "inside row 2"),
        (ar.Ball(), {"through": [0, 0, 1]}, "misses the window"),
        (ar.Box(-1, 1), {"through": [0, 0, 1]}, "misses the window"),
        (ar.Box(-1, 1), {"through": [0, 0, 9], "directions": [[1, 0, 0], [0, 1, 1]]}, "misses"),
        (None, {"directions": [[1, 1, 0], [2, 2, 0]]}, "span a plane"),
        (None, {"directions": [[1, 1, 0]]}, "shape"),
        (None, {"labels": ["a"]}, "labels must"),
        (None, {"highlight": 0}, "highlight must"),
    ],
)
def test_bad_input_is_named(window, options, words):
    with pytest.raises(ar.InputError, match=words):
        ar.plot.section(ar.Arrangement(np.eye(3)), window, ax=axes(), **options)


def test_the_scale_says_what_grey_is():
    ax = ar.plot.section(gaussian(4, 4), ax=axes())
    assert ax.figure.axes[1].get_ylabel() == "diameter of the slice\n(grey: unbounded)"
