// The bar under the map: scrub, step, and play a stretch of the game.

import { attempt, button } from "./controls.js";
import { fill, h } from "./dom.js";

/** @import { Reel } from "./reel.js" */

const PAUSE_MS = 1400;

export class Timeline {
  #slider = h("input", { type: "range", min: 0, "aria-label": "Event" });
  #count = h("span", { class: "count" });
  #timer = 0;
  /** The event to show once its stretch of history has come. @type {number | null} */
  #wanted = null;
  #isFetching = false;
  #play = button("Play", () => (this.#timer ? this.stop() : this.play()), { class: "play" });

  /**
   * @param {Reel} reel
   * @param {(event: number) => void} seek
   * @param {HTMLElement} behind what is drawn along the slider
   */
  constructor(reel, seek, behind) {
    this.reel = reel;
    this.seek = seek;
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber);
    /** @type {(sign: string, label: string, to: () => number) => HTMLElement} */
    const jump = (sign, label, to) => button(sign, () => this.go(to()), { "aria-label": label, title: label });
    const steps = h("div", { class: "steps" },
      jump("|‹", "First event", () => 0),
      jump("‹", "Step back", () => reel.neighbour(-1)),
      this.#play,
      jump("›", "Step forward", () => reel.neighbour(1)),
      jump("›|", "Latest event", () => reel.last));
    this.element = h("div", { class: "timeline" }, steps, h("div", { class: "scrub" }, behind, this.#slider), this.#count);
  }

  /** @param {number} event */
  go(event) {
    this.stop();
    this.#show(event);
  }

  /** @param {number} event */
  #show(event) {
    this.#wanted = this.reel.has(event) ? null : event;
    if (this.#wanted === null) this.seek(event);
    else if (!this.#isFetching) attempt(() => this.#fetch(event));
  }

  /** One at a time, so that a drag across the slider asks for little but where it ends. @param {number} event */
  async #fetch(event) {
    this.#isFetching = true;
    this.element.setAttribute("aria-busy", "true");
    try {
      await this.reel.fetch(event);
    } catch (error) {
      this.stop();
      this.update();
      throw error;
    } finally {
      this.#isFetching = false;
      this.element.removeAttribute("aria-busy");
    }
    if (this.#wanted !== null) this.#show(this.#wanted);
  }

  play() {
    this.stop();
    if (this.reel.at === this.reel.last) this.#show(0);
    fill(this.#play, "Pause");
    this.#timer = setInterval(() => {
      if (this.#isFetching) return;
      this.#show(this.reel.neighbour(1));
      if (this.reel.at === this.reel.last) this.stop();
    }, PAUSE_MS);
  }

  stop() {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = 0;
    fill(this.#play, "Play");
  }

  update() {
    const { at, last, frames } = this.reel;
    this.#slider.max = String(last);
    this.#slider.value = String(at);
    this.#slider.setAttribute("aria-valuetext", `event ${at}, ${frames[at].turn}`);
    fill(this.#count, `${at} / ${last}`);
  }
}
