// A game's screen, live or exported: the map, the timeline, and tabs beside them.

import { branchesTab } from "./branches.js";
import { storyTab } from "./chapters.js";
import { button } from "./controls.js";
import { Course } from "./course.js";
import { diceTab } from "./dice.js";
import { fill, h } from "./dom.js";
import { describe, forcesTab } from "./forces.js";
import { logTab } from "./log.js";
import { BattleMap } from "./map.js";
import { isWith } from "./menu.js";
import { Recap } from "./recap.js";
import { Reel } from "./reel.js";
import { savePicture } from "./snapshot.js";
import { Timeline } from "./timeline.js";

/** @import { Annotation, Ground, Line, Source } from "./types.js" */
/** @import { Writing } from "./chapters.js" */
/** @import { Spot } from "./map.js" */

/** @typedef {{name: string, element: HTMLElement, update: () => void}} Tab */

/** How many events a remark is taken to look ahead. */
const AHEAD = 12;

export class Screen {
  reel = new Reel();
  line = "main";
  /** @type {Line[]} */
  lines = [];
  /** Each turn of the line, with the event after which it began. @type {[event: number, label: string][]} */
  began = [];
  /** In the order of their events. @type {Annotation[]} */
  annotations = [];
  /** Those that have lost their event. @type {Annotation[]} */
  loose = [];
  /** Both are called after each change of the event on show. */
  onSeek = () => {};
  onMove = () => {};
  header = h("header");
  /** What stays in view beside every tab. */
  bar = h("div", { class: "play-bar", tabindex: -1 });
  side = h("aside");
  #course = new Course(this);
  #title = h("h1");
  #when = h("span", { class: "when" });
  #inspector = h("div", { class: "inspector" });
  #tabList = h("div", { role: "tablist" });
  #panel = h("div", { role: "tabpanel" });
  /** @type {Tab[]} */
  #tabs = [];
  /** @type {Tab | undefined} */
  #tab;

  /**
   * @param {Ground} ground
   * @param {string} title
   * @param {Source} source
   */
  constructor(ground, title, source) {
    this.source = source;
    this.map = new BattleMap(ground, this.reel);
    this.map.onClick = (click) => this.inspect(click);
    this.recap = new Recap(this);
    this.map.element.append(this.#inspector);
    this.timeline = new Timeline(this.reel, (event) => this.seek(event), this.#course.element);
    const caption = () => `${this.#title.textContent} · ${[...this.#when.childNodes].map((part) => part.textContent).join(" · ")} · event ${this.reel.at}`;
    this.map.tools.append(button("PNG", () => savePicture(this.map, caption()), { "aria-label": "Save this view as a picture", title: "Save this view as a picture" }));
    fill(this.header, h("div", { class: "heading" }, fill(this.#title, title), this.#when));
    this.element = h("main", { class: "screen" }, this.header, this.bar, this.map.element, this.timeline.element, fill(this.side, this.#tabList, this.#panel));
    this.#tabList.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const next = step && this.#tab && this.#tabs.at((this.#tabs.indexOf(this.#tab) + step) % this.#tabs.length);
      if (next) this.open(next.name).focus();
    };
  }

  /**
   * @param {Tab[]} first
   * @param {Tab} last
   * @param {(line: Line) => HTMLElement[]} branchActions
   * @param {Writing} [writing]
   */
  setTabs(first, last, branchActions, writing) {
    this.#tabs = [...first, logTab(this), storyTab(this, writing), forcesTab(this.reel), diceTab(this), branchesTab(this, branchActions), last];
    fill(this.#tabList, this.#tabs.map(({ name }) => button(name, () => this.open(name), { role: "tab" })));
    this.open(this.#tabs[0].name);
  }

  get tab() {
    return this.#tab?.name;
  }

  /** @param {string} title */
  entitle(title) {
    fill(this.#title, title);
  }

  /**
   * Shows a tab, and returns its button.
   * @param {string} name
   */
  open(name) {
    const chosen = this.#tabs.findIndex((tab) => tab.name === name);
    const buttons = [...this.#tabList.querySelectorAll("button")];
    for (const [at, each] of buttons.entries()) {
      each.setAttribute("aria-selected", String(at === chosen));
      each.tabIndex = at === chosen ? 0 : -1;
    }
    if (this.#tab !== this.#tabs[chosen]) fill(this.#panel, this.#tabs[chosen].element).setAttribute("aria-label", name);
    this.#tab = this.#tabs[chosen];
    this.map.mayDraw = name === "Story";
    if (this.reel.at >= 0) this.#tab.update();
    return buttons[chosen];
  }

  /** @param {number} event */
  seek(event) {
    const { reel } = this;
    reel.seek(event);
    this.map.update(reel.takeChanges());
    const [told, drawn] = [this.recap.update(), this.showAnnotations()];
    this.map.viewport.reveal(told.length + drawn.length ? [...told, ...drawn] : this.#ahead());
    fill(this.#when, this.line !== "main" && h("b", { class: "badge" }, `What if: ${this.line}`), reel.list("when").filter(Boolean).join(" · "));
    this.element.classList.toggle("what-if", this.line !== "main");
    fill(this.#inspector);
    this.timeline.update();
    this.#course.update();
    this.onSeek();
    this.onMove();
    this.#tab?.update();
  }

  /** @type {(from: number, to: number) => Annotation[]} */
  #annotationsOn = (from, to) => this.annotations.filter(({ event }) => event >= from && event <= to);

  /**
   * The words that were written of some events.
   * @param {number} from
   * @param {number} to
   */
  remarksOn(from, to = from) {
    return this.#annotationsOn(from, to).map(({ chapter, text }) => h("span", { class: "written words" }, chapter && h("b", {}, `${chapter}. `), text));
  }

  /** A remark often stands on an order that shows nothing, and tells of what comes next. */
  #ahead() {
    const { at, frames } = this.reel;
    const next = this.#annotationsOn(at, at).length ? frames.slice(at + 1, at + 1 + AHEAD) : [];
    return this.map.paths(next.flatMap((frame) => frame.notes)).flat();
  }

  /** Draws those of the event on show, unless one is being drawn. Returns their points. */
  showAnnotations() {
    return this.map.pen || this.reel.at < 0 ? [] : this.map.draw(this.#annotationsOn(this.reel.told, this.reel.at));
  }

  /**
   * Tells what stands at a spot, on a card that keeps to the other side of the map.
   * @param {Spot | null} spot none, to put the card away
   */
  inspect(spot) {
    const { piece = null, place = null } = spot ?? {};
    const stack = this.reel.pieces().filter((each) => each.at !== null && each.at === (piece?.at ?? place) && (each.size || isWith(each, piece)));
    const rows = stack.reverse().map((each) => h("div", { class: "choice" },
      h("b", {}, each.name ?? `${each.id} (hidden)`), h("small", {}, [each.side, describe(each)].filter(Boolean).join(" · "))));
    const ground = this.map.terrainOf(place);
    const close = button("×", () => this.inspect(null), { class: "quiet", "aria-label": "Close the card" });
    const { viewport } = this.map;
    this.#inspector.classList.toggle("left", spot !== null && viewport.toFrame(spot.at)[0] > viewport.frame.clientWidth / 2);
    fill(this.#inspector, (ground || rows.length > 0) && h("div", { class: "row spread" }, h("p", {}, ground), close), rows);
  }

  /**
   * The keys that work anywhere outside a field.
   * @param {KeyboardEvent} event
   */
  key(event) {
    const typing = event.target instanceof Element && event.target.closest("input:not([type=range]), textarea, select, dialog");
    if (event.key === "Escape" && !document.querySelector("dialog")) {
      this.inspect(null);
      this.map.onEscape();
    }
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === ",") this.timeline.go(this.reel.neighbour(-1));
    if (event.key === ".") this.timeline.go(this.reel.neighbour(1));
  }
}
