"""Answers that come with large counts."""

import numpy as np
import pytest

import arrangements as ar
from tests.known import CASES


@pytest.mark.parametrize("seed", range(3))
def test_large_counts_leave_the_point_near_the_truth_and_in_its_intervals(seed):
    folder = CASES / "answer_files"
    (person,) = ar.read_answers(folder / "count_column.csv", folder / "items.csv")
    rows = np.repeat(np.arange(len(person.answers)), 20)
    found = ar.estimate(person.arrangement[rows], np.array(person.answers)[rows], rng=seed)
    assert np.linalg.norm(found.point - [2.6, 6.79]) < 0.7
    low, high = np.transpose(found.interval(0.9))
    assert ((low < found.point) & (found.point < high)).all()
