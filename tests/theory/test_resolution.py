import itertools
import subprocess
import sys
from fractions import Fraction
from math import ceil, exp, factorial, log, nan, nextafter, pi, sqrt

import pytest

import arrangements as ar
from arrangements import theory


def equation_11(epsilon, n, eta, radius=1):
    covering = 2 * n * log(3 * radius * (4 + sqrt(8 * n)) / epsilon)
    return 44 * sqrt(pi) * exp(2.5) * radius / epsilon * (covering + log(1 / eta))


@pytest.mark.parametrize(
    ("m", "dim", "lower", "volume"), [(50, 2, 0.02943, 0.05599), (1000, 5, 0.00368, 0.00522)]
)
def test_floors_match_reference_values_and_scale(m, dim, lower, volume):
    assert theory.lower_bound(m, dim) == pytest.approx(lower, abs=5e-6)
    assert theory.volume_bound(m, dim) == pytest.approx(volume, abs=5e-6)
    assert theory.lower_bound(m, dim, "2.5") == pytest.approx(2.5 * theory.lower_bound(m, dim))
    assert theory.volume_bound(m, dim, 2.5) == pytest.approx(2.5 * theory.volume_bound(m, dim))


def test_floors_without_rows_are_the_diameter():
    assert theory.lower_bound(0, 3, 2) == theory.volume_bound(0, 3, 2) == 4


def test_even_cuts_of_a_line_attain_the_volume_bound():
    for m in range(200):
        floor = theory.volume_bound(m, 1)
        assert floor <= Fraction(2, m + 1) < nextafter(floor, 3)


def test_more_cells_than_a_float_can_count():
    assert theory.volume_bound(2000, 2000) == pytest.approx(1)
    assert theory.volume_bound(10**200, 2) == pytest.approx(2 * sqrt(2) * 1e-200, rel=1e-9, abs=0)


def test_comparisons_needed_is_equation_11():
    assert theory.comparisons_needed(0.1, 2) == 236_746
    assert theory.comparisons_needed(0.1, 5) == 573_407
    needed = theory.comparisons_needed(0.3, 7, radius=4, failure=0.001)
    assert type(needed) is int
    assert needed == ceil(equation_11(0.3, 7, 0.001, 4))
    assert theory.comparisons_needed("1e-400", 2) > 10**406


@pytest.mark.parametrize("adaptive", [False, True])
def test_the_whole_ball_needs_no_comparisons(adaptive):
    assert theory.comparisons_needed(6, 2, radius=3, adaptive=adaptive) == 0
    assert theory.comparisons_needed(5.9, 2, radius=3, adaptive=adaptive) > 0


@pytest.mark.parametrize(
    ("epsilon", "stages"),
    [
        (1.5, 1),
        (0.5, 1),
        (0.49, 2),
        (0.125, 3),
        (Fraction(1, 8) - Fraction(1, 10**30), 4),
        (1e-6, 20),
    ],
)
def test_adaptive_stages_share_the_failure(epsilon, stages):
    needed = theory.comparisons_needed(epsilon, 3, failure=0.1, adaptive=True)
    assert needed == stages * ceil(equation_11(0.5, 3, 0.1 / stages))


@pytest.mark.parametrize("dim", [1, 2, 5, 100])
@pytest.mark.parametrize("m", [1, 1000, 10**6, 10**30])
def test_upper_bound_inverts_equation_11(m, dim):
    bound = theory.upper_bound(m, dim, 3, failure=0.2)
    assert equation_11(bound.value, dim, 0.2, 3) == pytest.approx(m, rel=1e-9)
    assert bound.value > theory.volume_bound(m, dim, 3)


def test_a_bound_says_when_it_is_vacuous():
    first = ceil(equation_11(2, 2, 0.05))
    empty, useful = theory.upper_bound(first - 1, 2), theory.upper_bound(first, 2)
    assert (empty.vacuous, "vacuous" in repr(empty)) == (True, True)
    assert (useful.vacuous, "vacuous" in repr(useful)) == (False, False)
    assert theory.upper_bound(0, 2).vacuous


@pytest.mark.parametrize(
    ("function", "arguments", "options", "name"),
    [
        (theory.lower_bound, (-1, 2), {}, "m"),
        (theory.lower_bound, (5, 0), {}, "dim"),
        (theory.volume_bound, (2.5, 2), {}, "m"),
        (theory.volume_bound, (5, 2, 0), {}, "radius"),
        (theory.volume_bound, (5, 2, "1e400"), {}, "radius"),
        (theory.upper_bound, (5, 2), {"failure": 1}, "failure"),
        (theory.comparisons_needed, (0, 2), {}, "epsilon"),
        (theory.comparisons_needed, (nan, 2), {}, "epsilon"),
        (theory.comparisons_needed, (0.1, 2), {"failure": 0}, "failure"),
        (theory.comparisons_needed, (0.1, 2), {"adaptive": "no"}, "adaptive"),
    ],
)
def test_bad_input_is_refused_by_name(function, arguments, options, name):
    with pytest.raises(ar.InputError, match=f"^{name} "):
        function(*arguments, **options)


def test_importing_the_formulas_loads_nothing_heavy():
    heavy = "{'scipy', 'sympy', 'numba', 'matplotlib'}"
    code = f"import sys, arrangements.theory; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("radius", [1, "0.1", "1e308"])
def test_floors_are_rounded_down(radius):
    e_from_below = sum(Fraction(1, factorial(k)) for k in range(40))
    across = 2 * Fraction(radius)
    for m, dim in [*itertools.product(range(3, 40), (1, 2, 3)), (10**300, 1), (10**200, 7)]:
        floor = Fraction(theory.lower_bound(m, dim, radius)) * e_from_below * m / (dim * across)
        share = Fraction(theory.volume_bound(m, dim, radius)) / across
        assert 1 - 1e-15 < floor <= 1
        assert 1 - 1e-12 < share**dim * theory.buck(m, dim) <= 1


@pytest.mark.parametrize(
    ("value", "diameter", "text"),
    [
        (0.12341, 2.0, "0.1235 in a ball 2 across"),
        (1.999991, 2.0, "1.999992 in a ball 2 across"),
        (3.0, 2.0000002, "3: vacuous, since the ball is only 2.0000002 across"),
    ],
)
def test_a_bound_is_printed_rounded_up(value, diameter, text):
    assert repr(theory.Bound(value, diameter)) == f"<Bound {text}>"


def test_a_limit_on_a_length_is_named_in_full():
    with pytest.raises(ar.InputError, match=r"is 1, but must be at most 0\.9999999 "):
        theory.flip_bound(2, 1, 0.1, radius=0.9999999)
