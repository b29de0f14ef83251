import os
from pathlib import Path

import pytest

from arrangements._explorer.scenes.colours import chroma


@pytest.mark.parametrize(
    ("colour", "published"),
    [("red", (80.09, 67.20)), ("blue", (79.19, -107.86)), ("white", (0, 0)), ("black", (0, 0))],
)
def test_cielab(colour, published):
    assert chroma(colour) == pytest.approx(published, abs=0.03)


def test_the_demo_replaces_its_own_picture_but_no_other_file(run):
    Path("arrangements-demo.png").write_text("mine")
    facts = run("demo --json").facts
    assert facts["holds"] is True
    assert 1000 < facts["cells_in_window"] < facts["cells_in_space"] <= facts["rankings_bound"]
    assert facts["plot"] == "arrangements-demo-2.png"
    assert os.path.abspath(facts["plot"]) in run("demo").out
    assert Path(facts["plot"]).read_bytes().startswith(b"\x89PNG")
    assert Path("arrangements-demo.png").read_text() == "mine"
