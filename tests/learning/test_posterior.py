import numpy as np
import pytest
from scipy.special import expit, log_expit, log_ndtr, ndtr

import arrangements as ar
from arrangements._kernels.statistics import likelihood
from arrangements._learning.inference.dispersion import dispersion
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import Draws, NoisePrior, Posterior
from arrangements._learning.inference.smc import spatial_median


@pytest.mark.parametrize(("logistic", "log_link"), [(False, log_ndtr), (True, log_expit)])
def test_the_kernel_is_the_plain_sum(logistic, log_link):
    distances = np.random.default_rng(0).normal(size=(6, 3000))
    scales, lapses = np.array([1, 0.1, 1e-3] * 2), np.repeat([0, 0.1], 3)
    likelihood.log_likelihoods(distances, scales, lapses, logistic, totals := np.empty(6))
    logs = log_link(distances / scales[:, None])
    logs[3:] = np.log(0.1 + 0.8 * np.exp(logs[3:]))
    assert totals == pytest.approx(logs.sum(axis=1), rel=1e-9)


@pytest.mark.parametrize(("logistic", "link"), [(False, ndtr), (True, expit)])
@pytest.mark.parametrize("one_by_one", [False, True])
def test_the_particles_agree_with_quadrature(problem, logistic, link, one_by_one):
    arr, x = problem(25, 1, norm=0.3)
    window, prior = LocalWindow.of(ar.Ball(), 1), NoisePrior(logistic=logistic)
    rows = window.answered(arr._rows, ar.noise.Gaussian(0.3, 0.1).answers(arr, x, rng=2))
    posterior = Posterior(window, prior, np.random.default_rng(0), 2000)
    for block in np.split(rows, 25 if one_by_one else 1):
        posterior.tell(block)
    draws = posterior.draws()

    y, *shares = (
        g.ravel() for g in np.meshgrid(*((np.arange(k) + 0.5) / k for k in (150, 30, 20)))
    )
    y, (scales, lapses) = 2 * y - 1, prior.parameters(np.column_stack(shares))
    weights = np.prod(lapses + (1 - 2 * lapses) * link((rows[:, :1] + rows[:, 1:] * y) / scales), 0)
    assert posterior.log_bayes_factor == pytest.approx(np.log(2**25 * weights.mean()), abs=0.2)
    for drawn, grid in (draws.points[:, 0], y), (draws.lapses, lapses), (draws.scales, scales):
        mean = np.average(grid, weights=weights)
        spread = np.sqrt(np.average((grid - mean) ** 2, weights=weights))
        assert drawn.mean() == pytest.approx(mean, abs=0.08 * spread)
        assert drawn.std() == pytest.approx(spread, rel=0.12)


@pytest.mark.parametrize("prior", [NoisePrior(), NoisePrior(lapse=0.0), NoisePrior(0.1, 0.0, True)])
def test_a_weight_counts_as_that_many_rows(prior):
    rng = np.random.default_rng(0)
    rows, states = rng.normal(size=(70, 3)), rng.uniform(0, 0.9, (50, 2 + prior.unknowns))
    for counts in rng.integers(1, 4, 70), np.full(70, 2):
        repeated = prior.log_likelihoods(np.repeat(rows, counts, axis=0), states)
        assert prior.weighted_log_likelihoods(rows, counts, states) == pytest.approx(repeated)


def test_the_dispersion_of_a_ranking_that_position_does_not_explain():
    count, window = 30, LocalWindow.of(ar.Ball(), 1)
    winners, losers = np.triu_indices(count, 1)
    rows, coin = np.ones((len(winners), 2)), Draws(window, np.zeros((1, 1)), *np.full((2, 1), 0.5))
    assert dispersion(coin, rows, winners, losers) == pytest.approx((count + 1) / 3, rel=0.05)
    swapped = (winners + losers) % 2 == 1  # so that each item wins about half of its pairs
    mixed = np.where(swapped, [losers, winners], [winners, losers])
    assert dispersion(coin, rows, *mixed) == 1


def test_halving_questions_keep_narrowing_the_posterior():
    posterior, x = (
        Posterior(LocalWindow.of(ar.Ball(), 1), NoisePrior(), np.random.default_rng(0)),
        0.3,
    )
    for _ in range(70):
        middle = np.median(posterior.draws(1).points)
        posterior.tell(np.sign(x - middle) * np.array([[-middle, 1]]))
    assert abs(spatial_median(posterior.draws().points)[0] - x) < 1e-6


def test_the_spatial_median_is_the_fermat_point_and_ignores_a_stray():
    corners = np.array([[-1.0, 0], [1, 0], [0, 3]])
    assert spatial_median(corners) == pytest.approx([0, 3**-0.5], abs=0.02)
    mode = np.random.default_rng(0).normal(scale=1e-9, size=(500, 2))
    assert np.abs(spatial_median(np.vstack([mode, [1, 1]]))).max() < 1e-9
