// Painting one column of the map, such as its terrain, by dragging over the hexes.

import { attempt, button, dialog } from "./controls.js";
import { capital, field, fill, h, select, svg } from "./dom.js";
import { cell, change, isStandIn } from "./editor-cells.js";
import { distance } from "./viewport.js";

/** @import { Opened, Sheet } from "./editor.js" */
/** @import { Save } from "./editor-cells.js" */
/** @import { BattleMap } from "./map.js" */
/** @import { Point } from "./types.js" */

/** From the centre of a hex to its corners, and to its neighbours' centres. */
const [CORNER, APART] = [58, 101];
/** Colours for words that suggest one. @type {[RegExp, string][]} */
const KNOWN = [[/^(clear|)$/, "#fffbe8"], [/wood|forest/, "#2e7d32"], [/orchard/, "#b5d334"], [/marsh|swamp/, "#26a69a"], [/river/, "#1565c0"], [/pond/, "#64b5f6"], [/field/, "#f2c84b"]];
const OTHERS = ["#8d6e63", "#e53935", "#8e24aa", "#fb8c00", "#3949ab", "#d81b60", "#00acc1", "#546e7a"];

/** @param {string} text */
const plain = (text) => text.trim().toLowerCase();

export class Painter {
  element = h("div");
  #layer = svg("svg", { class: "paint", "aria-hidden": "true" });
  #palette = h("div", { class: "row palette" });
  #progress = h("p", { class: "help" });
  #column = select([]);
  #size = select([["0", "1 hex"], ["1", "7 hexes"], ["2", "19 hexes"]]);
  /** @type {Map<string, {centre: Point, shape: SVGPolygonElement, letters: SVGTextElement}>} */
  #hexes = new Map();
  /** The values in the order in which they were first seen, which gives each its colour. @type {Map<string, string[]>} */
  #values = new Map();
  /** `null` while a drag moves the map. @type {string | null} */
  #brush = null;
  /** The last is the one being drawn; the others are on their way to be saved. @type {{hexes: Set<string>, column: number, value: string}[]} */
  #strokes = [];
  /** @type {Point | null} */
  #last = null;

  /**
   * @param {BattleMap} map
   * @param {Opened} opened
   * @param {Save} save
   */
  constructor(map, opened, save) {
    this.map = map;
    this.opened = opened;
    this.save = save;
    const [left, top, width, height] = map.ground.bounds;
    this.#layer.setAttribute("viewBox", map.ground.bounds.join(" "));
    Object.assign(this.#layer.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    for (const [name, [x, y]] of map.places) {
      const points = map.ground.cell.map(([dx, dy]) => `${x + dx * 0.94},${y + dy * 0.94}`).join(" ");
      const hex = { centre: /** @type {Point} */ ([x, y]), shape: svg("polygon", { points, "data-hex": name }), letters: svg("text", { x, y: y + 12 }) };
      if (name in opened.hexes) this.#hexes.set(name, hex);
    }
    fill(this.#layer, [...this.#hexes.values()].flatMap(({ shape, letters }) => [shape, letters]));
    map.world.append(this.#layer);
    fill(this.#column, opened.palettes.map(({ column }) => h("option", { value: column }, capital(cell(this.#sheet, this.#sheet.header, column)))));
    this.#column.onchange = () => this.#choose(null);
    // These come before the map's own, which would pan.
    map.element.addEventListener("pointerdown", (event) => this.#press(event), true);
    map.element.addEventListener("pointermove", (event) => this.#last && event.isPrimary && this.#reach(this.#at(event)), true);
    for (const type of ["pointerup", "pointercancel"]) map.element.addEventListener(type, () => this.#release(), true);
    fill(this.element,
      h("div", { class: "row" }, field("What to paint", this.#column), field("Brush", this.#size)),
      this.#palette,
      this.#progress,
      h("p", { class: "help" }, "Drag over the hexes. Hold Shift to move the map. A dashed hex still has our stand-in."));
    this.#choose(null);
  }

  get #sheet() {
    return /** @type {Sheet} */ (this.opened.sheets.find(({ file }) => file === "map.csv"));
  }

  /** The palette of the column in hand. */
  get #paints() {
    const known = this.#values.get(this.#column.value) ?? [];
    const { values } = this.opened.palettes.find(({ column }) => column === Number(this.#column.value)) ?? { values: [] };
    const paints = [...new Set([...known, ...values, ...(this.#brush === null ? [] : [this.#brush])])];
    this.#values.set(this.#column.value, paints);
    return paints;
  }

  /** @param {string} value */
  #colour(value) {
    const rank = this.#values.get(this.#column.value)?.indexOf(value) ?? 0;
    return KNOWN.find(([words]) => words.test(value))?.[1] ?? OTHERS[Math.max(rank, 0) % OTHERS.length];
  }

  /** @param {string | null} brush */
  #choose(brush) {
    this.#brush = brush;
    this.map.element.classList.toggle("painting", brush !== null);
    this.show(this.opened);
  }

  #askForValue() {
    const value = h("input", { required: true });
    dialog("Another value", [field("Value", value, "One that this game's rules know, and the map does not have yet.")], ["Paint with it", () => this.#choose(plain(value.value))]);
  }

  /** @param {Opened} opened */
  show(opened) {
    this.opened = opened;
    const [sheet, column] = [this.#sheet, Number(this.#column.value)];
    const hadFocus = this.#palette.contains(document.activeElement);
    const paints = this.#paints.map((value) => {
      const swatch = h("span", { class: "swatch" });
      swatch.style.background = this.#colour(value);
      return button([swatch, value || "none"], () => this.#choose(value), { "aria-pressed": String(value === this.#brush) });
    });
    fill(this.#palette, button("No brush", () => this.#choose(null), { "aria-pressed": String(this.#brush === null) }), paints, button("Other…", () => this.#askForValue()));
    if (hadFocus) /** @type {HTMLElement} */ (this.#palette.querySelector("[aria-pressed=true]")).focus();
    let done = 0;
    for (const name of this.#hexes.keys()) {
      const row = opened.hexes[name];
      const unsaved = this.#strokes.findLast((stroke) => stroke.column === column && stroke.hexes.has(name));
      const isOurs = isStandIn(sheet, row, column);
      this.#tint(name, unsaved?.value ?? plain(cell(sheet, row, column)), isOurs && !unsaved);
      done += Number(!isOurs);
    }
    fill(this.#progress, `${done} of ${this.#hexes.size} hexes are as printed.`);
  }

  /**
   * @param {string} name
   * @param {string} value
   * @param {boolean} isOurs
   */
  #tint(name, value, isOurs) {
    const hex = this.#hexes.get(name);
    if (!hex || (hex.shape.dataset.value === value && hex.shape.classList.contains("ours") === isOurs)) return;
    hex.shape.dataset.value = value;
    hex.shape.setAttribute("fill", this.#colour(value));
    hex.shape.classList.toggle("ours", isOurs);
    hex.letters.textContent = value === "clear" ? "" : value.slice(0, 2);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  #at(event) {
    const [box, [left, top, width, height]] = [this.#layer.getBoundingClientRect(), this.map.ground.bounds];
    return [left + ((event.clientX - box.left) * width) / box.width, top + ((event.clientY - box.top) * height) / box.height];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const isOnMap = event.target instanceof Element && event.target.closest(".frame");
    if (this.#brush === null || !isOnMap || event.button !== 0 || event.shiftKey) return;
    event.stopPropagation();
    if (this.#last) return;
    this.map.element.setPointerCapture(event.pointerId);
    this.#strokes.push({ hexes: new Set(), column: Number(this.#column.value), value: this.#brush });
    this.#last = this.#at(event);
    this.#reach(this.#last);
  }

  /**
   * Paints all the way from the last point, since a quick hand skips hexes between two events.
   * @param {Point} to
   */
  #reach(to) {
    const [from, stroke] = [this.#last ?? to, this.#strokes[this.#strokes.length - 1]];
    const [steps, hexes] = [Math.ceil(distance(from, to) / (CORNER / 3)) || 1, [...this.#hexes]];
    for (let step = 1; step <= steps; step++) {
      /** @type {Point} */
      const at = [from[0] + ((to[0] - from[0]) * step) / steps, from[1] + ((to[1] - from[1]) * step) / steps];
      const [, { centre }] = hexes.reduce((best, hex) => (distance(hex[1].centre, at) < distance(best[1].centre, at) ? hex : best));
      if (distance(centre, at) > CORNER) continue;
      for (const [name] of hexes.filter(([, hex]) => distance(hex.centre, centre) <= APART * Number(this.#size.value))) {
        stroke.hexes.add(name);
        this.#tint(name, stroke.value, false);
      }
    }
    this.#last = to;
  }

  #release() {
    if (!this.#last) return;
    this.#last = null;
    const stroke = this.#strokes[this.#strokes.length - 1];
    const changes = [...stroke.hexes].map((name) => change(this.#sheet, this.opened.hexes[name], stroke.column, stroke.value));
    attempt(async () => {
      try {
        if (changes.length) await this.save(changes);
      } finally {
        this.#strokes.splice(this.#strokes.indexOf(stroke), 1);
        this.show(this.opened);
      }
    });
  }
}
