from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import minimize

import arrangements as ar
from arrangements._geometry.measures import farthest_point


def bound(cell, point):
    return farthest_point.farthest_distance(
        cell._system, cell._constraints, tuple(map(Fraction, point))
    )


def climbed(arr, cell, point):
    """The greatest distance that a local search in the unit ball reaches from many starts."""
    rows = cell.signs[:, None] * np.column_stack([-arr.offsets, arr.normals])

    def room(x):
        return np.append(rows[:, 0] + rows[:, 1:] @ x, 1 - x @ x)

    inside = {"type": "ineq", "fun": room, "jac": lambda x: np.vstack([rows[:, 1:], -2 * x])}
    draws = ar.hit_and_run(cell, 400, rng=0)
    starts = [*draws[np.argsort(-np.linalg.norm(draws - point, axis=1))[:10]], *draws[:20]]
    ends = [
        minimize(
            lambda x: (-(x - point) @ (x - point), 2 * (point - x)),
            start,
            jac=True,
            constraints=inside,
            options={"ftol": 1e-14},
        ).x
        for start in starts
    ]
    return max(np.linalg.norm(x - point) for x in ends if room(x).min() > -1e-10)


@pytest.mark.parametrize("dim", [1, 2, 3, 4])
@pytest.mark.parametrize("m", [0, 1, 3, 8, 30])
def test_in_a_ball_the_bound_is_the_farthest_distance(problem, m, dim):
    arr, x = problem(m, dim, norm=0.9, seed=m)
    cell = arr.cell_at(x, ar.Ball())
    for point in x, -0.5 * np.roll(x, 1):
        farthest = climbed(arr, cell, point)
        assert farthest - 1e-8 <= bound(cell, point) <= farthest + 1e-6


def test_a_cap_has_no_vertex_but_a_farthest_point():
    cap = ar.Arrangement([[1, 0, 0]], ["0.6"]).cell([1], ar.Ball())
    assert bound(cap, [0.8, 0, 0]) == pytest.approx(np.hypot(0.2, 0.8), abs=1e-7)
    assert bound(cap, [-0.5, 0, 0]) == pytest.approx(1.5, abs=1e-9)


@pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
def test_the_bound_is_never_rounded_down():
    for k in range(1, 40):
        side = Fraction(k, 7) / 10**k
        square = ar.Arrangement([[1, 0], [0, 1]] * 2, [1, 1, 1 + side, 1 + side])
        found = Fraction(bound(square.cell([1, 1, -1, -1], ar.Ball(5)), [1, 1]))
        assert 2 * side**2 <= found**2 < 2 * side**2 * (1 + Fraction(1, 10**9))


@pytest.mark.parametrize("norm", [0.3, 0.99])
@pytest.mark.parametrize("limit", ["VERTEX_DIM", "_EXACT_VERTICES"])
def test_past_a_limit_the_bound_is_looser_and_still_true(problem, monkeypatch, norm, limit):
    arr, x = problem(100, 4, norm)
    cell = arr.cell_at(x, ar.Ball())
    tight = bound(cell, x)
    monkeypatch.setattr(farthest_point, limit, 0)
    assert tight * (1 - 1e-12) <= bound(cell, x) < 2 * tight


def test_a_box_in_twelve_dimensions():
    found = ar.estimate(ar.Arrangement(np.eye(12)), [1] * 12, ar.Box(-1, 1))
    assert 12**0.5 / 2 <= found.error_bound < 12**0.5 / 2 + 1e-6
