// The frames of one line of a game, and the position at any of them. A position is a set of named
// slots; a frame holds those that its event changed, so a step either way touches only these.
//
// A long game comes in stretches, each of which begins with a whole position. So `frames` has gaps,
// and a frame may have its words without its slots.

/** @import { Frame, Piece } from "./types.js" */

/**
 * Where more of a line comes from.
 * @typedef {object} History
 * @property {(event: number) => Promise<Frame[]>} show the positions about an event
 * @property {(from: number, to: number) => Promise<Frame[]>} tell the words of these events, or of the first of them
 */

export class Reel {
  /** A new array whenever the line changes. @type {Frame[]} */
  frames = [];
  /** The events that take-backs have cancelled. @type {Set<number>} */
  cancelled = new Set();
  /** The frame on show. */
  at = -1;
  /** For a reel that has not been given every frame. @type {History | undefined} */
  history;
  /** @type {Map<string, unknown>} */
  #slots = new Map();
  /** What each of the last steps up to `at` replaced. @type {Record<string, unknown>[]} */
  #replaced = [];
  /** @type {Set<string>} */
  #changed = new Set();

  get last() {
    return this.frames.length - 1;
  }

  /** The event on show or, since a signature has nothing to show, the last thing that happened. */
  get told() {
    let told = this.at;
    while (this.frames[told].routine && this.frames[told - 1]) told--;
    return told;
  }

  /** @param {Record<string, unknown>} slots */
  #apply(slots) {
    /** @type {Record<string, unknown>} */
    const replaced = {};
    for (const [key, value] of Object.entries(slots)) {
      const old = this.#slots.get(key) ?? null;
      if (old === value) continue;
      replaced[key] = old;
      this.#slots.set(key, value);
      this.#changed.add(key);
    }
    return replaced;
  }

  /** @param {number} event */
  #step(event) {
    const { slots = {}, whole } = this.frames[event];
    const emptied = whole && Object.fromEntries([...this.#slots.keys()].map((key) => [key, null]));
    this.#replaced.push(this.#apply(emptied ? { ...emptied, ...slots } : slots));
    this.at = event;
  }

  /** Whether the position after this event is at hand. @param {number} event */
  has(event) {
    return Boolean(this.frames[Math.min(event, this.last)]?.slots);
  }

  /** @param {number} event one that the reel `has` */
  seek(event) {
    const to = Math.min(event, this.last);
    if (to <= this.at && this.at - to <= this.#replaced.length) {
      for (; this.at > to; this.at--) this.#apply(this.#replaced.pop() ?? {});
      return;
    }
    let first = to;
    while (first !== this.at + 1 && !this.frames[first].whole) first--;
    const jumps = first !== this.at + 1;
    this.#step(first);
    if (jumps) this.#replaced = [];
    while (this.at < to) this.#step(this.at + 1);
  }

  /** @param {Frame[]} frames */
  #put(frames) {
    for (const frame of frames) if (frame.n <= this.last && !this.frames[frame.n]?.slots) this.frames[frame.n] = frame;
  }

  /** Fetches the position after this event, unless the line changes meanwhile. @param {number} event */
  async fetch(event) {
    const line = this.frames;
    const frames = await this.history?.show(event);
    if (frames && line === this.frames) this.#put(frames);
  }

  /** Fetches the words of all events from this one on. Returns whether any were missing. @param {number} from */
  async fetchWords(from) {
    for (let fetched = false; ; fetched = true) {
      const line = this.frames;
      const first = line.findIndex((frame, at) => at >= from && !frame);
      if (first < 0 || !this.history) return fetched;
      const frames = await this.history.tell(first, line.findLastIndex((frame) => !frame) + 1);
      if (line === this.frames) this.#put(frames);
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
    if (this.at >= from && from > 0) this.seek(from - 1);
    // With nothing to go on from, the next position to be shown is a whole one.
    if (from === 0) [this.at, this.#replaced] = [-1, []];
    this.frames = this.frames.slice(0, from);
    for (const frame of frames) this.frames[frame.n] = frame;
    this.cancelled = new Set(cancelled);
  }

  /** Some frames by number and hash, ever sparser towards the start, for the server to go on from. */
  landmarks() {
    const marks = [];
    for (let back = 0; back <= this.last; back += 1 + (back >> 2)) {
      const frame = this.frames[this.last - back];
      if (frame?.slots) marks.push([frame.n, frame.hash]);
    }
    return marks;
  }

  /**
   * The nearest frame in one direction that is part of the story, or else the end.
   * @param {1 | -1} direction
   */
  neighbour(direction) {
    let at = this.at + direction;
    while (at > 0 && at < this.last && this.frames[at]?.routine) at += direction;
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
