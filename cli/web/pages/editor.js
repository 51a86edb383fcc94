// The page on which an owner corrects a scenario of their own. Each change is saved as it is made.

import { call, download, fromBase64 } from "./api.js";
import { Refusal, attempt, button } from "./controls.js";
import { fill, h } from "./dom.js";
import { correctRows, correctTable, rowsNamed, rowsOf } from "./editor-cells.js";
import { Painter } from "./editor-paint.js";
import { BattleMap } from "./map.js";
import { Reel } from "./reel.js";
import { Scan } from "./scan.js";

/** @import { Frame, Ground } from "./types.js" */

/** @typedef {{file: string, name: string, header: number, rows: string[][]}} Sheet */
/** @typedef {{file: string, row: number, column: number, key: string, value: string, origin?: string}} Change */

/**
 * @typedef {object} Opened
 * @property {string} name
 * @property {string} id of the scenario that it came from
 * @property {string} title
 * @property {Sheet[]} sheets
 * @property {Ground} ground
 * @property {Frame[]} frames
 * @property {Record<string, number>} hexes the row of the map for each place
 * @property {{column: number, values: string[]}[]} palettes
 * @property {Change[]} undo
 */

/** @param {HTMLElement} root */
export async function openEditor(root) {
  const name = new URLSearchParams(location.hash.slice(1)).get("edit");
  /** @type {Opened} */
  let opened = await call("editor", { do: "open", name });
  const reel = new Reel();
  const map = new BattleMap(opened.ground, reel);
  const scan = new Scan({ map }, opened.id);
  const painter = opened.palettes.length ? new Painter(map, opened, save) : null;
  const [main, state] = [h("main", { class: "screen editor" }), h("span", { role: "status" }, "Saved")];
  /** @type {Change[][]} */
  const undoing = [];
  let [queue, waiting] = [Promise.resolve(), 0];

  /** @param {Opened} next */
  function show(next) {
    if (next.ground.terrain !== opened.ground.terrain) map.redraw(next.ground.terrain);
    opened = next;
    reel.splice({ from: 0, frames: next.frames, cancelled: [] });
    reel.seek(reel.last);
    map.update(reel.takeChanges());
    painter?.show(next);
  }

  /**
   * One call at a time, so that strokes are saved in the order in which they were drawn.
   * @param {() => Promise<void>} work
   */
  function inTurn(work) {
    /** @param {number} more */
    const count = (more) => {
      waiting += more;
      main.toggleAttribute("aria-busy", waiting > 0);
      fill(state, waiting ? "Saving…" : "Saved");
      window.onbeforeunload = waiting ? (event) => event.preventDefault() : null;
    };
    count(1);
    const done = queue.then(work).finally(() => count(-1));
    queue = done.catch(() => {});
    return done;
  }

  /** @param {Change[]} changes */
  function save(changes) {
    return inTurn(async () => {
      show(await call("editor", { do: "edit", name, changes }));
      undoing.push(opened.undo);
    });
  }

  const undo = () => inTurn(async () => {
    if (!undoing.length) throw new Refusal({ error: "there is nothing to undo", hint: "Undo reaches back to when you opened this page" });
    show(await call("editor", { do: "edit", name, changes: undoing.at(-1) }));
    undoing.pop();
  });

  const workbook = () => inTurn(async () => {
    const base64 = await call("editor", { do: "workbook", name });
    download(`${opened.name}.xlsx`, fromBase64(base64));
  });

  map.onClick = ({ piece, place }) => attempt(() => {
    const sheet = opened.sheets.find(({ file }) => file === "map.csv");
    if (piece) {
      const rows = rowsOf(opened.sheets, piece);
      if (!rows.length) throw new Refusal({ error: `no row is named for ${piece.name ?? piece.id}`, hint: "look for it under Tables" });
      correctRows(piece.name ?? piece.id, rows, save);
    } else if (place) {
      const rows = sheet && place in opened.hexes ? [{ sheet, row: opened.hexes[place] }] : rowsNamed(opened.sheets, place);
      if (rows.length) correctRows(place, rows, save);
    }
  });

  const tables = opened.sheets.map((sheet, at) => button(sheet.name, () => correctTable(opened.sheets[at], save)));
  document.title = `${opened.name} · Adjutant`;
  fill(root, fill(main,
    h("header", {},
      h("a", { class: "home", href: "#games" }, "‹ My games"),
      h("div", { class: "heading" }, h("h1", {}, opened.name), h("span", {}, opened.title)),
      state, button("Undo", undo), button("Download the workbook", workbook)),
    map.element,
    h("aside", {},
      painter && [h("h3", {}, "Paint the map"), painter.element],
      h("h3", {}, "Counters"),
      h("p", { class: "help" }, `Click a counter to correct it${painter ? ", with no brush in hand" : ""}. Those that are not on the map yet are in the tables.`),
      h("h3", {}, "Tables"),
      h("div", { class: "row tables" }, tables),
      h("h3", {}, "My own map"),
      scan.element,
      h("h3", {}, "Playing it"),
      h("p", { class: "help" }, `Choose “${opened.name}” under “Start a game”, on the first page.`))));
  show(opened);
  map.viewport.fit();
  scan.load();
  return {
    refresh: async () => {},
    /** @param {KeyboardEvent} event */
    key(event) {
      const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
      if (isUndo && !document.querySelector("dialog[open]")) attempt(undo);
    },
  };
}
