"""The intervals of a search that took a wrong answer as right, and closed in on a wrong point."""

import numpy as np
import pytest

import arrangements as ar
from arrangements._learning.inference.posterior import NoisePrior, rescaled


def scales_at(shares):
    return NoisePrior(lapse=0.1).parameters(shares[:, None])[0]


def test_rescaling_multiplies_the_scale_and_reports_its_slope():
    shares, logs = np.array([0.3, 0.5, 0.9, 0.97]), np.array([1.0, -4.0, 3.0, -2.0])
    moved, log_jacobians = rescaled(shares, logs)
    assert scales_at(moved) == pytest.approx(scales_at(shares) * np.exp(logs), rel=1e-9)
    slopes = (rescaled(shares + 1e-7, logs)[0] - moved) / 1e-7
    assert np.exp(log_jacobians) == pytest.approx(slopes, rel=1e-4)


def test_with_one_answer_the_intervals_are_those_of_the_plain_sampler():
    search = ar.Search(dim=2, rng=0)
    search.tell(([0.5, 0], [-0.5, 0]), True)
    plain = ar.estimate(ar.Arrangement([[1, 0]]), [True], window=ar.Ball(), rng=0)
    assert search.estimate().interval(0.9) == pytest.approx(plain.interval(0.9), abs=0.12)


@pytest.mark.parametrize("trial", [77, 104])
def test_a_person_just_beside_the_wrong_point_is_within_the_intervals(trial):
    """Importance sampling puts 44% and 18% of the posterior within twice their distance of it."""
    rng = np.random.default_rng([777, trial])
    normal = rng.normal(size=5)
    x, search = normal[2:] / np.linalg.norm(normal), ar.Search(dim=3, rng=rng)
    for _ in range(120):
        query = search.ask()
        rng.normal()
        is_p = np.linalg.norm(x - query.p) < np.linalg.norm(x - query.q)
        search.tell(query, is_p != (rng.random() < 0.1))
    low, high = search.estimate().interval(0.95).T
    assert ((low <= x) & (x <= high)).all()
