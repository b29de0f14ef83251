"""The counterexamples of docs/corrections.md.

Statements are written out here as we read them, and tested with plain NumPy and SciPy. "The paper"
is Massimino and Davenport (2018), and "the slides" are Nowak (2013). The ball has radius 1.
"""

import itertools
import re
from fractions import Fraction
from math import acos, atan, comb, e, exp, factorial, gamma, log, log2, pi, sqrt
from pathlib import Path

import numpy as np
import pytest
from scipy import integrate, optimize, sparse, spatial, stats
from scipy.special import ndtr

import arrangements as ar
from arrangements import theory

C1 = 1 / (22 * sqrt(pi) * exp(2.5))
approx, phi = pytest.approx, stats.norm.pdf


def bisectors(p, q):
    """Unit normals and offsets."""
    normals = (p - q) / np.linalg.norm(p - q, axis=-1, keepdims=True)
    return normals, (normals * (p + q)).sum(axis=-1) / 2


def on_sphere(dim, rng, count=()):
    vectors = rng.normal(size=(*count, dim))
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def test_the_page_names_every_test():
    page = (Path(__file__).parents[1] / "docs" / "corrections.md").read_text(encoding="utf-8")
    here = {name for name in globals() if name.startswith("test_")}
    assert set(re.findall(r"`(test_\w+)`", page)) == here - {"test_the_page_names_every_test"}


# The noise-free theorems


def test_theorem_2_needs_epsilon_within_the_ball():
    n, m, epsilon = 10, 1, 5
    assert m < 2 * n / (e * epsilon)  # so two points of the unit ball would be 5 apart
    assert theory.lower_bound(m, n) == 2
    assert theory.buck(1, 100) > (e * 1 / 100) ** 100  # the proof's step, with m < n
    for n, m in itertools.product(range(1, 12), range(1, 60)):
        if m >= n:
            assert theory.buck(m, n) <= (e * m / n) ** n
            assert theory.volume_bound(m, n) > theory.lower_bound(m, n)
    assert theory.volume_bound(1, 10) == approx(1.866, abs=1e-3)  # here it is the weaker


def test_equation_4_admits_no_comparisons():
    n, epsilon, eta = 2, 1.9, 0.6
    assert n * log(sqrt(n) / epsilon) + log(1 / eta) == approx(-0.08, abs=0.001)
    assert theory.comparisons_needed(epsilon, n, failure=eta) == 5329


def balls_separated(w, z, delta, normals):
    """The chance that τ falls between the δ-balls about w and z, averaged over the normals."""
    low, high = np.sort([normals @ w, normals @ z], axis=0)
    scale = sqrt(len(w))
    return np.maximum(0, ndtr((high - delta) * scale) - ndtr((low + delta) * scale)).mean()


def test_lemma_1_fails_below_three_dimensions():
    w, delta = np.array([0.25]), 0.3
    assert balls_separated(w, -w, delta, np.ones((1, 1))) == 0
    assert C1 * (0.5 - delta * sqrt(2)) == approx(1.6e-4, rel=0.01)

    delta = 0.499995
    gap = integrate.quad(
        lambda angle: 2 * ndtr((0.5 * np.cos(angle) - delta) * sqrt(2)) - 1, 0, acos(2 * delta)
    )
    assert gap[0] * 2 / pi == approx(1.07e-8, rel=0.01)
    assert C1 * (1 - delta * sqrt(4)) == approx(2.11e-8, rel=0.01)


@pytest.mark.parametrize("n", [1, 2, 3, 4, 6, 30])
def test_lemma_1_holds_from_three_dimensions_and_where_theorem_1_uses_it(n):
    rng = np.random.default_rng(n)
    normals = on_sphere(n, rng, (4000,))
    in_theorem_1 = sqrt(2 * n) / (2 + sqrt(8 * n))  # δ·√(2n) over the distance
    for _ in range(40):
        w = on_sphere(n, rng)
        z = w + rng.choice([0.01, 0.3, 1]) * (on_sphere(n, rng) * rng.random() - w)
        apart = np.linalg.norm(w - z)
        for part in (0, in_theorem_1, 0.9, 0.999) if n >= 3 else (0, in_theorem_1):
            delta = part * apart / sqrt(2 * n)
            assert balls_separated(w, z, delta, normals) >= C1 * apart * (1 - part)


def test_lemma_5_fails_across_zero():
    mass = ndtr(1) - ndtr(-1)
    assert (mass, 2 * phi(1), 2 * phi(0)) == approx((0.683, 0.484, 0.798), abs=5e-4)


@pytest.mark.parametrize("n", [2, 3, 10])
def test_lemma_6_is_twice_too_big(n):
    printed = 2 / sqrt(pi) * gamma(n / 2) / gamma((n + 1) / 2)
    measured = np.abs(on_sphere(n, np.random.default_rng(0), (100_000,))[:, 0]).mean()
    assert measured == approx(printed / 2, rel=0.01)


# Noise


def test_lemma_2_has_the_wrong_variance_and_density():
    n = 4
    normals, offsets = bisectors(*ar.gaussian_pairs(200_000, n, rng=0))
    assert offsets.var() == approx(1 / n, rel=0.01)  # (21) takes 2/n
    density_at_zero = np.mean(np.abs(normals[:, 0]) < 0.05) / 0.1
    assert density_at_zero == approx(2 / pi, rel=0.03)
    assert density_at_zero > 1.5 * sqrt(n) / (2 * sqrt(2 * pi))  # (22)


def test_theorem_3_holds_all_the_same():
    for n, norm, sigma in itertools.product(
        (2, 3, 4, 5, 50), (0, 0.5, 1), np.geomspace(1e-4, 1e3, 30)
    ):
        at_origin = atan(sigma * sqrt(n)) / pi
        assert theory.flip_probability(n, norm, sigma) <= at_origin * (1 + 1e-12)
        assert at_origin < theory.flip_bound(n, norm, sigma)


@pytest.mark.parametrize(
    ("n", "norm", "exact"), [(2, 0, 0.044719), (3, 0.75, 0.042641), (5, 0.7, 0.056860)]
)
def test_the_flip_probability_is_known_exactly(n, norm, exact):
    rng, m = np.random.default_rng(n), 400_000
    normals, offsets = bisectors(*ar.gaussian_pairs(m, n, rng=rng))
    margins = normals[:, 0] * norm - offsets
    measured = np.mean(margins * rng.normal(margins, 0.1) < 0)
    assert measured == approx(exact, abs=4 * sqrt(exact / m))
    assert theory.flip_probability(n, norm, 0.1) == approx(exact, abs=5e-7)


def kappa(c0, norm):
    return theory.flip_bound(4, norm, sqrt(c0 / 4))


def test_the_threshold_in_the_remark_after_theorem_3_is_2():
    assert kappa(1, norm=1) == approx(0.378, abs=5e-4)  # our copy: above ½ once c₀ > ½
    assert kappa(2, norm=1) == approx(0.5)


def test_the_root_in_the_remark_after_theorem_3_covers_the_half():
    assert kappa(0.1, norm=0) == approx(0.218, abs=5e-4)
    assert sqrt(0.1) / 2 < kappa(0.1, norm=0) < sqrt(0.1 / 2)


def test_theorem_4_is_loose():
    assert approx(0.0021, abs=1e-5) == C1
    step = 1e-6
    slopes = [
        theory.separation_probability(axis, axis * (1 - step)) / step
        for axis in (np.eye(n)[0] for n in (1, 2, 5, 1000))
    ]
    assert slopes == approx([0.242, 0.193, 0.169, 1 / (2 * pi)], abs=1e-3)
    assert theory.recovery_bound(1000, 5, flips=0).value == approx(139, abs=0.5)


def test_equations_27_and_29_are_read_with_the_estimate():
    x, estimate = np.array([1.0, 0]), np.array([-1.0, 0])
    rest = theory.recovery_bound(10**9, 2, flips=0).value
    assert rest == approx(0.14, abs=0.005)
    transcribed = 0 / C1 + rest  # without noise, A(x) and Ā(x) are the same
    corrected = theory.separation_probability(x, estimate) / C1 + rest
    assert transcribed < np.linalg.norm(x - estimate) < corrected


# The estimators


def program_26(rows, nu, w):
    """The value and ρ of (26) at a fixed w. A row is an answer times (a, -τ)."""
    margins = np.asarray(rows) @ w
    values = [-nu * rho + np.maximum(0, rho - margins).mean() for rho in margins]
    return min(values), margins[np.argmin(values)]  # piecewise linear in ρ, so best at a corner


def lifted(x):
    w = np.append(x, 1.0)
    return w * sqrt(2) / np.linalg.norm(w)


def on_a_line(rows, nu, radius=1):
    """Points of the ball in one dimension, and the value of (26) at each."""
    grid = np.linspace(-radius, radius, 201)
    return grid, np.array([program_26(rows, nu, lifted(x))[0] for x in grid])


def test_program_26_fits_reversed_answers():
    truthful = np.array([[1, -0.2], [-1, 0.8]])  # x > 0.2 and x < 0.8
    w = -lifted(0.5)
    assert (w @ w, w[0] / w[1]) == approx((2, 0.5))
    assert w[0] ** 2 <= 1
    value, rho = program_26(-truthful, 0.5, w)
    assert rho > 0
    assert value == approx(on_a_line(truthful, 0.5)[1].min())  # as good as the truthful optimum
    assert np.all(-truthful @ [0.5, 1] < 0)  # and yet 0.5 contradicts both reversed answers
    assert on_a_line(-truthful, 0.5)[1].min() > 0  # with w[n+1] > 0 nothing fits


def test_program_26_depends_on_the_unit():
    def estimate(radius):  # from the one answer x > -R/2, in radii
        grid, values = on_a_line([[1, radius / 2]], 0.5, radius)
        return grid[values.argmin()] / radius

    assert (estimate(1), estimate(10)) == approx((1, 0.02))


def test_program_26_is_not_convex_when_rho_is_positive():
    rows, nu = [[1, -0.5], [-1, -0.5], [1, 2], [-1, 2]], 0.55
    grid, values = on_a_line(rows, nu)
    assert grid[np.isclose(values, values.min())].tolist() == [-1, 1]
    assert program_26(rows, nu, lifted(1))[1] > 0
    assert values.min() > program_26(rows, nu, np.zeros(2))[0] == 0  # ‖w‖² ≤ 2 would give w = 0

    rows = [[1, -0.2], [-1, 0.8]]
    grid, values = on_a_line(rows, nu)
    inside = [program_26(rows, nu, t * lifted(x))[0] for x in grid for t in (0, 0.5, 0.99)]
    assert values.min() < min(inside) < 0  # a negative value: ‖w‖² ≤ 2 changes nothing


def linearised(rows, nu, anchor, cone=()):
    """The LP of §6.2 with anchor·w = 2, over (w, ρ, ξ). `cone` has rows c with c·w ≤ 0."""
    m, width = np.shape(rows)
    slack = sparse.hstack([-np.array(rows, dtype=float), np.ones((m, 1)), -sparse.eye(m)])
    walls = np.pad(np.reshape(cone, (-1, width)), ((0, 0), (0, m + 1)))
    return optimize.linprog(
        np.r_[np.zeros(width), -nu, np.full(m, 1 / m)],
        A_ub=sparse.vstack([slack, walls]),
        b_ub=np.zeros(m + len(walls)),
        A_eq=[np.r_[anchor, np.zeros(m + 1)]],
        b_eq=[2],
        bounds=[(None, None)] * (width + 1) + [(0, None)] * m,
    )


def test_program_26_needs_nu_above_the_share_of_flips():
    rng, n, m, kappa = np.random.default_rng(0), 5, 300, 0.1
    for _ in range(10):
        normals, offsets = bisectors(*ar.gaussian_pairs(m, n, rng=rng))
        answers = np.sign(normals @ (0.7 * on_sphere(n, rng)) - offsets)
        answers[: round(kappa * m)] *= -1
        rows = np.c_[normals, -offsets] * answers[:, None]
        for nu in (kappa, 2 * kappa):
            anchor = lifted(np.zeros(n))
            for _ in range(20):
                solution = linearised(rows, nu, anchor).x
                w, rho = solution[: n + 1], solution[n + 1]
                if np.allclose(w, anchor):
                    break
                anchor = w * sqrt(2) / np.linalg.norm(w)
            assert np.allclose(w, anchor)
            assert (rho > 0) == (nu > kappa)


def test_the_constraint_of_section_6_2_is_read_as_linear():
    ends = lifted(-1), lifted(1)
    assert [w @ w for w in (*ends, sum(ends) / 2)] == approx([2, 2, 1])  # so w·w = 2 is not convex


def test_the_linear_program_of_section_6_2_lacks_the_ball():
    rows, start = [[1, 0.5]], lifted(0)  # the one answer x > -1/2
    assert linearised(rows, 0.5, start).status == 3  # unbounded
    w = linearised(rows, 0.5, start, cone=[[1, -1], [-1, -1]]).x
    assert w[0] / w[1] == approx(1)


def nearest_point(center, normals, offsets, feasible):
    """The point with normals·w ≥ offsets that is nearest to the centre."""
    result = optimize.minimize(
        lambda w: ((w - center) @ (w - center), 2 * (w - center)),
        feasible,
        jac=True,
        method="SLSQP",
        constraints={
            "type": "ineq",
            "fun": lambda w: normals @ w - offsets,
            "jac": lambda w: normals,
        },
        options={"ftol": 1e-10},
    )
    assert np.all(normals @ result.x > offsets - 1e-6)
    return result.x


def staged_run(rng, keep):
    """Whether a stage's cell missed its ball, and the last error: 50 pairs in 4 stages, n = 3."""
    x, center, missed = 0.75 * on_sphere(3, rng), np.zeros(3), False
    rows = np.empty((0, 4))
    for stage, count in enumerate((13, 13, 12, 12)):
        radius = 0.5**stage
        normals, offsets = bisectors(*rng.normal(center, radius, (2, count, 3)))
        new = np.c_[normals, offsets] * np.sign(normals @ x - offsets)[:, None]
        rows = np.vstack([rows, new]) if keep else new
        estimate = nearest_point(center, rows[:, :3], rows[:, 3], x)
        missed |= np.linalg.norm(estimate - center) > radius
        center = estimate
    return missed, np.linalg.norm(center - x)


def test_a_stage_of_section_5_3_often_misses_its_ball():
    rng = np.random.default_rng(0)
    alone = np.mean([staged_run(rng, keep=False) for _ in range(400)], axis=0)
    kept = np.mean([staged_run(rng, keep=True) for _ in range(400)], axis=0)
    assert (alone[0], kept[0]) == approx((0.37, 0.37), abs=0.05)  # two standard errors
    assert (alone[1], kept[1]) == approx((0.11, 0.097), abs=0.01)


# The slides


def count_rankings(items):
    """How many orders by distance some point has: one LP for each permutation."""
    found = 0
    for order in itertools.permutations(items):
        normals, offsets = bisectors(np.array(order[:-1]), np.array(order[1:]))
        goal = np.r_[np.zeros(items.shape[1]), -1]  # the largest margin, up to 1
        bounds = [(None, None)] * items.shape[1] + [(None, 1)]
        best = optimize.linprog(
            goal, np.c_[-normals, np.ones(len(normals))], -offsets, bounds=bounds
        )
        found += -best.fun > 1e-9
    return found


def line_between(p, q):
    return 2 * (p[0] - q[0]), 2 * (p[1] - q[1]), p[0] ** 2 + p[1] ** 2 - q[0] ** 2 - q[1] ** 2


def cells_cut(line, others):
    """A new line in the plane cuts one more cell than it has crossing points."""
    a, b, c = line
    crossings = {Fraction(c * v - b * w, a * v - b * u) for u, v, w in others}
    return len(crossings) + 1


def plane_items(k):
    return np.random.default_rng(k).integers(10**9, size=(k, 2)).tolist()


def test_the_number_of_rankings():
    rng = np.random.default_rng(0)
    for k, d, count in [(4, 2, 18), (5, 2, 46), (5, 3, 96)]:
        assert count_rankings(rng.normal(size=(k, d))) == theory.rankings(k, d) == count
        assert count < theory.buck(comb(k, 2), d)
    lines = [line_between(*pair) for pair in itertools.combinations(plane_items(10), 2)]
    counted = 1 + sum(cells_cut(line, lines[:at]) for at, line in enumerate(lines))
    assert (counted, theory.rankings(10, 2), theory.buck(45, 2)) == (916, 916, 1036)
    assert 10**4 / factorial(2) == 5000
    for d in (2, 3):
        printed = 10_000 ** (2 * d) / factorial(d)
        assert printed / theory.rankings(10_000, d) == approx(2**d, rel=0.01)
    assert count_rankings(rng.normal(size=(4, 1))) == theory.buck(6, 1)  # a line is the exception


def test_d_log_n_queries_are_too_few():
    assert (2 * log(100), 2 * log2(100)) == approx((9.2, 13.3), abs=0.05)
    assert log2(theory.rankings(100, 2)) == approx(23.5, abs=0.05)
    k, d = 100, 2
    *items, new = plane_items(k + 1)
    lines = [line_between(*pair) for pair in itertools.combinations(items, 2)]
    ambiguous = cells_cut(line_between(items[0], new), lines) / theory.rankings(k, d)
    assert ambiguous == approx(2 * d / k**2, rel=0.03)


def lazy_questions(items, x, test_again):
    """How many questions lazy search asks, in a box 10,000 times the size of the items' cube."""
    dim = len(x)
    halves = [np.r_[side, -1e4] for side in (*np.eye(dim), *-np.eye(dim))]  # h·(w, 1) ≤ 0

    def corners():
        return spatial.HalfspaceIntersection(np.array(halves), x).intersections

    cell = corners()
    for k in range(1, len(items)):
        known = len(halves)
        normals, offsets = bisectors(items[:k], items[k])
        for i in np.flatnonzero(np.ptp(np.sign(cell @ normals.T - offsets), axis=0)):
            sides = cell @ normals[i] - offsets[i]
            if sides.min() < -1e-9 and sides.max() > 1e-9:
                halves.append(
                    np.r_[normals[i], -offsets[i]] * -np.sign(normals[i] @ x - offsets[i])
                )
                cell = corners() if test_again else cell
        cell = corners() if len(halves) > known else cell
    return len(halves) - 2 * dim


@pytest.mark.parametrize(("d", "trials", "expected"), [(2, 40, (44, 38)), (5, 10, (144, 106))])
def test_lazy_search_asks_what_it_already_knows(d, trials, expected):
    rng = np.random.default_rng(0)
    runs = [(rng.random((100, d)), rng.random(d)) for _ in range(trials)]
    printed, again = np.array([[lazy_questions(*run, flag) for run in runs] for flag in (0, 1)])
    assert np.all(again <= printed)
    assert (printed.mean(), again.mean()) == approx(expected, rel=0.05)


def test_coordinate_descent_depends_on_the_condition_number():
    def line_searches(condition):  # exact ones, alternating, until f falls by 10⁶
        r = (condition - 1) / (condition + 1)
        hessian, x = np.array([[1, r], [r, 1]]), np.array([1.0, -1.0])
        assert np.linalg.cond(hessian) == approx(condition)
        goal = 1e-6 * (x @ hessian @ x)
        for count in itertools.count(1):
            x[count % 2] = -r * x[1 - count % 2]
            if x @ hessian @ x <= goal:
                return count

    assert round(2 * log(1e6)) == 28
    assert (line_searches(10), line_searches(10_000)) == (36, 34_540)


def test_a_fixed_majority_vote_errs():
    wrong = stats.binom.cdf(7, 15, 0.7)
    assert (wrong, 1 - (1 - wrong) ** 20) == approx((0.05, 0.64), abs=0.005)

    # Hoeffding's radius, with 5% shared among 20 comparisons and every number of votes.
    votes = np.arange(1, 2001)
    radius = np.sqrt(np.log(2 * votes * (votes + 1) * 20 / 0.05) / (2 * votes))
    draws = np.random.default_rng(0).random((1000, len(votes)))
    lead = (draws < 0.7).cumsum(axis=1) / votes - 0.5
    decided = np.abs(lead) > radius
    assert decided.any(axis=1).all()
    assert np.all(lead[np.arange(1000), decided.argmax(axis=1)] > 0)
    assert decided.argmax(axis=1).mean() + 1 == approx(215, abs=5)
    tied = np.abs((draws < 0.5).cumsum(axis=1) / votes - 0.5) > radius
    assert not tied.any()  # so only a cap ends a tie
