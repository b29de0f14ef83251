// The panel's inputs, tied to the link by attributes:
//   name="key"          the input shows and sets that key; with data-log, by its logarithm
//   data-when="a=1 a=2" the element is shown only if one of these holds
//   data-do="action"    a click calls that action of the view
//   data-fact="name"    the view writes here

import { numbersIn } from "./url_state.js";
import { rounded } from "./format.js";

export class Controls {
  constructor(root, onInput, onAction) {
    this.root = root;
    for (const input of root.querySelectorAll("[name]")) {
      const report = (isDraft) => {
        this.settings = null;
        onInput(input.name, valueOf(input), isDraft);
      };
      input.addEventListener("change", () => report(false));
      if (input.type === "range") input.addEventListener("input", () => report(true));
    }
    for (const control of root.querySelectorAll("[data-do]")) {
      const event = control.tagName === "INPUT" ? "input" : "click";
      control.addEventListener(event, () => onAction(control.dataset.do, control.value));
    }
  }

  fact = (name) => this.root.querySelector(`[data-fact="${name}"]`);

  action = (name) => this.root.querySelector(`[data-do="${name}"]`);

  say(facts) {
    for (const [name, words] of Object.entries(facts)) this.fact(name).textContent = words;
  }

  show(link) {
    const settings = [...this.root.querySelectorAll("[name]")]
      .map(({ name }) => link.get(name))
      .join();
    if (settings === this.settings) return; // as on every move of a drag
    this.settings = settings;
    for (const input of this.root.querySelectorAll("[name]")) {
      const value = link.get(input.name);
      if (value === null) continue;
      if (input.type === "checkbox") input.checked = value === "1";
      else if (input.type === "radio") input.checked = value === input.value;
      else {
        const [number] = numbersIn(value, 1);
        input.value = "log" in input.dataset ? Math.log10(number) : number;
        input.ariaValueText = input.nextElementSibling.textContent = rounded(number);
      }
    }
    for (const element of this.root.querySelectorAll("[data-when]")) {
      const cases = element.dataset.when.split(" ").map((pair) => pair.split("="));
      element.hidden = !cases.some(([key, value]) => link.get(key) === value);
    }
  }
}

function valueOf(input) {
  if (input.type === "checkbox") return input.checked ? "1" : "0";
  return "log" in input.dataset ? `${+(10 ** input.value).toPrecision(2)}` : input.value;
}
