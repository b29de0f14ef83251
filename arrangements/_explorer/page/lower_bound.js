// The second view: lines in the unit disc, their widest cell, and the floor of Theorem 2.

import { fill, rem, svg } from "./dom.js";
import { Handles } from "./handles.js";
import { Inspector } from "./inspector.js";
import { decimal, numbersIn } from "./url_state.js";
import { dot, line, shape, swatch, text } from "./marks.js";
import { CellLayer } from "./cell_layer.js";
import { atLeast, counted, rounded } from "./format.js";

const GOLDEN_ANGLE = 2.4; // turning by it never comes back to the same direction

export function bound(app) {
  const { viewport, controls } = app;
  const [inspector, handles] = [new Inspector(viewport), new Handles(viewport)];
  const records = new Map(); // the narrowest widest cell so far, for each number of lines
  let scene;
  let chosen = 0;
  let own = null; // the lines placed by hand, kept during a look at the other kinds
  let copied = null; // until there are any, those on the screen are the start

  const lines = () => app.link.all("line");

  function remove(index) {
    if (lines().length > 1) app.change({ line: lines().filter((_, i) => i !== index) });
  }

  /** Turn one end of a line to a new angle on the rim, and keep the other. */
  function turn(index, end, angleFrom, isDraft) {
    const angles = index < lines().length && rimAngles(numbersIn(lines()[index], 3));
    if (!angles) return;
    angles[end] = angleFrom(angles[end]);
    if (Math.abs(Math.sin((angles[0] - angles[1]) / 2)) < 0.03) return; // the ends would meet
    app.change({ line: lines().with(index, writtenLine(chordBetween(angles))) }, isDraft);
  }

  const endHandles = (equation, index) =>
    (rimAngles(equation) ?? []).map((angle, end) => ({
      at: onRim(angle),
      label: `Line ${index + 1}, end ${end + 1}`,
      move: ([x, y], isDraft) => turn(index, end, () => Math.atan2(y, x), isDraft),
      nudge: ([right, up]) => turn(index, end, (now) => now + up - right),
      remove: () => remove(index),
      choose() {
        if (chosen === index) return;
        chosen = index;
        app.redraw();
      },
    }));

  function drawPicture(words) {
    const cellLayer = new CellLayer(scene.mosaic);
    viewport.fit(scene.frame);
    const isByHand = scene.state.lines[0] === "hand";
    const ends = isByHand ? scene.equations.flatMap(endHandles) : [];
    const marked =
      isByHand && rimAngles(scene.equations[Math.min(chosen, scene.equations.length - 1)]);
    const along = (share) => scene.witness[0].map((x, k) => x + share * (scene.witness[1][k] - x));
    const share = Math.min(scene.floor / scene.diameter, 1);
    const dash =
      (kind) =>
      ([x, y]) =>
        line(
          [
            [x - 0.45 * rem(), y],
            [x + 0.45 * rem(), y],
          ],
          kind,
        );
    viewport.draw({
      ground: cellLayer.draw(viewport),
      marks: [
        shape(viewport.pixels(scene.widest), "home"),
        line(viewport.pixels(scene.witness), "witness"),
        line(viewport.pixels([along(0.5 - share / 2), along(0.5 + share / 2)]), "floor"),
        scene.witness.map((point) => dot(viewport.pixel(point), 0.22, "item")),
        marked && line(viewport.pixels(marked.map(onRim)), "stroke"),
        ends.map(({ at }) => dot(viewport.pixel(at), ends.length > 80 ? 0.22 : 0.36, "knob")),
        viewport.key(
          [(at) => [swatch(at, "home"), dash("witness")(at)], "witness"],
          [(at) => [swatch(at, "home"), dash("floor")(at)], "floor"],
        ),
        cellLayer.scale(viewport),
      ],
      description: words,
    });
    inspector.inspect(cellLayer);
    handles.set(ends);
  }

  return {
    draw(newest) {
      scene = newest;
      chosen = Math.max(0, Math.min(chosen, lines().length - 1));
      const best = Math.min(records.get(scene.lines) ?? Infinity, scene.diameter);
      records.set(scene.lines, best);
      const placed = scene.state.line;
      if (placed && (own || `${placed}` !== `${copied}`)) own = placed;
      const misses = scene.misses ? ` (${scene.misses} outside the disc)` : "";
      const words = `With ${counted(scene.lines, "line")}${misses} and ${counted(scene.cells, "cell")}, the widest is ${rounded(scene.diameter / scene.floor)} times the floor.`;
      drawPicture(words);
      drawBars(app.chart, scene);
      controls.say({
        verdict: `${words} Your best with so many lines is ${rounded(best)} across. ${scene.note}`.trim(),
      });
      controls.action("add").disabled = scene.equations.length >= scene.most_lines;
      controls.action("remove").disabled = scene.equations.length <= 1;
    },
    inputs: {
      lines: (kind) =>
        kind === "hand" ? { line: own ?? (copied = scene.equations.map(writtenLine)) } : {},
    },
    actions: {
      add() {
        if (lines().length >= scene.most_lines) return;
        chosen = lines().length;
        const equation = [...onRim(GOLDEN_ANGLE * chosen), 0.6 * Math.sin(chosen)];
        app.change({ line: [...lines(), writtenLine(equation)] });
      },
      remove: () => remove(chosen),
    },
  };
}

const onRim = (angle) => [Math.cos(angle), Math.sin(angle)];

const writtenLine = (equation) => equation.map((part) => decimal(part, 5)).join(",");

/** Where the handles of a line a·x = b go, or null if it misses the disc. */
function rimAngles([a1, a2, b]) {
  const [middle, opening] = [Math.atan2(a2, a1), Math.acos(b / Math.hypot(a1, a2))];
  return opening > 0 ? [middle - opening, middle + opening] : null;
}

/** The inverse of rimAngles, which keeps the order of the ends. */
function chordBetween([from, to]) {
  const opening = ((((to - from) / 2) % Math.PI) + Math.PI) % Math.PI;
  return [...onRim(from + opening), Math.cos(opening)];
}

function drawBars(chart, { diameter, volume_floor, floor }) {
  const [unit, { width, height }] = [rem(), chart.getBoundingClientRect()];
  const bars = [
    ["The widest cell, by its witness", diameter, rounded(diameter), "widest"],
    ["The sharper floor, from areas", volume_floor, atLeast(volume_floor), "limit"],
    ["The floor of Theorem 2", floor, atLeast(floor), null],
  ];
  const full = [0.1, 0.2, 0.5, 1, 2].find((length) => length >= diameter) ?? 2;
  chart.setAttribute("aria-label", bars.map(([name, , figure]) => `${name}: ${figure}`).join(". "));
  fill(
    chart,
    bars.map(([name, length, figure, kind], i) => {
      const y = (i * height) / 3 + 0.9 * unit;
      const bar = { y: y + 0.85 * unit, height: 0.8 * unit, rx: 0.15 * unit };
      return svg(
        "g",
        { class: kind },
        text([0, y], name, "label"),
        text([width, y], figure, "figure", "end"),
        svg("rect", { class: "track", width, ...bar }),
        svg("rect", { class: "solid", width: (width * length) / full, ...bar }),
      );
    }),
  );
}
