// Questions about the menu of one position: who can act, and what these pieces can do.

import { capital } from "./dom.js";
import { allows, blankOf } from "./forms.js";

/** @import { Choice, Form, Gesture, Menu, Piece } from "./types.js" */

/** What a choice points at on the map, if anything. @param {Choice} choice */
export function keyOf({ place, point }) {
  return place ?? (point ? `${point.x},${point.y}` : null);
}

/** @param {Choice} choice */
export function labelOf(choice) {
  return capital(choice.label ?? choice.order);
}

/**
 * Whether two pieces of one place lie together.
 * @param {Piece} one
 * @param {Piece | null | undefined} other
 */
export function isWith({ centre }, other) {
  return !centre || !other?.centre || Math.hypot(centre.x - other.centre.x, centre.y - other.centre.y) < 30;
}

/** The pieces that take part. @param {Choice} choice */
function partyOf(choice) {
  return choice.piece === null ? [] : [choice.piece, ...(choice.with ?? [])];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string | null} key
 */
export function groups(items, key) {
  /** @type {Map<string, T[]>} */
  const grouped = new Map();
  for (const item of items) {
    const name = key(item);
    if (name !== null) (grouped.get(name) ?? grouped.set(name, []).get(name))?.push(item);
  }
  return grouped;
}

export class MenuIndex {
  /** @type {Map<string, Choice[]>} */
  #byPiece = new Map();

  /**
   * @param {Menu} menu
   * @param {Piece[]} pieces
   * @param {Map<number, number>} loose the numbers of those that join no stack
   */
  constructor(menu, pieces, loose = new Map()) {
    this.loose = new Set([...loose.keys()].map((number) => pieces[number]?.id));
    this.menu = menu;
    this.pieces = new Map(pieces.map((piece) => [piece.id, piece]));
    this.stacks = groups(pieces, (piece) => piece.at);
    for (const choice of menu.choices) {
      for (const id of partyOf(choice)) (this.#byPiece.get(id) ?? this.#byPiece.set(id, []).get(id))?.push(choice);
    }
    const subjects = menu.forms.flatMap((form) => blankOf(form, "who") ?? []);
    /** The pieces that are named as able to act. */
    this.actors = new Set([...this.#byPiece.keys(), ...subjects.flatMap((who) => who.among ?? [])]);
    /** Whether the rules let any piece be taken up. */
    this.isOpen = subjects.some((who) => who.among === null);
    this.general = menu.choices.filter((choice) => choice.piece === null);
    this.isDeciding = menu.choices.length + menu.forms.length > 0;
  }

  /** One's own piece can be taken up even when it cannot act, so that it can be told why not. @param {Piece} piece */
  mayTake(piece) {
    return this.isDeciding && (this.isOpen || this.actors.has(piece.id) || piece.side === this.menu.side);
  }

  /** @param {Piece} piece */
  isEnemy(piece) {
    return !this.isOpen && piece.side !== null && piece.side !== this.menu.side;
  }

  /** All that lie with a piece. On an open table one place may have room for many piles. @param {Piece | undefined} piece */
  pileOf(piece) {
    const there = this.stacks.get(piece?.at ?? "") ?? [];
    return this.isOpen ? there.filter((each) => isWith(each, piece)) : there;
  }

  /** A piece, and those with it that can act. @param {Piece} piece */
  stackOf(piece) {
    const joins = (/** @type {Piece} */ { id }) => id !== piece.id && !this.loose.has(id) && !this.loose.has(piece.id);
    const others = this.pileOf(piece).filter((each) => joins(each) && (this.isOpen || this.actors.has(each.id)));
    return [piece, ...others].map(({ id }) => id);
  }

  /**
   * The choices in which any of these pieces take part; the best fits first.
   * @param {string[]} ids
   */
  choicesOf(ids) {
    /** @param {Choice} choice */
    const misfit = (choice) => {
      const party = partyOf(choice);
      return party.filter((id) => !ids.includes(id)).length + 2 * ids.filter((id) => !party.includes(id)).length;
    };
    const choices = [...new Map(ids.flatMap((id) => this.#byPiece.get(id) ?? []).map((choice) => [choice.order, choice])).values()];
    return ids.length > 1 ? choices.sort((a, b) => misfit(a) - misfit(b)) : choices;
  }

  /**
   * The forms that can take all these pieces; of those with one id, the first.
   * @param {string[]} ids
   */
  formsOf(ids) {
    const able = this.menu.forms.filter((form) => ids.every((id) => allows(blankOf(form, "who"), id)));
    return [...groups(able, (form) => form.id).values()].map(([first]) => first);
  }

  /** @param {string} id */
  formsCalled(id) {
    return this.menu.forms.filter((form) => form.id === id);
  }

  /**
   * @param {Gesture} gesture
   * @param {string[]} ids
   */
  serving(gesture, ids) {
    return this.formsOf(ids).filter((form) => form.gesture === gesture);
  }

  /**
   * The form for a gesture or, if none has this piece, one whose refusal will say why.
   * @param {Gesture} gesture
   * @param {string} id
   * @returns {Form | undefined}
   */
  toTry(gesture, id) {
    return this.serving(gesture, [id])[0] ?? this.menu.forms.find((form) => form.gesture === gesture);
  }
}
