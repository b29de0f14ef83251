"""Every picture, on the inputs that have least to show."""

import matplotlib.style
import numpy as np
import pytest

import arrangements as ar
from tests.plot.drawing import axes, part, render

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def is_inked(ax):
    ax.set_axis_off()
    return render(ax).min() < 240


@pytest.mark.parametrize("offsets", [[], [0, 0, 0.5]], ids=["no rows", "parallel rows"])
@pytest.mark.parametrize("dim", [1, 2, 3])
@pytest.mark.parametrize("kind", ["space", "box", "half"])
def test_pictures_of_rows(offsets, dim, kind):
    arr = ar.Arrangement(np.ones((len(offsets), dim)), offsets)
    window = {"space": None, "box": ar.Box(-1, 1), "half": ar.Polytope(np.eye(1, dim), [2])}[kind]
    cells, x, before = arr.cells(window), np.full(dim, 0.1), dict(matplotlib.rcParams)
    for draw in (
        lambda ax: ar.plot.cells(cells, explode=0.1, labels={0: "$"}, colorbar=False, ax=ax),
        lambda ax: ar.plot.hyperplanes(arr, window, answers=arr.signs(x), ax=ax),
        lambda ax: ar.plot.cell(cells[0], ax=ax),
        lambda ax: ar.plot.adjacency(cells, highlight=0, ax=ax),
        lambda ax: ar.plot.samples([x], cells[0], ax=ax),
    ):
        ax = axes(dim == 3, size=(2, 2))
        assert draw(ax) is ax
        assert is_inked(ax)
    assert dict(matplotlib.rcParams) == before


@pytest.mark.parametrize("dim", [1, 2, 4])
@pytest.mark.parametrize("noise", [None, "unknown"])
def test_a_search_with_no_answers_and_a_walk_with_no_steps(dim, noise):
    search = ar.Search(items=np.eye(2, dim), noise=noise, rng=0)
    assert is_inked(ar.plot.search(search, zoom=True, ax=axes()))
    path = ar.hit_and_run_path(ar.Ball(), 0, dim=dim, rng=0)
    assert is_inked(ar.plot.samples(path, ar.Ball(), ax=axes()))


def test_the_style_is_read_only_and_valid():
    with pytest.raises(TypeError):
        ar.plot.STYLE["font.size"] = 1
    assert len(matplotlib.RcParams(ar.plot.STYLE)) == len(ar.plot.STYLE) > 10


def test_lines_show_under_a_dark_style():
    with matplotlib.style.context("dark_background"):
        for draw in (
            lambda ax: ar.plot.hyperplanes(ar.Arrangement(np.eye(2)), ax=ax),
            lambda ax: ar.plot.curves([0, 1], {}, reference={"": 1}, ax=ax),
        ):
            inside = render(draw(axes(dpi=100)))[100:300, 100:300].mean(axis=2)
            assert np.ptp(inside) > 150


def test_polar_axes_are_refused():
    with pytest.raises(ar.InputError, match='projection="polar"'):
        ar.plot.curves([1], {}, ax=axes().figure.add_subplot(projection="polar"))


def test_cells_with_no_area_in_floats_keep_their_place_in_pictures():
    grid = [[0.1 * i, 0.1 * j] for i in range(4) for j in range(3)]
    with pytest.warns(ar.NearDegenerateWarning):
        cells = ar.Arrangement.from_items(grid).cells(ar.Box(-0.1, 0.4))
    empty = [index for index, polygon in enumerate(cells.polygons()) if polygon.is_empty]
    assert empty
    labels = dict.fromkeys(empty[:3], "x")
    assert is_inked(ar.plot.cells(cells, explode=0.1, labels=labels, highlight=empty, ax=axes()))
    assert is_inked(ar.plot.cell(cells[max(empty, key=cells.diameters.__getitem__)], ax=axes()))
    nodes = part(ar.plot.adjacency(cells, ax=axes()), "nodes").get_offsets()
    assert (np.linalg.norm(nodes - cells.centroids, axis=1) <= cells.diameters + 1e-15).all()
