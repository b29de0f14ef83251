// The shading of a draft that has no outlines: each pixel by how many half-planes cover it.
// It gives the colours that the outlines would, at a cost that does not grow with the cells.

import { clamp, html } from "./dom.js";
import { levelOf } from "./cell_layer.js";
import { rgb } from "./theme.js";

export class RasterPreview {
  constructor(viewport) {
    this.viewport = viewport;
    this.canvas = html("canvas", { hidden: "" });
    viewport.element.prepend(this.canvas);
  }

  /** After the viewport is drawn, since the colours are those of its scale. */
  draw({ against, ramp }) {
    const { canvas, viewport } = this;
    canvas.hidden = !against;
    if (!against) return;
    const patches = [...viewport.marks.querySelectorAll(".shade")].map((patch) =>
      rgb(getComputedStyle(patch).fill),
    );
    const colours = new Uint32Array(
      new Uint8Array(ramp.flatMap((shade) => [...patches[levelOf(shade)], 255])).buffer,
    );

    const side = Math.round(2 * viewport.half);
    const image = new ImageData(side, side);
    const pixels = new Uint32Array(image.data.buffer);
    for (let row = 0; row < side; row++) {
      const changes = changesAlong(against, 1 - (2 * row + 1) / side, side);
      for (let column = 0, count = 0; column < side; column++) {
        count += changes[column];
        pixels[row * side + column] = colours[Math.min(count, colours.length - 1)];
      }
    }
    if (canvas.width !== side || canvas.height !== side) canvas.width = canvas.height = side;
    canvas.getContext("2d").putImageData(image, 0, 0);
    const [left, top] = viewport.pixel([-1, 1]);
    Object.assign(canvas.style, { left: `${left}px`, top: `${top}px` });
  }
}

/** How the number of half-planes a·x < b changes at each pixel of the row at height y. */
function changesAlong(halfPlanes, y, side) {
  const changes = new Int16Array(side + 1);
  for (const [a1, a2, b] of halfPlanes) {
    const edge = (b - a2 * y) / Math.abs(a1); // infinite for a level line
    const covered = clamp(Math.round(((1 + edge) * side) / 2) || 0, 0, side);
    changes[a1 >= 0 ? 0 : side - covered]++;
    changes[a1 >= 0 ? covered : side]--;
  }
  return changes;
}
