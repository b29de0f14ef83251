from math import atan, cos, erf, exp, gamma, inf, nan, pi, sin, sqrt

import numpy as np
import pytest
from scipy import integrate, special, stats

import arrangements as ar
from arrangements import theory


def near(value):
    return pytest.approx(value, rel=1e-10, abs=0)


def integral(function, start, stop, **options):
    return integrate.quad(function, start, stop, epsabs=0, epsrel=1e-12, **options)[0]


def by_crofton(x, y):
    """The density of bisectors across the segment, a confluent hypergeometric function, summed."""
    n, apart = len(x), np.linalg.norm(y - x)
    start = x @ (y - x) / apart
    across = np.linalg.norm(x - start * (y - x) / apart)
    mean_shadow = gamma(1.5) * exp(special.gammaln(n / 2) - special.gammaln((n + 1) / 2))

    def crossing(t):
        def at(angle):
            offset = (start + t * apart) * cos(angle) + across * sin(angle)
            return cos(angle) * special.hyp1f1(1.5, (n + 1) / 2, -n * offset**2 / 2)

        return integral(at, -pi / 2, pi / 2)

    return integral(crossing, 0, 1) * apart * mean_shadow * sqrt(n / (2 * pi)) / pi


@pytest.mark.parametrize("dim", [2, 3, 5, 40, 1000])
@pytest.mark.parametrize("part", [1, 2e-3, 1e-4, 1e-13])
def test_separation_matches_another_integral(dim, part):
    x, other = np.random.default_rng(dim).normal(size=(2, dim))
    x, other = x / np.linalg.norm(x), other / np.linalg.norm(other)
    y = x + part * (other - x)
    assert theory.separation_probability(x, y) == near(by_crofton(x, y))


def test_separation_in_closed_form():
    assert theory.separation_probability([-1], [1]) == near(erf(1 / sqrt(2)))
    assert theory.separation_probability([8], [9]) == near(stats.norm.sf(8) - stats.norm.sf(9))
    assert theory.separation_probability([0.3, 0.1], [0.3, 0.1]) == 0
    # Far off, only the angle at the origin counts.
    assert theory.separation_probability([1e12, 0, 0], [1e12, 1e12, 0]) == near(1 / 4)
    assert theory.separation_probability([1e50, 0], [0, 0]) == near(1 / 2)


@pytest.mark.parametrize("dim", [1, 2, 3, 8])
@pytest.mark.parametrize("spread", [1, 10])
def test_separation_matches_monte_carlo(dim, spread):
    rng, m, radius = np.random.default_rng(dim), 200_000, 3
    x, y = rng.normal(size=(2, dim)) * spread
    p, q = ar.gaussian_pairs(m, dim, radius=radius, rng=rng)
    at_x, at_y = (((p - z) ** 2).sum(axis=1) < ((q - z) ** 2).sum(axis=1) for z in (x, y))
    exact = theory.separation_probability(x, y, radius)
    assert np.mean(at_x != at_y) == pytest.approx(exact, abs=4 * sqrt(exact * (1 - exact) / m))


def test_separation_takes_any_scale():
    tiny = theory.separation_probability(["1e-400", 0], [0, "2e-400"], "3e-400")
    assert tiny == near(theory.separation_probability([1, 0], [0, 2], 3))


@pytest.mark.parametrize("dim", [1, 2, 3, 20])
def test_separation_lies_within_its_bounds(dim):
    points = np.random.default_rng(dim).normal(size=(10, 2, dim))
    points *= 2 / np.maximum(1, np.linalg.norm(points, axis=-1, keepdims=True))
    for x, y in points:
        low, high = theory.separation_bounds(np.linalg.norm(x - y), 2)
        assert low <= theory.separation_probability(x, y, 2) <= high <= 1


@pytest.mark.parametrize("dim", [2, 3, 7])
@pytest.mark.parametrize("sigma", [1e-3, 0.2, 5])
def test_flips_match_the_defining_integral(dim, sigma):
    norm, s = 0.9, 1 / sqrt(dim)

    def given_angle(angle):
        def at(z):  # the margin is z·σ, on either side
            ends = (norm * cos(angle) + side * z * sigma for side in (1, -1))
            return special.ndtr(-z) * sum(exp(-((end / s) ** 2) / 2) for end in ends)

        return sin(angle) ** (dim - 2) * integral(at, 0, 12) * sigma / s / sqrt(2 * pi)

    expected = integral(given_angle, 0, pi) / special.beta(0.5, (dim - 1) / 2)
    assert theory.flip_probability(dim, norm, sigma) == near(expected)
    assert theory.flip_probability(dim, 4 * norm, 4 * sigma, 4) == near(expected)


def test_flips_on_a_line_match_monte_carlo():
    rng = np.random.default_rng(0)
    p, q = ar.gaussian_pairs(400_000, 1, rng=rng)
    margins = 0.8 - (p + q) / 2
    measured = np.mean(margins * rng.normal(margins, 0.5) < 0)
    assert theory.flip_probability(1, 0.8, 0.5) == pytest.approx(measured, abs=0.002)


def test_flips_at_the_extremes():
    assert theory.flip_probability(9, 0, 0.2) == near(atan(0.6) / pi)
    assert theory.flip_probability(3, 1, 0) == theory.flip_bound(3, 0, 0) == 0
    assert theory.flip_probability(3, 0, 1e300, 1e-300) == near(0.5)


def test_flip_bound_is_appendix_b():
    assert theory.flip_bound(2, 1, 0.3, 2) == near(sqrt(0.09 / 4.09) / 2)
    assert theory.flip_bound(3, 0, 0.3, 2) == near(sqrt(0.09 / (0.09 + 8 / 3)))
    assert theory.flip_bound(3, 2, 3, 2) == near(sqrt(9 / (9 + 8 / 3)))
    assert theory.flip_bound(6, 1, 0.3, 2) == near(sqrt(0.09 / (0.09 + 8 / 6 + 4 / 6)))


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (theory.separation_probability, ([], []), "x"),
        (theory.separation_probability, ([[0, 1]], [0, 1]), "x"),
        (theory.separation_probability, ([0, 1], [0]), "y"),
        (theory.separation_probability, ([0, 1], [0, nan]), r"y\[1\]"),
        (theory.separation_probability, ([0], [1e200]), "y"),
        (theory.separation_probability, ([0], [1], -1), "radius"),
        (theory.separation_bounds, (2.1,), "distance"),
        (theory.flip_probability, (2, -1, 0.1), "norm"),
        (theory.flip_probability, (2, 1e200, 0.1), "norm"),
        (theory.flip_probability, (2, 1, inf), "sigma"),
        (theory.flip_bound, (1, 0, 0.1), "dim"),
        (theory.flip_bound, (3, 1.5, 0.1), "norm"),
    ],
)
def test_bad_input_is_refused_by_name(function, arguments, name):
    with pytest.raises(ar.InputError, match=f"^{name} "):
        function(*arguments)
