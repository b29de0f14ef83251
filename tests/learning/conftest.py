import numpy as np
import pytest

import arrangements as ar


@pytest.fixture(scope="session")
def problem():
    """Gaussian pairs, and an ideal point at some distance from the centre."""

    def make(m, dim, norm=0.6, seed=0):
        rng = np.random.default_rng(seed)
        x = rng.normal(size=dim)
        arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(m, dim, rng=rng))
        return arr, norm * x / np.linalg.norm(x)

    return make
