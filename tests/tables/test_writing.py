import csv
import io

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import arrangements as ar
from arrangements._tables.write_csv import csv_lines, pairs_as_csv

names = st.text("=+-@'\",;\t\n a1.#茶", min_size=1, max_size=6).filter(lambda s: s == s.strip())


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(names, min_size=1, max_size=4))
def test_a_name_is_never_a_formula_yet_reads_back(saved, given_names):
    text = "".join(csv_lines([["name", "x"], *([name, -1.5] for name in given_names)]))
    for name, x in list(csv.reader(io.StringIO(text)))[1:]:
        assert name[0] not in "=+-@"
        assert x == "-1.5"
    assert ar.read_items(saved(text)).names == tuple(given_names)


def test_pairs_read_back_as_the_same_floats(saved):
    p, q = ar.gaussian_pairs(5, 1, variance=1e-12, rng=0)
    points = ar.read_items(saved(pairs_as_csv(p, q))).points
    assert np.array_equal(points, np.hstack([p, q]))
