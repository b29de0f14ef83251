// Building elements. Text only ever becomes a text node, so a name can never be markup.

export const SVG = "http://www.w3.org/2000/svg";

export const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

/** An attribute whose name starts with -- is set as a CSS property. */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, typeof value === "number" ? tidy(value) : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Lists may nest, and what is false or null is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const tidy = (pixels) => Math.round(pixels * 100) / 100;

/** The data of a path through some points. */
export const through = (points) =>
  points.map(([x, y], i) => `${i ? "L" : "M"}${tidy(x)} ${tidy(y)}`).join("");

// Asking the browser recomputes styles, which is too slow to do for every mark.
let pixelsInRem = null;
addEventListener("resize", () => (pixelsInRem = null));

/** Pixels in a rem, which grows with the screen. */
export const rem = () =>
  (pixelsInRem ??= parseFloat(getComputedStyle(document.documentElement).fontSize));

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
