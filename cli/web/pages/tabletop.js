// The tabletop's panel: the turn and its phases, the tracks, and a palette of what can be put on the
// table. The dice tray has a file of its own.

import { button } from "./controls.js";
import { diceTray } from "./dice-tray.js";
import { capital, fill, h } from "./dom.js";
import { illustrate } from "./faces.js";
import { blankOf, itemsOf } from "./forms.js";
import { groups, labelOf } from "./menu.js";

/** @import { Child } from "./dom.js" */
/** @import { Given, Orders } from "./orders.js" */
/** @import { Piece } from "./types.js" */

/** A longer list of pieces off the table is searched, and not scrolled. */
const MOST_SHOWN = 40;
/** The forms that are seldom wanted. */
const FURTHER = ["draw", "hold", "retire", "cup", "secret-cup", "note", "comment", "turn"];

/**
 * Opens a form, if the game has it.
 * @param {Orders} orders
 * @param {string} id
 */
function opener(orders, id) {
  const [form] = orders.index.formsCalled(id);
  return form && button(`${form.label}…`, () => orders.open(form), { class: "chip" });
}

/**
 * Something that is dragged onto the map. A click opens its form instead.
 * @param {Orders} orders
 * @param {string} id
 * @param {Given} given
 * @param {string} label
 * @param {{kind?: string, detail?: string | false}} look
 */
function token(orders, id, given, label, { kind = "", detail }) {
  const element = button([label, detail && h("small", {}, detail)], () => orders.start(id, given), { class: `token ${kind}`, title: "Drag it onto the map", "data-token": label });
  element.onpointerdown = (press) => orders.carry(press, id, given, label);
  return element;
}

/** @param {Orders} orders */
function turn(orders) {
  const { live, index } = orders;
  const [form] = orders.index.formsCalled("phase");
  const blank = form && blankOf(form, "phase");
  const phases = itemsOf(blank).map(({ value }) => {
    const isNow = value === blank?.preset;
    return button(value, () => isNow || orders.submit("phase", { phase: value }), { class: "chip", "aria-pressed": String(isNow) });
  });
  const next = index.general.find(({ order }) => order === "turn");
  return h("div", { class: "row" }, h("b", {}, live.table.status.turn), phases.length ? phases : opener(orders, "phase"),
    next && button(labelOf(next), () => orders.choose(next), { class: "chip" }));
}

/** @param {Orders} orders */
function tracks(orders) {
  const hasPlaces = orders.live.screen.map.places.size > 0;
  const rows = orders.index.formsCalled("track").map((form) => {
    const [track, value] = [form.label, blankOf(form, "value")?.preset ?? null];
    /** @type {(id: string, sign: string) => HTMLElement} */
    const step = (id, sign) => button(sign, () => orders.submit(id, { track }), { class: "chip", "aria-label": `${capital(id)} ${track}` });
    return h("div", { class: "row spread track" },
      hasPlaces ? token(orders, "counter", { track }, track, { kind: "mark" }) : h("span", {}, track),
      h("span", { class: "steps" }, value !== null && step("lower", "−"),
        button(value ?? "Set…", () => orders.open(form), { class: "chip value", "aria-label": `Set ${track}${value === null ? "" : `, now ${value}`}` }),
        value !== null && step("raise", "+")));
  });
  return [
    ...rows,
    rows.length > 0 && hasPlaces && h("p", { class: "help" }, "Drag a track's name onto a place to add 1 there."),
    h("div", { class: "row" }, opener(orders, "new-track"), opener(orders, "control")),
  ];
}

/**
 * Like counters share one token, which takes the first of them.
 * @param {Orders} orders
 * @param {Piece[]} pieces
 */
function pieceTokens(orders, pieces) {
  const like = [...groups(pieces, ({ id, name, side, marks }) => `${side}\n${name ?? id}\n${marks}`).values()];
  const tokens = like.slice(0, MOST_SHOWN).map((same) => {
    const { id, name, side, values, marks } = same[0];
    const detail = [same.length > 1 && `×${same.length}`, values, ...marks.filter((mark) => mark !== "removed")].filter(Boolean).join(" · ");
    const kind = `side-${orders.live.table.sides.indexOf(side ?? "") + 1}`;
    return token(orders, "move", { who: id }, same.length > 1 ? (name ?? id) : id, { kind, detail });
  });
  return tokenRow(orders, tokens, like.map(([{ id }]) => id));
}

/**
 * @param {Orders} orders
 * @param {HTMLElement[]} tokens those of the first names
 * @param {string[]} names
 */
function tokenRow(orders, tokens, names) {
  illustrate(orders.live, tokens.map((each, at) => [names[at], each]));
  return h("div", { class: "row" }, tokens, names.length > tokens.length && h("small", {}, `and ${names.length - tokens.length} more`));
}

/** @param {Orders} orders */
function palette(orders) {
  const search = h("input", { type: "search", "aria-label": "Find a piece that is off the table", placeholder: "Find a piece" });
  const [shelves, rest] = [h("div"), h("div")];
  /** @type {(title: string, content: Child) => Child[]} */
  const shelf = (title, content) => [h("h3", {}, title), content];
  /** @type {(id: string, blank: string) => string[]} */
  const offered = (id, blank) => orders.index.formsCalled(id).flatMap((form) => itemsOf(blankOf(form, blank)).map(({ value }) => value));

  function stock() {
    const off = [...orders.index.pieces.values()].filter(({ at }) => at === null);
    const all = offered("supply", "name");
    search.hidden = off.length <= MOST_SHOWN && all.length <= MOST_SHOWN;
    const wanted = search.hidden ? "" : search.value.trim().toLowerCase();
    const found = off.filter(({ id, name, group, marks }) => `${id} ${name} ${group} ${marks}`.toLowerCase().includes(wanted));
    const kinds = groups(found, ({ marks }) => (marks.includes("removed") ? "Removed" : "Off the table"));
    const names = all.filter((name) => name.toLowerCase().includes(wanted));
    const supply = names.slice(0, MOST_SHOWN).map((name) => token(orders, "supply", { name }, name, { detail: "supply" }));
    fill(shelves, [...kinds].sort().flatMap(([title, pieces]) => shelf(title, pieceTokens(orders, pieces))), supply.length > 0 && shelf("Supply", tokenRow(orders, supply, names)));
  }
  search.oninput = stock;

  function update() {
    stock();
    const marks = offered("mark", "mark").slice(0, MOST_SHOWN).map((mark) => token(orders, "mark", { mark }, mark, { kind: "mark" }));
    fill(rest,
      shelf("Marks, to drop on a piece", h("div", { class: "row" }, marks)),
      h("div", { class: "row" }, opener(orders, "place"), opener(orders, "place-hidden")));
  }
  return { element: h("div", {}, search, shelves, rest), update };
}

/**
 * @param {Orders} orders
 * @param {string[]} ids
 */
function formButtons(orders, ids) {
  const forms = ids.flatMap((id) => orders.index.formsCalled(id));
  return forms.map((form) => button(`${form.label}…`, () => orders.open(form), { class: "choice" }));
}

/** @param {Orders} orders */
function endings(orders) {
  const offers = orders.index.general.filter(({ order }) => order.startsWith("end "));
  return [...formButtons(orders, ["end"]), ...offers.map((offer) => button(`${labelOf(offer)}…`, () => orders.choose(offer), { class: "choice grave" }))];
}

/** @param {Orders} orders */
export function tabletopPanel(orders) {
  const [tray, pieces] = [diceTray(orders), palette(orders)];
  const [time, counts, further, ends] = [h("div", { class: "card" }), h("div"), h("div"), h("div")];
  /** @type {(title: string, content: HTMLElement, open?: boolean) => HTMLElement} */
  const section = (title, content, open = true) => h("details", { class: "card", open }, h("summary", {}, title), content);
  const tracksSection = section("Tracks", counts);
  const element = h("div", { class: "tabletop" }, time, section("Dice", tray.element), section("Pieces and markers", pieces.element), tracksSection,
    section("Cups, notes and turns", further, false), h("div", { class: "apart" }, section("End the game", ends, false)));
  /** What it was last built for. @type {unknown} */
  let built;

  function update() {
    // Building it anew in the middle of a drag would take the token from under the pointer.
    if (built === orders.index) return;
    built = orders.index;
    element.hidden = orders.live.table.status.rules !== "tabletop" || !orders.index.formsCalled("roll").length;
    if (element.hidden) return;
    fill(time, turn(orders));
    tray.update();
    pieces.update();
    tracksSection.hidden = !orders.index.formsCalled("new-track").length;
    fill(counts, tracks(orders));
    fill(further, formButtons(orders, FURTHER));
    fill(ends, endings(orders));
  }
  return { element, update };
}
