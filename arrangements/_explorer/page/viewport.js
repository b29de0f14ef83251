// The square in which a view draws. A scene's points run from -1 to 1, with y upwards.

import { clamp, fill, rem, svg } from "./dom.js";
import { dot, fitted, line, shape, text, widthOf } from "./marks.js";
import { rounded } from "./format.js";

let clipsMade = 0;

export class Viewport {
  constructor(element) {
    this.element = element;
    this.ground = svg("svg", { class: "ground", "aria-hidden": "true" });
    this.marks = svg("svg", { class: "marks", role: "img" });
    element.append(this.ground, this.marks);
  }

  /** Fit to the page, leaving a strip for the key above, and room for the frame's axes if any. */
  fit(frame) {
    this.frame = frame;
    this.size = Math.max(this.element.clientWidth, 10 * rem()); // a hidden window has no width
    const [above, below] = [2.2 * rem(), (frame?.axes ? 1.5 : 0.5) * rem()];
    this.half = (this.size - above - below) / 2;
    this.middle = [this.size / 2 + (frame?.axes ? 0.5 * rem() : 0), above + this.half];
  }

  pixel = ([x, y]) => [this.middle[0] + x * this.half, this.middle[1] - y * this.half];

  pixels = (points) => points.map(this.pixel);

  pointOf(event) {
    const { left, top } = this.element.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    return [(x - this.middle[0]) / this.half, (this.middle[1] - y) / this.half];
  }

  /** The outline of the window, which is a box or a disc. */
  window(kind) {
    if (!this.frame.box) return dot(this.middle, this.half / rem(), kind);
    const [[left, low], [right, high]] = this.frame.box;
    return shape(
      this.pixels([
        [left, low],
        [right, low],
        [right, high],
        [left, high],
      ]),
      kind,
    );
  }

  /** Lines a·x = b, given as [a1, a2, b], drawn finer the more there are. */
  lines(equations, kind = "lines", pixel = this.pixel) {
    const ends = ([a1, a2, b]) => [-2, 2].map((t) => pixel([b * a1 - t * a2, b * a2 + t * a1]));
    const weight = Math.min(1, (20 / equations.length) ** 0.4);
    return svg(
      "g",
      { class: kind, "--weight": weight },
      equations.map((equation) => line(ends(equation))),
    );
  }

  /** Each axis's name between the values at its ends. */
  axes() {
    const { axes, center, reach, box } = this.frame;
    if (!axes) return null;
    const [low, high] = box ?? [
      [-1, -1],
      [1, 1],
    ];
    const [[left, bottom], [right, top], gap] = [this.pixel(low), this.pixel(high), 0.85 * rem()];
    const digits = (k) => clamp(3 + Math.ceil(Math.log10(Math.abs(center[k]) / reach)), 3, 15);
    const value = (corner, k) => rounded(center[k] + reach * corner[k], digits(k));
    const axis = (k, length, transform) => {
      const [first, last] = [value(low, k), value(high, k)];
      const room = length - 2 * Math.max(widthOf(first, 0.8), widthOf(last, 0.8)) - 2 * rem();
      return svg(
        "g",
        { transform },
        text([0, 0], first, "note"),
        room > 2 * rem() && text([length / 2, 0], fitted(axes[k], room, 0.8), "note", "middle"),
        room > -1.5 * rem() && text([length, 0], last, "note", "end"),
      );
    };
    return [
      axis(0, right - left, `translate(${left} ${bottom + gap})`),
      axis(1, bottom - top, `translate(${left - gap} ${bottom}) rotate(-90)`),
    ];
  }

  /** The key, from the left of its strip. Each entry is [draw(at), words]. */
  key(...entries) {
    let x = this.middle[0] - this.half;
    return entries.filter(Boolean).map(([draw, words]) => {
      const [start, y] = [x, 1.1 * rem()];
      x += 2.1 * rem() + widthOf(words, 0.8);
      return [draw([start + 0.5 * rem(), y]), text([start + 1.3 * rem(), y], words, "note")];
    });
  }

  /** `description` is for those who cannot see the picture, and is the saved file's caption. */
  draw({ ground, marks, description }) {
    fill(this.ground, ground);
    fill(this.marks, marks).setAttribute("aria-label", description);
  }
}

export function clipped(outline, ...children) {
  const id = `clip-${++clipsMade}`;
  return [svg("clipPath", { id }, outline), svg("g", { "clip-path": `url(#${id})` }, children)];
}
