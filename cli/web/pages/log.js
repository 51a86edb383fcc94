// The Log tab: the events about the one on show, or those that a search finds.

import { button, meanwhile } from "./controls.js";
import { counted, fill, h } from "./dom.js";
import { Finder } from "./search.js";
import { diceButton, isChance, words } from "./story.js";

/** @import { Frame } from "./types.js" */
/** @import { Screen } from "./screen.js" */

/** A long game has too many events to put in the page at once. */
const PAGE = 60;

/** With more units than this named, no path is offered. */
const MOST_PATHS = 6;

/** @param {Screen} screen */
export function logTab(screen) {
  const { reel } = screen;
  const query = h("input", { type: "search", placeholder: "Unit, place, turn or event", "aria-label": "Find events" });
  const onlyChance = h("input", { type: "checkbox" });
  const list = h("ol", { class: "log" });
  const count = h("small", { role: "status" });
  const paths = h("div", { class: "row" });
  /** For the line on show. It is made only once something is sought. @type {{frames: Frame[], finder?: Finder}} */
  let sought = { frames: [] };
  /** What is listed, which stays put while the event on show is among it. */
  let listed = { frames: /** @type {Frame[]} */ ([]), found: /** @type {Frame[]} */ ([]), from: 0, to: 0 };

  /** @type {(frame: Frame, before?: Frame) => HTMLElement} */
  const row = (frame, before) =>
    h("li", { "data-event": frame.n, class: reel.cancelled.has(frame.n) && "cancelled" },
      frame.turn !== before?.turn && h("h3", {}, frame.turn),
      button([h("span", { class: "number" }, String(frame.n)), h("span", {}, words(frame), screen.remarksOn(frame.n))], () => screen.timeline.go(frame.n), { class: "event" }),
      diceButton(frame, screen.source));

  /** @type {(from: number, to: number) => void} */
  function draw(from, to) {
    listed = { ...listed, from: Math.max(from, 0), to };
    const shown = listed.found.slice(listed.from, to);
    fill(list,
      from > 0 && h("li", {}, button("Earlier", () => draw(from - PAGE, to))),
      shown.map((frame, at) => row(frame, shown[at - 1])),
      to < listed.found.length && h("li", {}, button("Later", () => draw(from, to + PAGE))));
  }

  /** A long game's earlier events come only now that they are wanted. */
  async function complete() {
    list.setAttribute("aria-busy", "true");
    try {
      if (await reel.fetchWords(0)) update(true);
    } finally {
      list.removeAttribute("aria-busy");
    }
  }

  async function prepare() {
    const own = (sought = { frames: reel.frames });
    count.setAttribute("aria-busy", "true");
    const steps = await screen.source.steps().finally(() => count.removeAttribute("aria-busy"));
    if (own !== sought) return;
    sought.finder = new Finder(screen.map, steps);
    update(true);
  }

  /** @param {Finder} finder @param {string} id */
  function pathButton(finder, id) {
    const chip = button(`Path of ${id}`, () => {
      const wasShown = chip.ariaPressed === "true";
      for (const each of paths.children) each.ariaPressed = String(each === chip && !wasShown);
      screen.map.showPath(wasShown ? [] : finder.path(id));
    }, { class: "chip", "aria-pressed": "false" });
    return chip;
  }

  function search() {
    if (query.value.trim() && sought.frames !== reel.frames) meanwhile(prepare());
    const finder = sought.frames === reel.frames ? sought.finder : undefined;
    const terms = finder?.read(query.value) ?? [];
    const ids = terms.flatMap((term) => [...term.ids]);
    fill(paths, finder && ids.length <= MOST_PATHS ? ids.map((id) => pathButton(finder, id)) : []);
    screen.map.showPath([]);
    const found = finder && terms.length ? finder.find(reel.frames, terms, screen.annotations) : reel.frames.filter((frame) => !frame.routine && !query.value.trim());
    return found.filter((frame) => !onlyChance.checked || isChance(frame));
  }

  /** @param {boolean} [afresh] */
  function update(afresh) {
    if (listed.frames !== reel.frames) meanwhile(complete());
    if (afresh || listed.frames !== reel.frames) {
      listed = { frames: reel.frames, found: search(), from: 0, to: 0 };
      fill(count, counted(listed.found.length, "event"));
    }
    const at = Math.max(listed.found.findLastIndex((frame) => frame.n <= reel.at), 0);
    if (at < listed.from || at >= listed.to) draw(at - PAGE / 2, at + PAGE / 2);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.querySelector(`[data-event="${listed.found[at]?.n}"]`);
    if (!(current instanceof HTMLElement)) return;
    current.setAttribute("aria-current", "true");
    // Scrolling it into view would also scroll a phone's page away from the map.
    const top = current.offsetTop - list.scrollTop;
    if (top < 0 || top + current.offsetHeight > list.clientHeight) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }

  query.oninput = onlyChance.onchange = () => update(true);
  const controls = h("div", { class: "row" }, query, h("label", {}, onlyChance, " Dice and chits only"), count);
  return { name: "Log", element: h("div", { class: "column" }, controls, paths, list), update };
}
