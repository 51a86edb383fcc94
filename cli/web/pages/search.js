// Finding events by what a player remembers: units by any of their names, places, ground that the map
// names, an event's number, or any words. An event must answer to all that was typed.

import { isChance } from "./story.js";
import { distance } from "./viewport.js";

/** @import { Annotation, Frame, Note, Point, Step } from "./types.js" */
/** @import { BattleMap } from "./map.js" */

/**
 * One part of a query.
 * @typedef {object} Term
 * @property {string[]} phrases any of these, in the form that `plain` gives
 * @property {Set<string>} ids the units that it names
 * @property {(place: string) => boolean} holds whether a place lies on the ground that it names
 * @property {number} [event]
 */

/** How far from its name a field or a wood is taken to reach: into the next hex. */
const NEARBY = 125;

/** Words in lower case, each with a space on either side, so that " 5 tn " is not found in " 55 tn ". @param {string} text */
function plain(text) {
  const words = text.normalize("NFD").toLowerCase().replace(/\p{M}|['’]s\b/gu, "").match(/[\p{L}\p{N}]+(?:[-./][\p{L}\p{N}]+)*/gu) ?? [];
  return ` ${words.map((word) => word.replace(/^(\d+)(st|nd|rd|th)$/, "$1")).join(" ")} `;
}

export class Finder {
  /** Each name that a piece has had, with its id. @type {[name: string, id: string][]} */
  #names;
  /** @type {[name: string, at: Point][]} */
  #labels;

  /**
   * @param {BattleMap} map
   * @param {Step[]} steps
   */
  constructor(map, steps) {
    this.map = map;
    this.steps = steps;
    const named = new Map(steps.flatMap(({ id, name }) => [id, name ?? id].map((each) => [`${id}\n${each}`, [each, id]])));
    this.#names = [...named.values()].map(([name, id]) => [plain(name), id]);
    this.#labels = map.ground.labels.map(([name, x, y]) => [plain(name), [x, y]]);
  }

  /**
   * @param {string} phrase
   * @returns {Term | null} none, unless it names a unit or some ground
   */
  #named(phrase) {
    const [exact, partly] = [(/** @type {string} */ name) => name === phrase, (/** @type {string} */ name) => name.includes(phrase)];
    // A bare number is a place or an event, and not a part of every regiment's name.
    const fits = this.#names.some(([name]) => exact(name)) || /^ \d+ $/.test(phrase) ? exact : partly;
    const ids = new Set(this.#names.filter(([name]) => fits(name)).map(([, id]) => id));
    const spots = this.#labels.filter(([name]) => (ids.size || !phrase.trim().includes(" ") ? exact : partly)(name)).map(([, at]) => at);
    const holds = (/** @type {string} */ place) => spots.some((spot) => distance(spot, this.map.centre(place) ?? [Infinity, 0]) <= NEARBY);
    return ids.size + spots.length ? { phrases: [phrase, ...[...ids].map(plain)], ids, holds } : null;
  }

  /** The longest names first. @param {string} query */
  read(query) {
    /** @type {Term[]} */
    const terms = [];
    for (const words = plain(query).split(" ").filter(Boolean).slice(0, 20); words.length;) {
      let [count, term] = [words.length, /** @type {Term | null} */ (null)];
      while (count > 0 && !(term = this.#named(` ${words.slice(0, count).join(" ")} `))) count--;
      // "5 TN" is one regiment, even in a battle that lacks it, and not a 5 and all of Tennessee.
      const isRegiment = !term && /^\d+$/.test(words[0]) && this.#names.some(([name]) => /^ \d+ /.test(name) && name.split(" ")[2] === words[1]);
      const word = words.splice(0, count || (isRegiment ? 2 : 1)).join(" ");
      // A word may be unfinished, and a number is whole.
      const phrases = [/\d$/.test(word) ? ` ${word} ` : ` ${word}`];
      terms.push(term ?? { phrases, ids: new Set(), holds: () => false, event: /^\d+$/.test(word) ? Number(word) : undefined });
    }
    return terms;
  }

  /**
   * The events that answer, each with only those of its notes that concern the units named.
   * @param {Frame[]} frames
   * @param {Term[]} terms
   * @param {Annotation[]} annotations
   * @returns {Frame[]}
   */
  find(frames, terms, annotations) {
    const written = new Map();
    for (const { event, chapter, text } of annotations) written.set(event, `${written.get(event) ?? ""} ${chapter ?? ""} ${text}`);
    /** @type {(term: Term, text: string) => boolean} */
    const says = (term, text) => term.phrases.some((phrase) => text.includes(phrase));
    /** @type {(term: Term, note: Note) => boolean} */
    const concerns = (term, { text, pieces, places }) => pieces.some((id) => term.ids.has(id)) || places.some(term.holds) || says(term, plain([text, ...places].join(" ")));
    const units = terms.filter(({ ids }) => ids.size);
    let order = "";
    return frames.flatMap((frame) => {
      if (frame.kind === "order") order = frame.text;
      const own = plain(`${frame.text} ${written.get(frame.n) ?? ""}`);
      // A roll is found by the kind of order that called for it, but not by all the units that this named.
      const setting = plain(`${frame.turn} ${frame.side ?? ""} ${isChance(frame) ? order.split(" ", 2).filter((word) => /^[a-z]+$/.test(word)).join(" ") : ""}`);
      const answers = (/** @type {Term} */ term) => term.event === frame.n || says(term, own) || says({ ...term, phrases: term.phrases.slice(0, 1) }, setting) || frame.notes.some((note) => concerns(term, note));
      if (!terms.every(answers) || (frame.routine && !written.has(frame.n) && terms[0]?.event !== frame.n)) return [];
      const notes = frame.notes.filter((note) => !units.length || units.some((term) => concerns(term, note)));
      return [{ ...frame, notes }];
    });
  }

  /** Where a piece has stood, in order. @param {string} id */
  path(id) {
    /** @type {Point[]} */
    const points = [];
    for (const { at, centre } of this.steps.filter((step) => step.id === id && step.at !== null)) {
      /** @type {Point | null} */
      const point = centre ? [centre.x, centre.y] : this.map.centre(at ?? "");
      if (point && String(point) !== String(points.at(-1))) points.push(point);
    }
    return points;
  }
}
