// A module's pictures in the panels: cards, the palette, and the layers of a piece.

import { call } from "./api.js";
import { attempt, meanwhile } from "./controls.js";
import { capital, field, fill, h, select, svg } from "./dom.js";
import { paint } from "./map.js";

/** @import { Live } from "./game.js" */
/** @import { Orders } from "./orders.js" */

/** @typedef {[box: number[], art: string]} Face */

/** For each outfit, the faces that have been asked for. @type {Map<string, Map<string, Promise<Face | undefined>>>} */
const asked = new Map();

/**
 * Puts its picture at the head of each element, once that has come.
 * @param {Live} live
 * @param {[name: string, element: HTMLElement][]} wanted
 */
export function illustrate({ table: { outfit, status } }, wanted) {
  if (!outfit) return;
  const known = asked.get(outfit) ?? new Map();
  asked.set(outfit, known);
  const names = wanted.map(([name]) => name).filter((name) => !known.has(name));
  const faces = names.length ? call("module", { do: "faces", game: status.game, names }).then((all) => new Map(Object.entries(all))) : null;
  for (const name of names) known.set(name, faces?.then((all) => all.get(name)));
  meanwhile(Promise.all(wanted.map(async ([name, element]) => {
    const face = await known.get(name);
    if (!face) return;
    const picture = svg("svg", { class: "face", viewBox: face[0].join(" "), "aria-hidden": "true" });
    paint(picture, face[1]);
    element.prepend(picture);
  })));
}

/**
 * A list for each layer of a piece, which sets its level.
 * @param {Orders} orders
 * @param {string} id
 */
export function layers(orders, id) {
  const { outfit, status } = orders.live.table;
  const element = h("div", { class: "layers" });
  /** @param {[name: string, words: string[]]} layer */
  const list = ([name, words]) => {
    const levels = select([["", "…"], ...words]);
    const mark = orders.index.pieces.get(id)?.marks.findLast((each) => each.startsWith(`${name}:`));
    levels.value = mark?.slice(name.length + 1).trim() ?? "";
    levels.onchange = () => levels.value && attempt(() => orders.submit("mark", { who: id, mark: `${name}: ${levels.value}` }));
    return field(capital(name), levels);
  };
  if (outfit) meanwhile(call("module", { do: "layers", game: status.game, piece: id }).then((all) => fill(element, all.map(list))));
  return element;
}
