// The Game tab of a live game: talk, standing orders, proposals, exports and the scan.

import { about, talk } from "./about.js";
import { download } from "./api.js";
import { attempt, button, confirm, dialog, tell } from "./controls.js";
import { capital, field, fill, h, select } from "./dom.js";
import { dropZone } from "./intake.js";
import { sending } from "./mail.js";

/** @import { Child } from "./dom.js" */
/** @import { Live } from "./game.js" */
/** @import { Scan } from "./scan.js" */

/** Each proposal's act, name, and fields as key, label and help. @type {[string, string, string[][]][]} */
const PROPOSALS = [
  ["take-back", "Take-back", [["first", "First event to cancel", "Leave it empty for your last order."]]],
  ["ruling", "Ruling", [["text", "Change to the position", "move PIECE to PLACE, mark PIECE as MARK, unmark PIECE as MARK, or remove PIECE"]]],
  ["result", "Result", [["text", "Winner", "A side, or draw"]]],
  ["dice", "Other dice", [["text", "Dice mode", "mutual, witness=ADDRESS, trust or table"]]],
  ["correction", "Correct a figure", [["file", "File", "Such as units.csv"], ["row", "Row"], ["column", "Column"], ["value", "New value"]]],
];

const EXPORTS = { html: "Replay page", svg: "This position as a picture", adj: "Signed record", txt: "Orders as text", csv: "Tables" };

/** @param {Live} live */
function chat({ table, act }) {
  const text = h("input", { "aria-label": "Message", placeholder: "It travels with your next file", required: true });
  const form = h("form", { class: "row" }, text, h("button", {}, "Say"));
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(() => act({ do: "say", text: text.value }));
  };
  return [talk(table.talk), form];
}

/** @param {Live} live */
function standing({ table: { standing, status }, act }) {
  function change() {
    const topic = select(standing.topics.map(({ name }) => name));
    const [answer, until] = [select([]), h("input", { type: "number", min: 1 })];
    const list = () => fill(answer, [...standing.topics[topic.selectedIndex].answers, { name: "ask", help: "ask me each time" }].map(({ name, help }) => h("option", { value: name }, `${name}: ${help}`)));
    topic.onchange = list;
    list();
    dialog("A standing order", [field("Question", topic), field("Answer", answer), field("Until turn", until, "Leave it empty for the whole game.")],
      ["Save", () => act({ do: "standing", topic: topic.value, answer: answer.value, until: until.valueAsNumber || null })]);
  }
  return [
    h("p", {}, `They answer routine questions for you${status.side ? ", which saves mails. Your opponent can read them" : ""}.`),
    ...standing.sides.map(({ side, orders }) => h("p", {}, h("b", {}, `${capital(side)}: `), orders)),
    standing.waiting && h("p", {}, h("b", {}, "Yours, once the game comes to you: "), standing.waiting),
    h("div", { class: "row" },
      button("Use the usual ones", () => act({ do: "usual-standing" })),
      button("Change one…", change),
      button("Ask me everything", () => act({ do: "no-standing" }))),
  ];
}

/**
 * @param {Live} live
 * @param {boolean} seated
 */
function proposing({ act }, seated) {
  const buttons = PROPOSALS.map(([verb, name, fields]) => button(`${name}…`, () => {
    const inputs = fields.map(() => h("input", { required: verb !== "take-back" }));
    const values = () => Object.fromEntries(fields.map(([key], at) => [key, inputs[at].value.trim() || null]));
    dialog(name, fields.map(([, label, help], at) => field(label, inputs[at], help)), [seated ? "Propose" : "Do it", () => act({ do: verb, ...values() })]);
  }));
  /** @type {(label: string, verb: string, warning: string) => HTMLElement} */
  const ending = (label, verb, warning) => button(`${label}…`, async () => (await confirm(`${label}?`, [h("p", {}, warning)], label)) && act({ do: verb }));
  return [
    h("p", {}, seated ? "Each takes effect when your opponent accepts it." : "You move both sides, so each takes effect at once."),
    h("div", { class: "row" }, buttons, seated && [
      ending("Resign", "resign", "Your opponent wins. This cannot be undone."),
      ending("Close as abandoned", "close", "The game ends with no result. This cannot be undone."),
    ]),
  ];
}

/** @param {Live} live */
function exporting({ screen, table, ask }) {
  return h("div", { class: "row" }, Object.entries(EXPORTS).map(([format, name]) => button(name, async () => {
    const { base64, notices } = await ask("export", format, format === "svg" ? String(screen.reel.at) : undefined);
    download(`${table.status.game}.${format}`, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
    tell(notices);
  })));
}

/**
 * @param {Live} live
 * @param {Scan} scan
 */
export function gameTab(live, scan) {
  const element = h("div");
  const open = new Set(["Talk"]);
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
    fill(element, about(status),
      seated && part("Talk", chat(live)),
      !status.result && topics.length > 0 && part("Standing orders", standing(live)),
      !status.result && part("Proposals", proposing(live, seated)),
      seated && part("Mail", [dropZone(), h("h3", {}, "Send the whole game"), h("p", {}, "For an opponent who has lost theirs."), sending(live, true)]),
      part("Export", exporting(live)),
      part("My own map", scan.element));
  }
  return { name: "Game", element, update };
}
