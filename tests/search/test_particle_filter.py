import numpy as np
import pytest
from scipy.stats import norm

import arrangements as ar
from arrangements._learning.inference.local_window import LocalWindow
from arrangements._learning.inference.posterior import NoisePrior
from arrangements._learning.search.particle_filter import ParticleFilter


def test_skipping_far_rows_leaves_the_likelihood_of_the_model():
    prior, rng = NoisePrior(), np.random.default_rng(0)
    angles, sizes = rng.uniform(0, 7, 300), 10.0 ** rng.uniform(-8, 0, (2, 300))
    rows = np.column_stack([sizes[0] * rng.normal(size=300), np.cos(angles), np.sin(angles)])
    points, quantiles = sizes[1, :, None] * rng.normal(size=(300, 2)), rng.random((300, 2))
    scales, lapses = prior.parameters(quantiles)
    right = norm.cdf((rows[:, :1] + rows[:, 1:] @ points.T) / scales)
    expected = np.log(lapses + (1 - 2 * lapses) * right).sum(axis=0)
    particles = ParticleFilter(LocalWindow.of(ar.Ball(), 2), prior, seed=0)
    found = particles.likelihood_about(np.zeros(2), rows)(np.hstack([points, quantiles]))
    assert found == pytest.approx(expected, rel=1e-6)
