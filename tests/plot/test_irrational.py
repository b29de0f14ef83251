"""Pictures of arrangements with irrational numbers."""

import numpy as np
import pytest

import arrangements as ar
from tests.plot.drawing import axes, part, render, shapes

GOLDEN = "(1+sqrt(5))/2"
CORNERS = [(f"cos(2*{k}*pi/5)", f"sin(2*{k}*pi/5)") for k in range(5)]
PENTAGON = ar.Arrangement.from_items(CORNERS)
ROOTS = [[1, 0, 0], *([GOLDEN, a, f"{b}*({GOLDEN}-1)"] for a in (1, -1) for b in (1, -1))]
H3 = ar.Arrangement([root[shift:] + root[:shift] for root in ROOTS for shift in range(3)])


def areas(ax):
    return [shape.area for shape in shapes(part(ax, "cells"))]


def test_a_pentagon_makes_ten_equal_sectors():
    cells = PENTAGON.cells(ar.Ball())
    assert areas(ar.plot.cells(cells, ax=axes())) == pytest.approx([np.pi / 10] * 10, rel=1e-3)
    assert cells._repr_png_().startswith(b"\x89PNG")


def test_a_section_through_a_fivefold_axis_is_exact():
    ball = ar.Ball("0.05", [0, "0.263", "0.4255"])  # about the axis, which runs along (0, 1, φ)
    plane = {
        "through": [0, "0.263", f"0.263*{GOLDEN}"],
        "directions": [[1, 0, 0], [0, GOLDEN, -1]],
    }
    drawn = areas(ar.plot.section(H3, ball, ax=axes(), **plane))
    assert drawn == pytest.approx([np.pi * 0.05**2 / 10] * 10, rel=0.05)


def test_a_row_along_a_wall_adds_no_sliver_to_an_irrational_section():
    arr = ar.Arrangement([[1, 0], [1, 0], [0, 1], [0, 1]], [1, -1, 1, -1])
    turned = [[1, "sqrt(2)"], [0, 1]]
    assert areas(ar.plot.section(arr, ar.Box(-1, 1), directions=turned, ax=axes())) == [
        pytest.approx(4)
    ]


def test_a_search_marks_an_irrational_truth_where_its_floats_are():
    search = ar.Search(items=CORNERS, rng=0)
    search.tell(search.ask(), +1)
    exact, rounded, other = (
        render(ar.plot.search(search, truth=[x, 0], ax=axes())) for x in ("sqrt(1/2)", 0.5**0.5, 0)
    )
    assert np.array_equal(exact, rounded)
    assert not np.array_equal(exact, other)
