// The card that opens on the map beside a click or a drop: a piece's menu, or the orders that a
// gesture could mean, with their odds or the reason why not.

import { button } from "./controls.js";
import { capital, fill, h, quoted } from "./dom.js";
import { names } from "./drags.js";
import { describe } from "./forces.js";
import { labelOf } from "./menu.js";
import { oddsOf } from "./odds.js";

/** @import { Child } from "./dom.js" */
/** @import { Point, Trial } from "./types.js" */
/** @import { Orders } from "./orders.js" */
/** @import { Meaning, Plan } from "./plans.js" */

/** Between the card and what it is about. */
const GAP = 44;
/** The room that it wants for some orders and their odds. */
const TALL = 480;
/** More orders than this are folded away. */
const FEW = 3;

/** @param {Trial} trial */
export function whyNot(trial) {
  return "error" in trial && h("div", { class: "refusal", role: "alert" },
    h("strong", {}, capital(quoted(trial.error))), trial.hint && h("p", {}, capital(quoted(trial.hint))));
}

/** The mark of whatever fixes dice. @param {Orders} orders */
export function diceMark(orders) {
  return h("span", { class: "final" }, `Dice follow: ${orders.noUndo}`);
}

export class Card {
  element = h("div", { class: "popup", role: "group", tabindex: -1, hidden: true });
  /** @type {Point} */
  #anchor = [0, 0];

  /** @param {Orders} orders */
  constructor(orders) {
    this.orders = orders;
    this.map = orders.live.screen.map;
    this.map.element.append(this.element);
  }

  get isOpen() {
    return !this.element.hidden;
  }

  close() {
    if (this.element.contains(document.activeElement)) this.orders.element.focus({ preventScroll: true });
    fill(this.element).hidden = true;
  }

  /**
   * @param {Point} at
   * @param {string} title
   * @param {(Child | Child[])[]} content
   */
  open(at, title, ...content) {
    const close = button("×", () => this.orders.closeCards(), { class: "quiet", "aria-label": "Close the card" });
    fill(this.element, h("div", { class: "row spread" }, h("b", {}, title), close), ...content).hidden = false;
    this.element.setAttribute("aria-label", title);
    this.#anchor = at;
    this.#place();
    this.element.focus({ preventScroll: true });
  }

  /** Its top is fixed, and it grows downward. */
  #place() {
    const { viewport } = this.map;
    const [[x, y], { clientWidth, clientHeight }] = [viewport.toFrame(this.#anchor), viewport.frame];
    const width = this.element.offsetWidth;
    const behind = this.map.spots(this.orders.held).some((spot) => spot[0] > this.#anchor[0] + GAP);
    const fits = { right: x + GAP + width <= clientWidth, left: x - GAP - width >= 0 };
    const left = fits.right && !(behind && fits.left) ? x + GAP : x - GAP - width;
    const top = Math.max(6, Math.min(y - 120, clientHeight - TALL));
    this.element.style.setProperty("--left", `${Math.max(6, Math.min(left, clientWidth - width - 6))}px`);
    this.element.style.setProperty("--top", `${top}px`);
  }

  /**
   * @param {Plan} plan
   * @param {Trial | undefined} trial
   * @param {boolean} withOdds
   * @returns {{give: HTMLElement, odds?: HTMLElement}}
   */
  #row(plan, trial, withOdds) {
    const { orders } = this;
    const { choice, form } = plan;
    const label = choice ? labelOf(choice) : `${form?.label}: ${names(plan.who)}`;
    if (!plan.orders.length && form) return { give: button(`${label}…`, () => orders.open(form, plan.values), { class: "choice" }) };
    const isLegal = trial && !("error" in trial);
    const isAttack = (choice ?? form)?.attack && (!trial || isLegal);
    const detail = choice?.detail || (isLegal && trial.notes.map((note) => quoted(note.text)).slice(0, FEW).join(" · ")) || form?.help;
    const rolls = orders.fixesDice && isLegal && trial.rolls;
    const isAnswered = !rolls && isAttack && isLegal && trial.hands_over && orders.fixesDice && Boolean(orders.live.table.status.bot);
    const mark = rolls ? diceMark(orders) : isAnswered && h("span", { class: "final" }, "The bot answers, and dice may follow: no undo");
    const give = button([label, detail && h("small", {}, detail), mark], () => orders.commit(plan), { class: isAttack ? "choice attack" : "choice" });
    return { give, odds: isAttack ? oddsOf(orders.live, plan.orders[0], withOdds, `Odds of “${label}”`) : undefined };
  }

  /**
   * Shows what a gesture could mean, once the rules have said which of it is legal.
   * @param {Meaning} meaning
   * @param {Point} at
   */
  async offer({ plans, enemy }, at) {
    const { index, trials, sketch } = this.orders;
    const tried = await Promise.all(plans.map(async (plan, rank) => (
      { plan, trial: plan.orders.length && (plan.form || rank < FEW) ? await trials.of(plan.orders) : undefined })));
    if (index !== this.orders.index) return;
    const spelt = tried.map(({ plan, trial }) => (trial && "orders" in trial ? trial.orders : plan.orders).join());
    // A form may come to the same order as a listed choice, which has more to say. Orders that differ only in a secret are spelt alike.
    const isRepeat = (/** @type {number} */ rank) => !plans[rank].choice && plans.some((plan, other) => plan.choice && spelt[other] === spelt[rank]);
    const legal = tried.filter(({ trial }, rank) => !(trial && "error" in trial) && !isRepeat(rank));
    const firstAttack = legal.findIndex(({ plan }) => (plan.choice ?? plan.form)?.attack);
    const rows = legal.map(({ plan, trial }, rank) => this.#row(plan, trial, rank === firstAttack));
    const refused = tried.find(({ trial }) => trial && "error" in trial);
    const reason = refused?.trial && (!legal.length || refused === tried[0]) && [
      whyNot(refused.trial),
      "forcible" in refused.trial && refused.trial.forcible && button("Override the stand-in…", () => this.orders.give(refused.plan.orders)),
    ];
    if (legal[0]?.trial) sketch.outcome(legal[0].trial);
    const foes = enemy ? (index.stacks.get(enemy.at ?? "") ?? []) : [];
    const title = enemy ? `Against ${enemy.id}` : legal.length ? "Give this order?" : "That cannot be done";
    this.open(at, title,
      foes.slice(0, FEW + 1).map((foe) => h("small", { class: "foe" }, `${foe.name ?? foe.id}: ${describe(foe) || "hidden"}`)),
      enemy && h("small", { class: "foe" }, this.map.terrainOf(enemy.at)),
      reason || [], rows.slice(0, FEW).map(({ give }) => give),
      rows.length > FEW && h("details", {}, h("summary", {}, `Other ways (${rows.length - FEW})`), rows.slice(FEW).flatMap(({ give, odds }) => [give, odds])),
      // The odds come last, so that no button moves when they arrive.
      rows.slice(0, FEW).map(({ odds }) => odds));
  }
}
