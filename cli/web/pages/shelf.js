// Looking after games: renaming, putting away, deleting, and the backup of them all.

import { call, chooseFiles, download, fromBase64, home, markStale, upload } from "./api.js";
import { button, confirm, dialog, tell } from "./controls.js";
import { capital, field, h, sentence } from "./dom.js";

/** @import { Status } from "./types.js" */

/**
 * @param {Status} status
 * @param {() => Promise<unknown>} refresh
 */
export function shelfButtons({ game, archived, replay }, refresh) {
  function rename() {
    const to = h("input", { required: true, maxlength: 48, value: game });
    dialog("Rename the game", [field("Name", to, "Only you see it.")], ["Rename", () => home("rename", { game, to: to.value }).then(refresh)]);
  }
  async function remove() {
    /** @type {string[]} */
    const losses = await home("losses", { game });
    const warning = [h("p", {}, "You lose:"), h("ul", {}, losses.map((loss) => h("li", {}, sentence(loss))))];
    if (await confirm(`Delete ${game}?`, warning, "Delete")) await home("delete", { game }).then(refresh);
  }
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const quiet = (label, action) => button(label, action, { class: "quiet", "aria-label": `${label} ${game}` });
  return h("div", { class: "row end" },
    quiet("Rename", rename),
    !replay && quiet(archived ? "Take out" : "Put away", () => home("put-away", { game, archived: !archived }).then(refresh)),
    quiet("Delete", remove));
}

export async function backUp() {
  const name = `adjutant-${new Date().toISOString().slice(0, 10)}.adjbak`;
  download(name, fromBase64(await home("back-up")));
  tell([`${name} is in your downloads. Keep a copy away from this computer.`]);
  markStale();
}

export async function restore() {
  const [file] = await chooseFiles({});
  if (!file) return;
  /** @type {{fingerprint: string, games: {game: string, outcome: string, notices: string[]}[], notices: string[]}} */
  const { fingerprint, games, notices } = await call("restore", await upload(file));
  markStale();
  dialog("Restored", [
    h("p", {}, `This computer now has the key ${fingerprint}.`),
    ...games.map((each) => h("div", { class: "card" },
      h("b", {}, `${each.game}: ${each.outcome === "same" ? "here already" : each.outcome}`),
      each.notices.map((notice) => h("small", {}, capital(notice))))),
    ...notices.map((notice) => h("p", {}, sentence(notice))),
  ]);
}
