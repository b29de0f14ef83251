import itertools

import numpy as np
import pytest

import arrangements as ar
from arrangements._combinatorics.near_degeneracy import is_near_degenerate

RNG = np.random.default_rng(0)


def lattice(side, dim):
    return np.array(list(itertools.product(range(side), repeat=dim)))


def triangle(scale=1.0):
    return ar.Arrangement([[1, 0], [0, 1], [1, 1]], np.array([0.1, 0.2, 0.3]) * scale)


def random_rows(m, dim):
    return ar.Arrangement(RNG.normal(size=(m, dim)), RNG.normal(size=m))


NEAR = {
    "two points": ar.Arrangement([[1], [1]], [0.1 + 0.2, 0.3]),
    "triangle": triangle(),
    "tiny triangle": triangle(2.0**-600),
    "huge triangle": triangle(2.0**600),
    "among many lines": random_rows(150, 2) + triangle(),
    "among exact coincidences": ar.Arrangement.from_items(RNG.normal(size=(15, 2))) + triangle(),
    "nearly parallel": ar.Arrangement([[1, 3], [0.1, 0.3]], [0, 1]),
    "nearly coplanar normals": ar.Arrangement([[1, 0, 0.1], [0, 1, 0.2], [1, 1, 0.3]]),
    "plane lattice": ar.Arrangement.from_items(lattice(7, 2) * 0.1),
    "shifted lattice": ar.Arrangement.from_items(lattice(5, 2) * 0.1 + 100),
    "space lattice": ar.Arrangement.from_items(lattice(3, 3) * 0.1 + 0.1),
}
CLEAR = {
    "no rows": ar.Arrangement(np.empty((0, 2))),
    "one row": ar.Arrangement([[0.1, 0.7]], [0.3]),
    "decimals": ar.Arrangement([[1, 0], [0, 1], [1, 1]], ["0.1", "0.2", "0.3"]),
    "a miss by 1e-12": ar.Arrangement([[1, 0], [0, 1], [1, 1]], [0.1, 0.2, 0.3 + 1e-12]),
    "lines": random_rows(1000, 2),
    "six dimensions": random_rows(20, 6),
    "items": ar.Arrangement.from_items(RNG.normal(size=(30, 2))),
    "items in unlike units": ar.Arrangement.from_items(RNG.normal(size=(8, 2)) * [1e3, 1e-1]),
    "tiny items": ar.Arrangement.from_items(RNG.normal(size=(8, 3)) * 1e-150),
    "lattice of long integers": ar.Arrangement.from_items(lattice(5, 2) * (10**12 + 1) + 7),
    "central": ar.Arrangement(RNG.normal(size=(30, 3))),
}


@pytest.mark.parametrize("name", NEAR)
def test_near_misses_are_found(name):
    assert is_near_degenerate(NEAR[name]._hyperplanes)


@pytest.mark.parametrize("name", CLEAR)
def test_no_false_alarm(name):
    assert not is_near_degenerate(CLEAR[name]._hyperplanes)


def test_one_warning_that_points_at_the_caller():
    arr = triangle()
    with pytest.warns(ar.NearDegenerateWarning) as caught:
        answers = arr.count_bounded_cells(), arr.face_counts(), len(arr.faces(2))
    assert answers == (1, (3, 9, 7), 7)
    assert [warning.filename for warning in caught] == [__file__]
