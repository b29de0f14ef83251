// The page that `cells --plot page.html` writes. Its one scene is in the page itself.

import { fill } from "./dom.js";
import { download } from "./download.js";
import { cellDetails, Inspector } from "./inspector.js";
import { labelsFor } from "./labels.js";
import { dot, itemDot, line, shape, swatch } from "./marks.js";
import { Mosaic } from "./cell_layer.js";
import { Stage } from "./viewport.js";
import { switchTheme } from "./theme.js";
import { rounded } from "./format.js";

const scene = JSON.parse(document.getElementById("scene").textContent);
const main = document.querySelector("main");
const stage = new Stage(main.querySelector(".stage"));
const inspector = new Inspector(stage);
const mosaic = new Mosaic(scene.mosaic);

function drawHandout() {
  stage.fit(scene.frame);
  const inView = scene.items.filter(({ at }) => at.every((x) => Math.abs(x) <= 1));
  const items = inView.map((item) => ({ ...item, at: stage.pixel(item.at) }));
  stage.draw({
    ground: mosaic.draw(stage),
    marks: [
      shape(stage.pixels(mosaic.outline(scene.widest)), "home"),
      line(stage.pixels(scene.witness), "witness"),
      scene.witness.map((point) => dot(stage.pixel(point), 0.22, "knob")),
      items.map(({ at, colour }) => itemDot(at, colour, colour ? 0.5 : 0.35)),
      labelsFor(items, stage),
      stage.axes(),
      stage.key([(at) => swatch(at, "home"), "widest cell"]),
      mosaic.scale(stage),
    ],
    description: `The widest cell is ${rounded(mosaic.details.diameters[scene.widest])} across.`,
  });
  inspector.inspect(mosaic, scene.items);
}

fill(document.getElementById("widest"), cellDetails(mosaic, scene.widest, scene.items));
new ResizeObserver(drawHandout).observe(stage.element);
document.getElementById("download").addEventListener("click", () => download(main, "cells"));
document.getElementById("theme").addEventListener("click", switchTheme);
