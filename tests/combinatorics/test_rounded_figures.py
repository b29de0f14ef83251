import itertools
import math
import warnings

import numpy as np
import pytest

import arrangements as ar
from tests.known import DATA, needs_data

GOLDEN = (1 + math.sqrt(5)) / 2


def polygon(sides, turn=0.0):
    angles = turn + 2 * np.pi * np.arange(sides) / sides
    return np.column_stack([np.cos(angles), np.sin(angles)])


def cyclic(*vectors):
    return np.array([np.roll(vector, shift) for vector in vectors for shift in range(3)])


def hexagonal(side):
    return np.array([(i + j % 2 / 2, j * math.sqrt(3) / 2) for i, j in np.ndindex(side, side)])


ICOSAHEDRON = cyclic(*((0, a, b * GOLDEN) for a in (1, -1) for b in (1, -1)))
H3 = cyclic((1, 0, 0), *((GOLDEN / 2, a / 2, b / GOLDEN / 2) for a in (1, -1) for b in (1, -1)))
FIGURES = {
    "pentagon": polygon(5),
    "turned pentagon": polygon(5, 0.4),
    "heptagon": polygon(7),
    "icosahedron": ICOSAHEDRON,
    "small lattice": hexagonal(4),
    "lattice": hexagonal(6),
}


def typed(values, places, kind=str):
    return np.vectorize(lambda x: kind(f"{x:.{places}f}"), otypes=[object])(values)


def as_items(points, places, kind):
    return ar.Arrangement.from_items(typed(points, places, kind))


def as_pairs(points, places, kind):
    first, second = np.triu_indices(len(points), 1)
    points = typed(points, places, kind)
    return ar.Arrangement.from_pairs(points[first], points[second])


def as_normals(points, places, kind):
    p, q = (points[ends] for ends in np.triu_indices(len(points), 1))
    offsets = (p**2 - q**2).sum(axis=1) / 2
    return ar.Arrangement(typed(p - q, places, kind), typed(offsets, places, kind))


def placements(points):
    yield from (points, 7.3 * points, 0.5 * points + 12.34567)
    yield np.vstack([points, points.mean(axis=0)])


@pytest.mark.parametrize("form", [as_items, as_pairs, as_normals])
@pytest.mark.parametrize("name", FIGURES)
def test_a_rounded_figure_is_recognised(name, form):
    few = 5 if "lattice" in name and form is as_normals else 3  # see the test of a lattice's rows
    ways = itertools.cycle([(few, str), (15, float), (6, float), (15, str), (8, str)])
    for points in placements(FIGURES[name]):
        for places, kind in itertools.islice(ways, 2):
            assert form(points, places, kind)._is_rounded_figure, (points, places, kind)


@pytest.mark.parametrize("places", range(3, 16))
@pytest.mark.parametrize("kind", [str, float])
def test_rounded_normals_are_recognised(places, kind):
    assert ar.Arrangement(typed(H3, places, kind))._is_rounded_figure
    assert ar.Arrangement(typed(ICOSAHEDRON, places, kind), 1)._is_rounded_figure


@pytest.mark.parametrize("name", ["pentagon", "heptagon", "lattice"])
def test_rounded_unit_normals_are_recognised(name):
    exact = ar.Arrangement.from_items(FIGURES[name] + (1.23456, 0.7))
    assert ar.Arrangement(typed(exact.normals, 3), typed(exact.offsets, 3))._is_rounded_figure


def test_significant_digits_and_later_arithmetic_do_not_hide_a_figure():
    digits = [[f"{x:.6g}" for x in point] for point in 1.2 * polygon(7, 0.3)]
    assert ar.Arrangement.from_items(digits)._is_rounded_figure
    assert ar.Arrangement.from_items(polygon(5).round(4) * 30 + 1000.1)._is_rounded_figure


@pytest.mark.parametrize(
    "call",
    [
        lambda arr: arr.count_cells(),
        lambda arr: arr.count_cells(ar.Ball(2)),
        lambda arr: len(arr.cells()),
        lambda arr: len(list(arr.iter_cells())),
    ],
)
def test_counting_and_listing_warn_once_and_say_what_to_write(call):
    with pytest.warns(ar.NearDegenerateWarning, match=r"cos\(2\*pi/5\)") as caught:
        assert call(as_items(polygon(5), 4, str)) > 10
    assert [warning.filename for warning in caught] == [__file__]


def test_a_figure_that_loses_no_coincidence_is_left_alone():
    sides = ar.Arrangement(typed(polygon(7), 5), 1)
    assert (sides.count_cells(), len(sides.cells())) == (29, 29)  # general position, as if exact
    assert ar.Arrangement(typed(polygon(7), 5)).count_cells() == 14


def test_a_lattices_rows_are_left_alone_where_rounding_only_stretches_them():
    points = [(f"{i}+{j % 2}/2", f"{j}*sqrt(3)/2") for i, j in np.ndindex(3, 3)]
    stretched = as_normals(hexagonal(3), 3, str)  # 1.732 is twice 0.866
    assert stretched.count_cells() == ar.Arrangement.from_items(points).count_cells()


@pytest.mark.parametrize(
    "steps", [(0.1, 0.1), (0.125, 0.125), (0.842, 0.6), (1.645, 1.659), (1.5, 0.25, 2.001)]
)
def test_an_exact_lattice_is_left_alone(steps):
    points = np.array(list(np.ndindex((6 - len(steps),) * len(steps)))) * steps + 0.007
    assert not as_items(points, 3, str)._is_rounded_figure


def test_ordinary_decimals_are_left_alone():
    rng = np.random.default_rng(0)
    for count, places, dim in itertools.product((4, 5, 6, 9, 20), range(1, 7), (1, 2, 3)):
        points = rng.normal(size=(count, dim))
        directions = points / np.linalg.norm(points, axis=1, keepdims=True)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # items may coincide
            assert not as_items(points, places, str)._is_rounded_figure
        assert not ar.Arrangement(typed(directions, places))._is_rounded_figure


def test_repeated_measurements_are_no_symmetry():
    rng = np.random.default_rng(0)
    points = np.repeat(rng.normal(size=(4, 2)), 3, axis=0).round(3)
    points += np.tile([(0, 0), (0.001, 0), (0, 0.001)], (4, 1))
    assert not as_items(points, 3, str)._is_rounded_figure


@needs_data
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("file", "columns"),
    [
        ("coffee/brews.csv", ["temperature", "strength", "extraction"]),
        ("candy/candy-data.csv", ["sugarpercent", "pricepercent", "winpercent"]),
    ],
)
def test_real_tables_are_left_alone(file, columns):
    for size, scale in itertools.product((1, 2, 3), ("none", "range", "sd")):
        for chosen in itertools.combinations(columns, size):
            assert not ar.read(DATA / file, columns=chosen, scale=scale)._is_rounded_figure
