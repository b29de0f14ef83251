import numpy as np
import pytest
from scipy.spatial import ConvexHull

import arrangements as ar
from arrangements.plot._base.artists3d import projected
from tests.known import gaussian
from tests.plot.drawing import axes, part, render

WINDOWS = [ar.Box(-1, 1), ar.Ball(1, [0.1, 0, 0]), ar.Polytope([*-np.eye(3), [1, 1, 1]], [1] * 4)]


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("arr", [gaussian(5, 3), ar.families.coxeter_d(3)])
def test_each_solid_has_its_cell_s_volume_and_stays_in_the_box(arr, window):
    cells = arr.cells(window)
    ax = ar.plot.cells(cells, color="w", explode=0.5, ax=axes(True))
    corners = [solid.corners for solid in part(ax, "cells").solids]
    volumes = [ConvexHull(points).volume for points in corners]
    slack = {"rtol": 0.02, "atol": 1e-3} if isinstance(window, ar.Ball) else {"rtol": 1e-7}
    np.testing.assert_allclose(volumes, cells.volumes, **slack)
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim(), ax.get_zlim()])
    assert ((low <= np.vstack(corners)) & (np.vstack(corners) <= high)).all()


@pytest.mark.parametrize("angles", [(30, -60), (-40, 20), (10, 170)])
def test_each_pixel_shows_the_first_cell_that_its_ray_meets(angles):
    arr, spread = gaussian(6, 3, 1), 0.6
    cells = arr.cells(ar.Box(-1, 1))
    hues = np.arange(len(cells)) % 3
    ax = axes(True, dpi=130)
    ar.plot.cells(cells, color=np.eye(3)[hues], explode=spread, ax=ax)
    ax.view_init(*angles)
    image = render(ax)
    up, round_ = np.radians(angles)
    eye = np.array([np.cos(up) * np.cos(round_), np.cos(up) * np.sin(round_), np.sin(up)])
    targets = np.random.default_rng(0).uniform(-1, 1, (600, 3))
    nearest = np.full((len(cells), len(targets)), -np.inf)
    for index, cell in enumerate(cells):
        walls = ConvexHull(cell.vertices + spread * cell.centroid).equations
        rates = walls[:, :3] @ eye
        stops = -(targets @ walls[:, :3].T + walls[:, 3]) / rates
        front, back = stops[:, rates > 0].min(axis=1), stops[:, rates < 0].max(axis=1)
        nearest[index, front > back] = front[front > back]
    x, y = ax.transData.transform(projected(ax, targets)).astype(int).T
    pixels = np.sort(image[y, x], axis=1).astype(int)
    is_face = (pixels[:, 2] > 140) & (pixels[:, 1] < 60) & np.isfinite(nearest.max(axis=0))
    wrong = image[y, x].argmax(axis=1) != hues[nearest.argmax(axis=0)]
    assert is_face.sum() > 350
    assert wrong[is_face].sum() <= 2  # at the edge of a pixel


def test_unbounded_solids_fill_a_box():
    cells = ar.Arrangement(np.eye(3), [1, 2, 3]).cells()
    corners = [x.corners for x in part(ar.plot.cells(cells, ax=axes(True)), "cells").solids]
    box = np.ptp(np.vstack(corners), axis=0).prod()
    assert [ConvexHull(points).volume for points in corners] == pytest.approx([box / 8] * 8)


def test_a_tiny_cap_is_still_round():
    cap = ar.Arrangement([[0, 0, 1]], ["0.999999"]).cell([1], ar.Ball())
    (solid,) = part(ar.plot.cell(cap, ax=axes(True)), "cell").solids
    assert ConvexHull(solid.corners).volume == pytest.approx(np.pi * 1e-12, rel=0.01)


def test_too_many_solids_are_refused(monkeypatch):
    monkeypatch.setattr("arrangements.plot._base.cells3d.MAX_SOLIDS", 7)
    with pytest.raises(ar.LimitError, match="8 cells in sight"):
        ar.plot.cells(ar.Arrangement(np.eye(3)).cells(ar.Ball()), ax=axes(True))
