from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import procrustes

import arrangements as ar
from arrangements._storage.archive import read_archive, write_archive
from tests.unfolding.made_up import PLANE, plane

SAMPLE = Path(__file__).parents[1] / "samples" / "map-1.npz"


def test_predictions_take_names_or_sequences_and_are_complementary():
    model = plane()
    many = model.predict(["3", None, 3], "1", ["2", "2", "1"])
    assert many.tolist() == [model.predict(3, 1, 2), model.predict(None, "1", "2"), 0.5]
    assert model.predict("3", "2", "1") == pytest.approx(1 - many[0])
    assert model.predict(None, [], []).shape == (0,)
    everyone = model.predict(model.person_names, "1", "2").mean()
    assert many[1] == pytest.approx(everyone, abs=0.06)


def test_bad_names_are_refused():
    with pytest.raises(ar.InputError, match="no item called 'tea'"):
        plane().predict(None, "tea", "1")
    with pytest.raises(ar.InputError, match="no person called '177'; did you mean '77'"):
        plane()["177"]
    with pytest.raises(ar.InputError, match="differ in length"):
        plane().predict([1, 2], [1, 2, 3], 4)
    with pytest.raises(ar.InputError, match="without features="):
        plane().place([[0, 0]])


def test_a_persons_estimate_agrees_with_the_model():
    model, rows = plane(), PLANE.rows(30)
    found, own = model["5"], rows[rows[:, 0] == 5]
    assert found.point == pytest.approx(model.people[5])
    assert found.predict(*model.items[[2, 7]]) == pytest.approx(model.predict(5, 2, 7))
    distances = np.linalg.norm(model.items - found.point, axis=1)
    assert found.violated.tolist() == np.flatnonzero(np.diff(distances[own[:, 1:]]) < 0).tolist()
    assert (found.cell is None) == bool(found.conflict)


def test_intervals_cover_the_true_points():
    model, center = plane(), PLANE.items.mean(axis=0)
    onto = np.linalg.lstsq(PLANE.items - center, model.items, rcond=None)[0]
    low, high = np.transpose([model[name].interval() for name in model.person_names], (2, 0, 1))
    true = (PLANE.people - center) @ onto
    assert 0.78 < np.mean((low < true) & (true < high)) < 0.97


def test_the_geometry_takes_the_map():
    model = plane()
    cells = model.arrangement.cells(model.window)
    assert model.arrangement.names == model.names
    assert (np.asarray(cells.locate(np.vstack([model.people, model.items]))) >= 0).all()


def test_a_saved_map_comes_back_whole(tmp_path):
    model, fresh = plane(), PLANE.rows(3, seed=1)
    model.save(tmp_path / "one.npz")
    again = ar.load_map(tmp_path / "one.npz")
    assert np.array_equal(again.predict(*fresh.T), model.predict(*fresh.T))
    assert (again.scores, again.window, again.names) == (model.scores, model.window, model.names)
    assert np.array_equal(again["5"].violated, model["5"].violated)
    again.save(tmp_path / "two.npz")
    assert (tmp_path / "two.npz").read_bytes() == (tmp_path / "one.npz").read_bytes()


def test_the_sample_of_version_1_opens():
    model = ar.load_map(SAMPLE)
    assert (model.names, model.person_names[:2]) == (("007", "=x", "thé", "1e3"), ("p0", "p1"))
    assert procrustes(model.items, [[0], [1], [2], [3]])[2] < 1e-12
    assert model.place([1.5, 7]) == pytest.approx([0], abs=1e-12)
    assert model.predict("p0", "007", "1e3") > 0.9 > 0.1 > model.predict("p1", "007", "1e3")
    assert model["p0"].violated.tolist() == []


@pytest.mark.parametrize("name", ["population_positions", "people_means", "answers_winner"])
def test_a_file_whose_parts_do_not_fit_is_refused(tmp_path, name):
    kind, body, arrays = read_archive(SAMPLE, {"arrangements.map": 1})
    write_archive(tmp_path / "map.npz", kind, 1, body, {**arrays, name: arrays[name][1:]})
    with pytest.raises(ar.InputError, match="is damaged"):
        ar.load_map(tmp_path / "map.npz")
