// An owner's scan of the map, laid under the grid by marking a few places on it.

import { call, chooseFiles, dataUrl } from "./api.js";
import { Refusal, attempt, button, dialog } from "./controls.js";
import { field, fill, h } from "./dom.js";
import { fit } from "./fit.js";
import { Viewport } from "./viewport.js";

/** @import { Point } from "./types.js" */
/** @import { BattleMap } from "./map.js" */

/** @typedef {{image: string, matrix: number[]}} Laid */

export class Scan {
  element = h("div");
  #picture = h("img", { class: "scan", alt: "", draggable: "false" });

  /**
   * @param {{map: BattleMap}} screen
   * @param {string} scenario
   */
  constructor(screen, scenario) {
    this.map = screen.map;
    this.scenario = scenario;
    this.#show(null);
  }

  load() {
    call("scan", { about: this.scenario }).then((scan) => this.#show(scan), (error) => attempt(() => Promise.reject(error)));
  }

  /** @param {Laid | null} scan */
  #show(scan) {
    const { world } = this.map;
    const shown = h("input", { type: "checkbox", checked: true });
    shown.onchange = () => world.classList.toggle("scanned", shown.checked);
    world.classList.toggle("scanned", scan !== null);
    if (scan) {
      this.#picture.src = scan.image;
      this.#picture.style.transform = `matrix(${scan.matrix.join(",")})`;
      world.prepend(this.#picture);
    }
    fill(this.element,
      h("p", {}, "Lay a scan or photo of your own map under the grid. It stays on this computer. The rules still go by the scenario's terrain."),
      h("div", { class: "row" },
        button("Choose a picture…", () => this.#choose()),
        scan && [button("Remove it", () => this.#keep(null)), h("label", {}, shown, " Show it")]));
  }

  /** @param {Laid | null} scan */
  async #keep(scan) {
    await call("keep-scan", { scenario: this.scenario, scan });
    this.#show(scan);
  }

  async #choose() {
    const [file] = await chooseFiles({ accept: "image/png,image/jpeg,image/webp" });
    if (!file) return;
    const picture = h("img", { src: await dataUrl(file), alt: "Your scan", draggable: "false" });
    await picture.decode().catch(() => {
      throw new Refusal({ error: `${file.name} is not a picture that the board can show`, hint: "save the scan as PNG, JPEG or WebP" });
    });
    this.#mark(picture);
  }

  /** @param {HTMLImageElement} picture */
  #mark(picture) {
    /** @type {{picture: Point, name: HTMLInputElement}[]} */
    const marks = [];
    const world = h("div", { class: "world" }, picture);
    const frame = h("div", { class: "frame marking", tabindex: 0 }, world);
    const names = h("div", { class: "row marks" });
    const viewport = new Viewport(frame, world, [0, 0, picture.naturalWidth, picture.naturalHeight]);
    const example = this.map.places.keys().next().value ?? "12 30";
    viewport.onClick = (at) => {
      const pin = h("span", { class: "pin" }, String(marks.length + 1));
      Object.assign(pin.style, { left: `${at[0]}px`, top: `${at[1]}px`, fontSize: `${picture.naturalWidth / 45}px` });
      const name = h("input", { placeholder: `such as ${example}` });
      marks.push({ picture: at, name });
      world.append(pin);
      names.append(field(`Place ${marks.length}`, name));
      name.focus({ preventScroll: true });
    };
    const lay = () => {
      const matrix = fit(marks.filter(({ name }) => name.value.trim()).map((mark) => {
        const board = this.map.centre(mark.name.value.trim());
        if (!board) throw new Refusal({ error: `this scenario has no place “${mark.name.value}”`, hint: "correct the name, or empty it to drop that mark" });
        return { picture: mark.picture, board };
      }));
      if (!matrix) throw new Refusal({ error: "these marks do not fix the picture", hint: "name three or more that are far apart, and not in a line" });
      return this.#keep({ image: picture.src, matrix });
    };
    const help = "Click the centres of three or more places that are far apart, and type the name of each. Drag and scroll to get closer.";
    dialog("Mark your map", [h("p", {}, help), frame, names], ["Lay it under the grid", lay]).classList.add("broad");
    viewport.fit();
  }
}
