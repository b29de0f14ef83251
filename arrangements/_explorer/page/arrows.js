// The arrow keys, as steps in the plane.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The step for a key, longer with Shift; or null if the key is not for us. */
export function arrowStep(event, length) {
  const way = ARROWS[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey) return null;
  event.preventDefault();
  return way.map((part) => part * length * (event.shiftKey ? 5 : 1));
}
