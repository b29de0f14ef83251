"""Published counts, and small inputs that break careless code."""

import numpy as np
import pytest

import arrangements as ar
from arrangements._kernels.runtime import settings
from tests.known import arrangement_of, cases, window_of

MOST_UNCOMPILED = 2000

pytestmark = pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")


@pytest.mark.parametrize("case", cases("published_counts"))
def test_listing_gives_the_published_count(case):
    if settings.jit_is_disabled() and case["cells"] > MOST_UNCOMPILED:
        pytest.skip("too many cells to list in plain Python")
    assert len(arrangement_of(case).cells()) == case["cells"]


@pytest.mark.parametrize("case", cases("published_counts"))
def test_counting_gives_the_published_count(case):
    if settings.jit_is_disabled() and case["cells"] > 10 * MOST_UNCOMPILED:
        pytest.skip("too many cells to count in plain Python")
    assert arrangement_of(case).count_cells() == case["cells"]


@pytest.mark.parametrize("case", cases("hard_geometry", having="expect"))
def test_whole_complex(case):
    arr, window, expected = arrangement_of(case), window_of(case), dict(case["expect"])
    cells = arr.cells(window)
    assert len(cells) == arr.count_cells(window) == expected.pop("cells")
    assert len(np.unique(cells.signs, axis=0)) == len(cells)
    assert cells.adjacency_graph().number_of_edges() == expected.pop("adjacent_pairs")
    if "bounded_cells" in expected:
        assert cells.bounded.sum() == expected.pop("bounded_cells")
    if "max_diameter" in expected:
        widest = expected.pop("max_diameter")
        low, high = cells.diameter_bounds.max(axis=0)
        assert low <= widest * (1 + 1e-15)
        assert high >= widest * (1 - 1e-15)
        assert cells.diameters.max() == pytest.approx(widest, rel=rtol_of(case), abs=0)
    if "total_volume" in expected:
        total = expected.pop("total_volume")
        error = 4 * np.linalg.norm(cells.volume_errors)
        assert cells.volumes.sum() == pytest.approx(total, rel=1e-9, abs=error)
    assert not expected


def rtol_of(case):
    return 1e-3 if case["dim"] > 2 and isinstance(window_of(case), ar.Ball) else 1e-9


def listed(arr, signs, window):
    cells = arr.cells(window)
    (index,) = np.flatnonzero((cells.signs == signs).all(axis=1))
    return cells[index]


def alone(arr, signs, window):
    return arr.cell(signs, window)


@pytest.mark.parametrize("find", [listed, alone])
@pytest.mark.parametrize("case", cases("hard_geometry", having="cell"))
def test_one_cell(case, find):
    arr, expected = arrangement_of(case), dict(case["cell"])
    signs = expected.pop("signs")
    cell = find(arr, signs, window_of(case))
    assert cell.signs.tolist() == arr.signs(cell.exact_point).tolist() == signs
    assert cell.contains(cell.exact_point)
    for name, value in expected.items():
        if name in ("n_vertices", "n_rays"):
            assert len(getattr(cell, name[2:])) == value, name
        elif name == "facets":
            assert cell.facets.tolist() == value
        elif name == "diameter":
            low, high = cell.diameter_bounds
            assert low * (1 - 1e-15) <= float(value) <= high * (1 + 1e-15)
            assert low >= high * (1 - rtol_of(case))
            assert cell.diameter == pytest.approx(float(value), rel=rtol_of(case), abs=0)
        elif name in ("volume", "inradius"):
            error = 4 * cell.volume_error if name == "volume" else 0
            assert getattr(cell, name) == pytest.approx(float(value), rel=1e-9, abs=error), name
        else:
            slack = 1e-9 * cell.diameter + 2 * np.spacing(np.abs(value))
            if name == "centroid" and cell.volume_error:
                slack += 4.5 * cell.measure(5e-3).centroid_error
            assert (np.abs(getattr(cell, name) - value) <= slack).all(), name


@pytest.mark.parametrize("case", cases("hard_geometry", having="minimal_conflict"))
def test_signs_with_no_cell(case):
    with pytest.raises(ar.InconsistentAnswersError, match="cannot all hold") as caught:
        arrangement_of(case).cell(case["signs"])
    assert list(caught.value.conflict) == case["minimal_conflict"]
