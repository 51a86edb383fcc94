// What the board says has happened: at the present, one account of all that the last order or mail
// brought; when looking back, the event on show.

import { button } from "./controls.js";
import { capital, counted, fill, h, quoted, svg } from "./dom.js";
import { labels } from "./labels.js";
import { diceButton, isChance, isResult, words } from "./story.js";

/** @import { Frame, Note, Piece, Point } from "./types.js" */
/** @import { Screen } from "./screen.js" */

/** A whole turn of a large game is still told in full. More than that is for the log. */
const MOST_TOLD = 600;
/** As in the style sheet: here the tabs are below the map, and mostly out of sight. */
const NARROW = matchMedia("(width < 820px)");

/** Whether there is more to these events than the player's own move. @param {Frame[]} frames */
export function isEventful(frames) {
  return frames.some((frame) => isChance(frame) || frame.notes.some(isResult));
}

export class Recap {
  element = h("div", { class: "caption", "aria-live": "polite" });
  /** The first event of the account; `null` if there is none. @type {number | null} */
  since = null;
  isPutAway = false;
  #labels = svg("g", { class: "results" });
  /** Those of the position on show. @type {Map<string, Piece>} */
  #pieces = new Map();
  /** The line and the state for which the account was last built. @type {unknown[]} */
  #built = [];

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
    screen.map.world.lastElementChild?.append(this.#labels);
  }

  /** Starts a new account, with this event. @param {number | null} since */
  begin(since) {
    [this.since, this.isPutAway] = [since, false];
  }

  /** The events of the account that are part of the story. */
  frames() {
    return this.since === null ? [] : this.screen.reel.frames.slice(this.since).filter((frame) => !frame.routine && frame.kind !== "seal");
  }

  /** Tells of the event on show, and returns the points of the map that it concerns. */
  update() {
    const { reel, source, map, side } = this.screen;
    this.#pieces = new Map(reel.pieces().map((piece) => [piece.id, piece]));
    const account = reel.at === reel.last ? this.frames() : [];
    // An account is read while pieces are moved, so it keeps off the map where it can.
    const host = account.length > 0 && !NARROW.matches ? side : map.foot;
    if (this.element.parentElement !== host) host.append(this.element);
    if (account.length > 0) return this.#showAccount(account);
    const { told } = reel;
    const frame = reel.frames[told];
    this.#built = [];
    this.element.className = "caption";
    fill(this.element, diceButton(frame, source), h("div", { class: reel.cancelled.has(told) && "cancelled" }, words(frame), this.screen.remarksOn(told, reel.at)));
    return this.#draw([frame]);
  }

  /** @param {Frame[]} frames */
  #showAccount(frames) {
    const state = [this.screen.reel.frames, this.since, this.isPutAway, frames.length];
    if (state.some((part, at) => part !== this.#built[at])) {
      this.element.className = this.isPutAway ? "caption away" : "caption account";
      const toggle = () => {
        this.isPutAway = !this.isPutAway;
        this.update();
        this.element.querySelector("button")?.focus({ preventScroll: true });
      };
      fill(this.element, this.isPutAway ? button("What happened?", toggle) : this.#account(frames, toggle));
      this.#showNews(frames, this.#built[1] === this.since ? Number(this.#built[3]) : 0);
      this.#built = state;
    }
    const points = this.#draw(this.isPutAway ? [] : frames);
    // A whole turn may span the map, and then its last combat is what to look at.
    return frames.length > 1 && points.length > 0 ? this.#pointsOf(frames.findLast(isChance) ?? frames[frames.length - 1]) : points;
  }

  /**
   * Scrolls to what has been added since the account was last seen or, where no results head it, to its end.
   * @param {Frame[]} frames
   * @param {number} seen
   */
  #showNews(frames, seen) {
    const body = this.element.querySelector(".account-body");
    const first = seen > 0 && body?.querySelector(`[data-event="${frames[seen]?.n}"]`);
    if (body && first) body.scrollTop = first.getBoundingClientRect().top - body.getBoundingClientRect().top;
    else if (body && !body.querySelector(".outcome")) body.scrollTop = body.scrollHeight;
  }

  /**
   * @param {Frame[]} frames
   * @param {() => void} putAway
   */
  #account(frames, putAway) {
    const { reel, source, map } = this.screen;
    const [orders, rolls, draws] = ["order", "roll", "draw"].map((kind) => frames.filter((frame) => frame.kind === kind).length);
    const tally = [orders && counted(orders, "order"), rolls && counted(rolls, "roll"), draws && counted(draws, "draw")].filter(Boolean).join(", ");
    const results = frames.flatMap((frame) => frame.notes.filter(isResult));
    const rows = frames.slice(-MOST_TOLD).map((frame) => {
      const look = () => map.viewport.frameAll(this.#draw([frame]));
      const told = this.#pointsOf(frame).length ? button(words(frame), look, { class: "told", title: "Show it on the map" }) : h("div", { class: "told" }, words(frame));
      return h("li", { class: reel.cancelled.has(frame.n) && "cancelled", "data-event": frame.n }, told, diceButton(frame, source));
    });
    return [
      h("div", { class: "account-head" }, h("b", {}, "What happened"), h("small", {}, frames.length > 1 && tally),
        button("×", putAway, { class: "quiet", "aria-label": "Put the account away", title: "Put it away" })),
      h("div", { class: "account-body", tabindex: 0, role: "group", "aria-label": "What happened" },
        results.length > 0 && frames.length > 1 && h("p", { class: "outcome" }, h("b", {}, "Results: "), results.map((note) => quoted(note.text)).join("; ")),
        frames.length > MOST_TOLD && h("p", {}, `The Log tab has the ${frames.length - MOST_TOLD} events before these.`),
        h("ol", {}, rows)),
    ];
  }

  /** @param {Frame} frame */
  #pointsOf(frame) {
    const places = frame.notes.flatMap((note) => this.#pathsOf(note).flat());
    return places.map((name) => this.screen.map.centre(name)).filter((point) => point !== null);
  }

  /**
   * The places that a note points at or, if it has none, a line to its last piece from each enemy that it names.
   * @param {Note} note
   * @returns {string[][]}
   */
  #pathsOf({ places, pieces }) {
    if (places.length > 0 || pieces.length < 2) return [places];
    const named = pieces.map((id) => this.#pieces.get(id));
    const target = named.at(-1);
    return named.flatMap((piece) => (piece?.at && target?.at && piece.side !== target.side ? [[piece.at, target.at]] : []));
  }

  /**
   * A result in few words, so as to cover few counters: under a piece that stands alone it needs no name.
   * @param {string} id
   * @param {string} text
   */
  #label(id, text) {
    const at = this.#pieces.get(id)?.at;
    const isAlone = at && [...this.#pieces.values()].filter((piece) => piece.at === at).length === 1;
    return capital(isAlone && text.startsWith(`${id} `) ? text.slice(id.length + 1).replace(/^is /, "") : text);
  }

  /**
   * Draws the moves and shots of these events, and writes each result beside its place.
   * @param {Frame[]} frames
   */
  #draw(frames) {
    const { map } = this.screen;
    const notes = frames.flatMap((frame) => frame.notes);
    /** @type {Map<string, {at: Point, texts: string[]}>} */
    const places = new Map();
    for (const { pieces: [id = ""], places: named, text } of notes.filter((note) => note.effect)) {
      // A piece that the result took off the map was last where an earlier note left it.
      const place = this.#pieces.get(id)?.at ?? named.at(-1) ?? notes.findLast((note) => note.pieces.includes(id) && note.places.length)?.places.at(-1);
      const at = place && map.centre(place);
      if (at) places.set(place, { at, texts: [...(places.get(place)?.texts ?? []), this.#label(id, quoted(text))] });
    }
    const counters = places.size ? [...this.#pieces.values()].map(({ at }) => (at ? map.centre(at) : null)).filter((point) => point !== null) : [];
    fill(this.#labels, labels([...places.values()], counters, map.viewport.seen));
    // A shot and its results name the same places, and one arrow is enough.
    const paths = new Map(notes.flatMap((note) => this.#pathsOf(note)).map((path) => [path.join(), path]));
    const blank = { text: "", stand_in: false, pieces: [], places: [] };
    const involved = { ...blank, pieces: [...new Set(notes.flatMap((note) => note.pieces))] };
    return map.trace({ notes: [involved, ...[...paths.values()].map((path) => ({ ...blank, places: path }))] });
  }
}
