"""The page in a real Chromium. The tests wait for states of the page, and never for a time."""

import io
import math
from urllib.parse import parse_qs, urlencode
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from arrangements._cli import main
from arrangements._explorer.scenes.colours import chroma
from tests.explorer.running import LINKS

SQUARE = "item=-4,-4,a&item=4,-4,b&item=4,4,c&item=-4,4,d&ideal=1,3"
MARKUP = "</script><img src=x onerror=alert(1)>&"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "color_scheme": "dark"}


def settle(page):
    page.wait_for_selector("main[aria-busy=false]", state="attached")


def visit(page, url, link):
    page.goto(f"{url}#{link}")
    settle(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    settle(page)


def fact(page, name):
    settle(page)
    return page.inner_text(f"[data-fact={name}]")


def state(page):
    settle(page)
    return parse_qs(page.get_attribute("nav [aria-current]", "href")[1:])


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def pixel(page, x, y):
    """Where a point of the frame, from -1 to 1, is on the screen."""
    rim = page.locator(".rim")
    return middle(rim) + np.array([x, -y]) * rim.bounding_box()["width"] / 2


def drag(page, name, to):
    page.mouse.move(*middle(button(page, name)))
    page.mouse.down()
    page.mouse.move(*to, steps=3)
    page.mouse.up()


def saved(page):
    with page.expect_download() as download:
        button(page, "Save SVG").click()
    return ElementTree.parse(download.value.path()).getroot()


def test_dragging_changes_the_count_and_the_address_restores_it(page, url):
    visit(page, url, SQUARE)
    assert fact(page, "cells") == "8"
    drag(page, "c", pixel(page, 0.47, 0.45))
    assert (fact(page, "cells"), fact(page, "coombs"), fact(page, "buck")) == ("18", "18", "22")
    link = page.get_attribute("nav [aria-current]", "href")
    page.wait_for_url(lambda address: address.endswith(link))
    page.reload()
    assert fact(page, "cells") == "18"
    page.get_by_label("Snap to grid").check()
    assert fact(page, "cells") == "8"
    drag(page, "The ideal point", pixel(page, -0.3, -0.1))
    assert fact(page, "ranking").split() == ["a", "d", "b", "c"]


def test_the_keyboard_moves_adds_removes_and_inspects(page, url):
    visit(page, url, SQUARE)
    page.locator(".viewport").focus()
    for key in "Shift+ArrowRight", "ArrowDown":
        page.keyboard.press(key)
    assert page.locator(".tip li").all_inner_texts() == ["b", "c", "a", "d"]
    assert page.inner_text(".tip small") == "area 50 · diameter 14.1"
    for key in "Tab", "Tab", "ArrowLeft", "ArrowLeft":
        page.keyboard.press(key)
    assert state(page)["item"][0] == "-4.4,-4,a"
    page.keyboard.press("Delete")
    assert fact(page, "cells") == "6"
    button(page, "Add item").press("Enter")
    assert fact(page, "for-items") == "for 4 items"


def test_a_finger_drags_and_inspects_on_a_phone(new_page, url):
    page = new_page(**PHONE)
    visit(page, url, "item=5,5,far&item=0,0,under&item=1,0,over")
    page.touchscreen.tap(*pixel(page, 0, 0))
    assert page.input_value("[data-do=rename]") == "under"
    page.goto("about:blank")
    visit(page, url, SQUARE)
    page.touchscreen.tap(*pixel(page, -0.8, 0.2))
    assert page.locator(".tip li").all_inner_texts() == ["d", "a", "c", "b"]
    screen, start = page.context.new_cdp_session(page), middle(button(page, "c"))
    for kind, shift in ("touchStart", 0), ("touchMove", 1), ("touchMove", 2), ("touchEnd", None):
        places = [] if shift is None else [start + shift * np.array([9, -22])]
        points = [{"x": x, "y": y} for x, y in places]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.locator("[data-fact=cells]", has_text="18").wait_for()


def test_a_large_draft_is_shaded_as_the_outlines_then_are(page, url):
    items = np.random.default_rng(0).uniform(-6, 6, (12, 2)).round(2).tolist()
    visit(
        page, url, "item=7,0,moved&item=7,1&item=6,1&" + "&".join(f"item={x},{y}" for x, y in items)
    )
    corner = pixel(page, -1, 1)
    clip = dict(zip(("x", "y", "width", "height"), [*corner, *(pixel(page, 1, -1) - corner)]))

    def picture():
        settle(page)
        return np.array(Image.open(io.BytesIO(page.screenshot(clip=clip))), dtype=int)

    page.mouse.move(*middle(button(page, "The ideal point")))
    page.mouse.down()
    page.mouse.move(*pixel(page, -0.5, -0.2))
    page.wait_for_selector("canvas")
    draft = picture()
    page.mouse.up()
    page.wait_for_selector("canvas", state="hidden")
    assert (np.abs(picture() - draft).max(axis=2) <= 1).mean() > 0.9  # the rest are on the lines


def test_a_stale_reply_never_overwrites_a_newer_one(page, url):
    visit(page, url, SQUARE)
    page.evaluate("""() => {
      const prompt = fetch;
      window.fetch = async (...request) => {
        window.fetch = prompt;
        const scene = await (await prompt(...request)).json();
        await new Promise((resolve) => (window.release = resolve));
        return { ok: true, json: () => scene };
      };
    }""")
    button(page, "c").press("ArrowUp")
    page.evaluate("location.hash = 'item=0,0&item=1,0'")
    page.locator("[data-fact=cells]", has_text="2").wait_for()
    page.evaluate("""async () => {
      while (!window.release) await new Promise(requestAnimationFrame);
      release();
      await new Promise(requestAnimationFrame);
    }""")
    assert (fact(page, "cells"), len(state(page)["item"])) == ("2", 2)


def test_moves_made_during_a_request_become_one_request(page, url):
    visit(page, url, SQUARE)
    sent = []
    page.on("request", lambda request: sent.append(request.post_data))
    button(page, "c").evaluate("""(handle) => {
      const up = () => new KeyboardEvent("keydown", { key: "ArrowUp" });
      for (let i = 0; i < 5; i++) handle.dispatchEvent(up());
    }""")
    assert state(page)["item"][2] == "4,5,c"
    assert [parse_qs(link)["item"][2] for link in sent if link] == ["4,4.2,c", "4,5,c"]


def test_lines_are_slid_and_placed_by_hand(page, url):
    visit(page, url, LINKS["bound"])
    page.get_by_label("Even grid").check()
    page.get_by_role("slider").fill("2")
    assert "2 lines and 4 cells" in fact(page, "verdict")
    page.get_by_label("By hand").check()
    assert state(page)["line"] == ["1,0,0", "0,1,0"]
    drag(page, "Line 1, end 2", pixel(page, 0.7, -0.7))  # from the top, to below the other line
    assert "2 lines and 3 cells" in fact(page, "verdict")
    press(page, "Add line")
    assert "3 lines" in fact(page, "verdict")
    placed = state(page)["line"]
    for kind in "Even grid", "By hand":
        page.get_by_label(kind).check()
        settle(page)
    assert state(page)["line"] == placed


def test_a_slider_shows_a_fraction_from_a_link(page, url):
    visit(page, url, "view=bound&variance=1/10")
    assert page.input_value("[name=variance]") == "-1"
    assert page.inner_text("[name=variance] + output") == "0.1"


def test_items_at_one_position_are_shown_as_tied(page, url):
    visit(page, url, "item=0,0,a&item=5,0,b&item=0,0,c&item=5,1e-30,d&ideal=1,1")
    assert fact(page, "ranking").split() == ["a", "c", "d", "b"]
    assert page.locator(".card .best").all_inner_texts() == ["a", "c"]
    assert page.locator(".card .tied").all_inner_texts() == ["a"]


def test_long_names_stay_inside_the_picture(new_page, url):
    page = new_page(**PHONE)
    items = [f"{x},{x},{'Wide name ' * 9}" for x in (9.9, *range(-9, 0))]
    visit(page, url, urlencode({"item": items}, True))
    page.touchscreen.tap(*pixel(page, -0.5, 0.5))
    more = int(page.inner_text(".tip .more").split()[1])
    assert page.locator(".tip li:not(.more)").count() + more == 10
    viewport = page.locator(".viewport").bounding_box()
    for part in page.locator(".tip, .marks .label").all():
        box = part.bounding_box()
        for start, size in ("x", "width"), ("y", "height"):
            assert 0 <= box[start] - viewport[start] <= viewport[size] - box[size]


def test_the_page_goes_on_when_the_server_is_back(page, url):
    visit(page, url, SQUARE)
    start = middle(button(page, "c"))
    page.evaluate("() => { window.working = fetch; window.fetch = () => Promise.reject(); }")
    drag(page, "c", pixel(page, 0.7, 0.7))
    page.locator("#problem", has_text="does not answer").wait_for()
    settle(page)
    assert middle(button(page, "c")) == pytest.approx(start)
    press(page, "Dismiss")
    page.get_by_role("link", name="Hit-and-run").click()
    page.wait_for_selector("#problem")
    page.evaluate("() => { window.fetch = working; }")
    page.get_by_role("link", name="Hit-and-run").click()
    button(page, "Step").wait_for()


def test_twenty_questions_find_a_favourite(page, url):
    visit(page, url, "view=questions")
    pair, asked = page.locator(".pair button"), 0
    while page.is_visible(".pair"):
        away = [math.dist(chroma(name.strip()), (-27, -9)) for name in pair.all_inner_texts()]
        pair.nth(away.index(min(away))).dispatch_event("click")
        asked += 1
        settle(page)
    assert 15 <= asked <= 20
    assert fact(page, "favourites").split()[0] == "teal"
    press(page, "Undo")
    assert f"question {asked} of 20" in fact(page, "question")
    page.get_by_label("Simulated person").check()
    page.get_by_role("slider", name="Answers").fill("19")
    press(page, "Play")
    assert state(page)["asked"] == ["20"]
    for tab, arrival in ("Hit-and-run", "[name=steps]"), ("Twenty questions", "[name=asked]"):
        page.get_by_role("link", name=tab).click()
        page.wait_for_selector(arrival)
    page.get_by_label("You", exact=True).check()
    assert len(state(page)["answer"]) == asked - 1


def test_a_walk_steps_plays_and_resets(page, url):
    visit(page, url, "view=walk&steps=296")
    press(page, "Step")
    assert page.get_attribute(".ground .plain .chords", "d").count("M") == 297
    press(page, "Play")
    page.locator("[data-fact=verdict]", has_text="300 steps").wait_for()
    assert button(page, "Play").is_visible()
    press(page, "Reset")
    assert page.get_attribute(".ground .rounded .chords", "d") == ""


def test_every_stored_link_is_restored_fits_a_phone_and_is_saved(new_page, url):
    page = new_page(**PHONE)
    for link in LINKS.values():
        page.goto(f"{url}#{link}")
        page.wait_for_selector(f'nav [aria-current][href="#{link}"]')
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        picture = saved(page)
        assert page.inner_text("h1") in picture.itertext()
        paths = picture.findall(".//{*}path")
        assert len(paths) > 5
        assert all(path.get("fill")[0] in "#n" and not path.get("class") for path in paths)


@pytest.mark.parametrize("link", ["view=bound&m=<b>many</b>", "v=9&view=bound"])
def test_a_bad_link_gives_a_message_and_a_fresh_start(page, url, link):
    visit(page, url, link)
    assert "This link cannot be shown" in page.inner_text("#problem")
    assert (state(page)["view"], page.locator("#problem b").count()) == (["bound"], 0)


def test_markup_in_a_name_stays_text(page, url):
    visit(page, url, urlencode({"item": [f"0,0,{MARKUP}", "5,0,<b>b</b>"], "ideal": "0,1"}, True))
    page.mouse.move(*pixel(page, 0.8, 0.8))
    assert page.locator(".tip li").all_inner_texts() == ["<b>b</b>", MARKUP]
    assert page.locator(".card li").all_inner_texts() == [MARKUP, "<b>b</b>"]
    assert page.locator("main img, .panel b, .viewport b").count() == 0
    assert "<b>b</b>" in saved(page).itertext()


def test_a_static_page_needs_no_server_and_keeps_names_as_text(new_page, tmp_path):
    (tmp_path / "items.csv").write_text(
        f"name,<!--,$y\n{MARKUP},0,0\ntwin,0,0\n<b>b</b>,4,0\nc,0,4\n"
    )
    file = tmp_path / "page.html"
    assert (
        main(["cells", str(tmp_path / "items.csv"), "--box", "-2", "6", "--plot", str(file)]) == 0
    )
    page, fetched = new_page(offline=True), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(file.as_uri())
    page.mouse.move(*pixel(page, 0.5, -0.5))
    assert page.locator(".tip li").all_inner_texts() == ["<b>b</b>", MARKUP, "twin", "c"]
    assert page.inner_text(".tip small") == "area 16 · diameter 5.66"
    assert page.locator("main img, .panel b, .viewport b").count() == 0
    assert fetched == [file.as_uri()]
    assert {"<b>b</b>", "<!--", "$y"} <= set(saved(page).itertext())


def test_a_static_page_of_lines_shows_signs(page, tmp_path):
    (tmp_path / "axes.csv").write_text("a1,a2,b\n1,0,0\n0,1,0\n-2,0,0\n")
    assert main(["cells", str(tmp_path / "axes.csv"), "--plot", str(tmp_path / "page.html")]) == 0
    page.goto((tmp_path / "page.html").as_uri())
    page.mouse.move(*pixel(page, 0.5, -0.5))
    assert page.inner_text(".tip").split()[:3] == ["+−−", "area", "0.785"]


def test_the_floors_are_rounded_down(page, url):
    visit(page, url, LINKS["bound by hand"])  # 2/e is 0.7357...
    assert "The floor of Theorem 2: 0.735" in page.get_by_label("The floor of").get_attribute(
        "aria-label"
    )
