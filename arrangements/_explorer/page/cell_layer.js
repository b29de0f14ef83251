// Thousands of cells, as mosaics.py packs them. They are drawn as one path for each shade.

import { rem, svg } from "./dom.js";
import { text, widthOf } from "./marks.js";
import { clipped } from "./viewport.js";
import { rounded } from "./format.js";

const SHADES = 32;

/** A shade from 0 to 255, as one of the patches of the scale. */
export const levelOf = (shade) => (shade * SHADES) >> 8;

function unpacked(base64, Kind) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return new Kind(bytes.buffer);
}

export class CellLayer {
  constructor(packed) {
    const { details } = packed;
    this.packed = packed;
    this.corners = unpacked(packed.corners, Int16Array);
    this.ends = unpacked(packed.ends, Uint32Array);
    this.shades = unpacked(packed.shades, Uint8Array);
    this.details = details && {
      ...details,
      areas: unpacked(details.areas, Float64Array),
      diameters: unpacked(details.diameters, Float64Array),
      signs: details.signs && unpacked(details.signs, Uint8Array),
    };
  }

  /** Where a cell's ring starts and stops in `corners`. Its last corner repeats the first. */
  span(cell) {
    return [cell ? 2 * this.ends[cell - 1] : 0, 2 * this.ends[cell] - 2];
  }

  outline(cell) {
    const [[start, stop], points, { grain }] = [this.span(cell), [], this.packed];
    for (let k = start; k < stop; k += 2)
      points.push([this.corners[k] / grain, this.corners[k + 1] / grain]);
    return points;
  }

  /** The cell that is drawn at a point, or -1: that whose ring a ray crosses an odd number of times. */
  cellAt(point) {
    const [[x, y], { corners }] = [point.map((value) => value * this.packed.grain), this];
    return this.ends.findIndex((_, cell) => {
      const [start, stop] = this.span(cell);
      let isInside = false;
      for (let k = start; k < stop; k += 2) {
        const [x0, y0, x1, y1] = [corners[k], corners[k + 1], corners[k + 2], corners[k + 3]];
        if (y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) isInside = !isInside;
      }
      return isInside;
    });
  }

  /** A cell's measures, with its ranking of `count` items or else its signs. */
  about(cell, count) {
    const { areas, diameters, signs, rows, pairs } = this.details;
    const about = { area: areas[cell], diameter: diameters[cell] };
    if (signs === null) return about;
    const isPlus = (row) => signs[cell * Math.ceil(rows / 8) + (row >> 3)] & (128 >> (row & 7));
    if (!pairs)
      return {
        ...about,
        signs: Array.from({ length: rows }, (_, row) => (isPlus(row) ? "+" : "−")),
      };
    const winners = Array.from({ length: count }, () => new Set());
    pairs.forEach(([i, j], row) => (isPlus(row) ? winners[j].add(i) : winners[i].add(j)));
    return {
      ...about,
      ranking: [...winners.keys()].sort((i, j) => winners[i].size - winners[j].size),
    };
  }

  draw(viewport) {
    const paths = Array(SHADES).fill("");
    this.ends.forEach((_, cell) => {
      const [start, stop] = this.span(cell);
      paths[levelOf(this.shades[cell])] += `M${this.corners.subarray(start, stop).join(" ")}Z`;
    });
    const scale = viewport.half / this.packed.grain;
    // Smoothed edges would leave seams between the cells, and the lines cover them anyway.
    const group = {
      transform: `translate(${viewport.middle}) scale(${scale} ${-scale})`,
      "shape-rendering": "crispEdges",
    };
    return [
      svg(
        "g",
        group,
        paths.map((d, level) => d && svg("path", { ...shaded(level), d })),
      ),
      clipped(viewport.window(), viewport.lines(this.packed.lines)),
      viewport.window("rim"),
    ];
  }

  /** The scale of shades, at the right of the key's strip. */
  scale(viewport) {
    const [unit, { title, ticks }] = [rem(), this.packed];
    const width = Math.min(9 * unit, 0.55 * viewport.half);
    const left = viewport.middle[0] + viewport.half - width;
    const patch = (level) => ({
      x: left + (level * width) / SHADES,
      width: width * (1 - level / SHADES),
    });
    const bar = { y: 1.25 * unit, height: 0.5 * unit };
    const labels = ticks.map((tick) => (tick === null ? "" : rounded(tick)));
    const roomy = widthOf(labels.join("   "), 0.8) < 0.8 * width;
    return [
      Array.from({ length: SHADES }, (_, level) =>
        svg("rect", { ...shaded(level), ...patch(level), ...bar }),
      ),
      svg("rect", { class: "rule", ...patch(0), ...bar }),
      ["start", "middle", "end"].map(
        (anchor, i) =>
          (roomy || i !== 1) &&
          text([left + (i * width) / 2, 0.65 * unit], labels[i], "note", anchor),
      ),
      text([left - 0.5 * unit, 1.1 * unit], title, "note", "end"),
    ];
  }
}

const shaded = (level) => ({ class: "shade", "--strength": level / (SHADES - 1) });
