"""The flag --sphere."""

import csv
import math
from pathlib import Path

import pytest

import arrangements as ar


@pytest.fixture(autouse=True)
def files(run):
    Path("planes.csv").write_text("a1,a2,a3,b\n1,0,0,0\n0,1,0,0\n0,0,1,0\n")
    Path("ring.csv").write_text("name,x,y\neast,5,0\nnorth,0,5\nwest,-5,0\nbetween,3,4\n")
    Path("chosen.csv").write_text("winner,loser\neast,north\nnorth,west\n")
    Path("rated.csv").write_text("person,east,north,west,between\nann,4.5,2.5,1.5,2.5\n")


def test_cells_are_counted_measured_written_and_drawn(run):
    facts = run("cells planes.csv --sphere 2 --out cells.csv --plot globe.png --json").facts
    assert (facts["cells_in_window"], list(facts["window"])) == (8, ["sphere"])
    assert facts["max_diameter"] == pytest.approx(math.sqrt(8))
    assert facts["lower_bound"] is facts["holds"] is None
    rows = list(csv.DictReader(Path("cells.csv").read_text().splitlines()))
    assert [float(row["volume"]) for row in rows] == pytest.approx([2 * math.pi] * 8)
    assert Path("globe.png").stat().st_size > 10_000
    assert "the sphere of radius 0.5" in run("cells axes.csv --sphere 1/2 --out cells.npz").words
    assert ar.load_cells("cells.npz").window == ar.Sphere(0.5)


def test_a_direction_is_located(run):
    (found,) = run("locate chosen.csv --items ring.csv --sphere 2 --json").facts["estimates"]
    # The answers leave the arc from -45° to 45°.
    assert found["point"] == pytest.approx([2, 0], abs=1e-9)
    assert found["error_bound"] == pytest.approx(4 * math.sin(math.pi / 8))


def test_a_resolution_is_verified(run):
    statuses = [run(f"verify planes.csv --sphere 1 --epsilon {x}").status for x in (1.42, 1.41)]
    assert statuses == [0, 1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cells triangle.csv --sphere 1", "row 2 misses the origin"),
        ("cells items.csv --sphere 1", "the bisector of 'tea' and 'cola', misses the origin"),
        ("cells axes.csv --sphere 0", "--sphere must be positive"),
        ("cells axes.csv --sphere 1 --center 1,1", "--center goes with --ball"),
        ("cells axes.csv --sphere 1 --exact", "--exact cannot take --sphere"),
        ("cells axes.csv --sphere 1 --plot page.html", "a page cannot take --sphere"),
        ("cells axes.csv --sphere 1 --out cells.geojson", "GeoJSON cannot take --sphere"),
        ("cells planes.csv --sphere 1 --max-cells 7", "the sphere has too many cells"),
        ("verify axes.csv --sphere 1", "with --sphere, give --epsilon"),
        ("verify axes.csv --sphere 1 --epsilon 2 --certificate c.json", "cannot take --sphere"),
        ("ask ring.csv --sphere 1", "a search cannot take --sphere"),
        ("locate chosen.csv --items ring.csv --sphere 1 --plot a.png", "cannot take --sphere"),
        ("locate rated.csv --items ring.csv --kind ratings --sphere 1", "cannot take --sphere"),
    ],
)
def test_what_cannot_take_a_sphere_says_so(run, line, message):
    outcome = run(line)
    assert outcome.status == 2
    assert message in " ".join(outcome.err.split())
