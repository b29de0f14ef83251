import itertools

import numpy as np

import arrangements as ar
from tests.known import gaussian
from tests.plot.drawing import axes, part


def test_edges_join_just_the_nodes_that_one_line_parts():
    arr = gaussian(6, 2)
    ax = ar.plot.adjacency(arr.cells(ar.Ball()), ax=axes())
    nodes = sorted(map(tuple, part(ax, "nodes").get_offsets().tolist()))
    pairs = itertools.combinations(nodes, 2)
    expected = [[a, b] for a, b in pairs if np.sum(arr.signs(a) != arr.signs(b)) == 1]
    found = [sorted(map(tuple, ends.tolist())) for ends in part(ax, "edges").get_segments()]
    assert sorted(found) == expected


def test_the_octants_make_a_cube():
    cells = ar.Arrangement(np.eye(3)).cells(ar.Box(-2, 2))
    ax = ar.plot.adjacency(cells, highlight=cells.signs[:, 0] > 0, ax=axes(True))
    np.testing.assert_allclose(np.abs(part(ax, "edges").ends), np.ones((12, 2, 3)))
    np.testing.assert_allclose(part(ax, "path").ends[..., 0], np.ones((4, 2)))
