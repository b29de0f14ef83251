"""The picture of the regions of the top k items."""

import numpy as np
import pytest
import shapely

import arrangements as ar


def drawn(ax, gid="cells"):
    (found,) = (x for x in ax.collections if x.get_gid() == gid)
    return found


def items(dim, count=9):
    return np.random.default_rng(0).random((count, dim))


@pytest.mark.parametrize("window", [None, ar.Box(0, 1), ar.Ball(), ar.Polytope([[1, 1]], [1])])
def test_each_patch_has_the_colour_of_its_region(window):
    regions = ar.top_regions(items(2), 2, window)
    patches = drawn(ar.plot.cells(regions, color=np.arange(len(regions))))
    middles = [shapely.Polygon(path.vertices).centroid.coords[0] for path in patches.get_paths()]
    assert len(middles) > 9
    assert regions.locate(middles).tolist() == patches.get_array().tolist()


def test_intervals_are_coloured_by_length_and_picked_out():
    regions = ar.top_regions([[0], [4], [8]], 1, ar.Box(0, 9), names=["a", "$b$", "c"])
    ax = ar.plot.cells(regions, highlight=regions[1])
    assert drawn(ax).get_array().tolist() == [2, 4, 3]
    assert set(drawn(ax, "highlight").get_paths()[0].vertices[:, 0]) == {2, 6}
    assert [text.get_text() for text in ax.texts] == ["a", "$b$", "c"]
    with pytest.raises(ar.InputError, match="one of these regions"):
        ar.plot.cells(regions, highlight=ar.Arrangement([[1]]).cell([1]))


@pytest.mark.parametrize("ordered", [False, True])
def test_solids_are_painted_from_back_to_front(ordered):
    regions = ar.top_regions(items(3, 6), 2, ar.Box(0, 1), ordered=ordered)
    scene, eye = drawn(ar.plot.cells(regions, explode=0.3)), np.array([0.3, -0.5, 0.4])
    assert len(scene.solids) == len(regions)
    along = regions.locate(0.5 + np.linspace(-0.9, 0.9, 200)[:, None] * eye)
    steps = np.diff(scene._walls_before(eye)[along])[np.diff(along) != 0]
    assert len(steps) > 1
    assert (steps < 0).all()


def test_four_dimensions_are_refused():
    with pytest.raises(ar.InputError, match="three dimensions"):
        ar.plot.cells(ar.top_regions(items(4, 3)))
