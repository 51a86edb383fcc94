// Giving orders: the pieces in hand, what a click means, and the one way by which every gesture,
// button and form comes to the server.

import { Card } from "./card.js";
import { Refusal, attempt, button, confirm } from "./controls.js";
import { fill, h, sentence } from "./dom.js";
import { Drags, names } from "./drags.js";
import { FormCard, valueAt } from "./form-card.js";
import { blankOf, missing, valuesFor } from "./forms.js";
import { FARTHEST } from "./map.js";
import { MenuIndex, groups, keyOf, labelOf } from "./menu.js";
import { orderLine } from "./order-line.js";
import { orderList, pieceMenu } from "./order-list.js";
import { Planner, filled, listed } from "./plans.js";
import { Sketch } from "./sketch.js";
import { Trials } from "./trials.js";

/** @import { Choice, Form, Menu, Point } from "./types.js" */
/** @import { Live } from "./game.js" */
/** @import { Click, Target } from "./map.js" */
/** @import { Meaning, Plan } from "./plans.js" */

/** @typedef {Record<string, string | string[]>} Given */

/** @type {Menu} */
const NO_MENU = { prompt: "", side: null, choices: [], forms: [], rolling: [], no_undo: null, hand: [] };

/**
 * @param {unknown} error
 * @returns {error is Refusal}
 */
function needsForce(error) {
  return error instanceof Refusal && error.problem.needs === "force";
}

export class Orders {
  /** The ids of the pieces in hand. @type {string[]} */
  held = [];
  /** Whether a click adds to them, as it does with Shift. */
  isAdding = false;
  isBusy = false;
  /** Called at each new position, and each change of the pieces in hand. */
  onChange = () => {};
  /** Where panels are mounted. */
  panels = h("div");
  /** @type {FormCard | null} */
  #form = null;
  #parts = { form: h("div"), top: h("div"), bottom: h("div") };
  /** The last gesture that gave several orders, which one Undo takes back. */
  #batch = { head: "", count: 1 };

  /** @param {Live} live */
  constructor(live) {
    const { map } = live.screen;
    this.live = live;
    this.index = new MenuIndex(NO_MENU, []);
    this.planner = new Planner(map, this.index);
    this.trials = new Trials(live.table.status.game);
    this.sketch = new Sketch(map);
    this.card = new Card(this);
    this.drags = new Drags(this);
    const { form, top, bottom } = this.#parts;
    this.element = h("div", { tabindex: -1 }, form, top, this.panels, bottom, orderLine((text) => this.give(text)));
    this.several = button("Select several", () => this.#setAdding(!this.isAdding), { "aria-pressed": "false", title: "Or hold Shift, and click or drag a box" });
    map.tools.append(this.several);
    map.onClick = (click) => attempt(() => this.#click(click));
    map.onMenu = (click) => this.#menuAt(click);
    map.onEscape = () => (this.card.isOpen || this.#form || map.viewport.isDragging ? this.closeCards(true) : this.take([]));
  }

  /** Whether nothing is under way that a passing pointer could disturb. */
  get isIdle() {
    return !this.isBusy && !this.card.isOpen && !this.#form;
  }

  /** Dice that are typed in, and those of a what-if, can be undone. */
  get fixesDice() {
    const { dice, branch } = this.live.table.status;
    return dice !== "table" && branch === "main";
  }

  /** Under mutual dice nothing falls until the order has been sent. */
  get noUndo() {
    return this.live.table.status.dice === "mutual" ? "no undo once sent" : "no undo";
  }

  /** @param {Choice} choice */
  rolls(choice) {
    return this.fixesDice && this.index.menu.rolling.includes(choice.order);
  }

  /** @param {boolean} isAdding */
  #setAdding(isAdding) {
    this.isAdding = isAdding;
    this.several.setAttribute("aria-pressed", String(isAdding));
  }

  /** @param {Menu | null} menu none while the player looks at the past */
  reset(menu) {
    const { map, reel } = this.live.screen;
    this.closeCards(true);
    this.#setAdding(false);
    this.index = new MenuIndex(menu ?? NO_MENU, reel.pieces(), map.loose);
    this.planner = new Planner(map, this.index);
    this.trials = new Trials(this.live.table.status.game);
    const { actors, general, isDeciding, isOpen, menu: { choices, forms } } = this.index;
    this.several.hidden = !isDeciding;
    this.take(actors.size === 1 && !isOpen && !general.some(keyOf) ? [...actors] : [], { quietly: true });
    if (forms.length === 1 && choices.every((choice) => choice.done) && !blankOf(forms[0], "who")) this.open(forms[0]);
    // The map may not have its size yet, or its first view.
    const { index } = this;
    requestAnimationFrame(() => index === this.index && this.#showMarks(true));
  }

  /**
   * @param {string[]} ids
   * @param {{quietly?: boolean, reveal?: boolean}} how `quietly` leaves the tabs alone
   */
  take(ids, { quietly = false, reveal = false } = {}) {
    const focused = this.element.contains(document.activeElement);
    this.held = ids;
    this.card.close();
    this.#closeForm();
    this.trials.forget();
    this.sketch.rub();
    const { top, bottom } = orderList(this);
    fill(this.#parts.top, top);
    fill(this.#parts.bottom, bottom);
    this.markMap();
    this.#showMarks(reveal);
    if (!quietly && ids.length) this.#toTop();
    if (focused) this.element.focus({ preventScroll: true });
    this.onChange();
  }

  /** @param {string} id */
  toggle(id) {
    this.take(this.held.includes(id) ? this.held.filter((each) => each !== id) : [...this.held, id]);
  }

  #toTop() {
    this.live.screen.open("Play");
    this.element.closest("[role=tabpanel]")?.scrollTo(0, 0);
  }

  /** @returns {Target[]} */
  #targets() {
    const { index, planner, held, live: { screen: { map } } } = this;
    /** @type {(key: string, at: Point | null | undefined, attack: boolean, label?: string) => Target[]} */
    const target = (key, at, attack, label = "") => (at ? [{ key, at, attack, label: label.length <= 12 ? label : "" }] : []);
    const blank = this.#form?.active;
    if (this.#form && blank?.takes !== "place" && blank?.takes !== "path") return [];
    if (blank?.among) return blank.among.flatMap((name) => target(name, map.centre(name), false));
    const home = index.pieces.get(held[0])?.at;
    const choices = !held.length ? index.general : index.choicesOf(held).filter((choice) => held.length === 1 || choice.piece === held[0] || choice.attack);
    const listedHere = [...groups(choices, keyOf)].filter(([key]) => key !== home).flatMap(([key, there]) => {
      const { point, detail } = there[0];
      const isHostile = there.some((choice) => choice.attack) || planner.isHostile(there[0]);
      return target(key, point ? [point.x, point.y] : map.centre(key), isHostile, held.length > 1 || isHostile ? "" : detail);
    });
    // A form for one piece alone names the targets that are too many to list.
    const own = held.length === 1 ? index.serving("attack", held).find((form) => blankOf(form, "who")?.among?.length === 1) : undefined;
    const named = (own?.attack && blankOf(own, "to")?.among) || [];
    const further = named.flatMap((id) => target(String(planner.centreOf(id)), planner.centreOf(id), true));
    return [...new Map([...further, ...listedHere].map((each) => [each.key, each])).values()];
  }

  /** Draws on the map who can act, what is in hand, and where it may go. */
  markMap() {
    const { map } = this.live.screen;
    const blank = this.#form?.active;
    map.offer(this.#targets());
    map.highlight("ready", blank?.takes === "piece" || blank?.takes === "pieces" ? (blank.among ?? []) : [...this.index.actors]);
    map.highlight("chosen", this.held);
    this.sketch.handles(this.#form ? [] : this.drags.handles());
  }

  /** @param {boolean} mayPan */
  #showMarks(mayPan) {
    const { map } = this.live.screen;
    const [targets, own] = [this.#targets(), map.spots(this.held)];
    const wanted = [...targets.filter((target) => target.attack || !own.length).map((target) => target.at), ...own];
    if (mayPan && wanted.length) map.viewport.reveal(wanted, FARTHEST);
    const marks = targets.map((target) => target.at);
    if (marks.length) map.beckon("Show the marked places", marks);
    else map.beckon("Show who can act", map.spots(this.held.length ? this.held : [...this.index.actors]));
  }

  /** Puts back whatever is in the air. */
  putBack() {
    this.trials.forget();
    this.sketch.clear();
  }

  #closeForm() {
    this.#form = null;
    fill(this.#parts.form);
    this.#parts.top.hidden = false;
  }

  /** @param {boolean} withDrag whether a drag is given up too */
  closeCards(withDrag = false) {
    if (withDrag) this.live.screen.map.viewport.cancelDrag();
    const hadForm = this.#form !== null;
    if (this.#parts.form.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.card.close();
    this.#closeForm();
    if (withDrag) this.putBack();
    this.trials.forget();
    this.sketch.rub();
    if (hadForm) this.markMap();
  }

  /** @param {Click} click */
  async #click(click) {
    const { index, planner, held, live: { screen } } = this;
    const { piece, target, at } = click;
    if (this.isBusy) return;
    if (click.isRepeated) return piece && held.includes(piece.id) && !this.#form && this.take([...new Set([...held, ...index.stackOf(piece)])]);
    if (this.#form?.take(click)) return;
    const wasOpen = this.card.isOpen;
    this.closeCards();
    screen.inspect(null);
    if (click.isOnHandle) return this.#menuAt(click);
    if (piece && target === null && index.mayTake(piece) && (!index.isEnemy(piece) || !held.length)) {
      if (click.isAdding || this.isAdding) return this.toggle(piece.id);
      if (held.length !== 1 || held[0] !== piece.id) return this.take([piece.id]);
      return wasOpen || this.#menuAt(click);
    }
    const meaning = held.length ? planner.meaning(held, click) : planner.against(click);
    const isMarked = held.length > 0 && planner.pointingAt(index.choicesOf(held.slice(0, 1)), click).length > 0;
    if (isMarked) return this.carryOut(meaning, at);
    // A click on bare ground may only mean to put the piece down, so it gives no order unasked.
    const mayMove = index.serving("move", held.slice(0, 1)).length > 0 && !wasOpen;
    if (meaning.plans.length && (meaning.enemy || !held.length || mayMove)) return this.#whileBusy(() => this.card.offer(meaning, at));
    if (wasOpen && !piece) return;
    this.take([]);
    screen.inspect(click);
  }

  /** The menu of the piece that was clicked, or of those in hand. @param {Click} click */
  #menuAt({ piece, at }) {
    if (this.isBusy) return;
    if (piece && !this.held.includes(piece.id)) this.take(this.index.mayTake(piece) ? [piece.id] : [], { quietly: true });
    if (this.held.length) this.card.open(piece ? at : (this.planner.centreOf(this.held[0]) ?? at), names(this.held), pieceMenu(this));
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  async #whileBusy(work) {
    const { element } = this.live.screen;
    this.isBusy = true;
    element.setAttribute("aria-busy", "true");
    try {
      return await work();
    } finally {
      this.isBusy = false;
      element.removeAttribute("aria-busy");
    }
  }

  /**
   * Gives the order that a gesture plainly means. An attack, a choice between orders, and a move
   * that dice would follow are put to the player first.
   * @param {Meaning} meaning
   * @param {Point} at
   */
  async carryOut(meaning, at) {
    const { index } = this;
    const [plan] = meaning.plans;
    this.trials.forget();
    try {
      if (!plan || this.isBusy) return;
      const isPlain = meaning.plans.length === 1 && !meaning.enemy && !(plan.choice ?? plan.form)?.attack;
      if (isPlain && !plan.orders.length && plan.form) return this.open(plan.form, plan.values);
      // Where the player cannot decline, as in a retreat, there is nothing to ask.
      const mayRoll = isPlain && this.fixesDice && index.general.some((choice) => choice.done);
      const trial = mayRoll ? await this.#whileBusy(() => this.trials.of(plan.orders)) : null;
      if (index !== this.index) return;
      const isRefused = (/** @type {unknown} */ error) => (needsForce(error) ? true : Promise.reject(error));
      // A slip of the hand must not lead straight to the question whether to override a rule.
      if (isPlain && !(trial && "rolls" in trial && trial.rolls) && !(await this.commit(plan, false).catch(isRefused))) return;
      this.putBack();
      await this.#whileBusy(() => this.card.offer(meaning, at));
    } finally {
      if (!this.card.isOpen && !this.#form) this.putBack();
    }
  }

  /** Gives a choice of the menu; one that has to do with the map goes the way of a click there. @param {Choice} choice */
  choose(choice) {
    const { map } = this.live.screen;
    /** @type {Point | undefined} */
    const at = choice.point ? [choice.point.x, choice.point.y] : (map.centre(choice.place ?? "") ?? this.planner.centreOf(choice.piece ?? ""));
    if (!at) return this.commit(listed(choice));
    if (choice.attack) map.viewport.reveal([at]);
    return this.carryOut({ plans: [listed(choice)], enemy: choice.attack ? this.planner.enemyAt(map.spotOf(at, choice.place)) : null }, at);
  }

  /**
   * Gives a plan's orders, once any question that goes with them has been answered.
   * @param {Plan} plan
   * @param {boolean} mayOverride
   */
  async commit({ orders, choice, form }, mayOverride = true) {
    const { index } = this;
    const asks = (choice ?? form)?.asks;
    if (asks && !(await confirm(asks, [], choice ? labelOf(choice) : (form?.label ?? "")))) return;
    if (index !== this.index) throw new Refusal({ error: "the game has changed meanwhile, so nothing was done", hint: "look at the position, and try again" });
    await this.give(orders, mayOverride);
  }

  /**
   * Gives one order, or several that stand or fall together.
   * @param {string | string[]} orders
   * @param {boolean} mayOverride whether to offer that, where only a stand-in forbids them
   */
  async give(orders, mayOverride = true) {
    if (this.isBusy) return;
    const [text, ...more] = [orders].flat();
    /** @param {boolean} force */
    const send = async (force) => {
      const { status } = await this.#whileBusy(() => this.live.act({ do: "order", text, more, force }));
      this.#batch = { head: status.head, count: 1 + more.length };
    };
    try {
      await send(false);
    } catch (error) {
      if (!mayOverride || !needsForce(error)) throw error;
      const { index } = this;
      const why = "This rests on a stand-in alone. If your copy of the game allows the order, give it anyway: your opponent is shown that you did.";
      if ((await confirm("Override a stand-in?", [h("p", {}, sentence(error.message)), h("p", {}, why)], "Give it anyway")) && index === this.index) await send(true);
    }
  }

  /** Takes back all that the last gesture gave. */
  async undo() {
    if (this.isBusy) return;
    const count = this.#batch.head === this.live.table.status.head && !this.live.table.draft ? this.#batch.count : 1;
    for (let left = count; left > 0; left--) await this.#whileBusy(() => this.live.act({ do: "undo" }));
  }

  /**
   * @param {Form} form
   * @param {Given} given
   */
  open(form, given = {}) {
    this.closeCards();
    this.#form = new FormCard(this, form, valuesFor(form, given));
    fill(this.#parts.form, this.#form.element);
    this.#parts.top.hidden = true;
    this.#toTop();
    this.markMap();
    this.#form.focus();
  }

  /**
   * @param {string} id
   * @param {Given} given
   */
  #find(id, given) {
    const { index } = this;
    const form = index.formsOf([given.who ?? []].flat()).find((each) => each.id === id) ?? index.formsCalled(id).at(0);
    if (!form) throw new Refusal({ error: "that cannot be done now" });
    return form;
  }

  /**
   * Opens a form, with some of its blanks filled.
   * @param {string} id
   * @param {Given} given
   */
  start(id, given = {}) {
    this.open(this.#find(id, given), given);
  }

  /**
   * Gives a form's order if nothing is missing, and otherwise opens it.
   * @param {string} id
   * @param {Given} given
   */
  async submit(id, given) {
    const form = this.#find(id, given);
    const plan = filled(form, [valuesFor(form, given)]);
    if (plan.orders.length) await this.commit(plan);
    else this.open(form, given);
  }

  /**
   * Follows a drag from a panel. A drop on the map fills the form's first blank that it can.
   * @param {PointerEvent} press
   * @param {string} id
   * @param {Given} given
   * @param {string} label
   */
  carry(press, id, given, label) {
    if (press.button !== 0) return;
    this.drags.fromPanel(press, label, (spot) => {
      const form = this.#find(id, given);
      const found = missing(form, valuesFor(form, given)).map((blank) => [blank.name, valueAt(blank, spot, this)]).find(([, value]) => value !== null);
      return found && this.submit(id, { ...given, ...Object.fromEntries([found]) });
    });
  }
}
