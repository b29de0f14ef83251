"""Inputs with right answers that were found another way."""

import json
from pathlib import Path

import numpy as np
import pytest

import arrangements as ar

CASES = Path(__file__).parent / "cases"
SAMPLES = Path(__file__).parent / "samples"  # of each stored format, as users hold them
DATA = Path(__file__).parents[2] / "shared" / "data"

needs_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="other people's data sets are not in ../shared/data"
)


def cases(file, *, having=None):
    """The cases of a file as pytest parameters, or just those that have a key."""
    every = json.loads((CASES / f"{file}.json").read_text(encoding="utf-8"))
    return [pytest.param(case, id=case["name"]) for case in every if not having or having in case]


def from_rows(rows, dim):
    """An arrangement of rows (a1, ..., an, b)."""
    table = np.array(rows, dtype=object).reshape(-1, dim + 1)
    return ar.Arrangement(table[:, :-1], table[:, -1])


def gaussian(m, dim, seed=0):
    """Random pairs, whose cells number Buck's."""
    return ar.Arrangement.from_pairs(*ar.gaussian_pairs(m, dim, rng=seed))


def arrangement_of(case):
    if "items" in case:
        return ar.Arrangement.from_items(case["items"], case.get("pairs"))
    return from_rows(case["rows"], case["dim"])


def window_of(case):
    window = case.get("window")
    if window is None:
        return None
    return ar.Ball(**window["ball"]) if "ball" in window else ar.Box(**window["box"])
