// The Game tab of a live game: talk, standing orders, proposals, exports and the scan.

import { about, talk } from "./about.js";
import { botPart } from "./bot.js";
import { attempt, button, confirm, dialog } from "./controls.js";
import { capital, field, fill, h, select } from "./dom.js";
import { modulePart } from "./dressing.js";
import { exporting } from "./exports.js";
import { dropZone } from "./intake.js";
import { addresses, sending } from "./mail.js";
import { chooseModule } from "./modules.js";
import { diceModes } from "./new-game.js";
import { standingOrders } from "./standing.js";

/** @import { Child } from "./dom.js" */
/** @import { Live } from "./game.js" */
/** @import { Scan } from "./scan.js" */
/** @import { Table } from "./types.js" */

/** @typedef {{fields: Child[], values: () => object}} Terms */

/** @param {[key: string, label: string, help?: string][]} blanks */
function typed(blanks) {
  const inputs = blanks.map(() => h("input", { required: true }));
  return {
    fields: blanks.map(([, label, help], at) => field(label, inputs[at], help)),
    values: () => Object.fromEntries(blanks.map(([key], at) => [key, inputs[at].value.trim()])),
  };
}

/**
 * @param {string} key
 * @param {string} label
 * @param {[value: string, text: string][]} options
 */
function listed(key, label, options) {
  const list = select(options);
  return { fields: [field(label, list)], values: () => ({ [key]: list.value || null }) };
}

/** @param {Table} table */
function otherDice({ status }) {
  const modes = diceModes(!status.side).filter(([mode]) => mode !== status.dice);
  const [mode, url] = [select(modes), h("input", { type: "url", required: true, placeholder: "https://" })];
  const witness = h("fieldset", {}, field("The witness's address", url));
  mode.onchange = () => (witness.hidden = witness.disabled = mode.value !== "witness");
  mode.dispatchEvent(new Event("change"));
  return { fields: [field("Dice", mode), witness], values: () => ({ text: witness.hidden ? mode.value : `witness=${url.value}` }) };
}

/** Each proposal's act, its name, and its form. @type {[string, string, (table: Table) => Terms][]} */
const PROPOSALS = [
  ["take-back", "Take-back", ({ orders }) => listed("first", "Cancel everything from this order on", orders.map(([event, text]) => [String(event), `${text} (event ${event})`]))],
  ["ruling", "Ruling", () => typed([["text", "Change to the position", "move PIECE to PLACE, mark PIECE as MARK, unmark PIECE as MARK, or remove PIECE"]])],
  ["result", "Result", ({ sides }) => listed("text", "Result", [["draw", "A draw"], ...sides.map((side) => /** @type {[string, string]} */ ([side, `${capital(side)} wins`]))])],
  ["dice", "Other dice", otherDice],
  ["correction", "Correct a figure", () => typed([["file", "File", "Such as units.csv"], ["row", "Row"], ["column", "Column"], ["value", "New value"]])],
];

/**
 * @param {Live} live
 * @param {HTMLInputElement} text kept from one drawing to the next, since mail may come while the player types
 */
function chat({ table, act }, text) {
  const form = h("form", { class: "row" }, text, h("button", {}, "Say"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const said = text.value;
    attempt(async () => {
      await act({ do: "say", text: said });
      text.value = "";
    });
  };
  return [talk(table.talk), form, table.draft && h("div", { class: "row spread" },
    h("small", {}, "Your last note has not been sent."), button("Withdraw it", () => act({ do: "undo" })))];
}

/**
 * @param {Live} live
 * @param {boolean} seated
 */
function proposing({ table, act }, seated) {
  const buttons = PROPOSALS.map(([verb, name, form]) => button(`${name}…`, () => {
    const { fields, values } = form(table);
    dialog(name, fields, [seated ? "Propose" : "Do it", () => act({ do: verb, ...values() })]);
  }));
  /** @type {(label: string, verb: string, warning: string) => HTMLElement} */
  const ending = (label, verb, warning) => button(`${label}…`, async () => (await confirm(`${label}?`, [h("p", {}, warning)], label)) && act({ do: verb }));
  return [
    h("p", {}, seated ? "Each takes effect when your opponent accepts it." : "Nobody need agree, so each takes effect at once."),
    h("div", { class: "row" }, buttons, seated && [
      ending("Resign", "resign", "Your opponent wins. This cannot be undone."),
      ending("Close as abandoned", "close", "The game ends with no result. This cannot be undone."),
    ]),
  ];
}

/**
 * @param {Live} live
 * @param {Scan} scan
 */
export function gameTab(live, scan) {
  const element = h("div");
  const open = new Set(["Talk", "The bot"]);
  const message = h("input", { "aria-label": "Message", placeholder: "It goes with your next mail", required: true });
  /** @type {unknown} */
  let built;

  /** @type {(title: string, content: Child | Child[]) => HTMLElement} */
  function part(title, content) {
    const details = h("details", { open: open.has(title) }, h("summary", {}, title), content);
    details.ontoggle = () => (details.open ? open.add(title) : open.delete(title));
    return details;
  }

  function update() {
    if (built === live.table) return;
    built = live.table;
    const { status, standing: { topics } } = live.table;
    const seated = status.side !== null && status.branch === "main";
    const canChange = !status.result && (status.branch !== "main" || (!status.replay && (seated || !status.players.length)));
    const isTyping = document.activeElement === message;
    fill(element, about(status),
      seated && part("Talk", chat(live, message)),
      !seated && (canChange || (status.bot && status.branch !== "main")) && part("The bot", botPart(live)),
      canChange && topics.length > 0 && part("Standing orders", standingOrders(live)),
      canChange && part("Proposals", proposing(live, seated)),
      seated && part("Mail", [
        ...(live.table.has_account ? addresses(live) : []),
        dropZone(),
        h("h3", {}, "Send the whole game"),
        h("p", {}, "For an opponent who has lost theirs. It holds only what you have sent already."),
        sending(live, true, "Send the whole game"),
      ]),
      part("Export", exporting(live)),
      part("VASSAL module", modulePart(live, () => chooseModule(live))),
      part("My own map", scan.element));
    if (isTyping) message.focus();
  }
  return { name: "Game", element, update };
}
