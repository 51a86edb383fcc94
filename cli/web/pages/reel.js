// The frames of one line of a game, and the position at any of them. A position is a set of named
// slots; a frame holds those that its event changed, so a step either way touches only these.

/** @import { Frame, Piece } from "./types.js" */

export class Reel {
  /** @type {Frame[]} */
  frames = [];
  /** The events that take-backs have cancelled. @type {Set<number>} */
  cancelled = new Set();
  /** The frame on show. */
  at = -1;
  /** @type {Map<string, unknown>} */
  #slots = new Map();
  /** What each frame up to `at` replaced. @type {Record<string, unknown>[]} */
  #replaced = [];
  /** @type {Set<string>} */
  #changed = new Set();

  get last() {
    return this.frames.length - 1;
  }

  /** @param {Record<string, unknown>} slots */
  #apply(slots) {
    /** @type {Record<string, unknown>} */
    const replaced = {};
    for (const [key, value] of Object.entries(slots)) {
      replaced[key] = this.#slots.get(key) ?? null;
      this.#slots.set(key, value);
      this.#changed.add(key);
    }
    return replaced;
  }

  /** @param {number} to */
  seek(to) {
    for (; this.at > to; this.at--) this.#apply(this.#replaced[this.at]);
    while (this.at < Math.min(to, this.last)) {
      this.at++;
      this.#replaced[this.at] = this.#apply(this.frames[this.at].slots);
    }
  }

  /** The slots that have been touched since this was last asked. */
  takeChanges() {
    const changed = this.#changed;
    this.#changed = new Set();
    return changed;
  }

  /**
   * Keeps the first `from` frames, and puts others after them.
   * @param {{from: number, frames: Frame[], cancelled: number[]}} line
   */
  splice({ from, frames, cancelled }) {
    this.seek(Math.min(this.at, from - 1));
    this.frames = this.frames.slice(0, from).concat(frames);
    this.cancelled = new Set(cancelled);
  }

  /** Some frames by number and hash, ever sparser towards the start, for the server to go on from. */
  landmarks() {
    const marks = [];
    for (let back = 0; back <= this.last; back += 1 + (back >> 2)) {
      marks.push([this.last - back, this.frames[this.last - back].hash]);
    }
    return marks;
  }

  /**
   * The nearest frame in one direction that is part of the story, or else the end.
   * @param {1 | -1} direction
   */
  neighbour(direction) {
    let at = this.at + direction;
    while (at > 0 && at < this.last && this.frames[at].routine) at += direction;
    return Math.max(0, Math.min(at, this.last));
  }

  /**
   * @param {string} name
   * @param {number} index
   * @returns {any} of a shape that the caller knows from the name
   */
  slot(name, index) {
    return this.#slots.get(`${name}:${index}`) ?? null;
  }

  /**
   * @param {string} name
   * @returns {any[]}
   */
  list(name) {
    const items = [];
    for (let item; (item = this.slot(name, items.length)) !== null; ) items.push(item);
    return items;
  }

  /** @returns {Piece[]} */
  pieces() {
    return this.list("piece");
  }
}
