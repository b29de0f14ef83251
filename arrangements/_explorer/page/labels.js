// Names beside their dots, each on the first side where it meets nothing.

import { rem } from "./dom.js";
import { haloed, widthOf } from "./marks.js";
import { shortened } from "./words.js";

const SIDES = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
];

/** `named` holds { at, name } in pixels. A name with no room is left out, unless `insist(index)`. */
export function labelsFor(named, stage, { avoid = [], gap = 0.65, insist = () => false } = {}) {
  const unit = rem();
  const taken = [...named.map(({ at }) => at), ...avoid].map((at) => ({
    at,
    half: [unit / 2, unit / 2],
  }));
  const meets = (a, b) => [0, 1].every((k) => Math.abs(a.at[k] - b.at[k]) < a.half[k] + b.half[k]);
  const fits = (box) =>
    [0, 1].every((k) => Math.abs(box.at[k] - stage.middle[k]) + box.half[k] <= stage.half + 2);

  return named.map(({ at, name }, index) => {
    const words = shortened(name, 24);
    const half = [widthOf(words, 0.9, 600) / 2, 0.5 * unit];
    const boxes = SIDES.map((side) => ({
      half,
      at: at.map((x, k) => x + side[k] * (half[k] + gap * unit)),
    }));
    const free = boxes.find((box) => fits(box) && !taken.some((other) => meets(box, other)));
    const box = free ?? (insist(index) ? (boxes.find(fits) ?? boxes[0]) : null);
    if (!box) return null;
    taken.push(box);
    return haloed(box.at, words, "middle");
  });
}
