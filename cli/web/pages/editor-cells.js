// Correcting cells: those of one counter, or those of a whole table.

import { dialog } from "./controls.js";
import { field, fill, h, table } from "./dom.js";

/** @import { Change, Sheet } from "./editor.js" */
/** @import { Piece } from "./types.js" */

/** @typedef {(changes: Change[]) => Promise<unknown>} Save */

const MOST_ROWS = 120;
const HELP = "Shaded figures are stand-ins. A figure that you change counts as printed.";

/** @param {string} text */
const loose = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** @type {(sheet: Sheet, row: number, column: number) => string} */
export const cell = (sheet, row, column) => sheet.rows[row][column] ?? "";

/** @param {Sheet} sheet */
const originColumn = (sheet) => sheet.rows[sheet.header].findIndex((heading) => loose(heading) === "origin");

/** @type {(sheet: Sheet, row: number, column: number, value: string) => Change} */
export const change = (sheet, row, column, value) => ({ file: sheet.file, row, column, key: cell(sheet, row, 0), value });

/**
 * Reads an origin such as "stand-in; sp printed".
 * @param {Sheet} sheet
 * @param {number} row
 * @param {number} column
 */
export function isStandIn(sheet, row, column) {
  const [usual, ...exceptions] = cell(sheet, row, originColumn(sheet)).split(/[;,]/);
  const heading = loose(cell(sheet, sheet.header, column));
  const own = exceptions.map((part) => part.trim().split(/\s+/)).findLast(([name]) => loose(name) === heading);
  return loose(own ? own.slice(1).join("") : usual) === "standin";
}

/** @param {Sheet} sheet */
const dataRows = (sheet) => [...sheet.rows.keys()].filter((row) => row > sheet.header && sheet.rows[row].length);

/** @param {Sheet} sheet */
const columns = (sheet) => [...(sheet.rows[sheet.header] ?? []).keys()].filter((column) => cell(sheet, sheet.header, column));

/** What has been typed in one dialog. It is saved as a whole, since some figures must change together. */
class Draft {
  /** @type {Map<string, {change: Change, turn: number}>} */
  #typed = new Map();

  /**
   * @param {Sheet} sheet
   * @param {number} row
   * @param {number} column
   * @param {number} size in letters
   */
  input(sheet, row, column, size) {
    const [id, was] = [`${sheet.file} ${row} ${column}`, cell(sheet, row, column)];
    const isOrigin = column === originColumn(sheet);
    const label = `${cell(sheet, sheet.header, column)} of ${cell(sheet, row, 0)}`;
    const input = h("input", { size, "aria-label": label, spellcheck: "false", autocomplete: "off" });
    input.value = this.#typed.get(id)?.change.value ?? was;
    input.classList.toggle("stand-in", column > 0 && !isOrigin && isStandIn(sheet, row, column));
    input.classList.toggle("typed", this.#typed.has(id));
    // A new origin goes in before the figures add to it, and the cell that names the row goes last.
    const turn = isOrigin ? 0 : column > 0 ? 1 : 2;
    input.oninput = () => {
      if (input.classList.toggle("typed", input.value.trim() !== was.trim())) this.#typed.set(id, { change: change(sheet, row, column, input.value), turn });
      else this.#typed.delete(id);
    };
    return input;
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} content
   * @param {Save} save
   */
  show(title, content, save) {
    const changes = () => [...this.#typed.values()].sort((a, b) => a.turn - b.turn).map(({ change }) => change);
    const box = dialog(title, [h("p", { class: "help" }, HELP), ...content], ["Save", () => this.#typed.size && save(changes())]);
    box.classList.add("cells");
    return box;
  }
}

/**
 * @param {Sheet} sheet
 * @param {Save} save
 */
export function correctTable(sheet, save) {
  const [draft, all, shown] = [new Draft(), dataRows(sheet), columns(sheet)];
  const [find, rows] = [h("input", { type: "search", placeholder: "Find rows", "aria-label": "Find rows" }), h("div", { class: "rows" })];
  const sizes = shown.map((column) => all.reduce((most, row) => Math.max(most, Math.min(cell(sheet, row, column).length, 30)), 2));
  find.oninput = () => {
    const found = all.filter((row) => sheet.rows[row].some((text) => text.toLowerCase().includes(find.value.trim().toLowerCase())));
    const cells = found.slice(0, MOST_ROWS).map((row) => [String(row + 1), ...shown.map((column, at) => draft.input(sheet, row, column, sizes[at]))]);
    fill(rows, table(["", ...shown.map((column) => cell(sheet, sheet.header, column))], cells),
      found.length > MOST_ROWS && h("p", { class: "help" }, `${found.length - MOST_ROWS} more rows: type a name above to find one.`));
  };
  find.dispatchEvent(new Event("input"));
  // Enter here would save the dialog.
  find.onkeydown = (event) => event.key !== "Enter";
  draft.show(sheet.name, [find, rows], save).classList.add("whole");
}

/**
 * @param {Sheet[]} sheets
 * @param {string} name
 */
export function rowsNamed(sheets, name) {
  return sheets.flatMap((sheet) => dataRows(sheet).filter((row) => loose(cell(sheet, row, 0)) === loose(name)).map((row) => ({ sheet, row })));
}

/**
 * The rows that speak of a counter: those that begin with its id or, failing that, its name.
 * @param {Sheet[]} sheets
 * @param {Piece} piece
 */
export function rowsOf(sheets, piece) {
  // A block's id is only a number on its back, and may be that of something else.
  const names = piece.kind === "block" ? [piece.name] : [piece.id, piece.name];
  return names.map((name) => (name ? rowsNamed(sheets, name) : [])).find((rows) => rows.length) ?? [];
}

/**
 * @param {string} title
 * @param {{sheet: Sheet, row: number}[]} rows
 * @param {Save} save
 */
export function correctRows(title, rows, save) {
  const draft = new Draft();
  const parts = rows.map(({ sheet, row }) => h("fieldset", {},
    h("legend", {}, h("h3", {}, `${sheet.name}, row ${row + 1}`)),
    h("div", { class: "figures" }, columns(sheet).slice(1).map((column) => field(cell(sheet, sheet.header, column), draft.input(sheet, row, column, 8))))));
  draft.show(title, parts, save);
}
