"""Saved arrangements and complexes come back exactly, or are refused by name."""

import json
import random
import zipfile
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

import arrangements as ar
from tests.geometry import oracle
from tests.known import SAMPLES


def sample_items():
    return ar.Arrangement.from_items([["1/3", 0.1], [2, 0], [0, "1e-30"]], names=["=a", "ß", "c"])


def test_files_of_version_1_still_open():
    assert ar.read(SAMPLES / "arrangement-1.npz") == sample_items()
    cells = ar.load_cells(SAMPLES / "cells-1.npz")
    assert (cells.arrangement, cells.window) == (sample_items(), ar.Ball(9, ["1/7", 0]))
    assert [cell.ranking.tolist() for cell in cells] == [
        [0, 1, 2],
        [0, 2, 1],
        [2, 0, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 1, 0],
    ]
    assert cells.volumes.sum() == pytest.approx(81 * np.pi)
    assert np.array_equal(cells.arrangement.signs(cells.centroids), cells.signs)


@settings(max_examples=60)
@given(oracle.problems(dims=(1, 2, 3, 5)))
def test_a_complex_comes_back_in_order(tmp_path_factory, problem):
    (rows, region), path = problem, tmp_path_factory.mktemp("saved") / "cells"
    cells = oracle.arrangement(rows, region.dim).cells(region.window)
    cells.save(path)
    loaded = ar.load_cells(path)
    assert (loaded.arrangement, loaded.window) == (cells.arrangement, cells.window)
    assert np.array_equal(loaded.signs, cells.signs)
    assert np.array_equal(loaded.inradii, cells.inradii)
    assert ar.read(path) == cells.arrangement


@pytest.mark.parametrize(
    "arr",
    [
        ar.Arrangement([[Fraction(1, 7**9000), 5e-324]], [10**6000]),
        sample_items()[[2, 2, 0]],
        sample_items()[:0],
        ar.Arrangement.from_items(np.empty((0, 3))),
    ],
)
def test_an_arrangement_comes_back_exactly(arr, tmp_path):
    arr.save(tmp_path / "rows.npz")
    assert ar.read(tmp_path / "rows.npz") == arr


def rewritten(path, change):
    with zipfile.ZipFile(SAMPLES / "cells-1.npz") as old, zipfile.ZipFile(path, "w") as new:
        header = json.loads(old.read("header.json"))
        change(header)
        for name in old.namelist():
            new.writestr(name, json.dumps(header) if name == "header.json" else old.read(name))
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda header: header.update(version=3), "format version 3.*upgrade"),
        (lambda header: header.update(format="other"), "holds 'other'"),
        (lambda header: header.pop("body"), "damaged"),
        (lambda header: header["body"].update(window=None), "checksum"),
    ],
)
def test_an_altered_or_newer_file_is_refused_by_name(tmp_path, change, message):
    with pytest.raises(ar.InputError, match=f"mine.npz .*{message}"):
        ar.load_cells(rewritten(tmp_path / "mine.npz", change))


def test_any_damage_gives_our_error_or_the_same_cells(tmp_path):
    sound, rng = (SAMPLES / "cells-1.npz").read_bytes(), random.Random(0)
    path, expected = tmp_path / "damaged.npz", ar.load_cells(SAMPLES / "cells-1.npz")
    messages = []
    for place in range(len(sound)):
        flipped = sound[:place] + bytes([rng.randrange(256)]) + sound[place + 1 :]
        path.write_bytes(flipped if place % 8 else sound[:place])
        try:
            cells = ar.load_cells(path)
        except ar.InputError as error:
            messages.append(str(error))
        else:
            assert cells.arrangement == expected.arrangement
            assert np.array_equal(cells.signs, expected.signs)
    assert len(messages) > len(sound) / 2
    assert all("damaged.npz" in message for message in messages)


def test_a_missing_file_or_one_without_cells_is_named(tmp_path):
    with pytest.raises(ar.InputError, match=r"cannot read .*absent"):
        ar.load_cells(tmp_path / "absent")
    with pytest.raises(ar.InputError, match=r"holds 'arrangements\.arrangement'"):
        ar.load_cells(SAMPLES / "arrangement-1.npz")
