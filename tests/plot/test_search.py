import numpy as np
import pytest
import shapely
from PIL import Image

import arrangements as ar
from tests.plot.drawing import axes, key, part, searched, shapes

X = np.array([0.3, -0.4])


def test_each_number_stands_where_that_answer_is_the_first_to_fail():
    search = searched(X, 6)
    ax = ar.plot.search(search, truth=X, ax=axes())
    assert len(ax.texts) >= 4
    for text in ax.texts:
        x = np.array(text.get_position())
        fails = [(np.hypot(*x - q.p) < np.hypot(*x - q.q)) != (a > 0) for q, a in search.history]
        assert fails.index(True) + 1 == int(text.get_text())
    assert shapes(part(ax, "history"))[0].area == pytest.approx(np.pi, rel=1e-3)
    assert shapely.Polygon(part(ax, "cell").get_xy()).contains(shapely.Point(X))


@pytest.mark.parametrize("answers", [30, 100])
def test_zoom_closes_in_as_far_as_floats_allow(answers):
    ax = ar.plot.search(searched(X, answers), zoom=True, ax=axes())
    (left, right), (low, high) = ax.get_xlim(), ax.get_ylim()
    assert left < X[0] < right < left + 1e-3
    assert low < X[1] < high


def test_on_a_line_each_answer_has_its_interval():
    search = ar.Search(ar.Box(0, 10), items=[[0], [4], [10]])
    for query, answer in ((0, 1), -1), ((0, 2), None), ((1, 2), 1):
        search.tell(query, answer)
    bars = np.array(part(ar.plot.search(search, ax=axes()), "history").get_segments())
    assert bars[..., 0].tolist() == [[0, 10], [2, 10], [2, 10], [2, 7]]


@pytest.mark.parametrize("noise", [None, ar.noise.RandomFlips(0.1)])
def test_a_projection_shows_the_search_s_own_draws_and_leaves_it_alone(noise):
    x = np.array([0.3, -0.4, 0.1])
    search, twin = searched(x, 4, noise=noise), searched(x, 4, noise=noise)
    ax = ar.plot.search(search, coordinates=(2, 0), ax=axes())
    np.testing.assert_array_equal(part(ax, "draws").get_offsets(), twin.samples[:, [2, 0]])
    assert len(part(ax, "trail").get_xydata()) == 5
    assert search.ask() == twin.ask()


def test_the_animation_has_a_frame_for_each_answer_and_keeps_the_caller_s_marks(tmp_path):
    search, ax, areas = searched(X, 3), axes(), []
    (mine,) = ax.plot([0], [0])
    animation = ar.plot.animate_search(search, truth=X, ax=ax)
    count = len(ax.get_children())

    def note(*_):
        areas.append(shapely.Polygon(part(ax, "cell").get_xy()).area)

    animation.save(tmp_path / "search.gif", writer="pillow", progress_callback=note)
    assert areas == pytest.approx(np.pi / 2.0 ** np.arange(4), rel=0.15)
    assert Image.open(tmp_path / "search.gif").n_frames == 4
    assert (len(ax.get_children()), mine.axes) == (count, ax)
    assert key(ax) == ["cell", "truth", "preferred", "rejected"]
    winner, loser = (part(ax, gid).get_offsets()[0] for gid in ("preferred", "rejected"))
    assert np.hypot(*winner - X) < np.hypot(*loser - X)


def test_an_animation_that_ends_on_a_pass_keeps_its_key(tmp_path):
    search, ax = searched(np.array([0.3, 0.2]), 1), axes()
    search.tell(search.ask(), None)
    ar.plot.animate_search(search, ax=ax).save(tmp_path / "pass.gif", writer="pillow")
    assert {"preferred", "rejected"} <= set(key(ax))
    assert not np.isfinite(np.ma.filled(part(ax, "preferred").get_offsets(), np.nan)).any()
