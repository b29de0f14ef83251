import dataclasses
import json
from fractions import Fraction

import numpy as np
import pytest

import arrangements as ar
from arrangements import theory
from arrangements.theory._checks import lower_bound_verdict
from tests.known import gaussian


def is_certified(check):
    return theory.check_certificate(json.loads(json.dumps(check.certificate())))


def assert_in_one_closed_cell(arr, witness):
    assert all(isinstance(x, Fraction) for point in witness for x in point)
    one, other = arr.signs(witness)
    assert (one * other >= 0).all()


@pytest.mark.parametrize(
    "arr",
    [
        gaussian(50, 2),
        gaussian(40, 4),
        gaussian(1, 1),
        gaussian(3, 5),
        gaussian(1, 10),
        ar.families.grid(12, 2),
        ar.families.grid(9, 3),
        ar.Arrangement.from_items([[0, 0], [7, 1], [2, 8], [-6, 3], [1, 1]]),
        ar.Arrangement(np.empty((0, 3))),
        ar.Arrangement([[1, 1, 0]] * 9),
    ],
    ids=repr,
)
def test_theorem_2_is_verified_and_certified(arr):
    check = theory.check_lower_bound(arr)
    assert check.holds is True
    assert is_certified(check)
    assert_in_one_closed_cell(arr, check.witness)
    low, high = check.diameter_bounds
    assert max(check.lower_bound, check.volume_bound) <= check.diameter
    assert 0.999 * high <= low <= check.diameter <= high
    distance = np.linalg.norm(np.subtract(*check.witness).astype(float))
    assert distance == pytest.approx(check.diameter, rel=1e-9)


def test_repeated_rows_count_once():
    arr = gaussian(5, 2)
    assert theory.check_lower_bound(arr + arr).lower_bound == theory.lower_bound(5, 2)


@pytest.mark.parametrize(
    ("dim", "m", "window"),
    [
        (2, 200, None),
        (3, 60, None),
        (1, 9, ar.Ball(2, 1)),
        (4, 12, ar.Ball("1/3", [0, 0.1, 0, 0])),
        (3, 20, ar.Box(-1, [1, 2, "1/3"])),
        (2, 20, ar.Polytope([[-1, 0], [0, -1], [1, 1], [1, 1], [1, 0]], [1, 1, 1, 1, 2])),
    ],
)
def test_both_outcomes_of_a_resolution_are_certified(dim, m, window):
    arr = gaussian(m, dim)
    widest = arr.cells(window or ar.Ball()).diameters.max()
    for share, holds in (0.997, False), (1.003, True):
        check = theory.check_resolution(arr, share * widest, window)
        assert check.holds is holds
        assert check.certificate()["kind"] == ("covering" if holds else "witness")
        assert is_certified(check)
        assert_in_one_closed_cell(arr, check.witness)


@pytest.mark.parametrize(
    "arr",
    [
        ar.families.braid(3) + ar.Arrangement(np.eye(3)) + ar.Arrangement(-np.eye(3)),
        ar.Arrangement.from_items([[x, y] for x in range(3) for y in range(3)]),
        ar.Arrangement([[1, 0], [1, 0], [0, 1], [1, 1]], [9, 0, 0, 0]),
    ],
    ids=["central", "lattice", "missing the window"],
)
def test_degenerate_arrangements_are_covered(arr):
    for window in arr.default_window, ar.Box(-1, 2):
        check = theory.check_resolution(arr, arr.widest_cell(window).bracket[1], window)
        assert check.holds
        assert is_certified(check)


@pytest.mark.parametrize(("radius", "center"), [("1e-200", 0), ("1e200", 0), (1, "1e40")])
def test_certificates_at_any_scale(radius, center):
    radius, center = Fraction(radius), Fraction(center)
    arr = ar.Arrangement([[1, 0], [0, 1]], [center, center])
    ball = ar.Ball(radius, center)
    checks = [theory.check_resolution(arr, radius * k / 100, ball) for k in (141, 142)]
    checks.append(theory.check_lower_bound(arr, ball))
    assert [check.holds for check in checks] == [False, True, True]
    assert all(map(is_certified, checks))


def test_the_whole_ball_is_exactly_its_diameter_wide():
    nothing = ar.Arrangement(np.empty((0, 4)))
    checks = [theory.check_resolution(nothing, 2 - gap) for gap in (0, Fraction(1, 10**40))]
    assert [check.holds for check in checks] == [True, False]
    assert all(map(is_certified, checks))


def test_an_epsilon_inside_the_bracket_is_undecided_until_rtol_is_smaller():
    arr = ar.Arrangement(np.eye(2))
    check = theory.check_resolution(arr, "1.4143")
    assert check.holds is None
    assert check.diameter_bounds[0] < 1.4143 < check.diameter_bounds[1]
    with pytest.raises(ar.InputError, match="undecided"):
        check.certificate()
    finer = theory.check_resolution(arr, "1.4143", rtol=1e-6)
    assert finer.holds
    assert is_certified(finer)


def test_a_search_cut_short_can_still_refute():
    arr = gaussian(300, 4)
    with pytest.warns(UserWarning, match="ran out of time"):
        checks = [theory.check_resolution(arr, eps, time_limit=1e-9) for eps in (1e-4, 1)]
    assert [check.holds for check in checks] == [False, None]
    assert is_certified(checks[0])


def test_results_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        theory.check_lower_bound(gaussian(3, 2)).holds = False


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda arr: theory.check_lower_bound(arr, ar.Box(0, 1)), "about balls"),
        (lambda arr: theory.check_lower_bound(arr.normals), "must be an Arrangement"),
        (lambda arr: theory.check_resolution(arr, 0), "epsilon must be positive"),
        (lambda arr: theory.check_resolution(arr, -1), "epsilon must be positive"),
        (lambda arr: theory.check_resolution(arr, np.inf), "epsilon"),
        (lambda arr: theory.check_resolution(arr, 1, ar.Polytope([[1, 0]], [1])), "unbounded"),
    ],
)
def test_bad_input_is_refused_with_the_reason(call, message):
    with pytest.raises(ar.InputError, match=message):
        call(gaussian(3, 2))


@pytest.mark.parametrize("epsilon", ["1.5", "1." + "9" * 40])
def test_a_witness_along_a_wall_has_a_valid_certificate(epsilon):
    roof = ar.Arrangement([[1, 8], [-1, 8]], [1, 1])  # over the box's lower edge, which is 2 long
    check = theory.check_resolution(roof, epsilon, ar.Box([-1, 0], [1, "0.2"]))
    assert check.holds is False
    assert is_certified(check)


def test_a_float_epsilon_is_shown_short_only_where_that_is_true_too():
    arr = ar.Arrangement(np.empty((0, 1)))
    assert "at most 0.3 wide" in theory.check_resolution(arr, 0.3, ar.Ball(0.05)).claim
    check = theory.check_resolution(arr, 0.1, ar.Ball(0.05))  # the one cell is a hair over 1/10
    assert (check.holds, Fraction(check.claim.split()[-2])) == (True, Fraction(0.1))


def test_reprs_round_the_bracket_outward():
    arr = ar.Arrangement(np.empty((0, 1)))
    for ball, ends in ("1/6", "0.333333 to 0.333334"), ("1/3", "0.666666 to 0.666667"):
        assert ends in repr(theory.check_resolution(arr, 1, ar.Ball(ball)))
        assert ends in repr(arr.widest_cell(ar.Ball(ball)))


def test_a_window_typed_with_more_than_six_digits_is_shown_as_typed():
    assert repr(ar.Ball(0.9999999, "1.0000001")) == "Ball(radius=0.9999999, center=1.0000001)"


def test_only_the_bracket_decides_theorem_2():
    """Two lines in the unit disc, for which the bound is 2/e = 0.73575..."""
    brackets = [(0.7358, 2), (0.5, 0.7357), (0.7357, 0.7358), (0, float("inf"))]
    verdicts = [lower_bound_verdict(2, 2, Fraction(1), *bracket) for bracket in brackets]
    assert verdicts == [True, False, None, None]
