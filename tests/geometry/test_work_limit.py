"""Past the limit on work, measures are looser, say so, and are still true."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial import distance

import arrangements as ar
from arrangements._geometry.measures import diameter, farthest_point, vertex_enumeration, volume
from tests.known import CASES, gaussian

pytestmark = [
    pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning"),
    pytest.mark.filterwarnings("error::RuntimeWarning"),
]

TINY = Fraction(1, 10**30)


def cap(dim, depth):
    """Its diameter is that of its base, about which is its smallest enclosing ball."""
    cell = ar.Arrangement([[1] + [0] * (dim - 1)], [1 - depth]).cell([1], ar.Ball())
    return cell, 2 * float(depth * (2 - depth)) ** 0.5


def small_cube(dim, window):
    """Its side is TINY, and it is too far from the origin for floats."""
    axes, start = np.eye(dim, dtype=int).tolist(), Fraction(1, 7)
    arr = ar.Arrangement(axes * 2, [start] * dim + [start + TINY] * dim)
    return arr.cell([1] * dim + [-1] * dim, window)


@pytest.fixture
def placed(monkeypatch):
    """An entry for each vertex that is found exactly."""
    calls, usual = [], vertex_enumeration.null_space
    monkeypatch.setattr(
        vertex_enumeration, "null_space", lambda *given: calls.append(1) or usual(*given)
    )
    return calls


def test_an_intricate_cell_in_ten_dimensions_gets_a_wider_bracket():
    arr = ar.read(CASES / "slow_diameter.csv")
    signs = np.array([1 if sign == "+" else -1 for sign in "++--+-+--++--+++-++-"])
    cells = arr.cells(ar.Ball())  # taken alone, it is cut from another polytope, and is easier
    cell = cells[int(np.argmax((cells.signs == signs).all(axis=1)))]
    with pytest.warns(UserWarning, match=r"still hold: its diameter is from 0\.8\d+ to 0\.\d+"):
        low, high = cell.diameter_bounds
    pair = cell.farthest_pair
    assert ((pair @ arr.normals.T - arr.offsets) * signs > -1e-12).all()
    assert (np.linalg.norm(pair, axis=1) < 1 + 1e-12).all()
    assert low <= np.linalg.norm(pair[0] - pair[1]) <= high < 1.05 * low
    assert high >= arr.cell(signs, ar.Ball()).diameter


@pytest.mark.filterwarnings("ignore:a cell is too intricate")
@pytest.mark.parametrize("work", [0, 3000, 30_000, 300_000])
def test_bounds_hold_wherever_the_work_runs_out(monkeypatch, work):
    arr = gaussian(6, 4)
    true = arr.cells(ar.Ball()).diameter_bounds
    radii = [cell.measure(0.01).minimax_radius_bounds for cell in arr.cells(ar.Ball())[::5]]
    monkeypatch.setattr(diameter, "FLOAT_WORK", work)
    cells = arr.cells(ar.Ball())
    low, high = cells.diameter_bounds.T
    assert (low <= true[:, 1]).all()
    assert (high >= true[:, 0]).all()
    for cell, (least, most) in zip(cells[::5], radii):
        found = cell.measure(0.01)
        assert found.minimax_radius_bounds[0] <= most
        assert found.minimax_radius >= least
        away = np.linalg.norm(ar.hit_and_run(cell, 50, rng=0) - found.minimax_center, axis=1)
        assert away.max() <= found.minimax_radius


@pytest.mark.parametrize("work", [0, 10**7])
def test_a_polytope_with_many_vertices_is_measured_from_the_outside_in(monkeypatch, work):
    normals = np.random.default_rng(0).normal(size=(60, 5))
    cell = ar.Arrangement(normals, np.linalg.norm(normals, axis=1)).cell([-1] * 60)
    true = distance.pdist(cell.vertices).max()
    monkeypatch.setattr(diameter, "FLOAT_WORK", work)
    if work:
        assert cell.diameter_bounds == pytest.approx((true, true), rel=1e-12)
    else:
        with pytest.warns(UserWarning, match="still hold"):
            low, high = cell.diameter_bounds
        assert low <= true <= high < 2 * low


@pytest.mark.parametrize("dim", [3, 5])
def test_a_cell_too_costly_for_decimals_is_bracketed_without_vertices(monkeypatch, placed, dim):
    cell, true = cap(dim, Fraction(1, 10**12))
    monkeypatch.setattr(vertex_enumeration, "DECIMAL_WORK", 0)
    with pytest.warns(UserWarning, match="too intricate"):
        found = cell.measure(0.05)
    (low, high), (least, most) = found.diameter_bounds, found.minimax_radius_bounds
    assert true / 2 < low <= true <= high
    assert least <= true / 2 <= most
    assert np.linalg.norm(np.subtract(*found.farthest_pair)) == pytest.approx(found.diameter)
    assert not placed


def test_a_tiny_cube_in_ten_dimensions_has_its_volume_estimated():
    cube = small_cube(10, ar.Box(-1, 1))
    with pytest.warns(UserWarning, match="estimates; see volume_error"):
        assert abs(cube.volume - float(TINY**10)) < 4 * cube.volume_error < 0.03 * cube.volume


@pytest.mark.parametrize("window", [None, ar.Box(0, [1, 2, 3]), ar.Ball(9)])
def test_a_volume_past_the_limit_is_an_estimate_with_its_error(monkeypatch, window):
    monkeypatch.setattr(volume, "FLOAT_WORK", 0)
    monkeypatch.setattr(vertex_enumeration, "DECIMAL_WORK", 0)
    simplex = ar.Arrangement([*np.eye(3), [1, 1, 1]], [0, 0, 0, 1]).cell([1, 1, 1, -1], window)
    with pytest.warns(UserWarning, match="estimates"):
        found = simplex.measure(0.01)
    assert abs(found.volume - 1 / 6) < 4 * found.volume_error < 0.01
    assert (np.abs(found.centroid - 1 / 4) < 4 * found.centroid_error).all()


def test_touching_places_only_the_vertices_in_doubt(placed):
    axes = np.eye(4, dtype=int).tolist()
    for side, touches in ((Fraction(1, 2), True), (Fraction(1, 2) - Fraction(1, 10**15), False)):
        cube = ar.Arrangement(axes * 2, [0] * 4 + [side] * 4).cell([1] * 4 + [-1] * 4, ar.Ball())
        assert cube.touches_window is touches
    assert len(placed) == 2


def test_the_farthest_point_of_a_cell_with_many_vertices_places_none(monkeypatch, placed):
    monkeypatch.setattr(farthest_point, "_EXACT_VERTICES", 8)
    cube = small_cube(4, ar.Ball())
    found = farthest_point.farthest_distance(cube._system, cube._constraints, (Fraction(1, 7),) * 4)
    assert 2 * TINY <= found < 2.001 * TINY
    assert not placed
