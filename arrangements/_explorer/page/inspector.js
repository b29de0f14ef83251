// The details of the cell under the pointer, under a tap, or under a cross that the arrow keys move.

import { arrowStep } from "./arrows.js";
import { clamp, fill, html, rem, svg } from "./dom.js";
import { cross, shape } from "./marks.js";
import { measures, shortened } from "./words.js";

const MOST_RANKED = 30;

export const rankedNames = (ranking, items) => [
  ranking.slice(0, MOST_RANKED).map((item) => html("li", {}, shortened(items[item].name, 40))),
  ranking.length > MOST_RANKED && html("li", {}, `${ranking.length - MOST_RANKED} more`),
];

export function cellDetails(mosaic, cell, items) {
  const about = mosaic.about(cell, items.length);
  return [
    about.ranking && html("ol", { class: "ranking" }, rankedNames(about.ranking, items)),
    about.signs && html("p", { class: "signs" }, about.signs.join("")),
    html("small", {}, measures(about)),
  ];
}

export class Inspector {
  constructor(stage) {
    this.stage = stage;
    this.layer = svg("svg", { class: "probe", "aria-hidden": "true" });
    this.tip = html("div", { class: "tip", role: "status" });
    const { element } = stage;
    element.append(this.layer, this.tip);
    element.tabIndex = 0;
    element.setAttribute("aria-label", "The cells. The arrow keys move a cross, to inspect them.");

    const follow = (event) =>
      this.probe(event.target.closest("button") ? null : stage.pointOf(event));
    element.addEventListener("pointermove", follow);
    element.addEventListener("pointerdown", follow);
    element.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "touch" || this.probe(null),
    );
    element.addEventListener("pointercancel", () => this.probe(null));
    element.addEventListener("blur", () => this.probe(null));
    element.addEventListener("keydown", (event) => event.target === element && this.onKey(event));
  }

  onKey(event) {
    if (event.key === "Escape") this.probe(null);
    const step = arrowStep(event, 0.012);
    if (step)
      this.probe(
        (this.point ?? [0, 0]).map((x, k) => clamp(x + step[k], -0.999, 0.999)),
        true,
      );
  }

  inspect(mosaic, items = []) {
    Object.assign(this, { mosaic, items });
    this.probe(this.point, this.byKeys);
  }

  probe(point, byKeys = false) {
    if (!point && !this.point) return;
    Object.assign(this, { point, byKeys });
    const { stage, mosaic, tip } = this;
    const cell = point && mosaic?.details ? mosaic.cellAt(point) : -1;
    const outline = cell >= 0 && stage.pixels(mosaic.outline(cell));
    fill(this.layer, outline && shape(outline, "hovered"), byKeys && cross(stage.pixel(point)));
    fill(tip, outline && cellDetails(mosaic, cell, this.items));
    if (outline)
      this.placeTip(
        stage.pixel(point),
        outline.map(([, y]) => y),
      );
  }

  /** Clear of the cell if there is room, and rather above it, where a finger does not hide it. */
  placeTip([x, y], heights) {
    const { tip, stage } = this;
    const [above, below] = [
      (edge) => edge - 0.6 * rem() - tip.offsetHeight,
      (edge) => edge + 0.6 * rem(),
    ];
    const tops = [above(Math.min(...heights)), below(Math.max(...heights)), above(y - rem())];
    const top = tops.find((top) => top >= 0 && top + tip.offsetHeight <= stage.size) ?? below(y);
    tip.style.left = `${clamp(x - tip.offsetWidth / 2, 0, stage.size - tip.offsetWidth)}px`;
    tip.style.top = `${top}px`;
  }
}
