// Light or dark: the system's choice, until the button is pressed.

export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

const palette = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
const mixed = new Map();

/** The red, green and blue of any opaque colour that a style computes to. */
export function rgb(colour) {
  if (!mixed.has(colour)) {
    palette.fillStyle = colour;
    palette.fillRect(0, 0, 1, 1);
    mixed.set(colour, [...palette.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
  }
  return mixed.get(colour);
}
