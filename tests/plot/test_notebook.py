import io

import numpy as np
import pytest
from matplotlib import pyplot
from PIL import Image

import arrangements as ar
from tests.known import gaussian


@pytest.mark.parametrize("dim", [1, 2, 3])
def test_cells_show_as_a_picture_and_leave_no_figure_open(dim):
    before = pyplot.get_fignums()
    picture = Image.open(io.BytesIO(gaussian(3, dim).cells(ar.Box(-1, 1))._repr_png_()))
    red, _, blue = np.array(picture.convert("RGB"), dtype=int).T
    assert np.mean(blue - red > 50) > 0.05  # the widest cells are blue
    assert pyplot.get_fignums() == before


@pytest.mark.parametrize(
    ("m", "dim", "window"),
    [(2, 4, None), (250, 2, None), (15, 3, None), (1, 2, ar.Box(10**30, 10**30 + 1))],
)
def test_the_text_is_shown_where_a_picture_is_impossible_or_slow(m, dim, window):
    assert gaussian(m, dim).cells(window)._repr_png_() is None
