// Points that are moved by mouse, finger or arrow keys.

import { arrowStep } from "./arrows.js";
import { html } from "./dom.js";

export class Handles {
  /** The buttons outlive each drawing, so that a drag and the focus carry on through it. */
  constructor(viewport) {
    this.viewport = viewport;
    this.buttons = [];
  }

  /**
   * Each handle has `at`, `label`, `move(point, isDraft)` and `nudge(step)`, and may have
   * `choose()` and `remove()`.
   */
  set(handles) {
    this.handles = handles;
    for (const spare of this.buttons.splice(handles.length)) {
      if (spare === document.activeElement) this.buttons.at(-1)?.focus();
      spare.remove();
    }
    handles.forEach(({ at, label }, index) => {
      const button = (this.buttons[index] ??= this.newButton(index));
      button.title = button.ariaLabel = label;
      if (button.classList.contains("held")) return;
      this.place(button, at);
      button.style.setProperty("--room", `${this.room(index)}px`);
    });
  }

  /** Pixels to the nearest other handle. One that was wider would cover its neighbour's mark. */
  room(index) {
    const [x, y] = this.handles[index].at;
    const away = this.handles.map(({ at }) => Math.hypot(at[0] - x, at[1] - y)).with(index, 2);
    return Math.round(Math.min(...away) * this.viewport.half);
  }

  place(button, point) {
    const [x, y] = this.viewport.pixel(point);
    button.style.transform = `translate(${x}px, ${y}px)`;
  }

  newButton(index) {
    const button = html("button", {
      class: "handle",
      "aria-roledescription": "point, moved by the arrow keys",
    });
    const handle = () => this.handles[index];
    let grip = null; // from the pointer to the handle's centre
    let last = null;

    button.addEventListener("focus", () => handle().choose?.());
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      grip = this.viewport.pointOf(event).map((x, k) => handle().at[k] - x);
      button.setPointerCapture(event.pointerId);
      button.classList.add("held");
      handle().choose?.();
    });
    button.addEventListener("pointermove", (event) => {
      if (!grip) return;
      last = this.viewport.pointOf(event).map((x, k) => x + grip[k]);
      this.place(
        button,
        last.map((x) => Math.max(-1, Math.min(x, 1))),
      );
      handle().move(last, true);
    });
    button.addEventListener("lostpointercapture", () => {
      button.classList.remove("held");
      if (last) handle()?.move(last, false);
      grip = last = null;
    });
    button.addEventListener("keydown", (event) => {
      const step = arrowStep(event, 0.02);
      if (step) handle().nudge(step);
      if (event.key === "Delete" || event.key === "Backspace") handle().remove?.();
    });
    this.viewport.element.append(button);
    return button;
  }
}
