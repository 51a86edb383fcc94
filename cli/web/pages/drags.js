// Drags on the map: pieces to where they go, a box around several, and the handles that turn them.

import { attempt } from "./controls.js";
import { capital, h, quoted } from "./dom.js";
import { blankOf } from "./forms.js";
import { labelOf } from "./menu.js";
import { filled, listed } from "./plans.js";
import { distance } from "./viewport.js";

/** @import { Form, Piece, Point, Trial } from "./types.js" */
/** @import { Spot } from "./map.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Meaning, Plan } from "./plans.js" */
/** @import { Handle } from "./sketch.js" */
/** @import { Drag } from "./viewport.js" */

/** From a counter's middle to its handle, and from a line's front to its own. */
const STALK = { counter: 52, line: 40 };
/** Free angles are rounded to this. */
const STEP_DEGREES = 5;
const MOST_NAMED = 4;

/** Degrees clockwise from the top of the board. @type {(from: Point, to: Point) => number} */
const bearing = (from, to) => (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;
/** From -180 to 180. @type {(from: number, to: number) => number} */
const turnBetween = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;
/** @type {(from: Point, degrees: number, length: number) => Point} */
const along = ([x, y], degrees, length) => [x + length * Math.sin((degrees * Math.PI) / 180), y - length * Math.cos((degrees * Math.PI) / 180)];

/** @param {string[]} ids */
export function names(ids) {
  return ids.length > MOST_NAMED ? `${ids.length} pieces` : ids.join(", ");
}

export class Drags {
  /** @param {Orders} orders */
  constructor(orders) {
    this.orders = orders;
    this.map = orders.live.screen.map;
    this.map.viewport.onGrab = (at, element, event) => this.#grab(at, element, event);
    this.map.viewport.onHover = (at, element) => this.#hover(at, element);
  }

  /**
   * Shows what a plan would do: at once what the menu says of it, and then what the rules find.
   * @param {Point} at
   * @param {Plan} plan
   * @param {string} title
   */
  #foretell(at, { orders, choice }, title) {
    const { sketch, trials } = this.orders;
    const heading = [h("b", {}, title), choice?.detail && h("span", {}, choice.detail)];
    sketch.say(at, heading);
    if (!orders.length) return;
    trials.follow(orders, (/** @type {Trial} */ trial) => {
      sketch.outcome(trial);
      if ("error" in trial) return sketch.say(at, [heading[0], h("span", { class: "no" }, capital(quoted(trial.error)))]);
      const told = choice?.detail ? [] : trial.notes.slice(0, MOST_NAMED).map((note) => h("span", {}, quoted(note.text)));
      sketch.say(at, [...heading, ...told, trial.rolls && this.orders.fixesDice && h("span", { class: "no" }, "Dice follow")]);
    });
  }

  /**
   * @param {string[]} ids
   * @param {Spot} spot
   * @param {Point} pointer
   */
  #preview(ids, spot, pointer) {
    const { planner, sketch, trials } = this.orders;
    const { plans: [plan], enemy } = planner.meaning(ids, spot);
    trials.forget();
    sketch.rub();
    if (!plan) return;
    const from = planner.centreOf(ids[0]);
    if (from) sketch.line(from, (enemy ? planner.centreOf(enemy.id) : this.map.centre(spot.place ?? "")) ?? spot.at);
    const joined = plan.form?.gesture === "join" && plan.values?.to[0];
    const goal = joined || spot.place;
    const title = enemy ? `${names(ids)} against ${enemy.id}` : `${names(plan.who)}${goal ? ` to ${goal}` : ""}`;
    this.#foretell(pointer, plan, title);
  }

  /** @type {string | null} */
  #hovered = null;

  /**
   * @param {Point} at
   * @param {Element | null} element none once the pointer has left
   */
  #hover(at, element) {
    const { held, planner, index, sketch, trials } = this.orders;
    if (!this.orders.isIdle) return;
    const spot = element && held.length ? this.map.spotAt(at, element) : null;
    const isMarked = spot && (spot.target !== null || !spot.piece) && planner.pointingAt(index.choicesOf(held.slice(0, 1)), spot).length > 0;
    const key = isMarked ? (spot.target ?? spot.place) : null;
    if (key === this.#hovered) return;
    this.#hovered = key;
    if (isMarked) return this.#preview(held, spot, this.map.centre(spot.place ?? "") ?? at);
    trials.forget();
    sketch.rub();
  }

  /**
   * @param {Point} at
   * @param {Element} element
   * @param {PointerEvent} event
   * @returns {Drag | null} none, to pan
   */
  #grab(at, element, event) {
    const { index, held } = this.orders;
    if (!index.isDeciding || this.orders.isBusy || (this.map.mayDraw && this.map.pen)) return null;
    const handle = element.closest("[data-handle]")?.getAttribute("data-handle");
    const { piece, target } = this.map.spotAt(at, element);
    const drag = (handle && (handle === "turn" ? this.#turn() : this.#wheel(handle)))
      || ((event.shiftKey || this.orders.isAdding) && !(piece && held.includes(piece.id)) && this.#box(at))
      || (piece && target === null && index.mayTake(piece) && !index.isEnemy(piece) && this.#carry(piece, at));
    if (drag) this.orders.closeCards();
    return drag || null;
  }

  /**
   * A piece that is not in hand brings its stack along.
   * @param {Piece} piece
   * @param {Point} grip
   * @returns {Drag}
   */
  #carry(piece, grip) {
    const { orders, map } = this;
    const { held, index, planner, sketch } = orders;
    const ids = held.includes(piece.id) ? [piece.id, ...held.filter((id) => id !== piece.id)] : index.stackOf(piece);
    orders.take(ids, { quietly: true });
    sketch.lift(ids);
    const centre = planner.centreOf(piece.id) ?? grip;
    /** @type {(at: Point, element: Element | null) => Spot | null} */
    const spotOf = (at, element) => {
      if (!element) return null;
      const spot = map.spotAt(at, element, true);
      const under = spot.piece && !ids.includes(spot.piece.id) ? spot.piece : null;
      // On an open table the piece lies where it is let go, wherever it was gripped.
      return { ...spot, piece: under, at: [centre[0] + at[0] - grip[0], centre[1] + at[1] - grip[1]] };
    };
    let shown = "";
    return {
      move: (at, element) => {
        sketch.carry(`translate(${at[0] - grip[0]} ${at[1] - grip[1]})`);
        const spot = spotOf(at, element);
        const key = spot ? `${spot.piece?.id} ${spot.place ?? map.figures(spot.at)}` : "";
        if (key === shown) return;
        shown = key;
        if (spot) this.#preview(ids, spot, map.centre(spot.place ?? "") ?? at);
        else sketch.rub();
      },
      drop: (at, element) => {
        const spot = spotOf(at, element);
        this.#finish(spot ? planner.meaning(ids, spot) : { plans: [], enemy: null }, at);
      },
      cancel: () => orders.putBack(),
    };
  }

  /**
   * @param {Meaning} meaning
   * @param {Point} at
   */
  #finish(meaning, at) {
    this.#hovered = null;
    attempt(() => this.orders.carryOut(meaning, at));
  }

  /**
   * @param {Point} corner
   * @returns {Drag}
   */
  #box(corner) {
    const { orders } = this;
    return {
      move: (at) => orders.sketch.box(corner, at),
      drop: (at) => {
        const { index, planner, held } = orders;
        const isInside = (/** @type {Point} */ point) => [0, 1].every((axis) => (point[axis] - corner[axis]) * (point[axis] - at[axis]) <= 0);
        const able = [...index.pieces.values()].filter((piece) => piece.at !== null && (index.isOpen || index.actors.has(piece.id)));
        const caught = able.filter(({ id }) => isInside(planner.centreOf(id) ?? [NaN, NaN])).map(({ id }) => id);
        orders.putBack();
        orders.take([...new Set([...held, ...caught])]);
      },
      cancel: () => orders.putBack(),
    };
  }

  /** The pieces in hand that have a front, with where each is drawn. */
  #fronts() {
    const { held, index } = this.orders;
    return held.flatMap((id) => {
      const [piece, [centre]] = [index.pieces.get(id), this.map.spots([id])];
      return piece?.facing === undefined || !centre ? [] : [{ id, centre, facing: piece.facing, size: piece.size }];
    });
  }

  /** @param {"turn" | "wheel"} gesture */
  #turners(gesture) {
    const { index } = this.orders;
    const fronts = this.#fronts().filter(({ id }) => index.serving(gesture, [id]).length);
    const who = fronts.map(({ id }) => id);
    /** @type {Form | undefined} */
    const form = who.length ? index.serving(gesture, who)[0] : undefined;
    return { fronts, who, form };
  }

  /** The left and the right end of the front of the lines that can wheel. @returns {Point[]} */
  #flanks() {
    const { fronts, form } = this.#turners("wheel");
    if (!form) return [];
    const corners = fronts.flatMap(({ centre, facing, size }) => [-90, 90].map((hand) =>
      along(along(centre, facing, (size?.depth ?? 0) / 2), facing + hand, (size?.frontage ?? 0) / 2)));
    const [x, y] = along([0, 0], fronts[0].facing + 90, 1);
    corners.sort((a, b) => (a[0] - b[0]) * x + (a[1] - b[1]) * y);
    return [corners[0], corners[corners.length - 1]];
  }

  #listedTurns() {
    return this.orders.index.choicesOf(this.orders.held).filter((choice) => choice.facing !== undefined);
  }

  /** The handles of the pieces in hand. @returns {Handle[]} */
  handles() {
    const [front] = this.#listedTurns().length ? this.#fronts() : this.#turners("turn").fronts;
    const reach = front?.size ? front.size.depth / 2 + STALK.line : STALK.counter;
    const turn = front ? [{ name: "turn", from: along(front.centre, front.facing, reach - 20), at: along(front.centre, front.facing, reach), sign: "↻", title: "Drag to turn" }] : [];
    const facing = this.#turners("wheel").fronts[0]?.facing;
    const wheels = this.#flanks().map((from, hand) => (
      { name: hand ? "right" : "left", from, at: along(from, facing + (hand ? 90 : -90), STALK.line / 2), sign: hand ? "↶" : "↷", title: "Drag forward to wheel" }));
    return [...turn, ...wheels];
  }

  /**
   * A drag that swings something about a pivot.
   * @param {Point} pivot
   * @param {(degrees: number) => {plan: Plan, title: string, toward: number} | null} planFor
   * @returns {Drag}
   */
  #swing(pivot, planFor) {
    const { orders } = this;
    /** @type {string | undefined} */
    let shown;
    return {
      move: (at) => {
        const found = planFor(bearing(pivot, at));
        if (found?.title === shown) return;
        shown = found?.title;
        orders.trials.forget();
        orders.sketch.rub();
        if (!found) return;
        orders.sketch.line(pivot, along(pivot, found.toward, Math.max(distance(pivot, at), 2 * STALK.counter)));
        this.#foretell(at, found.plan, found.title);
      },
      drop: (at, element) => {
        const found = element && planFor(bearing(pivot, at));
        this.#finish({ plans: found ? [found.plan] : [], enemy: null }, at);
      },
      cancel: () => orders.putBack(),
    };
  }

  #turn() {
    const { fronts, who, form } = this.#turners("turn");
    const { centre, facing } = fronts[0] ?? this.#fronts()[0];
    const to = form && blankOf(form, "to");
    return this.#swing(centre, (degrees) => {
      const free = (Math.round(degrees / STEP_DEGREES) * STEP_DEGREES + 360) % 360;
      /** @type {[word: string, degrees: number][]} */
      const words = to?.takes !== "facing" ? [] : to.of.length ? to.of : [[String(free), free]];
      const ways = [
        ...this.#listedTurns().map((choice) => ({ toward: choice.facing ?? 0, title: labelOf(choice), plan: listed(choice) })),
        ...(form ? words.map(([word, toward]) => ({
          toward,
          title: `${form.label} ${word.toUpperCase()}`,
          plan: filled(form, this.orders.planner.parties(form, who).map((party) => ({ who: party, to: [word] }))),
        })) : []),
      ];
      const off = (/** @type {number} */ toward) => Math.abs(turnBetween(degrees, toward));
      const [nearest] = ways.sort((a, b) => off(a.toward) - off(b.toward));
      // To let go where it faces already is to think better of it.
      const isAligned = fronts.every((front) => front.facing === facing);
      return nearest && (off(nearest.toward) < off(facing) || !isAligned) ? nearest : null;
    });
  }

  /** The end that is dragged goes forward, and the other stands. @param {string} end */
  #wheel(end) {
    const { who, form } = this.#turners("wheel");
    const to = form && blankOf(form, "to");
    if (!form || to?.takes !== "wheel") return null;
    const [moving, pivot] = end === "left" ? this.#flanks() : this.#flanks().reverse();
    const [start, sign, word] = end === "left" ? [bearing(pivot, moving), 1, to.of.right] : [bearing(pivot, moving), -1, to.of.left];
    return this.#swing(pivot, (degrees) => {
      const angle = Math.min(Math.round((sign * turnBetween(start, degrees)) / STEP_DEGREES) * STEP_DEGREES, to.of.most);
      if (angle <= 0) return null;
      return { toward: start + sign * angle, title: `${form.label} ${word} ${angle}°`, plan: filled(form, [{ who, to: [`${word} ${angle}`] }]) };
    });
  }

  /**
   * A drag that begins in a panel, and may end on the map.
   * @param {PointerEvent} press
   * @param {string} label
   * @param {(spot: Spot) => unknown} drop
   */
  fromPanel(press, label, drop) {
    const { map, orders: { sketch } } = this;
    const over = new AbortController();
    /** @param {PointerEvent} event */
    const spotOf = (event) => {
      const element = map.viewport.under(event);
      return element && map.spotAt(map.viewport.toBoard(event), element, true);
    };
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", handle: (spot: Spot | null) => void) => void} */
    const on = (type, handle) => addEventListener(type, (event) => event.pointerId === press.pointerId && handle(spotOf(event)), { signal: over.signal });
    const end = () => {
      over.abort();
      sketch.rub();
    };
    const { index } = this.orders;
    on("pointermove", (spot) => (spot ? sketch.say(spot.at, [h("b", {}, label), spot.piece?.id ?? spot.place]) : sketch.rub()));
    on("pointercancel", end);
    on("pointerup", (spot) => {
      end();
      if (spot && index === this.orders.index) attempt(() => drop(spot));
    });
  }
}
