import base64
import csv
import json
import math
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely.geometry

import arrangements as ar
from arrangements._cli.commands import cells
from arrangements._exact import numbers
from arrangements._explorer import static_page
from tests.known import DATA, needs_data

PENTAGON = ar.Arrangement.from_items([(f"cos(2*{k}*pi/5)", f"sin(2*{k}*pi/5)") for k in range(5)])


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_quarters_of_the_unit_disc(run):
    outcome = run("cells axes.csv --json")
    expected = {"dim": 2, "hyperplanes": 3, "distinct_hyperplanes": 2, "cells_in_space": 4}
    expected |= {"buck_bound": 4, "rankings_bound": None, "cells_in_window": 4, "holds": True}
    assert expected.items() <= outcome.facts.items()
    assert outcome.facts["max_diameter"] == pytest.approx(math.sqrt(2))
    assert outcome.facts["lower_bound"] == pytest.approx(2 / math.e)  # 2nR / (e·m), with m = 2
    assert (outcome.status, outcome.err) == (0, "")


def test_the_report_names_what_it_used(run):
    words = run("cells items.csv --columns y,x --scale range --ball 2").words
    assert "items.csv: 4 items in 2 dimensions Columns y, x (scaled by range)" in words
    assert "the ball of radius 2 about (0.375, 0.519231)" in words
    assert "Theorem 2 holds" in words


def test_a_box_may_have_negative_corners_and_has_no_theorem(run):
    facts = run("cells axes.csv --box -3,-4 1/2,-1 --json").facts
    assert facts["window"] == {"box": {"lower": ["-3", "-4"], "upper": ["1/2", "-1"]}}
    assert (facts["cells_in_window"], facts["lower_bound"], facts["holds"]) == (2, None, None)
    assert facts["max_diameter"] == pytest.approx(math.hypot(3, 3))


def test_a_ball_that_nothing_cuts(run):
    facts = run("cells axes.csv --ball .5 --center -1e1,-2 --json").facts
    assert (facts["cells_in_window"], facts["holds"]) == (1, True)
    assert facts["max_diameter"] == pytest.approx(1)


@pytest.mark.parametrize("content", ["a1,a2,b\n", "a1,a2,a3,b\n1,2,3,0.1\n"])
def test_the_bound_holds_where_it_is_the_whole_diameter(run, content):
    Path("few.csv").write_text(content)
    outcome = run("cells few.csv --ball 1/3 --json")
    assert (outcome.status, outcome.facts["holds"]) == (0, True)
    assert outcome.facts["lower_bound"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("bracket", "line", "verdict", "status"),
    [
        ((1.2345678, 1.5432101), "at least 1.23456 (at most 1.54322)", "holds", 0),
        ((0.625, 1.5), "at least 0.625 (at most 1.5)", "is undecided", 3),  # the bound is 2/e
        ((0.25, 0.5), "at least 0.25 (at most 0.5)", "FAILS", 1),
    ],
)
def test_a_wide_bracket_is_rounded_outward_and_decides(
    run, monkeypatch, bracket, line, verdict, status
):
    monkeypatch.setattr(ar.CellComplex, "diameter_bounds", np.array([(0.1, 0.2), bracket]))
    outcome = run("cells axes.csv")
    assert f"diameter {line}, from" in outcome.words
    assert f"Theorem 2 {verdict}" in outcome.words
    assert outcome.status == status


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("cells items.csv --plot page.html", "arrangements._explorer.server"),
        ("demo", "arrangements._explorer.scenes.datasets"),
    ],
)
def test_a_picture_or_a_page_loads_no_server(run, line, unwanted):
    code = "import sys, arrangements._cli as c; assert not c.main(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, *line.split()], text=True).split()
    assert "arrangements._cli.figures" in loaded
    assert not {unwanted, "starlette", "uvicorn", "webbrowser"} & set(loaded)


def test_cells_that_cannot_be_measured_leave_the_theorem_undecided(run):
    np.save("axes.npy", np.eye(11, 12))
    outcome = run("cells axes.npy --kind hyperplanes --json")
    assert (outcome.status, outcome.facts["cells_in_window"]) == (3, 2**11)
    assert (outcome.facts["max_diameter"], outcome.facts["holds"]) == (None, None)


def test_a_hopeless_listing_is_refused_before_space_is_counted(run, monkeypatch):
    monkeypatch.setattr(ar.Arrangement, "count_cells", None)
    run("random 1000 5 --seed 0 --out pairs.csv")
    assert "too many cells to list" in run("cells pairs.csv").err


def test_a_small_window_is_listed_though_space_is_too_large_to_count(run, monkeypatch):
    monkeypatch.setattr(cells, "MAX_CELLS_IN_SPACE", 6)
    facts = run("cells triangle.csv --ball 0.1 --json").facts
    assert (facts["cells_in_space"], facts["cells_in_window"]) == (None, 4)


def test_the_table_of_items_ranks_them_by_distance(run):
    run("cells items.csv --box -20 20 --out cells.csv")
    rows, items = rows_of("cells.csv"), ar.read_items("items.csv")
    assert sum(float(row["volume"]) for row in rows) == pytest.approx(40 * 40)
    assert any(row["ranking"].startswith("'=juice") for row in rows)
    for row in rows:
        center = [float(row["center_x"]), float(row["center_y"])]
        order = np.argsort(np.linalg.norm(items.points - center, axis=1))
        assert row["ranking"].lstrip("'") == " > ".join(items.names[i] for i in order)


def test_the_table_of_hyperplanes_gives_signs(run):
    run("cells axes.csv --out cells.csv")
    assert {row["signs"] for row in rows_of("cells.csv")} == {"'++-", "'+--", "'-++", "'--+"}


def test_geojson_tiles_the_window(run):
    run("cells triangle.csv --box -2 2 --out cells.geojson")
    collection = json.loads(Path("cells.geojson").read_text())
    assert (collection["type"], collection["version"]) == ("FeatureCollection", 1)
    features = collection["features"]
    polygons = [shapely.geometry.shape(feature["geometry"]) for feature in features]
    assert all(polygon.exterior.is_ccw for polygon in polygons)
    assert shapely.union_all(polygons).area == pytest.approx(16)
    areas = {f["properties"]["signs"]: polygon.area for f, polygon in zip(features, polygons)}
    assert (len(areas), areas["++-"]) == (7, pytest.approx(0.5))


@pytest.mark.parametrize("name", ["cells.npz", "rows.ine"])
def test_what_is_saved_is_input_again(run, name):
    first = run(f"cells items.csv --ball 9 --center 0 --out {name} --json").facts
    Path(name).rename("saved")
    second = run("cells saved --ball 9 --center 0 --json").facts
    assert all(first[key] == second[key] for key in ("cells_in_window", "max_diameter"))
    assert ar.read("saved").exact_rows == ar.read("items.csv").exact_rows


def test_a_saved_arrangement_keeps_its_items_and_takes_no_options(run):
    ar.read("items.csv").save("saved.csv")
    assert ar.read_items("saved.csv").names == ("tea", "cola", "milk", "=juice")
    assert "--scale does not apply to a saved" in run("cells saved.csv --scale sd").err


@pytest.mark.parametrize(
    ("columns", "title"),
    [
        ("u", "3 bisectors, 4 cells in the interval"),
        ("u,v,w", "3 bisectors, 6 cells in the ball, pulled apart"),
    ],
)
def test_a_line_and_a_solid_are_drawn_too(run, columns, title):
    Path("few.csv").write_text("name,u,v,w\ntea,0,0,0\ncola,4,0,1\nmilk,1,4,3\n")
    assert run(f"cells few.csv --columns {columns} --plot few.svg").status == 0
    texts = set(ElementTree.parse("few.svg").getroot().itertext())
    assert {f"3 items, {title}", "tea", *columns.split(",")} <= texts


def test_four_dimensions_are_not_drawn(run):
    Path("four.csv").write_text("a1,a2,a3,a4,b\n1,0,0,0,0\n")
    assert "up to three dimensions, but four.csv has 4" in run("cells four.csv --plot a.png").err


def test_text_stays_text_in_a_picture(run):
    Path("odd.csv").write_text("name,$x$,y\n$\\bad{$,0,0\n<b>&\x07,1,0\n茶,0,1\n", encoding="utf-8")
    assert run("cells odd.csv --plot odd.svg").status == 0
    assert {"$\\bad{$", "<b>&\\x07", "茶", "$x$"} <= set(
        ElementTree.parse("odd.svg").getroot().itertext()
    )


@pytest.mark.parametrize(("command", "items"), [("cells items.csv", 4), ("demo", 12)])
def test_a_page_holds_every_cell_and_refers_to_nothing_outside(run, command, items):
    facts = run(f"{command} --plot page.HTML --json").facts
    page = Path(facts["plot"]).read_text(encoding="utf-8")
    scene = json.loads(re.search(r'id="scene">(.*?)</script>', page)[1])
    diameters = np.frombuffer(base64.b64decode(scene["mosaic"]["details"]["diameters"]), "<f8")
    assert (len(diameters), len(scene["items"])) == (facts["cells_in_window"], items)
    assert diameters.max() == pytest.approx(facts["max_diameter"])
    assert not re.search(r'src=|href="(?!data:)|^import ', page, re.MULTILINE)


def test_too_many_cells_for_a_page_are_refused_before_anything_is_written(run, monkeypatch):
    monkeypatch.setattr(static_page, "MAX_CELLS", 3)
    assert "limit of 3 for a page" in run("cells items.csv --plot page.html --out cells.csv").err
    assert not Path("page.html").exists()
    assert not Path("cells.csv").exists()


@needs_data
def test_the_first_25_sweets(run):
    lines = (DATA / "candy/candy-data.csv").read_bytes().splitlines(keepends=True)
    Path("sweets.csv").write_bytes(b"".join(lines[:26]))
    facts = run("cells sweets.csv --columns sugarpercent,pricepercent --json").facts
    assert (facts["hyperplanes"], facts["cells_in_space"], facts["holds"]) == (291, 12_732, True)


def read_back(text):
    return numbers.real(text, "a printed number")


def test_exact_values_of_a_triangle_in_a_box(run):
    Path("line.csv").write_text("a1,a2,b\n3,4,1\n")
    assert (
        "- vertices (0, 0) (1/3, 0) (0, 1/4) volume 1/24 diameter^2 25/144"
        in run("cells line.csv --box 0 1 --exact").words
    )
    assert "exact_cells" not in run("cells line.csv --json").facts


def test_exact_values_of_a_pentagon_read_back(run):
    PENTAGON.save("pentagon.npz")
    found = run("cells pentagon.npz --box -1 1 --exact --json").facts["exact_cells"]
    listed = PENTAGON.cells(ar.Box(-1, 1))
    assert [cell["signs"] for cell in found] == listed.signs.tolist()
    assert sum(read_back(cell["volume"]) for cell in found) == 4
    for facts, cell in zip(found, listed):
        corners = [list(map(read_back, vertex)) for vertex in facts["vertices"]]
        assert np.array(corners, dtype=float) == pytest.approx(cell.vertices)
        square = max(numbers.squared_distance(a, b) for a in corners for b in corners)
        assert read_back(facts["squared_diameter"]) == square


def test_a_cell_that_the_ball_cuts_has_short_exact_vertices_and_no_volume(run):
    ar.Arrangement([[1, 0]], ["cos(pi/7)"]).save("chord.npz")
    cell = run("cells chord.npz --exact --json").facts["exact_cells"][0]
    assert (cell["volume"], cell["squared_diameter"]) == (None, None)
    assert set(cell["missing"]) == {"volume", "squared_diameter"}
    heights = [y for _, y in cell["vertices"]]
    assert list(map(read_back, heights)) == [read_back("-sin(pi/7)"), read_back("sin(pi/7)")]
    assert max(map(len, heights)) < 100
    assert "no exact volume or diameter: the ball cuts" in run("cells chord.npz --exact").words


def test_a_number_too_long_to_read_back_is_named_as_missing(run):
    ar.Arrangement(np.eye(2), [Fraction(3**5000, 3**5000 + 1)] * 2).save("long.npz")
    cell = run("cells long.npz --box 0 1 --exact --json").facts["exact_cells"][0]
    assert "past the limit" in cell["missing"]["volume"]


def test_exact_values_are_refused_past_their_limits(run):
    ar.families.grid(40, 2).save("grid.npz")
    ar.families.coordinate(5).save("five.npz")
    for name, words in ("grid", "200 cells, the limit for --exact"), ("five", "up to 4 dimensions"):
        outcome = run(f"cells {name}.npz --exact --out cells.csv")
        assert (outcome.status, outcome.out, words in outcome.err) == (2, "", True)
    assert not Path("cells.csv").exists()


def test_irrational_items_are_drawn_and_written(run):
    PENTAGON.save("pentagon.npz")
    for flags in "--plot a.png --out a.csv", "--plot a.html --out a.geojson", "--out a.npz":
        outcome = run(f"cells pentagon.npz --ball 1 --json {flags}")
        assert (outcome.facts["cells_in_window"], outcome.err) == (10, "")
    assert [float(row["volume"]) for row in rows_of("a.csv")] == pytest.approx([math.pi / 10] * 10)
    assert run("count a.npz --json").facts["cells"] == 10
    refused = run("cells pentagon.npz --out a.ine")
    assert (refused.status, "only rational" in refused.err) == (2, True)
    assert not Path("a.ine").exists()


@pytest.mark.parametrize("command", ["cells", "count"])
def test_a_rounded_pentagon_gets_a_note_on_exact_numbers(run, command):
    Path("typed.csv").write_text("x,y\n" + "".join(f"{x:.4f},{y:.4f}\n" for x, y in PENTAGON.items))
    assert run(f"{command} typed.csv").err.count("cos(2*pi/5)") == 1
