"""Updates a second while an item is dragged in a real Chromium, with the server on this machine.

    python benchmarks/explorer.py

An update is a frame that shows cells which the last frame did not. The pointer moves on every
frame, as a hand would. The rate is by the wall clock, so the machine should be quiet. Exits with
1 if 15 items miss the target.
"""

import sys
from pathlib import Path

from timing import Table  # isort: skip

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.explorer.running import chromium, explorer

TARGET, SECONDS = 15, 5
DRAG = """async ([handle, seconds]) => {
  const { x, y, width } = handle.getBoundingClientRect();
  const ground = document.querySelector(".ground");
  const start = performance.now();
  let [last, updates, now] = [ground.firstChild, 0, start];
  while (now - start < 1000 * seconds) {
    await new Promise(requestAnimationFrame);
    now = performance.now();
    if (ground.firstChild !== last) [last, updates] = [ground.firstChild, updates + 1];
    const turn = (now - start) / 400;
    const [clientX, clientY] = [x + width / 2 + 50 * Math.sin(turn), y + 50 * Math.cos(turn)];
    handle.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
  }
  return (1000 * updates) / (now - start);
}"""


def dragged(browser, url, count, shade):
    items = np.random.default_rng(0).uniform(-6, 6, (count, 2))
    state = "&".join(f"item={x:.2f},{y:.2f}" for x, y in items)
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{url}#v=1&view=tessellation&shade={shade}&{state}")
    handle = page.get_by_role("button", name="item 0", exact=True)
    handle.hover(timeout=300_000)
    facts = [page.inner_text(f"[data-fact={name}]").split()[0] for name in ("cells", "in-view")]
    page.mouse.down()
    page.evaluate(DRAG, [handle.element_handle(), SECONDS])  # while the server warms up
    rate = page.evaluate(DRAG, [handle.element_handle(), SECONDS])
    page.close()
    return *facts, rate


def main():
    table = Table("items", "shade", "cells", "in view", "updates a second")
    with explorer() as (_, url), chromium() as browser:
        for count, shade in (8, "swaps"), (15, "swaps"), (15, "diameter"), (25, "swaps"):
            cells, in_view, rate = dragged(browser, url, count, shade)
            met = rate >= TARGET or (count, shade) != (15, "swaps")
            table.row(count, shade, cells, in_view, f"{rate:.1f}", met=met)
    return table.passed


if __name__ == "__main__":
    sys.exit(not main())
