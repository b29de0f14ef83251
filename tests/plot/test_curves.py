import numpy as np
import pytest
from scipy.stats import sem

import arrangements as ar
from tests.plot.drawing import axes, key


def test_trials_are_a_mean_in_a_band_of_one_standard_error():
    trials = np.array([[1, 2, 6], [4, np.nan, 8]])
    ax = ar.plot.curves([0, 1], {"a": trials}, reference={"limit": 9}, ax=axes())
    assert [line.get_ydata().tolist() for line in ax.lines] == [[3, 6], [9, 9]]
    x, y = ax.collections[0].get_paths()[0].vertices.T
    errors = [np.ptp(y[x == place]) / 2 for place in (0, 1)]
    assert errors == pytest.approx([sem([1, 2, 6]), sem([4, 8])])


def test_series_differ_without_hue_even_over_two_calls():
    ax = ar.plot.curves([0], {"a": [1], "b": [2]}, ax=axes())
    ar.plot.curves([1], {"c": [3]}, ax=ax)
    assert len({x.get_marker() for x in ax.lines}) == len({x.get_color() for x in ax.lines}) == 3


def test_labels_stay_text_in_a_legend_made_later():
    ax = ar.plot.curves([0], {"_hidden": [1], r"$\oops$": [2]}, ax=axes())
    ax.legend()
    ax.figure.canvas.draw()
    assert [text.strip("\u200b").replace(r"\$", "$") for text in key(ax)] == ["_hidden", r"$\oops$"]


@pytest.mark.parametrize(
    ("x", "series", "words"),
    [("x", {}, "x must"), ([0], [1], "series must"), ([0], {"a": [1, 2]}, r"series\['a'\] must")],
)
def test_bad_input_is_named(x, series, words):
    with pytest.raises(ar.InputError, match=words):
        ar.plot.curves(x, series, ax=axes())
