from math import exp, log, nan, pi, sqrt

import pytest

import arrangements as ar
from arrangements import theory

C1, C2 = 1 / (22 * exp(2.5) * sqrt(pi)), sqrt(2 / pi)
c1, c2 = 1 + 1 / (11 * exp(2.5) * sqrt(pi)) + sqrt(2 / pi), 1 + 3 * sqrt(2 / pi)
M, N, R, ETA = 10**10, 4, 3, 0.02
ZETA = sqrt((N * log(18 * M) + log(2 / ETA)) / (2 * M))


def test_hamming_bounds_are_equation_24_with_enough_rows_for_23():
    assert (2 * N * log(3 * sqrt(N) / ZETA) + log(2 / ETA)) / (2 * ZETA**2) <= M
    expected = C1 * 2 / R - c1 * ZETA, C2 * 2 / R + c2 * ZETA
    assert theory.hamming_bounds(2, M, N, R, failure=ETA) == pytest.approx(expected)
    assert theory.hamming_bounds(1, 10, N) == (0, 1)


def test_recovery_bounds_are_equations_30_to_33():
    def in_radii(**options):
        return theory.recovery_bound(M, N, R, **{"failure": ETA, **options}).value / R

    assert in_radii(flips=1e-4) == pytest.approx(2e-4 / C1 + c1 / C1 * ZETA)
    assert in_radii(flips=1e-4, nu=2e-4) == pytest.approx(3e-4 / C1 + c1 / C1 * ZETA)
    assert in_radii(sigma=1e-4, failure=2 * ETA) == pytest.approx(
        (sqrt(2 * N * 1e-8 / R**2) + sqrt(log(1 / ETA) / (2 * M)) + c1 * ZETA) / C1
    )
    assert in_radii(shift=1e-4) == pytest.approx(2 * C2 / C1 * 1e-4 / R + (c1 + 2 * c2) / C1 * ZETA)


def test_recovery_is_vacuous_past_the_diameter():
    assert not theory.recovery_bound(10**14, 2, 50, flips=0.0021).vacuous
    assert theory.recovery_bound(10**14, 2, 50, flips=0.0022).vacuous


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "exactly one"),
        ({"flips": 0, "sigma": 0}, "exactly one"),
        ({"flips": 10}, "^flips"),
        ({"sigma": -1}, "^sigma"),
        ({"shift": 2.5}, "^shift"),
        ({"flips": 0, "nu": nan}, "^nu"),
        ({"flips": 0, "failure": 5}, "^failure"),
        ({"flips": 0, "m": 0}, "^m "),
    ],
)
def test_bad_input_is_refused_by_name(options, message):
    with pytest.raises(ar.InputError, match=message):
        theory.recovery_bound(**{"m": 100, "dim": 2, **options})
