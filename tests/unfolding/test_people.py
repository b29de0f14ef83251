import itertools

import numpy as np
import pytest

from arrangements._learning.unfolding.comparisons import Pairs
from arrangements._learning.unfolding.people import Tastes, infer, logistic


def test_one_answer_settles_a_question_however_wide_the_prior():
    tastes = Tastes(np.array([[500.0, 0], [-500, 0]]), np.tile(np.eye(2), (2, 1, 1)), 0.0)
    one, other = np.array([0]), np.array([1])
    found = infer(Pairs((1, 2), one, one, other, np.ones(1)), tastes)
    assert logistic(found.log_odds(tastes, one, one, other)) > 0.9


@pytest.mark.parametrize("residual", [0.0, 1.5])
def test_the_posterior_is_close_to_that_of_importance_sampling(residual):
    rng = np.random.default_rng(0)
    factors, (won, lost) = rng.normal(size=(6, 3)), np.array([[0, 1, 0, 3, 2], [1, 2, 3, 4, 4]])
    tastes = Tastes(factors, np.zeros((6, 3, 3)), residual)
    found = infer(Pairs((1, 6), 0 * won, won, lost, np.ones(5)), tastes)

    z = rng.normal(size=(100_000, 2))
    utility = z @ factors[:, :2].T + factors[:, 2] + residual**0.5 * rng.normal(size=(len(z), 6))
    weights = np.prod(1 / (1 + np.exp(utility[:, lost] - utility[:, won])), axis=1)
    assert found.means[0] == pytest.approx(np.average(z, 0, weights), abs=0.05)
    assert found.covariances[0] == pytest.approx(np.cov(z.T, aweights=weights), abs=0.06)
    one, other = np.transpose(list(itertools.combinations(range(6), 2)))
    chances = np.average(1 / (1 + np.exp(utility[:, other] - utility[:, one])), 0, weights)
    assert logistic(found.log_odds(tastes, 0 * one, one, other)) == pytest.approx(chances, abs=0.03)
