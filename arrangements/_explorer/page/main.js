// Ties the page together: the link goes to the server, and its reply goes to the view.
//
// A view is a function of the app that gives { draw(scene), actions, inputs?, stop? }. It changes
// nothing itself: it calls app.change with new values for the link, and draws what comes back.

import { bound } from "./lower_bound.js";
import { Controls } from "./controls.js";
import { Client } from "./client.js";
import { download } from "./download.js";
import { forgetAddress, Link, showInAddress } from "./url_state.js";
import { questions } from "./questions.js";
import { Viewport } from "./viewport.js";
import { tessellation } from "./tessellation.js";
import { switchTheme } from "./theme.js";
import { walk } from "./hit_and_run.js";

const VIEWS = { tessellation, bound, questions, walk };
const PATIENCE = 1500; // milliseconds without a reply, after which the page says so

const main = document.querySelector("main");
const [problem, waiting] = ["problem", "waiting"].map((id) => document.getElementById(id));
const client = new Client(receive);
const resizes = new ResizeObserver(() => shown && view.draw(shown));
let view = null;
let shown = null; // the scene on the screen
let isOpening = false; // whether the view on the screen is about to be replaced
let waitingTimer = null;

const app = {
  link: null, // what the user has asked for, which may be ahead of the scene
  viewport: null,
  controls: null,
  chart: null,

  change(values, isDraft = false) {
    if (isOpening) return;
    problem.hidden = true;
    app.link = app.link.with(values);
    app.controls.show(app.link);
    client.ask({ link: app.link, isDraft });
    showBusy();
  },

  redraw: () => view.draw(shown),
};

const ACTIONS = {
  restart: () => open(Link.of({ view: app.link.get("view") })),
  reseed: () => app.change({ seed: (Number(app.link.get("seed")) + 1) % 1e6 }),
};

function open(link) {
  view?.stop?.();
  isOpening = true;
  forgetAddress();
  client.askNow({ link, isDraft: false });
  showBusy();
}

function receive(reply, wish) {
  clearTimeout(waitingTimer);
  [waitingTimer, waiting.hidden] = [null, true];
  if (reply.problem) recover(reply, wish.link);
  else {
    const link = Link.of(reply.state);
    if (!client.isBusy) app.link = link;
    if (isOpening) mount(link.get("view"));
    shown = reply;
    app.controls.show(app.link);
    view.draw(reply);
    tabOf(link.get("view")).href = `#${link}`;
    if (!wish.isDraft && problem.hidden) showInAddress(link); // a bad link stays, to be mended
  }
  showBusy();
}

/** Say what is wrong, and go back to what is on the screen, or else to a view's start. */
function recover(reply, link) {
  const opening = isOpening && !reply.isFault ? "This link cannot be shown" : "That did not work";
  problem.firstChild.textContent = `${opening}: ${reply.problem}.`;
  problem.hidden = false;
  view?.stop?.();
  if (shown) {
    isOpening = false;
    if (client.isBusy) return;
    app.controls.show((app.link = Link.of(shown.state)));
    view.draw(shown); // which puts a dragged handle back on its mark
  } else if (!reply.isFault) {
    const start = Link.of(Object.hasOwn(VIEWS, link.get("view")) ? { view: link.get("view") } : {});
    if (`${start}` !== `${link}`) open(start);
  }
}

function mount(name) {
  isOpening = false;
  const focused = main.contains(document.activeElement) && document.activeElement.dataset.do;
  main.replaceChildren(document.getElementById(name).content.cloneNode(true));
  for (const tab of document.querySelectorAll("nav a")) tab.removeAttribute("aria-current");
  tabOf(name).setAttribute("aria-current", "page");
  document.title = `${tabOf(name).textContent} · arrangements`;

  app.viewport = new Viewport(main.querySelector(".viewport"));
  app.chart = main.querySelector(".chart");
  app.controls = new Controls(
    main,
    (key, value, isDraft) => app.change({ [key]: value, ...view.inputs?.[key]?.(value) }, isDraft),
    (action, value) => (view.actions[action] ?? ACTIONS[action])(value),
  );
  view = VIEWS[name](app);
  if (focused) app.controls.action(focused)?.focus();
  resizes.disconnect();
  resizes.observe(app.viewport.element);
}

const tabOf = (name) => document.querySelector(`nav [data-view="${name}"]`);

function showBusy() {
  main.setAttribute("aria-busy", client.isBusy);
  if (client.isBusy) waitingTimer ??= setTimeout(() => (waiting.hidden = false), PATIENCE);
}

function openAddress(url) {
  problem.hidden = true;
  open(new Link(new URL(url).hash.slice(1)));
}

addEventListener("hashchange", (event) => openAddress(event.newURL));
// After a failure the address may be a tab's own, and then a click on it changes no hash.
for (const tab of document.querySelectorAll("nav a"))
  tab.addEventListener("click", () => {
    if (tab.href === location.href && !tab.ariaCurrent) openAddress(tab.href);
  });
problem.lastChild.addEventListener("click", () => (problem.hidden = true));
document.getElementById("theme").addEventListener("click", switchTheme);
document
  .getElementById("download")
  .addEventListener("click", () => shown && download(main, shown.state.view[0]));
openAddress(location.href);
