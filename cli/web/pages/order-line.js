// Orders that are too many to list: typed, or a form whose blanks are filled by clicks on the map.

import { attempt, button } from "./controls.js";
import { fill, h, quoted } from "./dom.js";

/** @import { Ground, Form } from "./types.js" */
/** @import { Click } from "./map.js" */

const PIECE = /\b(?:PIECE|UNIT|BLOCK|REGIMENT|BATTERY|LEADER|OFFICER|TARGET)S?\b/;
const PLACE = /\bX Y\b|\b(?:HEX|HEXES|PLACE|PLACES|POSITION|POSITIONS)\b/;
const ON_MAP = new RegExp(`${PIECE.source}|${PLACE.source}`);

export class OrderLine {
  #input = h("input", { "aria-label": "Order", placeholder: "Type an order", autocomplete: "off", spellcheck: "false", required: true });
  #forms = h("div");
  #help = h("small");
  /** @type {Form[]} */
  #offered = [];
  /** The capitals of the form in use, which a unit's own name must not be taken for. @type {string[]} */
  #blanks = [];

  /**
   * @param {Ground["ruler"]} ruler
   * @param {(text: string) => Promise<void>} give
   */
  constructor(ruler, give) {
    this.ruler = ruler;
    const form = h("form", { class: "row" }, this.#input, h("button", {}, "Give"));
    form.onsubmit = (event) => {
      event.preventDefault();
      attempt(() => give(this.#finished()));
    };
    this.element = h("details", { class: "order-line" }, h("summary", {}, "Other orders"), form, this.#help, this.#forms);
  }

  /** The line without the optional parts and the trailing blanks that were left unfilled. */
  #finished() {
    const filled = this.#input.value.replace(/\[([^\]]*)\]/g, (_, part) => (this.#blanks.some((blank) => part.includes(blank)) || !/\d/.test(part) ? "" : part));
    const words = filled.trim().split(/\s+/);
    while (this.#blanks.includes(words[words.length - 1])) words.pop();
    return words.join(" ").replace(/(,| via)$/, "");
  }

  clear() {
    this.#input.value = "";
    this.#blanks = [];
    fill(this.#help);
  }

  /**
   * @param {Form[]} forms
   * @param {string | null} piece the piece in hand
   */
  offer(forms, piece) {
    this.#offered = forms.map((form) => (piece && !form.piece ? { ...form, syntax: form.syntax.replace(PIECE, () => piece) } : form));
    this.piece = piece;
    fill(this.#forms, this.#offered.map((form) => button([form.syntax, h("small", {}, quoted(form.help))], () => this.#start(form), { class: "choice" })));
  }

  /** @param {Form} form */
  #start(form) {
    this.#input.value = form.syntax;
    this.#blanks = form.syntax.replace(this.piece ?? "", "").match(/\b(?:[A-Z]{3,}|X|Y)\b/g) ?? [];
    this.element.open = true;
    fill(this.#help, "Fill in the capitals. For a piece or a place, click it on the map.");
    this.#selectBlank();
  }

  #selectBlank() {
    const blank = this.#blanks.length ? new RegExp(`\\b(?:X Y|${this.#blanks.join("|")})\\b`).exec(this.#input.value) : null;
    this.#input.focus();
    if (blank) this.#input.setSelectionRange(blank.index, blank.index + blank[0].length);
  }

  /**
   * On an open table, a click on the ground begins the first form of the piece in hand that takes a point.
   * @param {Click} click
   */
  startAt(click) {
    const form = this.#offered.find(({ syntax }) => syntax.includes("X Y"));
    if (!form || !this.piece || click.piece || Number.isNaN(click.at[0])) return false;
    this.#start(form);
    return this.fillIn(click);
  }

  /**
   * Puts what was clicked into the next blank, and says whether there was one for it.
   * @param {Click} click
   */
  fillIn({ at, piece, place }) {
    if (Number.isNaN(at[0])) this.clear();
    const blank = this.element.open && this.#blanks.length > 0 && ON_MAP.exec(this.#input.value)?.[0];
    if (!blank) return false;
    const { ruler } = this;
    const figures = ruler && [at[0] - ruler.origin.x, ruler.origin.y - at[1]].map((length) => (length / ruler.step).toFixed(1)).join(" ");
    const word = PIECE.test(blank) ? piece?.id : blank === "X Y" ? figures : place;
    if (!word) return false;
    this.#input.value = this.#input.value.replace(ON_MAP, () => word);
    this.#selectBlank();
    return true;
  }
}
