import itertools

import matplotlib
import numpy as np
import pytest
import shapely
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import arrangements as ar
from tests.known import gaussian
from tests.plot.drawing import part, shapes

TRIANGLE = ar.Arrangement([[1, 0], [0, 1], [1, 1]], [0, 0, 1])
ITEMS = ar.Arrangement.from_items([[0, 0], [7, 1], [2, 8]], names=["tea", "cola", "milk"])


def drawn(cells, size=(7, 6), **options):
    ax = Figure(figsize=size).add_subplot()
    assert ar.plot.cells(cells, ax=ax, **options) is ax
    FigureCanvasAgg(ax.figure).draw()
    return ax


def test_the_disc_is_tiled_and_coloured_by_area():
    filled = part(drawn(TRIANGLE.cells(ar.Ball(2)), color="volume"), "cells")
    areas = shapely.area(shapes(filled))
    assert areas.sum() == pytest.approx(4 * np.pi, rel=1e-3)
    np.testing.assert_allclose(filled.get_array(), areas, rtol=5e-3)


@pytest.mark.parametrize(
    ("arr", "window"),
    [
        (TRIANGLE, None),
        (TRIANGLE, ar.Polytope([[0, -1]], [-50])),
        (ITEMS, None),
        (ar.Arrangement([[1, 0], [1, 0]], [5, 6]), None),
        (ar.Arrangement([[1, 0], [0, 1]], [1e6, 1e6]), None),
        (ar.Arrangement(np.empty((0, 2))), None),
    ],
)
def test_unbounded_cells_are_cut_off_and_keep_their_colours(arr, window):
    cells = arr.cells(window)
    filled = part(drawn(cells, color=np.arange(len(cells))), "cells")
    assert sorted(filled.get_array()) == list(range(len(cells)))
    for shape, index in zip(shapes(filled), filled.get_array()):
        assert np.array_equal(arr.signs(shape.centroid.coords[0]), cells.signs[int(index)])


def test_an_infinite_diameter_has_no_colour_and_no_mark():
    ax = drawn(TRIANGLE.cells())
    assert part(ax, "cells").get_array().compressed() == pytest.approx([np.sqrt(2)])
    assert part(ax, "farthest pair") is None


def test_the_widest_cell_is_marked_with_its_farthest_pair():
    cells = ar.Arrangement([[1, 0]], [1]).cells(ar.Box(0, [4, 4]))
    ax = drawn(cells)
    assert shapes(part(ax, "highlight"))[0].equals(shapely.box(1, 0, 4, 4))
    assert np.linalg.norm(np.diff(part(ax, "farthest pair").get_xydata(), axis=0)) == 5
    assert part(drawn(cells, highlight=False), "highlight") is None


def test_a_highlight_is_a_cell_an_index_or_a_mask():
    cells = TRIANGLE.cells(ar.Box(-2, 2))
    mask = (cells.signs == [1, 1, -1]).all(axis=1)
    for highlight in TRIANGLE.cell_at([0.1, 0.1]), mask, mask.argmax(), [mask.argmax()]:
        (shape,) = shapes(part(drawn(cells, highlight=highlight), "highlight"))
        assert shape.area == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (None, ["cola", "milk", "tea"]),
        (False, []),
        ([*"abc"], [*"abc"]),
        (range(6), [*"012345", "cola", "milk", "tea"]),
    ],
)
def test_labels_are_for_items_or_for_cells(labels, expected):
    ax = drawn(ITEMS.cells(ITEMS.default_window), labels=labels)
    assert sorted(text.get_text() for text in ax.texts) == expected


@pytest.mark.parametrize("size", [(9, 8), (5, 4)])
def test_crowded_labels_cover_neither_each_other_nor_an_item(size):
    points = np.random.default_rng(0).normal(size=(14, 2)) ** 3
    arr = ar.Arrangement.from_items(points, [(0, 1)], names=[f"item {i}" for i in range(14)])
    ax = drawn(arr.cells(arr.default_window), size)
    boxes = [text.get_window_extent() for text in ax.texts if text.get_visible()]
    assert len(boxes) == 14 if size == (9, 8) else len(boxes) >= 7
    assert not any(first.overlaps(second) for first, second in itertools.combinations(boxes, 2))
    assert not any(box.count_contains(ax.transData.transform(points)) for box in boxes)


def test_items_at_one_position_share_a_label():
    arr = ar.Arrangement.from_items([[0, 0], [1, 1], [0, 0]], [(0, 1)], names=["a", "b", "c"])
    assert [text.get_text() for text in drawn(arr.cells(ar.Ball(2))).texts] == ["a\nc", "b"]


def test_the_settings_are_left_alone():
    before = dict(matplotlib.rcParams)
    drawn(ITEMS.cells(ITEMS.default_window))
    assert dict(matplotlib.rcParams) == before


@pytest.mark.parametrize(
    "options",
    [
        {"color": "reddish"},
        {"explode": -1},
        {"labels": {9: "a"}},
        {"color": [1, 2]},
        {"labels": "abc"},
        {"labels": [1]},
        {"highlight": 99},
        {"highlight": [0, -1]},
        {"highlight": TRIANGLE.cell_at([3, 3])},
        {"colorbar": np.arange(2)},
    ],
)
def test_bad_options_are_named(options):
    with pytest.raises(ar.InputError, match=f"{next(iter(options))} must be"):
        drawn(ITEMS.cells(ITEMS.default_window), **options)


def test_limits(monkeypatch):
    with pytest.raises(ar.LimitError, match="too far off"):
        drawn(TRIANGLE.cells(ar.Box(10**30, 10**30 + 1)))
    monkeypatch.setattr("arrangements.plot._base.arguments.MAX_CELLS", 6)
    with pytest.raises(ar.LimitError, match="7 cells are past the limit of 6"):
        drawn(TRIANGLE.cells())


def test_what_cannot_be_drawn_is_refused_with_a_way_out():
    with pytest.raises(ar.InputError, match='projection="3d"'):
        drawn(ar.Arrangement(np.eye(3)).cells())
    with pytest.raises(ar.InputError, match="section"):
        drawn(ar.Arrangement(np.eye(4)).cells())
    with pytest.raises(ar.InputError, match=r"arr\.cells"):
        drawn(TRIANGLE)


def test_the_cells_of_a_line_are_bands_between_its_points():
    cells = ar.Arrangement([[1], [2], [-1]], [1, 8, -6]).cells(ar.Box(0, 10))
    filled = part(drawn(cells, color="volume"), "cells")
    found = sorted(zip(shapely.bounds(shapes(filled))[:, ::2].tolist(), filled.get_array()))
    assert found == [([0, 1], 1), ([1, 4], 3), ([4, 6], 2), ([6, 10], 4)]


def test_exploded_cells_keep_their_shapes_and_come_apart():
    cells = gaussian(6, 2).cells(ar.Ball())
    pieces = shapes(part(drawn(cells, explode=0.3), "cells"))
    np.testing.assert_allclose(shapely.area(pieces), cells.volumes, atol=1e-3)
    assert not any(a.intersects(b) for a, b in itertools.combinations(pieces, 2))


def test_colours_need_no_bar_and_labels_stand_out_from_them():
    cells = ar.Arrangement([[1, 0]]).cells(ar.Box(-1, 1))
    ax = drawn(cells, color=["black", "white"], labels={0: "on black", 1: "on white"})
    assert len(ax.figure.axes) == len(drawn(cells, colorbar=False).figure.axes) == 1
    assert [text.get_color() == "white" for text in ax.texts] == [True, False]
    assert drawn(cells, colorbar="$ or $").figure.axes[1].get_ylabel() == "$ or $"


def test_cells_that_are_all_unbounded_are_not_an_unexplained_grey():
    red, _, blue, _ = part(drawn(ITEMS.cells()), "cells").get_facecolor().T
    assert (blue > red + 0.1).all()


def test_cells_may_be_left_unfilled():
    assert not part(drawn(ITEMS.cells(), color="none"), "cells").get_facecolor()[:, 3].any()


def test_the_scale_of_a_line_keeps_its_name_inside_the_figure():
    figure = Figure(figsize=(9, 3), layout="compressed")
    ar.plot.cells(ar.Arrangement([[1], [1]], [0, 1]).cells(), ax=figure.add_subplot())
    FigureCanvasAgg(figure).draw()
    name = figure.axes[1].yaxis.label
    assert "unbounded" in name.get_text()
    assert 0 < name.get_window_extent().y0 < name.get_window_extent().y1 < figure.bbox.y1


def test_no_power_of_ten_lies_under_the_key_of_the_widest_cell():
    bar = drawn(TRIANGLE.cells(ar.Ball(1e-9))).figure.axes[1]
    assert bar.get_legend()
    assert not bar.yaxis.get_offset_text().get_text()


@pytest.mark.parametrize("dim", [1, 2])
def test_labels_of_cells_cover_neither_each_other_nor_a_name(dim):
    arr = ar.Arrangement.from_items(np.random.default_rng(0).normal(size=(6, dim)))
    cells = arr.cells(arr.default_window)
    ax = drawn(cells, labels=[f"this is cell {k}" for k in range(len(cells))])
    shown = {text.get_text(): text.get_window_extent() for text in ax.texts if text.get_visible()}
    assert f"this is cell {cells.volumes.argmax()}" in shown
    assert 8 < len(shown) < len(ax.texts)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(shown.values(), 2))
