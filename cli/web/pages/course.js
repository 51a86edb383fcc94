// The strip behind the slider: turns, chapters, annotations, the score's course and the weightiest rolls.

import { button } from "./controls.js";
import { capital, fill, h, svg } from "./dom.js";

/** @import { Screen } from "./screen.js" */

/** The program is asked only once the player has paused for so long. */
const REST_MS = 1200;
/** The score is asked for again after so many events. */
const STALE_AFTER = 25;
const MOST_MARKS = 300;
/** The share of the strip that a turn's label needs. */
const LABEL = 0.11;

export class Course {
  #curve = svg("svg", { preserveAspectRatio: "none", role: "img" });
  #marks = h("div");
  element = h("div", { class: "course" }, this.#curve, this.#marks);
  /** @type {[number, number][]} */
  #score = [];
  /** @type {number[]} */
  #decisive = [];
  #asked = { line: "", last: 0, turns: 0 };
  #timer = 0;
  /** @type {unknown[]} */
  #drawn = [];

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** Weighing the rolls of a long game takes seconds, so it is done once a turn. */
  async #ask() {
    const { source, line, reel, began } = this.screen;
    const isNewTurn = line !== this.#asked.line || began.length !== this.#asked.turns;
    this.#asked = { line, last: reel.last, turns: began.length };
    const score = await source.score();
    if (line !== this.screen.line) return;
    this.#score = score;
    this.#draw();
    const decisive = isNewTurn ? await source.decisive() : this.#decisive;
    if (line === this.screen.line) this.#decisive = decisive;
    this.#draw();
  }

  update() {
    const { line, reel, began, annotations } = this.screen;
    const state = [line, reel.last, annotations];
    if (state.every((part, at) => part === this.#drawn[at])) return;
    if (line !== this.#drawn[0]) [this.#score, this.#decisive, this.#asked.line] = [[], [], ""];
    this.#drawn = state;
    this.#draw();
    clearTimeout(this.#timer);
    const isStale = line !== this.#asked.line || began.length !== this.#asked.turns || Math.abs(reel.last - this.#asked.last) > STALE_AFTER;
    // The strip is an aid: if the game has changed under it, the next update asks again.
    if (isStale) this.#timer = setTimeout(() => this.element.isConnected && this.#ask().catch(() => {}), REST_MS);
  }

  #draw() {
    const { reel, began, annotations, timeline, map: { ground: { sides: [first, second] } } } = this.screen;
    const share = (/** @type {number} */ event) => event / Math.max(reel.last, 1);
    /** @type {(event: number, element: HTMLElement) => HTMLElement} */
    const at = (event, element) => {
      element.style.left = `${100 * share(event)}%`;
      return element;
    };
    /** @type {(event: number, kind: string, label: string) => HTMLElement} */
    const flag = (event, kind, label) => at(event, button("", () => timeline.go(event), { class: kind, title: label, "aria-label": label }));
    /** @type {<T>(all: T[]) => T[]} */
    const thinned = (all) => all.filter((_, rank) => rank % Math.ceil(all.length / MOST_MARKS) === 0);
    let free = 0;
    const turns = thinned(began).map(([event, label]) => {
      const hasRoom = share(event) >= free && share(event) < 1 - LABEL / 2;
      if (hasRoom) free = share(event) + LABEL * Math.max(1, label.length / 8);
      return at(event, h("span", { class: "turn", title: label }, hasRoom && label));
    });
    fill(this.#marks, turns,
      thinned(annotations.filter(({ chapter }) => !chapter)).map(({ event }) => at(event, h("span", { class: "remarked" }))),
      thinned(annotations.filter(({ chapter }) => chapter)).map(({ event, chapter }) => flag(event, "chapter", `Chapter: ${chapter}`)),
      this.#decisive.filter((event) => event <= reel.last).map((event) => flag(event, "decisive", `A roll that mattered, at event ${event}`)));

    const score = this.#score.filter(([event]) => event <= reel.last);
    // Each game has its own measure, and one side may start far ahead in it, so the line is drawn from its start.
    const gains = score.map(([event, lead]) => [share(event), lead - score[0][1]]);
    const [top, foot] = [Math.max, Math.min].map((most) => most(0, ...gains.map(([, gain]) => gain)));
    const points = gains.map(([x, gain]) => `${x},${-gain}`).join(" ");
    this.#curve.setAttribute("viewBox", `0 ${-top} 1 ${top - foot || 1}`);
    const words = `The score's course: up as ${capital(first)} gains, down as ${capital(second)} does`;
    this.#curve.setAttribute("aria-label", words);
    fill(this.#curve, svg("title", {}, words), score.length > 1 && svg("polygon", { points: `${points} ${gains[gains.length - 1][0]},0` }));
  }
}
