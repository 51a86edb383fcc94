// A form being filled in: a control for each blank, and clicks on the map for those that take a
// piece, a place or a point.

import { whyNot, diceMark } from "./card.js";
import { Refusal, attempt, button } from "./controls.js";
import { capital, fill, h, quoted, select } from "./dom.js";
import { allows, isRequired, missing, spell } from "./forms.js";
import { oddsOf } from "./odds.js";

/** @import { Blank, Form } from "./types.js" */
/** @import { Values } from "./forms.js" */
/** @import { Spot } from "./map.js" */
/** @import { Orders } from "./orders.js" */

const ON_MAP = ["piece", "pieces", "place", "path", "point"];
/** Dice with more sides than this are typed, and not picked. */
const MOST_FACES = 12;

/**
 * What a click would put into a blank.
 * @param {Blank} blank
 * @param {Spot} spot
 * @param {Orders} orders
 */
export function valueAt(blank, { at, piece, place }, orders) {
  if (blank.takes === "point") return orders.live.screen.map.figures(at);
  if (blank.takes === "place" || blank.takes === "path") return place;
  if (blank.takes !== "piece" && blank.takes !== "pieces") return null;
  const stack = orders.index.stacks.get(piece?.at ?? place ?? "") ?? [];
  // One that is not on the list is taken all the same, and the rules say what is wrong with it.
  return [...(piece ? [piece] : []), ...stack].find(({ id }) => allows(blank, id))?.id ?? piece?.id ?? null;
}

export class FormCard {
  /** The blank that a click on the map fills. @type {Blank | undefined} */
  active;
  #verdict = h("div", { "aria-live": "polite" });
  /** @type {Map<Blank, HTMLElement>} */
  #rows = new Map();

  /**
   * @param {Orders} orders
   * @param {Form} form
   * @param {Values} values
   */
  constructor(orders, form, values) {
    this.orders = orders;
    this.form = form;
    this.values = values;
    const shown = form.blanks.filter(({ name }) => form.pattern.includes(`{${name}}`));
    for (const blank of shown) {
      const row = h("div", { class: "blank" });
      row.addEventListener("focusin", () => ON_MAP.includes(blank.takes) && this.#activate(blank));
      this.#rows.set(blank, row);
      this.#draw(blank);
    }
    this.element = h("form", { class: "card filling", "aria-label": form.label, novalidate: true },
      h("div", { class: "row spread" }, h("b", {}, form.label), button("×", () => orders.closeCards(), { class: "quiet", "aria-label": "Close the form" })),
      form.help && h("small", {}, capital(quoted(form.help))),
      [...this.#rows.values()],
      h("div", { class: "row" }, h("button", { class: "primary" }, form.label)),
      this.#verdict);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      attempt(() => this.submit());
    };
    this.active = this.#nextOnMap();
    this.#mark();
    this.#judge();
  }

  /** Puts the cursor where the player has most to do. */
  focus() {
    const [blank] = missing(this.form, this.values);
    const row = this.#rows.get(blank ?? this.active);
    // A phone's keyboard would cover the map that is about to be clicked.
    const isForMap = blank && ON_MAP.includes(blank.takes) && matchMedia("(pointer: coarse)").matches;
    if (!isForMap) /** @type {HTMLElement | null} */ ((row ?? this.element).querySelector("input, select, .primary"))?.focus({ preventScroll: true });
  }

  submit() {
    const lacking = missing(this.form, this.values);
    if (lacking.length) {
      this.focus();
      throw new Refusal({ error: `this order still lacks: ${lacking.map(({ label }) => label).join(", ")}`, hint: "fill that in, or close the form" });
    }
    return this.orders.commit({ orders: [spell(this.form, this.values)], who: [], form: this.form });
  }

  #nextOnMap() {
    return [...this.#rows.keys()].find((blank) => ON_MAP.includes(blank.takes) && !this.values[blank.name].length);
  }

  /** @param {Blank} blank */
  #activate(blank) {
    if (this.active === blank) return;
    this.active = blank;
    this.#mark();
    this.orders.markMap();
  }

  #mark() {
    for (const [blank, row] of this.#rows) row.classList.toggle("active", blank === this.active);
  }

  /**
   * Puts what was clicked into the blank that waits for it, and says whether one did.
   * @param {Spot} spot
   */
  take(spot) {
    const { active, orders } = this;
    const next = this.#nextOnMap();
    const isFull = (/** @type {Blank} */ blank) => blank.takes === "pieces" && this.values[blank.name].length > 0;
    const passesOn = active && next && isFull(active) && !allows(active, valueAt(active, spot, orders) ?? "");
    const blank = passesOn || (active && valueAt(active, spot, orders) === null) ? next : active;
    const value = blank ? valueAt(blank, spot, orders) : null;
    if (!blank || value === null) return Boolean(active);
    const old = this.values[blank.name];
    const isList = blank.takes === "pieces" || blank.takes === "path";
    if (blank.takes === "pieces" && old.includes(value)) this.#set(blank, old.filter((each) => each !== value));
    else this.#set(blank, isList ? [...old, value] : [value]);
    this.#draw(blank);
    this.#activate(isList ? blank : (this.#nextOnMap() ?? blank));
    return true;
  }

  /**
   * @param {Blank} blank
   * @param {string[]} values
   */
  #set(blank, values) {
    this.values[blank.name] = values.map((value) => value.trim()).filter(Boolean);
    this.#judge();
  }

  /** Shows what the order would do, as soon as there is one. */
  #judge() {
    const { form, values, orders } = this;
    orders.trials.forget();
    orders.sketch.rub();
    fill(this.#verdict);
    if (missing(form, values).length || form.blanks.some(({ takes }) => takes === "faces")) return;
    const order = spell(form, values);
    orders.trials.follow([order], (trial) => {
      orders.sketch.outcome(trial);
      fill(this.#verdict, "error" in trial ? whyNot(trial) : [
        ...trial.notes.slice(0, 3).map((note) => h("small", { class: "foe" }, quoted(note.text))),
        trial.rolls && orders.fixesDice && diceMark(orders),
        form.attack && oddsOf(orders.live, order, true),
      ]);
    });
  }

  /** @param {Blank} blank */
  #draw(blank) {
    const optional = !isRequired(this.form, blank) && h("small", {}, " (optional)");
    const wanted = ON_MAP.includes(blank.takes) && h("small", { class: "wanted" }, "Click on the map");
    const row = this.#rows.get(blank);
    if (row) fill(row, h("div", { class: "row spread" }, h("span", {}, blank.label, optional), wanted), this.#control(blank));
  }

  /**
   * @param {Blank} blank
   * @param {Record<string, string | number>} attributes
   */
  #input(blank, attributes = {}) {
    const input = h("input", { "aria-label": blank.label, autocomplete: "off", value: this.values[blank.name].join(" "), ...attributes });
    input.oninput = () => this.#set(blank, [input.value]);
    return input;
  }

  /**
   * @param {Blank} blank
   * @param {[value: string, text: string][]} options
   */
  #select(blank, options) {
    const [value = ""] = blank.takes === "pieces" ? [] : this.values[blank.name];
    const known = !value || options.some(([each]) => each === value);
    const list = select([["", blank.takes === "pieces" ? "Add…" : "—"], ...(known ? [] : [value]), ...options]);
    list.setAttribute("aria-label", blank.label);
    list.value = value;
    list.onchange = () => this.#set(blank, [list.value]);
    return list;
  }

  /**
   * The values of a blank that takes several, each with a way to take it out, and a control that adds one.
   * @param {Blank} blank
   * @param {HTMLInputElement | HTMLSelectElement} adder
   * @param {(text: string) => string[]} read
   */
  #several(blank, adder, read) {
    const chips = h("div", { class: "row" });
    const draw = () => fill(chips, this.values[blank.name].map((value, at) => button(`${value} ×`, () => {
      this.#set(blank, this.values[blank.name].toSpliced(at, 1));
      draw();
      adder.focus();
    }, { class: "chip", "aria-label": `Take out ${value}` })));
    adder.oninput = null;
    adder.value = "";
    adder.onchange = () => {
      this.#set(blank, [...this.values[blank.name], ...read(adder.value)]);
      adder.value = "";
      draw();
    };
    return [adder, draw()];
  }

  /** @param {Blank} blank */
  #control(blank) {
    const { index, live } = this.orders;
    /** @returns {[string, string][]} */
    const pieces = () => (blank.among ?? [...index.pieces.keys()]).map((id) => [id, id]);
    switch (blank.takes) {
      case "piece": return this.#select(blank, pieces());
      case "pieces": return this.#several(blank, this.#select(blank, pieces()), (id) => (this.values[blank.name].includes(id) ? [] : [id]));
      case "place": return blank.among ? this.#select(blank, blank.among.map((name) => [name, name])) : this.#input(blank);
      case "path": return this.#several(blank, this.#input(blank), (text) => (live.screen.map.places.has(text.trim()) ? [text] : text.split(/[\s,]+/)));
      case "point": return this.#input(blank, { placeholder: live.screen.map.ground.ruler ? `across and up, in ${live.screen.map.ground.ruler.unit}` : "" });
      case "facing": return blank.of.length
        ? this.#select(blank, blank.of.map(([word]) => [word, word.length > 2 ? word : word.toUpperCase()]))
        : this.#input(blank, { type: "number", min: 0, max: 360, placeholder: "degrees from north" });
      case "wheel": return this.#wheel(blank, blank.of);
      case "number": return this.#input(blank, { type: "number", min: blank.of.least, max: blank.of.most, step: 10 ** -blank.of.decimals });
      case "one-of": return this.#select(blank, blank.of.map(({ value, label }) => [value, label]));
      case "some-of": return this.#ticks(blank, blank.of);
      case "text": return this.#input(blank, { maxlength: blank.of });
      case "faces": return this.#faces(blank, blank.of);
    }
  }

  /**
   * @param {Blank} blank
   * @param {{left: string, right: string, most: number}} hands
   */
  #wheel(blank, { left, right, most }) {
    const hand = select([[left, "To the left"], [right, "To the right"]]);
    const degrees = h("input", { type: "number", min: 1, max: most, "aria-label": "Degrees", placeholder: "degrees" });
    hand.setAttribute("aria-label", blank.label);
    hand.onchange = degrees.oninput = () => this.#set(blank, [degrees.value && `${hand.value} ${degrees.value}`]);
    return h("div", { class: "row" }, hand, degrees);
  }

  /**
   * @param {Blank} blank
   * @param {{value: string, label: string}[]} items
   */
  #ticks(blank, items) {
    const boxes = items.map(({ value }) => h("input", { type: "checkbox", value, checked: this.values[blank.name].includes(value) }));
    const ticks = h("div", { class: "ticks" }, boxes.map((box, at) => h("label", {}, box, ` ${items[at].label}`)));
    ticks.onchange = () => this.#set(blank, boxes.filter((box) => box.checked).map((box) => box.value));
    return ticks;
  }

  /**
   * A row of faces for each die, and a box in which all can be typed.
   * @param {Blank} blank
   * @param {{count: number, sides: number}} dice
   */
  #faces(blank, { count, sides }) {
    const [names, joint] = blank.among ? [blank.among, ", "] : [Array.from({ length: sides }, (_, at) => String(at + 1)), " "];
    const input = this.#input(blank, { inputmode: blank.among ? "text" : "numeric", placeholder: Array(count).fill(names[Math.ceil(sides / 2) - 1]).join(joint) });
    const picked = Array(count).fill("");
    const rows = picked.slice(0, sides > MOST_FACES ? 0 : count).map((_, die) => {
      const faces = names.map((name, at) => button(name, () => {
        picked[die] = name;
        for (const [each, face] of faces.entries()) face.setAttribute("aria-pressed", String(each === at));
        input.value = picked.filter(Boolean).join(joint);
        this.#set(blank, [input.value]);
      }, { "aria-label": `Die ${die + 1} shows ${name}`, "aria-pressed": "false" }));
      return h("div", { class: "row faces" }, faces);
    });
    return [input, ...rows];
  }
}
