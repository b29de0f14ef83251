import numpy as np
import pytest
from matplotlib.figure import Figure

import arrangements as ar
from tests.plot.drawing import axes

AXES = ar.Arrangement(np.eye(3))


def drawn(found, **options):
    ax = ar.plot.estimates(found, ax=Figure().add_subplot(), **options)
    return ax, {artist.get_gid(): artist for artist in [*ax.collections, *ax.patches]}


@pytest.mark.parametrize(
    ("window", "corners"),
    [
        (ar.Ball(2, [0, 9, 1]), [[-1, -2], [3, 2]]),
        (ar.Box([-1, -2, -3], [4, 5, 6]), [[-3, -1], [6, 4]]),
        (ar.Polytope([*-np.eye(3), [1, 1, 1]], [1, 1, 2, 1]), [[-2, -1], [3, 4]]),
    ],
)
def test_one_estimate_lies_on_its_draws_in_the_window_s_shadow(window, corners):
    found = ar.estimate(AXES, [1, None, -1], window, noise="none")
    _, parts = drawn(found, coordinates=(2, 0))
    edge = parts["window"].get_xy()
    assert np.array([edge.min(axis=0), edge.max(axis=0)]) == pytest.approx(np.array(corners))
    assert (np.sign(parts["draws"].get_offsets()) == [-1, 1]).all()
    (marks,) = (part for name, part in parts.items() if name and name.startswith("estimate"))
    assert marks.get_offsets().tolist() == [found.point[[2, 0]].tolist()]


def test_a_panel_is_named_and_those_at_the_edge_are_set_apart():
    grid = ar.Arrangement([[1, 0], [1, 0], [0, 1], [0, 1]], [0, 0.2, 0, 0.2])
    panel = [ar.estimate(grid, answers) for answers in ([1, -1, 1, -1], [1, 1, 1, 1])]
    ax, parts = drawn(panel, labels=["in", "$out$"], items=[[0, 0], [0.5, 0]])
    assert [text.get_text() for text in ax.texts] == ["in", "$out$"]
    assert parts["estimate"].get_offsets().tolist() == [panel[0].point.tolist()]
    assert len(parts["items"].get_offsets()) == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"coordinates": (0, 3)}, "coordinates must"),
        ({"labels": ["a", "b"]}, "labels must"),
        ({"items": [[0, 0]]}, "items has 2"),
    ],
)
def test_bad_input_is_named(options, words):
    with pytest.raises(ar.InputError, match=words):
        drawn(ar.estimate(AXES, [1, 1, 1]), **options)
    with pytest.raises(ar.InputError, match="estimates must"):
        drawn([[0, 0]])


def test_labels_may_be_any_iterable_but_one_text():
    found = [ar.estimate(ar.Arrangement(np.eye(2)), [1, side]) for side in (1, -1)]
    ax = ar.plot.estimates(found, labels=map(str, range(2)), ax=axes())
    assert [text.get_text() for text in ax.texts] == ["0", "1"]
    with pytest.raises(ar.InputError, match="labels must"):
        ar.plot.estimates(found, labels="ab", ax=axes())
