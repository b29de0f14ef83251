import contextlib
import doctest
import io
import re
from pathlib import Path

import numpy as np
import pytest

import arrangements as ar
from arrangements._cli import figure_map
from tests.docs.conftest import DOCS
from tests.unfolding.made_up import PLANE, few_splits, plane, quietly, truth

NAMES = ["007", "=1+1", "$x$", "1e3", "<b>", "thé", "a;b", "TRUE", "x", "y"]


@pytest.fixture(autouse=True)
def _fits_are_quick(request):
    """The manual's figures need the default effort."""
    with contextlib.nullcontext() if "manual" in request.node.name else few_splits():
        yield


def write(rows, names=NAMES):
    lines = (f"p{who},{names[won]},{names[lost]}\n" for who, won, lost in rows)
    Path("panel.csv").write_text("person,winner,loser\n" + "".join(lines), encoding="utf-8")


def test_the_files_hold_the_reported_map_and_other_commands_read_them(run):
    write(PLANE.rows(10))
    facts = run("unfold panel.csv --dim 2 --out map.csv --model m.npz --plot m.svg --json").facts
    items, model = ar.read_items("map.csv"), ar.load_map("m.npz")
    assert items.names == model.names == tuple(item["name"] for item in facts["items"])
    assert set(items.names) == set(NAMES)
    assert items.points.tolist() == model.items.tolist() == [x["point"] for x in facts["items"]]
    assert (facts["dim"], len(facts["people"])) == (2, 80)
    assert facts["log_loss"] == model.scores.log_loss < facts["majority_log_loss"]
    assert ">$x$<" in Path("m.svg").read_text(encoding="utf-8")
    assert run("count map.csv --json").facts["hyperplanes"] == 45


def test_a_thin_map_is_read_about_the_origin_and_without_advice_to_scale(run):
    table = "name,x1,x2\na,-3.0000000000000004,0.1\nb,1,-0.3\nc,2,0.2\n"
    Path("map.csv").write_text(table)
    outcome = run("cells map.csv")
    assert ("about (0, 0)" in outcome.words, outcome.err) == (True, "")
    Path("map.csv").write_text(table.replace("c,2", "c,9"))
    assert "--scale" in run("cells map.csv").err


def test_no_gain_is_said_once(run):
    write(truth(40, 6, 0, common=1).rows(10))
    outcome = run("unfold panel.csv")
    assert "Gain none: this map predicts no better than the majority" in outcome.words
    assert (outcome.status, "majority" in outcome.err) == (0, False)


def test_features_in_unlike_units_need_no_scale(run):
    write(PLANE.rows(10), "abcdefghij")
    rows = (f"{name},{1000 * x},{y}\n" for name, (x, y) in zip("abcdefghij", PLANE.items))
    Path("features.csv").write_text("name,price,sugar\n" + "".join(rows))
    outcome = run("unfold panel.csv --items features.csv --dim 2 --json")
    price, sugar = (np.linalg.norm(one["step"]) for one in outcome.facts["features"])
    assert (sugar / price, outcome.err) == (pytest.approx(1000, rel=0.3), "")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--dim 0", "--dim"),
        ("--dim 12", "--dim is 12, but 10 items"),
        ("--model panel.csv", "would overwrite the input"),
        ("--plot map.xyz", "must end in"),
        ("--person none", "one person's"),
    ],
)
def test_bad_flags_are_refused(run, flags, message):
    write(PLANE.rows(10))
    outcome = run(f"unfold panel.csv {flags}")
    assert (outcome.status, message in outcome.err) == (2, True)


def test_each_region_of_the_picture_is_nearest_to_one_item():
    items = plane().items
    regions = figure_map.draw(plane()).collections[0].get_paths()
    assert len(regions) == len(items)
    for item, region in zip(items, regions):
        distances = np.linalg.norm(region.vertices[:, None] - items, axis=2)
        assert np.linalg.norm(region.vertices - item, axis=1) == pytest.approx(distances.min(1))


@pytest.mark.parametrize("dim", [1, 3])
def test_the_picture_shows_everyone_in_other_dimensions(dim):
    model = quietly(PLANE.rows(8)[:80], dim)
    ax = figure_map.draw(model)
    (people,) = (dots.get_offsets() for dots in ax.collections if dots.get_gid() == "people")
    assert people[:, 0].tolist() == model.people[:, 0].tolist()
    assert ("sliced" in ax.get_title()) == (dim == 3)


def test_the_manual_shows_what_its_panel_gives(run):
    page = (DOCS / "panels.md").read_text(encoding="utf-8")
    making = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    exec(doctest.script_from_examples(making), {"np": np})
    line, shown = re.search(r"```text\n\$ arrangements (.*?)\n(.*?)```", page, re.DOTALL).groups()
    printed, flags = run(line).out, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, printed, flags), printed


def test_ask_starts_from_a_model_and_resumes_only_with_it(run, monkeypatch):
    def ask(flags, keys=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(keys))
        return run(f"ask {flags} --json")

    plane().save("map.npz")
    assert ask("--model map.npz --state s.npz --seed 3", "1\n2\nq\n").facts["answers"] == 2
    facts, search = (
        ask("--model map.npz --state s.npz", "1\n").facts,
        ar.Search(prior=plane(), rng=3),
    )
    for answer in 1, -1, 1:
        search.tell(search.ask(), answer)
    assert facts["point"] == search.estimate().point.tolist()
    assert facts["nearest"][0]["name"] in {str(item) for item in search.best_items(2)}
    assert ask("items.csv --state t.npz", "1\n").status == 0
    for flags, message in [
        ("items.csv --state s.npz", "started from a map"),
        ("--model map.npz --state t.npz", "did not start from this --model"),
        ("--model map.npz --noise none", "leave --noise out"),
        ("--model map.npz --state map.npz", "would overwrite the input"),
        ("--model s.npz", "'arrangements.map' is needed"),
        ("items.csv --model map.npz", "not both"),
        ("", "ITEMS or a --model"),
    ]:
        assert message in ask(flags).err
