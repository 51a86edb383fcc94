// The module whose pictures a game shows, and what of it the player has to settle.

import { call, markStale } from "./api.js";
import { button, confirm, dialog, explain } from "./controls.js";
import { counted, field, fill, h } from "./dom.js";
import { loadPicture, markMap } from "./marking.js";

/** @import { Live } from "./game.js" */
/** @import { Point } from "./types.js" */

/** @typedef {{name: string, version: string, hash: string}} Identity */
/**
 * @typedef {object} Fitted
 * @property {Identity} module
 * @property {number} places_matched
 * @property {Record<string, string | null>} pieces
 * @property {string[]} names
 * @property {string | null} main_picture
 * @property {Record<string, Point>} marks
 */

/**
 * @param {Live} live
 * @param {object} deed
 */
async function change({ table }, deed) {
  const answer = await call("module", { do: "dress", game: table.status.game, pieces: [], insist: false, ...deed });
  markStale();
  return answer;
}

/** @param {Fitted} fitted */
function tally({ places_matched: places, pieces }) {
  const all = Object.values(pieces);
  const map = places ? `Its map lies on ${counted(places, "place")}` : "Too few of its locations have our names, so the map is still ours";
  return `${map}, and it has a counter for ${all.filter(Boolean).length} of ${counted(all.length, "piece")}.`;
}

/**
 * @param {Live} live
 * @param {Fitted} fitted
 */
function matchPieces(live, { pieces, names }) {
  const rows = Object.entries(pieces).sort(([, a], [, b]) => Number(a !== null) - Number(b !== null))
    .map(([ours, theirs]) => ({ ours, theirs: theirs ?? "", input: h("input", { list: "counters", value: theirs ?? "", placeholder: "Our drawing" }) }));
  const changed = () => rows.filter(({ theirs, input }) => input.value.trim() !== theirs).map(({ ours, input }) => [ours, input.value.trim()]);
  dialog("Match the counters", [
    h("p", {}, "Beside each of our pieces, choose the module's. Type a part of its name to find it."),
    h("datalist", { id: "counters" }, names.map((value) => h("option", { value }))),
    h("div", { class: "matches" }, rows.map(({ ours, input }) => field(ours, input))),
  ], ["Keep", () => change(live, { pieces: changed() })]);
}

/**
 * @param {Live} live
 * @param {Fitted} fitted
 */
async function markPlaces(live, { module, main_picture: key, marks }) {
  const kept = Object.entries(marks).map(([name, picture]) => ({ name, picture }));
  markMap(await loadPicture(`picture/${module.hash}/${key}`, "The module's map"), { kept, example: live.screen.map.example }, (pins, insist) =>
    change(live, { places: pins.map(({ name, picture }) => [name, picture.map(Math.round).join(",")]), insist }));
}

/**
 * @param {Live} live
 * @param {Fitted} fitted
 * @param {() => void} first
 */
function settling(live, fitted, first = () => {}) {
  /** @type {(label: string, open: typeof matchPieces) => HTMLElement} */
  const opener = (label, open) => button(label, () => {
    first();
    return open(live, fitted);
  });
  return [
    h("p", {}, tally(fitted), " The rules still go by our terrain and our figures."),
    h("div", { class: "row" }, opener("Match the counters…", matchPieces), fitted.main_picture && opener("Mark the map…", markPlaces)),
  ];
}

/**
 * @param {Live} live
 * @param {number | string} file its number among those sent, or its path
 */
export async function dress(live, file) {
  /** @type {Fitted} */
  const fitted = await change(live, { file });
  const box = dialog(`${fitted.module.name} dresses this game`, settling(live, fitted, () => box.close()));
}

/**
 * For the Game tab.
 * @param {Live} live
 * @param {() => unknown} choose
 */
export function modulePart(live, choose) {
  const { table: { outfit, has_module: hasOwn, status: { game } }, screen: { map: { world } } } = live;
  const element = h("div");
  const chooser = button("Choose a module…", choose);
  /** @param {Identity} module */
  async function forget({ name }) {
    if (!(await confirm("Remove the pictures?", [h("p", {}, `Every game that shows ${name} is then drawn, until you give the module again.`)], "Remove them"))) return;
    await call("module", { do: "forget", game });
    markStale();
  }
  /** @param {{module: Identity, dress: Fitted | null}} worn */
  function show({ module, dress: fitted }) {
    const shown = h("input", { type: "checkbox", checked: !world.classList.contains("own-map") });
    shown.onchange = () => world.classList.toggle("own-map", !shown.checked);
    fill(element, h("p", {}, `The pictures are those of ${module.name} ${module.version}. They stay on this computer.`),
      fitted ? [...settling(live, fitted), h("label", {}, shown, " Show its map")] : [],
      h("div", { class: "row" }, chooser, button("Remove the pictures…", () => forget(module))));
  }
  const offer = hasOwn ? "Give the game's module, to see its map and counters." : "If you have a module of this game, its map and counters can take the place of our drawings.";
  if (outfit) call("module", { do: "worn", game }).then(show, (error) => fill(element, explain(error)));
  else fill(element, h("p", {}, offer), h("div", { class: "row" }, chooser));
  return element;
}
