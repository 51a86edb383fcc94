// The served page: the player's games, one of them, or the check of some files, as the address says.

import { showCheck } from "./check.js";
import { attempt, button, explain } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { openEditor } from "./editor.js";
import { openGame } from "./game.js";
import { showHome } from "./home.js";
import { pasted, receiveFiles } from "./intake.js";
import { isVassal, openVassal, takeVassal } from "./modules.js";
import { listen } from "./pulse.js";

/** @import { Live } from "./game.js" */

/**
 * @typedef {object} Page
 * @property {() => Promise<unknown>} refresh
 * @property {(event: KeyboardEvent) => void} [key]
 * @property {() => void} [leave]
 * @property {Live} [live] the game that it shows
 * @property {(files: File[]) => Promise<unknown>} [take] what it does with files, if not receive them
 */

/** @type {Page | undefined} */
let page;

async function route() {
  const [hash, root] = [location.hash, h("div")];
  const wanted = new URLSearchParams(hash.slice(1));
  const [game, from, line] = ["game", "from", "line"].map((key) => wanted.get(key));
  page?.leave?.();
  page = undefined;
  fill(byId("page"), fill(root, h("p", { class: "sheet" }, "One moment…")));
  try {
    const other = wanted.has("check") ? showCheck : wanted.has("edit") ? openEditor : showHome;
    const opened = game ? await openGame(root, game, { from: from === null ? null : Number(from), line }) : await other(root);
    if (!root.isConnected) return;
    page = opened;
    // A reload should not take the last file again, or leave a what-if.
    if (game) history.replaceState(null, "", `#${new URLSearchParams({ game })}`);
    else if (wanted.has("vassal")) {
      history.replaceState(null, "", "#games");
      attempt(() => openVassal(wanted.getAll("vassal")));
    }
  } catch (error) {
    fill(root, h("div", { class: "sheet" }, h("div", { class: "refusal" }, explain(error)), button("My games", () => (location.hash = "games"))));
  }
}

/** @param {File[]} files */
async function takeByKind(files) {
  const [vassal, moves] = [files.filter(isVassal), files.filter((file) => !isVassal(file))];
  if (vassal.length) await takeVassal(vassal, page?.live);
  if (moves.length) await receiveFiles(moves);
}

/** @param {File[]} files */
function take(files) {
  // A file that is meant to be checked must not be stored because the page is still on its way.
  if (page) attempt(() => (page?.take ?? takeByKind)(files));
}

/** Mail that comes while a page is being built is shown once it stands. */
let routed = Promise.resolve();
for (const cue of ["hashchange", "reroute"]) window.addEventListener(cue, () => (routed = route()));
// While the page was out of sight, the terminal may have been used.
for (const cue of ["focus", "stale"]) window.addEventListener(cue, () => page?.refresh().catch(() => {}));
document.onkeydown = (event) => page?.key?.(event);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  take(files);
};
document.onpaste = (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  const typing = event.target instanceof Element && event.target.closest("input, textarea");
  if (!typing && text.includes("BEGIN ADJUTANT")) take(pasted(text));
};
await route();
listen(() => routed.then(() => page?.refresh()));
