"""Windows with rows that are no walls, and windows with no inside."""

import numpy as np
import pytest

import arrangements as ar

A, B = [[-1, 0], [0, 0], [0, -1], [1, 1]], [0, 5, 0, 1]


@pytest.mark.parametrize("level", [5, 0])
def test_a_zero_row_that_always_holds_is_no_wall(level, tmp_path):
    window = ar.Polytope(A, [0, level, 0, 1])
    assert (window.A.tolist(), window.b.tolist()) == (A, [0, level, 0, 1])
    arr = ar.Arrangement([[1, -1]])
    arr.cells(window).save(tmp_path / "cells.npz")
    cells = ar.load_cells(tmp_path / "cells.npz")
    assert cells.window == window
    assert cells.volumes == pytest.approx([0.25, 0.25])
    assert cells[0].contains([[0.5, 0.1], [0.1, 0.5], [2, 1]]).sum() == 1


def test_zero_rows_alone_leave_all_of_space(tmp_path):
    ar.Arrangement(np.eye(2)).cells(ar.Polytope([[0, 0]], [1])).save(tmp_path / "cells.npz")
    cells = ar.load_cells(tmp_path / "cells.npz")
    assert (cells.bounded.tolist(), cells.touches_window.tolist()) == ([False] * 4, [False] * 4)


@pytest.mark.parametrize(
    ("rows", "levels", "message"),
    [
        (A, [0, -1, 0, 1], r"is empty: row 1 of A is zero, and b\[1\] is negative"),
        (A, [0, 5, 0, -1], r"is empty: rows \[0, 2, 3\]"),
        (A, [0, 5, 0, 0], r"is flat: rows \[0, 2, 3\].*drop that coordinate"),
        ([[1, 1], [-2, -2], [1, 0]], [1, -2, 7], r"is flat: rows \[0, 1\]"),
        ([[1], [-1]], [3, -3], "is flat"),
        # One pair of rows is flat, but the other leaves nothing of it.
        ([[1, 0], [-1, 0], [0, 1], [0, -1]], [0, 0, 0, -1], "is empty"),
        ([[1, 0], [-1, 0], [0, 1], [0, -1]], [0, -1, 0, 0], "is empty"),
        ([[1, 0], [-1, 0], [1, 1], [1, -1]], [0, 0, 1, -2], "is empty"),
    ],
)
def test_a_polytope_with_no_inside_is_told_to_be_empty_or_flat(rows, levels, message):
    with pytest.raises(ar.InputError, match=message + "(?! or)"):
        ar.Polytope(rows, levels)


@pytest.mark.parametrize(
    ("lower", "upper", "message"),
    [
        ([0, 1], [2, 1], r"is flat: lower\[1\] and upper\[1\] are both 1.*drop that coordinate"),
        (1, 1, "is flat.*widen it"),
        ([1, 3], [1, 2], r"is empty: lower\[1\] = 3"),
        ("1.0000002", "1.0000001", "lower = 1.0000002 is not below upper = 1.0000001"),
    ],
)
def test_a_box_with_no_inside_is_told_to_be_empty_or_flat(lower, upper, message):
    with pytest.raises(ar.InputError, match=message):
        ar.Box(lower, upper)
