// "Check a game": a verdict on any files, for an umpire. They are held by this page alone.

import { call, chooseFiles, download, upload } from "./api.js";
import { button } from "./controls.js";
import { capital, counted, fill, h, sentence, table } from "./dom.js";
import { receiveFiles } from "./intake.js";

/** @import { Incident } from "./types.js" */

/** @typedef {{file: string, finding: string, text: string}} Finding */
/**
 * @typedef {object} Verdict
 * @property {"verified" | "unverified" | "breach" | "failed"} verdict
 * @property {Incident[]} incidents
 * @property {Finding[]} files
 * @property {string} [title] this and the rest only where a file goes back to the start
 * @property {string} [id]
 * @property {string} [dice]
 * @property {number} [proved]
 * @property {number} [reported]
 * @property {string | null} [result]
 * @property {{who: string, what: string}[]} [owed]
 * @property {{who: string, key: string, signatures: number, last: number | null}[]} [signers]
 */

/** @type {{file: File, label: string, base64: string}[]} */
let heap = [];

/** @type {Record<string, string>} */
const FINDINGS = {
  sound: "Sound", shorter: "Shorter", altered: "Altered", damaged: "Damaged", illegal: "Illegal play", forked: "Forked",
  refused: "Refused", dropped: "Dropped line", "other-line": "Other line", loose: "Incomplete", unsigned: "Proves nothing",
};

/** @param {File[]} files */
async function add(files) {
  for (const file of files) {
    const { label, base64 } = await upload(file);
    if (heap.some((held) => held.file.name === label && held.base64 === base64)) continue;
    // Two players' exports usually have the same name.
    const namesakes = heap.filter((held) => held.file.name === label).length;
    heap.push({ file, label: namesakes ? `${label} (${namesakes + 1})` : label, base64 });
  }
}

/** Goes to the page, with these files added. @param {File[]} files */
export async function checkFiles(files) {
  await add(files);
  if (files.length) location.hash = "check";
}

/** @param {Verdict} game */
function headline({ verdict, incidents, files, signers }) {
  if (incidents.some(({ kind, unsettled }) => unsettled && kind === "fork")) return "This game has a fork that is not settled.";
  if (incidents.some(({ unsettled }) => unsettled)) return "These files do not agree on the game.";
  if (files.some(({ finding }) => finding === "altered" || finding === "illegal")) return "A file of this game fails the check.";
  if (verdict === "breach") return "A secret that was opened shows an illegal order.";
  if (!signers?.length) return "This game is not signed, so it proves nothing.";
  if (verdict !== "verified") return "This game cannot be checked in full.";
  return incidents.length ? "This game is verified, with what is on the record below." : "This game is verified.";
}

/** @param {Finding} finding */
function fileCard({ file, finding, text }) {
  const held = heap.find(({ label }) => label === file);
  const opens = held && ["sound", "shorter", "unsigned"].includes(finding);
  return h("li", { class: `card finding ${finding}` },
    h("div", { class: "row spread" }, h("b", {}, file), h("span", { class: "badge" }, FINDINGS[finding] ?? capital(finding))),
    h("p", {}, sentence(text)),
    opens && button("Keep it and look at the game", () => receiveFiles([held.file], true)));
}

/** @param {Verdict} game */
function gameSection(game) {
  const { title, id, dice, proved, reported, result, owed = [], signers = [], incidents, files } = game;
  const signed = signers.map(({ who, key, signatures, last }) => [who, key, counted(signatures, "signature"), last === null ? "nothing" : `event ${last}`]);
  return h("section", { class: `verdict ${game.verdict}` },
    h("h2", {}, headline(game)),
    title && h("p", {}, `${title} (game ${id?.slice(0, 8)}), with ${dice} dice. Of its rolls and draws, ${proved} are proved and ${reported} only reported.`),
    result && h("p", {}, sentence(`Result: ${result}`)),
    ...owed.map(({ who, what }) => h("p", {}, `${who} owes ${what}.`)),
    h("ul", { class: "games" }, files.map(fileCard)),
    incidents.length > 0 && [
      h("h3", {}, "On the record"),
      h("ul", {}, incidents.map(({ text, key }) => h("li", {}, sentence(text), key && h("small", {}, ` Key ${key}`)))),
    ],
    signed.length > 0 && [h("h3", {}, "Whose key signed what"), table(["Player", "Key", "Has made", "Has signed up to"], signed)]);
}

/** One file with no script in it, which shows what the verdict shows. @param {HTMLElement} verdict */
async function save(verdict) {
  const copy = h("main", { class: "sheet" }, h("h1", {}, "Adjutant's check of a game"), verdict.cloneNode(true),
    h("p", { class: "help" }, "This page is a report, and is not itself a proof. Anyone who has the same files can repeat the check."));
  for (const control of copy.querySelectorAll("button")) control.remove();
  const style = await (await fetch("style.css")).text();
  const policy = "default-src 'none'; style-src 'unsafe-inline'";
  download("verdict.html", `<!doctype html>\n<html lang="en"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">`
    + `<meta name="viewport" content="width=device-width, initial-scale=1"><title>Verdict</title><style>${style}</style><div>${new XMLSerializer().serializeToString(copy)}</div></html>\n`);
}

/** @param {HTMLElement} root */
export async function showCheck(root) {
  const [verdict, actions] = [h("div", { "aria-live": "polite" }), h("div", { class: "row" })];
  /** Verdicts are asked for one after another, so that the last to be shown is of all the files. */
  let queue = Promise.resolve();

  /** @param {File[]} files */
  async function judge(files) {
    const before = [...heap];
    try {
      await add(files);
      /** @type {{games: Verdict[], files: Finding[]}} */
      const found = await call("check", { files: heap.map(({ label, base64 }) => ({ label, base64 })) });
      fill(verdict, found.games.map(gameSection), h("ul", { class: "games" }, found.files.map(fileCard)));
      fill(actions, heap.length > 0 && [button("Save as a page", () => save(verdict)), button("Start again", clear)]);
    } catch (error) {
      heap = files.length ? before : [];
      throw error;
    }
  }
  /** @param {File[]} files */
  function take(files) {
    queue = queue.catch(() => {}).then(() => judge(files));
    return queue;
  }
  function clear() {
    heap = [];
    return take([]);
  }

  await take([]);
  document.title = "Check a game";
  fill(root, h("main", { class: "sheet" },
    h("p", {}, h("a", { href: "#games" }, "My games")),
    h("h1", {}, "Check a game"),
    h("div", { class: "drop" },
      h("p", {}, "Drop exports or saved mails here, one or many, in any order. Nothing is stored, and you need no key."),
      h("div", { class: "row" }, button("Choose files…", async () => take(await chooseFiles({ multiple: true })), { class: "primary" }))),
    verdict,
    actions));
  return { refresh: async () => {}, take };
}
