import numpy as np
import pytest

import arrangements as ar
from tests.plot.drawing import axes, part


def test_a_walk_ends_on_its_last_chord(tmp_path):
    path, ax, lengths = ar.hit_and_run_path(ar.Ball(), 4, dim=2, rng=0), axes(), []
    animation = ar.plot.animate_walk(path, ar.Ball(), ax=ax)

    def note(*_):
        lengths.append(len(part(ax, "walk").get_xydata()))

    animation.save(tmp_path / "walk.gif", writer="pillow", progress_callback=note)
    assert lengths == [1, 2, 3, 4, 5]
    np.testing.assert_allclose(np.hypot(*part(ax, "chord").get_xydata().T), 1)
    np.testing.assert_array_equal(part(ax, "latest").get_xydata(), path.points[-1:])


def test_flat_axes_show_a_solid_s_shadow():
    cell = ar.Arrangement(np.eye(3)).cell([1, 1, -1], ar.Box(-3, [1, 2, 3]))
    points = ar.hit_and_run(cell, 20, rng=0)
    ax = ar.plot.samples(points, cell, coordinates=(2, 1), ax=axes())
    edge = part(ax, "cell").get_xy()
    np.testing.assert_allclose([edge.min(axis=0), edge.max(axis=0)], [[-3, 0], [0, 2]], atol=1e-9)
    np.testing.assert_array_equal(part(ax, "draws").get_offsets(), points[:, [2, 1]])


def test_points_of_a_line_make_a_density():
    ax = ar.plot.samples(np.linspace(0, 4, 100)[:, None], ax=axes())
    assert [bar.get_height() for bar in ax.patches] == pytest.approx([0.25] * 10)


@pytest.mark.parametrize(
    ("points", "region", "words"),
    [
        ([1, 2], None, "points must"),
        ([[np.nan, 0]], None, "points must"),
        ([[0, 0]], "disc", "region must"),
        ([[0, 0]], ar.Box([0], 1), "dimensions"),
    ],
)
def test_bad_input_is_named(points, region, words):
    with pytest.raises(ar.InputError, match=words):
        ar.plot.samples(points, region, ax=axes())


def test_far_points_of_an_unbounded_cell_are_drawn_inside_it():
    ax = ar.plot.samples([[1, 1], [50, 80]], ar.Arrangement(np.eye(2)).cell([1, 1]), ax=axes())
    assert part(ax, "cell").get_path().contains_points([[1, 1], [50, 80]]).all()
    ax = ar.plot.samples([[1], [50]], ar.Polytope([[-1]], [0]), ax=axes())
    assert part(ax, "cell").get_window_extent().x1 > ax.bbox.x1 > ax.transData.transform((50, 0))[0]


def test_equal_points_far_along_a_line_make_a_histogram():
    (bar,) = ar.plot.samples([[1e17], [1e17]], ax=axes()).patches
    assert bar.get_x() < 1e17 < bar.get_x() + bar.get_width()


def test_a_projection_names_its_coordinates():
    ax = axes()
    ax.set_xlabel("mine")
    ar.plot.samples(np.eye(5), coordinates=(4, 2), ax=ax)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("mine", "coordinate 2")
