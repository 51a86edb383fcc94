// An owner's scan of the map, laid under the grid by marking a few places on it.

import { call, chooseFiles, dataUrl } from "./api.js";
import { Refusal, attempt, button, confirm, meanwhile } from "./controls.js";
import { fill, h } from "./dom.js";
import { loadPicture, markMap } from "./marking.js";

/** @import { Point } from "./types.js" */
/** @import { BattleMap } from "./map.js" */

/** @typedef {{name: string, picture: Point, board: Point}} Mark */
/** @typedef {{image: string, matrix: number[], marks: Mark[], shown?: boolean}} Laid */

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
    meanwhile(call("scan", { about: this.scenario }).then((scan) => this.#show(scan)));
  }

  /** @param {Laid | null} scan */
  #show(scan) {
    const { world } = this.map;
    const shown = h("input", { type: "checkbox", checked: scan?.shown !== false });
    shown.onchange = () => {
      world.classList.toggle("scanned", shown.checked);
      attempt(() => call("show-scan", { scenario: this.scenario, shown: shown.checked }));
    };
    world.classList.toggle("scanned", scan !== null && shown.checked);
    if (scan) {
      this.#picture.src = scan.image;
      this.#picture.style.transform = `matrix(${scan.matrix.join(",")})`;
      world.prepend(this.#picture);
    }
    fill(this.element,
      h("p", {}, "Lay a scan or photo of your own map under the grid. It stays on this computer, and serves every scenario on this map. The rules still go by the scenario's terrain."),
      h("div", { class: "row" },
        button("Choose a picture…", () => this.#choose()),
        scan && [
          button("Change the marks…", () => this.#open(scan.image, scan.marks, "the scan")),
          button("Remove it…", () => this.#remove()),
          h("label", {}, shown, " Show it"),
        ]));
  }

  async #remove() {
    const warning = "The picture and its marks are forgotten, in every scenario on this map. To hide it for now, untick “Show it”.";
    if (await confirm("Remove your map?", [h("p", {}, warning)], "Remove it")) await this.#keep(null);
  }

  /** @param {Laid | null} scan */
  async #keep(scan) {
    await call("keep-scan", { scenario: this.scenario, scan });
    this.#show(scan);
  }

  async #choose() {
    const [file] = await chooseFiles({ accept: "image/png,image/jpeg,image/webp" });
    if (file) await this.#open(await dataUrl(file), [], file.name);
  }

  /**
   * @param {string} src
   * @param {Mark[]} marks
   * @param {string} label
   */
  async #open(src, marks, label) {
    const picture = await loadPicture(src, label);
    const { places, ground: { ruler } } = this.map;
    await (places.size > 0 || ruler ? this.#mark(picture, marks) : this.#spread(picture));
  }

  /** On a bare table there is nothing to fit a picture to, so it covers the table. @param {HTMLImageElement} picture */
  #spread({ src, naturalWidth, naturalHeight }) {
    const [left, top, width, height] = this.map.ground.bounds;
    const scale = Math.min(width / naturalWidth, height / naturalHeight);
    return this.#keep({ image: src, matrix: [scale, 0, 0, scale, left, top], marks: [] });
  }

  /**
   * @param {HTMLImageElement} picture
   * @param {Mark[]} kept
   */
  #mark(picture, kept) {
    const { map } = this;
    const more = map.places.size === 0 && h("div", { class: "row" }, button("Just cover the table with it", () => this.#spread(picture).then(() => box.close())));
    const box = markMap(picture, { kept, example: map.example, more }, async (pins, insist) => {
      const marks = pins.map((pin) => {
        // A mark that was made in another scenario may lie off this one's part of the map.
        const board = map.centre(pin.name) ?? map.centre(pin.name.toUpperCase()) ?? kept.find(({ name }) => name === pin.name)?.board;
        if (!board) throw new Refusal({ error: `this scenario has no place “${pin.name}”`, hint: "correct the name, or drop that mark" });
        return { ...pin, board };
      });
      await this.#keep({ image: picture.src, matrix: await call("fit", { marks, insist }), marks });
    });
  }
}
